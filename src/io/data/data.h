/* Reads sequences from the kinds of file that other programs write. */
#pragma once

#include "io/spreadsheet.h"
#include "io/text_reader.h"
#include "workspace/workspace.h"

typedef enum {
    DATA_WORDS,
    DATA_CHARACTERS,
    DATA_TAGGED,
    DATA_CONLL,
    DATA_FASTA,
    DATA_UMDHMM,
    DATA_CSV,
    DATA_ANY,
} DataKind;

/* A word for each but the last, ending with NULL. */
extern const char *const data_kind_words[];

typedef struct {
    DataKind kind;
    bool add;        /* keep the sequences that are there */
    bool unlabelled; /* ignore the file's labels */
    TriState join;   /* the lines are one sequence */
    TriState header;
    /* Columns, by name or by number from 1; any may be NULL. */
    const char *symbol_column, *label_column, *group_column;
} DataOptions;

/* After a failure the workspace is fit only to be thrown away. `notes` owns its strings. */
bool data_read(Workspace *workspace, TextReader *input, const DataOptions *options,
               GPtrArray *notes, GError **error);

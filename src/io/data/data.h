/* Reads sequences from the kinds of file that other programs write. */
#pragma once

#include "base/spreadsheet.h"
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
    DATA_NUMBERS,
    DATA_ANY,
} DataKind;

/* A word for each but the last, ending with NULL. */
extern const char *const data_kind_words[];

typedef struct {
    DataKind kind;
    bool add;        /* keep the sequences that are there */
    bool unlabelled; /* ignore the file's labels */
    bool as_symbols; /* even if they look like measurements */
    TriState join;   /* the lines are one sequence */
    TriState header;
    /* Columns, by name or by number from 1; any may be NULL. Along a row, the symbols run from
     * `symbol_column` to `last_column`. */
    const char *symbol_column, *last_column, *label_column, *group_column;
    const char *more_columns[MAX_CHANNELS]; /* for the channels after the first */
    int more_column_count;
    TextReader *label_file; /* the file that `label_column` names, if there is one */
} DataOptions;

/* After a failure the workspace is fit only to be thrown away. `notes` owns its strings. */
bool data_read(Workspace *workspace, TextReader *input, const DataOptions *options,
               GPtrArray *notes, GError **error);

/* Whether, with no model, the file would be read as counts or measurements. */
bool data_holds_numbers(TextReader *input, const DataOptions *options);

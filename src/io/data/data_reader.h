/* What the readers of each kind of data share. */
#pragma once

#include "base/text.h"
#include "data/byte_map.h"
#include "io/data/data.h"
#include "workspace/sequence_builder.h"

typedef struct {
    TextReader *input;
    const DataOptions *options;
    GPtrArray *notes;
    SequenceBuilder builder;
    size_t missing; /* observations */
} DataReader;

/* The symbol that a word names, or -1. The 2.0 that numpy and pandas write names the symbol 2. */
int data_reader_find(const DataReader *reader, const char *word);
/* Whether a word that is no symbol stands for a missing observation. */
bool data_reader_is_missing(const DataReader *reader, const char *word);
/* A symbol, or a missing observation. */
bool data_reader_observe(DataReader *reader, const char *word, GError **error);
/* A word and its state. */
bool data_reader_labelled(DataReader *reader, const char *word, const char *label, GError **error);

/* Ends the sequence being built, if it has begun; or else just checks its size. */
bool data_reader_pause(DataReader *reader, bool ends_sequence, GError **error);

/* Ends it, and gives the next a name, which may be NULL. */
bool data_reader_name_next(DataReader *reader, const char *name, GError **error);

/* byte_map_read, into the sequence being built. */
const char *data_reader_bytes(DataReader *reader, const ByteMap *map, const char *text,
                              const char *end);

bool read_plain(DataReader *reader, DataKind kind, GError **error);
/* Whether every word of the head is one of the model's symbols. */
bool plain_fits(const DataReader *reader);

bool looks_like_fasta(const DataReader *reader);
bool read_fasta(DataReader *reader, GError **error);

bool looks_like_tagged(const DataReader *reader);
bool read_tagged(DataReader *reader, GError **error);
bool looks_like_conll(const DataReader *reader);
bool read_conll(DataReader *reader, GError **error);

bool looks_like_umdhmm_data(const DataReader *reader);
bool read_umdhmm_data(DataReader *reader, GError **error);

bool looks_like_columns(const DataReader *reader);
bool read_columns(DataReader *reader, GError **error);

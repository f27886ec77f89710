/* What the readers of each kind of data share. */
#pragma once

#include "format/import/data.h"
#include "format/import/words.h"
#include "hmm/byte_map.h"
#include "hmm/intake.h"

typedef struct {
    Source *source;
    const DataOptions *options;
    GPtrArray *notes;
    Intake intake;
    size_t missing; /* observations */
} Reading;

/* The symbol that a word names, or -1. The 2.0 that numpy and pandas write names the symbol 2. */
int reading_find(const Reading *reading, const char *word);
/* Whether a word that is no symbol stands for a missing observation. */
bool reading_is_missing(const Reading *reading, const char *word);
/* A symbol, or a missing observation. */
bool reading_observe(Reading *reading, const char *word, GError **error);
/* A word and its state. */
bool reading_labelled(Reading *reading, const char *word, const char *label, GError **error);

/* Ends the sequence being built, if it has begun; or else just checks its size. */
bool reading_pause(Reading *reading, bool ends_sequence, GError **error);

/* Ends it, and gives the next a name, which may be NULL. */
bool reading_name_next(Reading *reading, const char *name, GError **error);

/* byte_map_read, into the sequence being built. */
const char *reading_bytes(Reading *reading, const ByteMap *map, const char *text, const char *end);

bool read_plain(Reading *reading, DataKind kind, GError **error);
/* Whether every word of the head is one of the model's symbols. */
bool plain_fits(const Reading *reading);

bool looks_like_fasta(const Reading *reading);
bool read_fasta(Reading *reading, GError **error);

bool looks_like_tagged(const Reading *reading);
bool read_tagged(Reading *reading, GError **error);
bool looks_like_conll(const Reading *reading);
bool read_conll(Reading *reading, GError **error);

bool looks_like_umdhmm_data(const Reading *reading);
bool read_umdhmm_data(Reading *reading, GError **error);

bool looks_like_columns(const Reading *reading);
bool read_columns(Reading *reading, GError **error);

/* Writes long lists of states or symbols as text, in about a nanosecond for each. */
#pragma once

#include "hmm/codes.h"

typedef struct Speller Speller;

/* `words` ends with NULL, and has one for each value. They are copied. */
Speller *speller_new(const char *const *words, const char *separator);
void speller_free(Speller *speller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Speller, speller_free)

/* Appends entries `from` up to `to`, none of which may be missing. The separator comes before each
 * but the first of the whole list, so a list can be written in pieces. */
void speller_append(const Speller *speller, GString *out, const Codes *codes, size_t from,
                    size_t to);

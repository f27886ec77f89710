/* Which mistakes recur: in one student's work, or in a class. */
#pragma once

#include <glib.h>

/* The mistakes that a Verdict's `why` names, each in words that follow "you", and without the
 * state, symbol or column of the one case. There may be none. */
GStrv mistakes_named_in(const char *why);

typedef struct {
    char *mistake;
    guint count;
} MistakeCount;

/* It is kept in order, the commonest first. */
GArray *tally_new(void);
void tally_add(GArray *tally, const char *mistake);
guint tally_count(const GArray *tally, const char *mistake);

static inline const MistakeCount *tally_at(const GArray *tally, guint index) {
    return &g_array_index(tally, MistakeCount, index);
}

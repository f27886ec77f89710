/* Random models whose numbers are small enough to work with by hand. */
#pragma once

#include "tutor/exercise/exercise.h"

/* From 0 to count - 1. */
static inline int random_below(GRand *random, int count) {
    return g_rand_int_range(random, 0, count);
}

/* Deals `shares` among the entries, and appends each as " n/denominator". None is 0, unless the
 * row `may_have_zero`: then at most one is. */
void append_random_row(GString *out, GRand *random, int entries, int shares, int denominator,
                       bool may_have_zero);

/* Whether the exact number, which it takes over, has so small a denominator. */
bool is_small_fraction(Num owned, int largest_denominator);

/* Whether the likelihood and every cell of α have such a denominator, and one path is the best. */
bool has_small_cells(Exercise *exercise, int limit);

/* Each can be a kind's `draw`: a plain chain that has one stationary distribution; a hidden model
 * and a sequence, with one best path; and the same, but never with an `end`. */
bool draw_chain(Exercise *exercise, GRand *random);
bool draw_hmm(Exercise *exercise, GRand *random);
bool draw_endless_hmm(Exercise *exercise, GRand *random);

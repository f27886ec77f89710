/* Viterbi's back-pointers, a whole column at a time. They are those of solver_pointer, which is too
 * slow for every cell of a large model: it multiplies out each term. */
#pragma once

#include "hmm/solver.h"

typedef struct {
    int state; /* -1 if no arc leads here */
    bool tied; /* a later state is as good, and the cell is not 0 */
} Pointer;

typedef struct Pointers Pointers;

Pointers *pointers_new(Solver *solver);
void pointers_free(Pointers *pointers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pointers, pointers_free)

/* One for each state. They last until the next call. */
const Pointer *pointers_into(Pointers *pointers, size_t column);

/* Deals sequences out to threads. The shares depend on sizes alone, and their results are combined
 * in order, so no result depends on the number of threads. */
#pragma once

#include "hmm/counts.h"
#include "hmm/fast/walk.h"

enum { MOST_SHARES = 64 };

typedef struct {
    const char *task;
    double sweeps;      /* how many times the job goes over each sequence */
    size_t share_cells; /* the doubles that each share keeps for itself */
    /* Returns the probability of sequence `index`. */
    Wide (*run)(Walk *walk, const Sequence *sequence, size_t index, size_t share, void *data);
    void *data;
} SharedJob;

/* Returns the product of the probabilities. `impossible`, unless NULL, gets the first sequence for
 * which that was 0, or -1. */
Wide shares_run(const Tiling *tiling, Watch *watch, Sequences sequences, const SharedJob *job,
                int64_t *impossible);

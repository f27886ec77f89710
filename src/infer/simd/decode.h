/* Paths, in floating arithmetic. Each function returns 0 for an impossible sequence, and its path
 * then means nothing. */
#pragma once

#include "infer/simd/block_sweep.h"

/* Returns the path's probability. */
ExtendedDouble decode_viterbi(BlockSweep *block_sweep, const Sequence *sequence, IndexList *path);

/* Returns the likelihood. */
ExtendedDouble decode_posterior(BlockSweep *block_sweep, const Sequence *sequence, IndexList *path);

/* Some columns, in `count` bins of nearly equal size. */
typedef struct {
    size_t first, columns, count;
} Bins;

/* The first column of a bin; also the end of the one before. */
static inline size_t bin_start(Bins bins, size_t bin) {
    return bins.first + bin * bins.columns / bins.count;
}

/* Adds γ of each column to its bin's row of `sums`. */
void decode_occupancy(BlockSweep *block_sweep, const Sequence *sequence, Bins bins, double *sums);

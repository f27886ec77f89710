/* α from the beginning of a sequence and β from its end, which meet in the middle. */
#pragma once

#include "hmm/simd/block_sweep.h"

/* It may be called for both halves at once. */
typedef void (*PosteriorUse)(BlockSweep *half, const Posterior *posterior, void *data);

/* Returns the likelihood. Unless that is 0, `use`, which may be NULL, gets each block of α and β.
 */
ExtendedDouble forward_backward(BlockSweep *sweep, const Sequence *sequence, PosteriorUse use,
                                void *data);

/* A block's last column is the next one's first, and is left to that one. */
static inline size_t posterior_own_columns(const BlockSweep *sweep, const Posterior *posterior) {
    const ColumnBlock *block = posterior->alpha;
    bool is_last = block->first + block->steps == sweep->steps;
    return is_last ? block->steps + 1 : block->steps;
}

/* In expected_counts.c. */

/* As simd_expected_counts. */
ExtendedDouble expected_counts(const Tiling *tiling, Progress *progress, Sequences sequences,
                               CountSums *count_sums, int64_t *impossible);

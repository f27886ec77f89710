/* The inner loops. Each is written once, in kernel_*.h, and compiled for each width of vector by
 * lanes_*.c. Columns count from the start of a block. */
#pragma once

#include "hmm/simd/column_block.h"
#include "hmm/simd/silent_graph.h"

/* α and β over the same columns, both plain or both extended. */
typedef struct {
    const ColumnBlock *alpha, *beta;
    ExtendedDouble inverse; /* 1 / likelihood */
} Posterior;

/* Sums in the shape of the tiling's tables. Those of arcs have yet to be multiplied by the weights
 * in the matrix. */
typedef struct {
    Cells arcs, emissions, start, end;
} Sums;

struct Kernels {
    /* Fills the columns after `from`, up to `to`, in either direction. False if the block is plain
     * and a state fell too far behind. */
    bool (*fill)(ColumnBlock *block, const TiledArcs *arcs, Combine combine, size_t from,
                 size_t to);
    /* The same of all of α and β, for a small tiling. */
    bool (*fill_both)(ColumnBlock *alpha, ColumnBlock *beta);
    /* Follows Viterbi's pointers from `state` in the last column, writing the path before it. */
    void (*trace)(const ColumnBlock *delta, size_t state, IndexList *path);
    /* Writes the likeliest state of each of the first columns. */
    void (*likeliest)(const Posterior *posterior, size_t columns, IndexList *path);
    /* Adds the expected counts of the steps from column `from` to column `to`. */
    void (*count)(const Posterior *posterior, size_t from, size_t to, const Sums *sums);
    /* Adds γ of one column to a row of sums. */
    void (*visit)(const Posterior *posterior, size_t t, Cells sums);
    /* Adds γ of one column to the sums of a model that emits numbers, given the values there. */
    void (*measure)(const Posterior *posterior, size_t t, const double *values, Cells sums);
    void (*fill_densities)(const DensityTable *table, DensityBlock *block);
    /* Fills one column of a model with silent states. */
    void (*fill_silent)(const SilentStep *step, SweepKind kind);
};

extern const Kernels kernels_of_2_lanes, kernels_of_4_lanes, kernels_of_8_lanes;

/* The widest that the processor has, up to `lanes`. */
const Kernels *kernels_for(size_t lanes);

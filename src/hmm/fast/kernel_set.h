/* Compiles each kernel for each size of small tiling, plain and wide. The including file defines
 * LANES, KERNELS, TARGET, LANES_MAX and SIGNS. */
#pragma once

#include "hmm/fast/kernel_counts.h"
#include "hmm/fast/kernel_fill.h"

#define AS_SIZE(block, size, combine, statement)                                                   \
    if ((block)->is_wide) {                                                                        \
        const Variant variant = {size, true, combine};                                             \
        statement;                                                                                 \
    } else {                                                                                       \
        const Variant variant = {size, false, combine};                                            \
        statement;                                                                                 \
    }

/* Runs `statement` with the `variant` that suits a block. A stride is never less than LANES. */
#define AS_VARIANT(block, combine, statement)                                                      \
    if (!(block)->tiling->is_small) {                                                              \
        AS_SIZE(block, 0, combine, statement)                                                      \
    } else if (LANES <= 2 && (block)->tiling->stride == 2) {                                       \
        AS_SIZE(block, 2, combine, statement)                                                      \
    } else if (LANES <= 4 && (block)->tiling->stride == 4) {                                       \
        AS_SIZE(block, 4, combine, statement)                                                      \
    } else {                                                                                       \
        AS_SIZE(block, TILE, combine, statement)                                                   \
    }

static TARGET bool fill(Block *block, const Flow *flow, Combine combine, size_t from, size_t to) {
    bool fits;
    if (combine == COMBINE_SUM) {
        AS_VARIANT(block, COMBINE_SUM, fits = fill_as(block, flow, from, to, variant))
    } else {
        AS_VARIANT(block, COMBINE_MAX, fits = fill_as(block, flow, from, to, variant))
    }
    return fits;
}

static TARGET void trace(const Block *delta, size_t state, Codes *path) {
    AS_VARIANT(delta, COMBINE_MAX, trace_as(delta, state, path, variant))
}

static TARGET void likeliest(const Posterior *posterior, Codes *path) {
    AS_VARIANT(posterior->alpha, COMBINE_SUM, likeliest_as(posterior, path, variant))
}

static TARGET void count(const Posterior *posterior, size_t from, size_t to, const Sums *sums) {
    AS_VARIANT(posterior->alpha, COMBINE_SUM, count_as(posterior, from, to, *sums, variant))
}

static TARGET void visit(const Posterior *posterior, size_t t, Cells sums) {
    AS_SIZE(posterior->alpha, 0, COMBINE_SUM, visit_as(posterior, t, sums, variant))
}

const Kernels KERNELS = {fill, trace, likeliest, count, visit};

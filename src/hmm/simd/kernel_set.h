/* Compiles each kernel for each size of small tiling, plain and extended. The including file
 * defines LANES, KERNELS, TARGET, LANES_MAX and SIGNS. */
#pragma once

#include "hmm/simd/kernel_counts.h"
#include "hmm/simd/kernel_fill.h"

#define AS(size, extended, combine, emit_at, statement)                                            \
    {                                                                                              \
        const KernelShape shape = {size, extended, combine, emit_at};                              \
        statement;                                                                                 \
    }

#define AS_EMITTING(arcs, size, extended, combine, statement)                                      \
    if ((arcs)->emit_at == EMIT_FOLDED)                                                            \
        AS(size, extended, combine, EMIT_FOLDED, statement)                                        \
    else if ((arcs)->emit_at == EMIT_BEFORE)                                                       \
        AS(size, extended, combine, EMIT_BEFORE, statement)                                        \
    else                                                                                           \
        AS(size, extended, combine, EMIT_AFTER, statement)

/* A stride is never less than LANES. */
#define AS_SIZE(block, arcs, extended, combine, statement)                                         \
    if (LANES <= 2 && (block)->tiling->stride == 2) {                                              \
        AS_EMITTING(arcs, 2, extended, combine, statement)                                         \
    } else if (LANES <= 4 && (block)->tiling->stride == 4) {                                       \
        AS_EMITTING(arcs, 4, extended, combine, statement)                                         \
    } else {                                                                                       \
        AS_EMITTING(arcs, TILE, extended, combine, statement)                                      \
    }

#define AS_LARGE(block, combine, statement)                                                        \
    if ((block)->is_extended)                                                                      \
        AS(0, true, combine, 0, statement)                                                         \
    else                                                                                           \
        AS(0, false, combine, 0, statement)

#define AS_SMALL(block, arcs, combine, statement)                                                  \
    if ((block)->is_extended) {                                                                    \
        AS_SIZE(block, arcs, true, combine, statement)                                             \
    } else {                                                                                       \
        AS_SIZE(block, arcs, false, combine, statement)                                            \
    }

/* Runs `statement` with the `shape` that suits a block. */
#define AS_SHAPE(block, arcs, combine, statement)                                                  \
    if ((block)->tiling->is_small) {                                                               \
        AS_SMALL(block, arcs, combine, statement)                                                  \
    } else {                                                                                       \
        AS_LARGE(block, combine, statement)                                                        \
    }

INLINE const TiledArcs *forward_arcs(const ColumnBlock *block) {
    return &block->tiling->forward;
}

static TARGET bool fill(ColumnBlock *block, const TiledArcs *arcs, Combine combine, size_t from,
                        size_t to) {
    bool fits;
    if (combine == COMBINE_SUM) {
        AS_SHAPE(block, arcs, COMBINE_SUM, fits = fill_as(block, arcs, from, to, shape))
    } else {
        AS_SHAPE(block, arcs, COMBINE_MAX, fits = fill_as(block, arcs, from, to, shape))
    }
    return fits;
}

static TARGET bool fill_both(ColumnBlock *alpha, ColumnBlock *beta) {
    bool fits;
    AS_SMALL(alpha, forward_arcs(alpha), COMBINE_SUM, fits = fill_both_as(alpha, beta, shape))
    return fits;
}

static TARGET void trace(const ColumnBlock *delta, size_t state, IndexList *path) {
    AS_SHAPE(delta, forward_arcs(delta), COMBINE_MAX, trace_as(delta, state, path, shape))
}

static TARGET void likeliest(const Posterior *posterior, size_t columns, IndexList *path) {
    AS_SHAPE(posterior->alpha, forward_arcs(posterior->alpha), COMBINE_SUM,
             likeliest_as(posterior, columns, path, shape))
}

static TARGET void count(const Posterior *posterior, size_t from, size_t to, const Sums *sums) {
    AS_SHAPE(posterior->alpha, forward_arcs(posterior->alpha), COMBINE_SUM,
             count_as(posterior, from, to, *sums, shape))
}

static TARGET void visit(const Posterior *posterior, size_t t, Cells sums) {
    AS_LARGE(posterior->alpha, COMBINE_SUM, visit_as(posterior, t, sums, shape))
}

static TARGET void measure(const Posterior *posterior, size_t t, const double *values, Cells sums) {
    AS_LARGE(posterior->alpha, COMBINE_SUM, measure_as(posterior, t, 1, values, sums, shape))
}

#if LANES <= ABREAST
#include "hmm/simd/kernel_silent.h"

static TARGET void fill_silent(const SilentStep *step, SweepKind kind) {
    if (kind == SWEEP_BACKWARD)
        fill_silent_as(step, SWEEP_BACKWARD, true);
    else if (kind == SWEEP_FORWARD && step->is_plain)
        fill_silent_as(step, SWEEP_FORWARD, false);
    else if (kind == SWEEP_FORWARD)
        fill_silent_as(step, SWEEP_FORWARD, true);
    else if (step->is_plain)
        fill_silent_as(step, SWEEP_VITERBI, false);
    else
        fill_silent_as(step, SWEEP_VITERBI, true);
}
#else
#define fill_silent NULL
#endif

const Kernels KERNELS = {fill,  fill_both, trace,          likeliest,  count,
                         visit, measure,   fill_densities, fill_silent};

/* Expected counts: sums of γ and ξ. */
#pragma once

#include "hmm/simd/kernel_densities.h"
#include "hmm/simd/kernel_paths.h"

/* What turns α of one column, times β of another, into a probability. */
INLINE Pack normalizer(const Posterior *posterior, size_t of_alpha, size_t of_beta, bool extended) {
    ExtendedDouble inverse = posterior->inverse;
    if (extended)
        return (Pack){spread(inverse.mantissa), spread((double)inverse.exponent)};
    int64_t scale = posterior->alpha->scales[of_alpha] + posterior->beta->scales[of_beta];
    return (Pack){spread(inverse.mantissa * power_of_two(inverse.exponent + scale)), spread(0)};
}

INLINE void visit_as(const Posterior *posterior, size_t t, Cells sums, KernelShape shape) {
    Pack factor = normalizer(posterior, t, t, shape.extended);
    for (size_t j = 0; j < stride_of(posterior->alpha->tiling, shape); j += LANES) {
        Pack product = alpha_times_beta(posterior->alpha, posterior->beta, t, j, shape);
        add_to(sums, j, times(product, factor), shape.extended);
    }
}

/* These sums are plain, since the M step makes nothing of a weight under 2^-500. */
INLINE void measure_as(const Posterior *posterior, size_t t, size_t count, const double *values,
                       Cells sums, KernelShape shape) {
    const Tiling *tiling = posterior->alpha->tiling;
    for (size_t j = 0; j < (shape.size ? shape.size : tiling->states); j += LANES) {
        Lanes gammas[STEPS_AT_ONCE];
        UNROLLED for (size_t k = 0; k < count; k++) {
            Pack product = alpha_times_beta(posterior->alpha, posterior->beta, t + k, j, shape);
            Pack gamma = times(product, normalizer(posterior, t + k, t + k, shape.extended));
            gammas[k] = aligned(gamma, spread(0), shape.extended);
        }
        add_moments(tiling->densities, values, gammas, count, j, sums.values);
    }
}

/* Those on the arcs from column t. NULL if all are missing. */
INLINE const double *values_of(const ColumnBlock *block, size_t t) {
    const double *values = block->densities->values;
    return values ? values + t * block->tiling->densities->channels : NULL;
}

/* ξ of `count` steps from column t on, without the matrix's weight, which is the same in each. */
INLINE void add_moves(const Posterior *posterior, const TiledArcs *arcs, size_t t,
                      const Step *steps, size_t count, Cells sums, KernelShape shape) {
    const Tiling *tiling = posterior->alpha->tiling;
    sums = cells_from(sums, block_action_slot(posterior->alpha, arcs, t));
    Pack factors[STEPS_AT_ONCE], onward[STEPS_AT_ONCE];
    UNROLLED for (size_t k = 0; k < count; k++) {
        factors[k] = normalizer(posterior, t + k, t + k + 1, shape.extended);
    }
    for (size_t j = 0; j < (shape.size ? shape.size : tiling->states); j += LANES) {
        if (!shape.size && count == 1 && !is_needed(steps[0], tiling, j))
            continue;
        UNROLLED for (size_t k = 0; k < count; k++) {
            Pack beta = load(column_of(posterior->beta, t + k + 1, shape), j, shape.extended);
            onward[k] = times(after_emitting(beta, steps[k], j, shape), factors[k]);
        }
        StripRange span = span_into(tiling, arcs, j, shape);
        UNROLLED for (size_t strip = span.first; strip < span.end; strip++) {
            size_t source = source_of(arcs, strip, shape);
            Pack sum = times(load_one(steps[0].sources, source, shape.extended), onward[0]);
            UNROLLED for (size_t k = 1; k < count; k++) {
                Pack alpha = load_one(steps[k].sources, source, shape.extended);
                sum = combined(sum, times(alpha, onward[k]), COMBINE_SUM, shape.extended);
            }
            add_to(sums, strip * span.width + span.lane, sum, shape.extended);
        }
    }
}

/* The same of one step, where few states can emit its symbol. */
INLINE void add_few_moves(const Posterior *posterior, const TiledArcs *arcs, size_t t, Step step,
                          Cells sums, KernelShape shape) {
    const Tiling *tiling = posterior->alpha->tiling;
    Pack factor = normalizer(posterior, t, t + 1, shape.extended);
    Cells onward = posterior->beta->source_room;
    for (size_t j = 0; j < tiling->stride; j += LANES) {
        Pack beta = load(column_of(posterior->beta, t + 1, shape), j, shape.extended);
        store(onward, j, times(after_emitting(beta, step, j, shape), factor), shape.extended);
    }
    sums = cells_from(sums, block_action_slot(posterior->alpha, arcs, t));
    spread_sources(step, tiling, arcs, onward, sums, true, shape);
}

/* A folded matrix has sums for each symbol. */
INLINE void count_folded(const Posterior *posterior, const TiledArcs *arcs, size_t t, Cells sums,
                         KernelShape shape) {
    size_t code = block_code(posterior->alpha, t);
    Step step = step_from(posterior->alpha, arcs, t, t, shape);
    Cells row = shape.size ? cells_from(sums, code * arcs->matrix.width)
                           : weights_row(&arcs->matrix, sums, code, posterior->beta->matrix_room);
    add_moves(posterior, arcs, t, &step, 1, row, shape);
    if (!shape.size)
        weights_keep_row(&arcs->matrix, sums, code, row);
}

/* Where arcs emit numbers, a step's ξ is what weighs its values. */
INLINE void count_on_arcs(const Posterior *posterior, const TiledArcs *arcs, size_t t, Sums sums,
                          KernelShape shape) {
    const ColumnBlock *alpha = posterior->alpha;
    size_t first = block_action_slot(alpha, arcs, t);
    Cells room = posterior->beta->matrix_room, densities = block_densities(alpha, t);
    memset(room.values + first, 0, arcs->action_width * sizeof(double));
    add_moves(posterior, arcs, t, &(Step){.sources = column_of(alpha, t, shape)}, 1, room, shape);
    const double *values = values_of(alpha, t);
    for (size_t s = 0; s < arcs->action_width; s += LANES) {
        Pack moves = times(load_entries(room, first + s, shape.extended),
                           load_entries(densities, s, shape.extended));
        add_to(sums.arcs, first + s, moves, shape.extended);
        Pack xi = times(moves, load_entries(arcs->matrix.entries, first + s, shape.extended));
        Lanes weight = aligned(xi, spread(0), shape.extended);
        if (values)
            add_moments(alpha->tiling->densities, values, &weight, 1, s, sums.emissions.values);
    }
}

/* Otherwise several steps are added in registers, before they go to the same sums in memory. */
INLINE void count_apart(const Posterior *posterior, const TiledArcs *arcs, size_t t, size_t count,
                        Sums sums, KernelShape shape) {
    const ColumnBlock *alpha = posterior->alpha;
    const Weights *table = &alpha->tiling->emissions;
    bool has_densities = shape.size || alpha->densities;
    size_t emitting = emit_at(arcs, shape) == EMIT_AFTER ? t + 1 : t;
    if (has_densities && values_of(alpha, t))
        measure_as(posterior, emitting, count, values_of(alpha, t), sums.emissions, shape);
    for (size_t k = 0; !has_densities && k < count; k++) {
        size_t code = block_code(alpha, t + k);
        Cells row = weights_row(table, sums.emissions, code, posterior->beta->emission_room);
        visit_as(posterior, emitting + k, row, shape);
        weights_keep_row(table, sums.emissions, code, row);
    }
    Step steps[STEPS_AT_ONCE];
    UNROLLED for (size_t k = 0; k < count; k++) {
        steps[k] = step_from(alpha, arcs, t + k, t + k, shape);
    }
    if (!shape.size && count == 1 && alpha->tiling->has_few_emitters)
        add_few_moves(posterior, arcs, t, steps[0], sums.arcs, shape);
    else
        add_moves(posterior, arcs, t, steps, count, sums.arcs, shape);
}

INLINE void count_as(const Posterior *shared, size_t from, size_t to, Sums sums,
                     KernelShape shape) {
    const ColumnBlock alpha = *shared->alpha, beta = *shared->beta;
    const Posterior posterior = {&alpha, &beta, shared->inverse};
    const TiledArcs arcs = alpha.tiling->forward;
    if (emit_at(&arcs, shape) == EMIT_FOLDED) {
        for (size_t t = from; t < to; t++)
            count_folded(&posterior, &arcs, t, sums.arcs, shape);
    } else if (emit_at(&arcs, shape) == EMIT_ON_ARCS) {
        for (size_t t = from; t < to; t++)
            count_on_arcs(&posterior, &arcs, t, sums, shape);
    } else {
        /* Steps under different actions have different sums, and in a tagger each needs other
         * states. */
        bool one_by_one = alpha.actions || alpha.tiling->has_few_emitters;
        size_t t = from;
        for (; !one_by_one && t + STEPS_AT_ONCE <= to; t += STEPS_AT_ONCE)
            count_apart(&posterior, &arcs, t, STEPS_AT_ONCE, sums, shape);
        for (; t < to; t++)
            count_apart(&posterior, &arcs, t, 1, sums, shape);
    }
}

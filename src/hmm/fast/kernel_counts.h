/* Expected counts: sums of γ and ξ. */
#pragma once

#include "hmm/fast/kernel_paths.h"

/* What turns α of one column, times β of another, into a probability. */
INLINE Pack normalizer(const Posterior *posterior, size_t of_alpha, size_t of_beta, bool wide) {
    Wide inverse = posterior->inverse;
    if (wide)
        return (Pack){spread(inverse.mantissa), spread((double)inverse.exponent)};
    int64_t scale = posterior->alpha->scales[of_alpha] + posterior->beta->scales[of_beta];
    return (Pack){spread(inverse.mantissa * power_of_two(inverse.exponent + scale)), spread(0)};
}

INLINE void visit_as(const Posterior *posterior, size_t t, Cells sums, Variant variant) {
    Pack factor = normalizer(posterior, t, t, variant.wide);
    for (size_t j = 0; j < stride_of(posterior->alpha->tiling, variant); j += LANES) {
        Pack product = alpha_times_beta(posterior->alpha, posterior->beta, t, j, variant);
        add_to(sums, j, times(product, factor), variant.wide);
    }
}

/* ξ without the matrix's weight, which is the same in every column. */
INLINE void add_moves(const Posterior *posterior, const Flow *flow, size_t t, Step step, Cells sums,
                      Variant variant) {
    const Tiling *tiling = posterior->alpha->tiling;
    Pack factor = normalizer(posterior, t, t + 1, variant.wide);
    for (size_t j = 0; j < stride_of(tiling, variant); j += LANES) {
        Pack beta = load(column_of(posterior->beta, t + 1, variant), j, variant.wide);
        Pack onward = times(after_emitting(beta, step, j, variant), factor);
        Span span = span_into(tiling, flow, j, variant);
        UNROLLED for (size_t strip = span.first; strip < span.end; strip++) {
            Pack alpha = load_one(step.sources, source_of(flow, strip, variant), variant.wide);
            add_to(sums, strip * span.width + span.lane, times(alpha, onward), variant.wide);
        }
    }
}

INLINE void count_as(const Posterior *shared, size_t from, size_t to, Sums sums, Variant variant) {
    const Block alpha = *shared->alpha, beta = *shared->beta;
    const Posterior posterior = {&alpha, &beta, shared->inverse};
    const Tiling *tiling = alpha.tiling;
    const Flow flow = tiling->forward;
    for (size_t t = from; t < to; t++) {
        size_t code = block_code(&alpha, t);
        Step step = step_from(&alpha, &flow, t, code, variant);
        if (variant.size) {
            Cells row = cells_from(sums.arcs, code * variant.size * variant.size);
            add_moves(&posterior, &flow, t, step, row, variant);
            continue;
        }
        bool folded = is_folded(&flow, variant);
        const Weights *table = folded ? &tiling->forward.matrix : &tiling->emissions;
        Cells entries = folded ? sums.arcs : sums.emissions;
        Cells row =
            weights_row(table, entries, code, folded ? beta.matrix_room : beta.emission_room);
        add_moves(&posterior, &flow, t, step, folded ? row : sums.arcs, variant);
        if (!folded)
            visit_as(&posterior, t + step.emits_after, row, variant);
        weights_keep_row(table, entries, code, row);
    }
}

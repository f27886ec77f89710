/* Expected counts: sums of γ and ξ. */
#pragma once

#include "infer/simd/kernel_paths.h"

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

/* ξ without the matrix's weight, which is the same in every column. */
INLINE void add_moves(const Posterior *posterior, const TiledArcs *stream, size_t t, Step step,
                      Cells sums, KernelShape shape) {
    const Tiling *tiling = posterior->alpha->tiling;
    Pack factor = normalizer(posterior, t, t + 1, shape.extended);
    for (size_t j = 0; j < stride_of(tiling, shape); j += LANES) {
        Pack beta = load(column_of(posterior->beta, t + 1, shape), j, shape.extended);
        Pack onward = times(after_emitting(beta, step, j, shape), factor);
        Span span = span_into(tiling, stream, j, shape);
        UNROLLED for (size_t strip = span.first; strip < span.end; strip++) {
            Pack alpha = load_one(step.sources, source_of(stream, strip, shape), shape.extended);
            add_to(sums, strip * span.width + span.lane, times(alpha, onward), shape.extended);
        }
    }
}

INLINE void count_as(const Posterior *shared, size_t from, size_t to, Sums sums,
                     KernelShape shape) {
    const ColumnBlock alpha = *shared->alpha, beta = *shared->beta;
    const Posterior posterior = {&alpha, &beta, shared->inverse};
    const Tiling *tiling = alpha.tiling;
    const TiledArcs stream = tiling->forward;
    for (size_t t = from; t < to; t++) {
        size_t code = block_code(&alpha, t);
        Step step = step_from(&alpha, &stream, t, code, shape);
        if (shape.size) {
            Cells row = cells_from(sums.arcs, code * shape.size * shape.size);
            add_moves(&posterior, &stream, t, step, row, shape);
            continue;
        }
        bool folded = is_folded(&stream, shape);
        const Weights *table = folded ? &tiling->forward.matrix : &tiling->emissions;
        Cells entries = folded ? sums.arcs : sums.emissions;
        Cells row =
            weights_row(table, entries, code, folded ? beta.matrix_room : beta.emission_room);
        add_moves(&posterior, &stream, t, step, folded ? row : sums.arcs, shape);
        if (!folded)
            visit_as(&posterior, t + step.emits_after, row, shape);
        weights_keep_row(table, entries, code, row);
    }
}

/* Choosing states. Values within NUM_TIE_TOLERANCE of the largest tie, and the first one wins. */
#pragma once

#include "hmm/fast/kernel_step.h"

#define NEARLY (1 - NUM_TIE_TOLERANCE)

/* Candidates are scored by how far they are from the end, so that the first has the most. */
INLINE Lanes better_score(Lanes best, Mask ties, Lanes score) {
    return lanes_max(best, (Lanes)(ties & (Mask)score));
}

/* ψ: the first term that comes up to δ. The sweep records no pointers, because the path needs only
 * one in each column. */
INLINE size_t pointer(const Block *delta, const Flow *flow, size_t t, size_t state,
                      Variant variant) {
    size_t j = variant.size == LANES ? 0 : state / LANES * LANES;
    Step step = step_from(delta, flow, t - 1, block_code(delta, t - 1), variant);
    Span span = span_into(delta->tiling, flow, j, variant);
    Pack cells = load(column_of(delta, t, variant), j, variant.wide);
    Lanes enough = cells.value * NEARLY, best = spread(0);
    if (!variant.wide && delta->scales[t] != delta->scales[t - 1])
        enough *= power_of_two(delta->scales[t] - delta->scales[t - 1]);
    UNROLLED for (size_t strip = span.first; strip < span.end; strip++) {
        Pack x = after_emitting(term(step, flow, span, strip, variant), step, j, variant);
        Mask ties = aligned(x, cells.shift, variant.wide) >= enough;
        /* Among few terms, trying them all is quicker than a branch that is hard to predict. */
        if (variant.size)
            best = better_score(best, ties, spread((double)(span.end - strip)));
        else if (SIGNS(ties) >> (state - j) & 1)
            return source_of(flow, strip, variant);
    }
    /* Adding 2^52 leaves a small whole number in the low bits. */
    return span.end - (uint32_t)((Bits)(best + 0x1p52))[state - j];
}

INLINE void trace_as(const Block *shared, size_t state, Codes *shared_path, Variant variant) {
    const Block delta = *shared;
    const Flow flow = delta.tiling->forward;
    Codes path = *shared_path;
    for (size_t t = delta.steps; t > 0; t--) {
        codes_set(&path, delta.first + t, (int)state);
        state = pointer(&delta, &flow, t, state, variant);
    }
    codes_set(&path, delta.first, (int)state);
}

INLINE Pack alpha_times_beta(const Block *alpha, const Block *beta, size_t t, size_t j,
                             Variant variant) {
    return times(load(column_of(alpha, t, variant), j, variant.wide),
                 load(column_of(beta, t, variant), j, variant.wide));
}

INLINE void likeliest_as(const Posterior *posterior, Codes *shared_path, Variant variant) {
    const Block alpha = *posterior->alpha, beta = *posterior->beta;
    Codes path = *shared_path;
    size_t stride = stride_of(alpha.tiling, variant);
    Lanes first_scores = spread((double)stride);
    for (int k = 0; k < LANES; k++)
        first_scores[k] -= k;
    for (size_t t = 0; t <= alpha.steps; t++) {
        Pack top = alpha_times_beta(&alpha, &beta, t, 0, variant);
        for (size_t j = LANES; j < stride; j += LANES)
            top = combined(top, alpha_times_beta(&alpha, &beta, t, j, variant), COMBINE_MAX,
                           variant.wide);
        Lanes shift = spread(largest_lane(top.shift));
        Lanes enough = spread(largest_lane(aligned(top, shift, variant.wide)) * NEARLY);
        Lanes best = spread(0), scores = first_scores;
        for (size_t j = 0; j < stride; j += LANES) {
            Pack x = alpha_times_beta(&alpha, &beta, t, j, variant);
            best = better_score(best, aligned(x, shift, variant.wide) >= enough, scores);
            scores -= LANES;
        }
        codes_set(&path, alpha.first + t, (int)stride - (int)largest_lane(best));
    }
}

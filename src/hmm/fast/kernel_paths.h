/* Choosing states. Values within NUM_TIE_TOLERANCE of the largest tie, and the first one wins. */
#pragma once

#include "hmm/fast/kernel_step.h"

#define NEARLY (1 - NUM_TIE_TOLERANCE)

/* Candidates are scored by how far they are from the end, so that the first has the most. */
INLINE Lanes better_score(Lanes best, Mask ties, Lanes score) {
    return lanes_max(best, (Lanes)(ties & (Mask)score));
}

/* The three functions below find ψ: the first term of a step that comes up to `enough`. The sweep
 * records no pointers, because the path needs only one in each column. */
INLINE Mask reaches(Pack x, Pack enough, bool wide) {
    return aligned(x, enough.shift, wide) >= enough.value;
}

/* For a small tiling, the pointers of all the states cost no more than one. */
INLINE size_t pointer_among_few(Step step, Pack enough, size_t j, size_t state, Variant variant) {
    Span span = span_into(NULL, NULL, j, variant);
    Lanes best = spread(0);
    UNROLLED for (size_t i = 0; i < variant.size; i++) {
        Mask ties = reaches(term(step, NULL, span, i, variant), enough, variant.wide);
        best = better_score(best, ties, spread((double)(variant.size - i)));
    }
    /* Adding 2^52 leaves a small whole number in the low bits. */
    return variant.size - (uint32_t)((Bits)(best + 0x1p52))[state - j];
}

/* The backward matrix has the weights into a state side by side, so this needs no branch. */
INLINE size_t pointer_among_all(const Tiling *tiling, Step step, Pack enough, size_t state,
                                bool wide) {
    Cells weights = cells_from(tiling->backward.matrix.entries, state * tiling->tile);
    Pack emission = {spread(1), spread(0)};
    if (step.emits_after)
        emission = load_one(step.emissions, state, wide);
    uint64_t ties = 0;
    for (size_t i = 0; i < tiling->stride; i += LANES) {
        size_t slot = i / TILE * TILE * tiling->states + i % TILE;
        Pack x = times(load(step.sources, i, wide), load_entries(weights, slot, wide));
        ties |= (uint64_t)SIGNS(reaches(times(x, emission), enough, wide)) << i;
    }
    return (size_t)__builtin_ctzll(ties);
}

INLINE size_t pointer_by_search(const Tiling *tiling, Step step, Pack enough, size_t state,
                                Variant variant) {
    size_t j = state / LANES * LANES;
    const Flow *flow = &tiling->forward;
    Span span = span_into(tiling, flow, j, variant);
    size_t strip = span.first;
    for (; strip + 1 < span.end; strip++) {
        Pack x = after_emitting(term(step, flow, span, strip, variant), step, j, variant);
        if (SIGNS(reaches(x, enough, variant.wide)) >> (state - j) & 1)
            break;
    }
    return source_of(flow, strip, variant);
}

INLINE size_t pointer(const Block *delta, const Flow *flow, size_t t, size_t state,
                      Variant variant) {
    size_t j = variant.size == LANES ? 0 : state / LANES * LANES;
    Step step = step_from(delta, flow, t - 1, block_code(delta, t - 1), variant);
    Cells column = column_of(delta, t, variant);
    Pack enough =
        variant.size ? load(column, j, variant.wide) : load_one(column, state, variant.wide);
    enough.value *= NEARLY;
    if (!variant.wide && delta->scales[t] != delta->scales[t - 1])
        enough.value *= power_of_two(delta->scales[t] - delta->scales[t - 1]);
    if (variant.size)
        return pointer_among_few(step, enough, j, state, variant);
    if (delta->tiling->is_compact)
        return pointer_among_all(delta->tiling, step, enough, state, variant.wide);
    return pointer_by_search(delta->tiling, step, enough, state, variant);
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

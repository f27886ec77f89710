/* Choosing states. Values within NUM_TIE_TOLERANCE of the largest tie, and the first one wins. */
#pragma once

#include "hmm/simd/kernel_step.h"

#define NEARLY (1 - NUM_TIE_TOLERANCE)

enum { TRACED_PARTS = 4, FEWEST_STEPS_IN_PARTS = 128 };

/* The three functions below find ψ: the first term of a step that comes up to `enough`. The sweep
 * records no pointers, because the path needs only one in each column. */
INLINE Mask reaches(Pack x, Pack enough, bool extended) {
    return aligned(x, enough.shift, extended) >= enough.value;
}

/* For a small tiling, the pointers of a whole vector of states cost no more than one, and need not
 * wait for the state. Each source has a byte of `ties`, with a bit for each lane. */
INLINE size_t pointer_among_few(Step step, Pack enough, size_t j, size_t state, KernelShape shape) {
    const uint64_t first_lanes = 0x0101010101010101;
    StripRange span = span_into(NULL, NULL, j, shape);
    uint64_t ties = 0;
    UNROLLED for (size_t i = 0; i < shape.size; i++) {
        Pack x = after_emitting(term(step, NULL, span, i, shape), step, j, shape);
        ties |= (uint64_t)SIGNS(reaches(x, enough, shape.extended)) << 8 * i;
    }
    return (unsigned)__builtin_ctzll(ties >> (state - j) & first_lanes) / 8;
}

/* The backward matrix has the weights into a state side by side, so this needs no branch. */
INLINE size_t pointer_among_all(const ColumnBlock *delta, size_t move, Step step, Pack enough,
                                size_t state, bool extended) {
    const Tiling *tiling = delta->tiling;
    size_t first = block_action_slot(delta, &tiling->backward, move) + state * tiling->tile;
    Cells weights = cells_from(tiling->backward.matrix.entries, first);
    Pack emission = {spread(1), spread(0)};
    if (step.emits_after)
        emission = load_one(step.emissions, state, extended);
    uint64_t ties = 0;
    for (size_t i = 0; i < tiling->stride; i += LANES) {
        size_t slot = i / TILE * TILE * tiling->states + i % TILE;
        Pack x = times(load(step.sources, i, extended), load_entries(weights, slot, extended));
        ties |= (uint64_t)SIGNS(reaches(times(x, emission), enough, extended)) << i;
    }
    return (size_t)__builtin_ctzll(ties);
}

INLINE size_t pointer_by_search(const Tiling *tiling, Step step, Pack enough, size_t state,
                                KernelShape shape) {
    size_t j = state / LANES * LANES;
    const TiledArcs *arcs = &tiling->forward;
    StripRange span = span_into(tiling, arcs, j, shape);
    size_t strip = span.first;
    for (; strip + 1 < span.end; strip++) {
        Pack x = after_emitting(term(step, arcs, span, strip, shape), step, j, shape);
        if (SIGNS(reaches(x, enough, shape.extended)) >> (state - j) & 1)
            break;
    }
    return source_of(arcs, strip, shape);
}

INLINE size_t pointer(const ColumnBlock *delta, const TiledArcs *arcs, size_t t, size_t state,
                      KernelShape shape) {
    size_t j = shape.size == LANES ? 0 : state / LANES * LANES;
    Step step = step_from(delta, arcs, t - 1, t - 1, shape);
    Cells column = column_of(delta, t, shape);
    Pack enough =
        shape.size ? load(column, j, shape.extended) : load_one(column, state, shape.extended);
    enough.value *= NEARLY;
    if (!shape.extended && delta->scales[t] != delta->scales[t - 1])
        enough.value *= power_of_two(delta->scales[t] - delta->scales[t - 1]);
    if (shape.size)
        return pointer_among_few(step, enough, j, state, shape);
    if (delta->tiling->is_compact)
        return pointer_among_all(delta, t - 1, step, enough, state, shape.extended);
    return pointer_by_search(delta->tiling, step, enough, state, shape);
}

INLINE size_t step_back(const ColumnBlock *delta, const TiledArcs *arcs, size_t t, size_t state,
                        IndexList *path, KernelShape shape) {
    size_t before = pointer(delta, arcs, t, state, shape);
    index_list_set(path, delta->first + t - 1, (int)before);
    return before;
}

INLINE size_t first_live_state(Cells column) {
    size_t state = 0;
    while (column.values[state] == 0)
        state++;
    return state;
}

/* Each pointer waits for the one before, so several parts of a block are traced at once, all but
 * the last from a guess. Best paths soon merge, and each part is then mended only as far as that.
 */
INLINE void trace_in_parts(const ColumnBlock *delta, const TiledArcs *arcs, size_t part,
                           size_t state, IndexList *path, KernelShape shape) {
    size_t states[TRACED_PARTS];
    for (size_t k = 0; k + 1 < TRACED_PARTS; k++)
        states[k] = first_live_state(column_of(delta, (k + 1) * part, shape));
    states[TRACED_PARTS - 1] = state;
    for (size_t t = part; t > 0; t--)
        for (size_t k = 0; k < TRACED_PARTS; k++)
            states[k] = step_back(delta, arcs, k * part + t, states[k], path, shape);
    for (size_t k = TRACED_PARTS - 1; k > 0; k--) {
        state = (size_t)index_list_at(path, delta->first + k * part);
        for (size_t t = k * part; t > (k - 1) * part; t--) {
            size_t guessed = (size_t)index_list_at(path, delta->first + t - 1);
            state = step_back(delta, arcs, t, state, path, shape);
            if (state == guessed)
                break;
        }
    }
}

INLINE void trace_as(const ColumnBlock *shared, size_t state, IndexList *shared_path,
                     KernelShape shape) {
    const ColumnBlock delta = *shared;
    const TiledArcs arcs = delta.tiling->forward;
    IndexList path = *shared_path;
    bool in_parts = !shape.size && delta.tiling->is_compact && delta.steps >= FEWEST_STEPS_IN_PARTS;
    size_t part = in_parts ? delta.steps / TRACED_PARTS : 0;
    for (size_t t = delta.steps; t > TRACED_PARTS * part; t--)
        state = step_back(&delta, &arcs, t, state, &path, shape);
    if (in_parts)
        trace_in_parts(&delta, &arcs, part, state, &path, shape);
}

INLINE Pack alpha_times_beta(const ColumnBlock *alpha, const ColumnBlock *beta, size_t t, size_t j,
                             KernelShape shape) {
    return times(load(column_of(alpha, t, shape), j, shape.extended),
                 load(column_of(beta, t, shape), j, shape.extended));
}

/* Candidates are scored by how far they are from the end, so that the first has the most. */
INLINE Lanes better_score(Lanes best, Mask ties, Lanes score) {
    return lanes_max(best, (Lanes)(ties & (Mask)score));
}

INLINE void likeliest_as(const Posterior *posterior, size_t columns, IndexList *shared_path,
                         KernelShape shape) {
    const ColumnBlock alpha = *posterior->alpha, beta = *posterior->beta;
    IndexList path = *shared_path;
    size_t stride = stride_of(alpha.tiling, shape);
    Lanes first_scores = spread((double)stride);
    for (int k = 0; k < LANES; k++)
        first_scores[k] -= k;
    for (size_t t = 0; t < columns; t++) {
        Pack top = alpha_times_beta(&alpha, &beta, t, 0, shape);
        for (size_t j = LANES; j < stride; j += LANES)
            top = combined(top, alpha_times_beta(&alpha, &beta, t, j, shape), COMBINE_MAX,
                           shape.extended);
        Lanes shift = spread(largest_lane(top.shift));
        Lanes enough = spread(largest_lane(aligned(top, shift, shape.extended)) * NEARLY);
        Lanes best = spread(0), scores = first_scores;
        for (size_t j = 0; j < stride; j += LANES) {
            Pack x = alpha_times_beta(&alpha, &beta, t, j, shape);
            best = better_score(best, aligned(x, shift, shape.extended) >= enough, scores);
            scores -= LANES;
        }
        index_list_set(&path, alpha.first + t, (int)stride - (int)largest_lane(best));
    }
}

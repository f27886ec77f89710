/* The sweep's recurrence, LANES states at a time. */
#pragma once

#include "hmm/simd/kernel_step.h"

enum { CACHED_WEIGHTS = 1 << 16, MOST_VECTORS = 2 };

INLINE Pack join(Pack a, Pack b, KernelShape shape) {
    return combined(a, b, shape.combine, shape.extended);
}

/* Sets the sign bit where a cell is out of a plain column's bounds. Doubles that are not negative
 * are ordered as their bits are. */
INLINE Bits out_of_bounds(Lanes x) {
    Bits bits = (Bits)x, too_small = bits - (Bits)spread(LEAST_CELL), not_zero = -bits;
    return (too_small & not_zero) | ((Bits)spread(MOST_CELL) - bits);
}

INLINE Pack finish(Cells column, size_t j, Pack x, Bits *outside, bool extended) {
    if (extended) {
        x = normalized(x);
    } else {
        *outside |= out_of_bounds(x.value);
        x.shift = spread(0); /* so that the compiler drops the sums that led to it */
    }
    store(column, j, x, extended);
    return x;
}

/* The terms into `vectors` vectors of states from j on, which share each source that is loaded.
 * Each has four running results, so that an addition need not wait for the one before. */
INLINE void gather(Step step, const TiledArcs *arcs, StripRange span, size_t vectors, Pack *results,
                   KernelShape shape) {
    Pack parts[MOST_VECTORS][4];
    size_t strip = span.first;
    UNROLLED for (size_t v = 0; v < vectors; v++) {
        results[v] = pack_zero();
    }
    if (strip + 4 <= span.end) {
        UNROLLED for (size_t n = 0; n < 4 * vectors; n++) {
            parts[n % vectors][n / vectors] =
                term(step, arcs, span_after(span, n % vectors), strip + n / vectors, shape);
        }
        for (strip += 4; strip + 4 <= span.end; strip += 4) {
            UNROLLED for (size_t n = 0; n < 4 * vectors; n++) {
                size_t v = n % vectors, k = n / vectors;
                parts[v][k] = join(parts[v][k],
                                   term(step, arcs, span_after(span, v), strip + k, shape), shape);
            }
        }
        UNROLLED for (size_t v = 0; v < vectors; v++) {
            results[v] = join(join(parts[v][0], parts[v][1], shape),
                              join(parts[v][2], parts[v][3], shape), shape);
        }
    }
    for (; strip < span.end; strip++) {
        UNROLLED for (size_t v = 0; v < vectors; v++) {
            results[v] =
                join(results[v], term(step, arcs, span_after(span, v), strip, shape), shape);
        }
    }
}

/* Puts an extended column under one shift, as plain cells in `room`, and returns the shift. */
INLINE Lanes share_shift(Cells column, size_t stride, Cells room) {
    Lanes top = spread(SHIFT_OF_ZERO);
    for (size_t i = 0; i < stride; i += LANES) {
        Pack x = normalized(load(column, i, true));
        store(room, i, x, true);
        top = lanes_max(top, x.shift);
    }
    top = spread(largest_lane(top));
    for (size_t i = 0; i < stride; i += LANES)
        store(room, i, (Pack){aligned(load(room, i, true), top, true), top}, false);
    return top;
}

/* The terms are added in the shape `adding`. If that is plain and the block is not, they all have
 * the given shift. */
INLINE Bits step_in_memory(Step step, const Tiling *tiling, const TiledArcs *arcs, Cells next,
                           KernelShape shape, KernelShape adding, Lanes shift) {
    Bits outside = {0};
    for (size_t j = 0; j < tiling->stride; j += LANES) {
        StripRange span = span_into(tiling, arcs, j, shape);
        Pack x[MOST_VECTORS] = {pack_zero()};
        if (!is_needed(step, tiling, j)) {
            store(next, j, pack_zero(), shape.extended);
            continue;
        }
        if (!adding.extended && j % TILE + LANES < TILE && is_needed(step, tiling, j + LANES)) {
            if (MOST_VECTORS * LANES == TILE)
                span.width = TILE; /* as it is already, but now the compiler knows */
            gather(step, arcs, span, MOST_VECTORS, x, adding);
            x[0].shift = shift;
            finish(next, j, after_emitting(x[0], step, j, shape), &outside, shape.extended);
            j += LANES;
            x[0] = x[1];
        } else {
            gather(step, arcs, span, 1, x, adding);
        }
        x[0].shift = adding.extended ? x[0].shift : shift;
        finish(next, j, after_emitting(x[0], step, j, shape), &outside, shape.extended);
    }
    return outside;
}

INLINE Bits step_from_few(Step step, const Tiling *tiling, const TiledArcs *arcs, Cells next,
                          KernelShape shape) {
    Bits outside = {0};
    memset(next.values, 0, tiling->stride * sizeof(double));
    spread_sources(step, tiling, arcs, next, step.matrix, false, shape);
    for (size_t j = 0; j < tiling->stride; j += LANES) {
        Pack x = after_emitting(load_entries(next, j, shape.extended), step, j, shape);
        finish(next, j, x, &outside, shape.extended);
    }
    return outside;
}

/* The sum of a state's arcs, each times the plain cell that it leads to. */
INLINE double sum_onward(const Tiling *tiling, size_t state, Cells matrix, Cells targets) {
    const TiledArcs *arcs = &tiling->forward;
    Lanes parts[TILE / LANES] = {0};
    for (int s = arcs->first_of[state]; s < arcs->first_of[state + 1]; s++) {
        Strip strip = arcs->by_source[s];
        UNROLLED for (size_t k = 0; k < TILE; k += LANES) {
            if (LANES == TILE || k < tiling->tile)
                parts[k / LANES] += load(matrix, strip.slot + k, false).value *
                                    load(targets, strip.target + k, false).value;
        }
    }
    double sums[TILE];
    memcpy(sums, parts, sizeof sums);
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/* A tagger's arcs into a state lie far apart, and those out of it close together. So this finds
 * plain β in column t by the forward strips, and only for the few states that α has reached. */
INLINE Bits step_into_few(Step step, const ColumnBlock *block, size_t t, Cells next) {
    const Tiling *tiling = block->tiling;
    Cells matrix =
        cells_from(tiling->forward.matrix.entries, block_action_slot(block, &tiling->forward, t));
    Cells alpha = cells_from(block->reached, t * tiling->stride);
    Bits outside = {0};
    memset(next.values, 0, tiling->stride * sizeof(double));
    for (size_t first = 0; first < tiling->stride; first += CELLS_AT_ONCE)
        for (uint64_t live = live_cells(alpha, tiling, first); live; live &= live - 1) {
            size_t i = first + (size_t)__builtin_ctzll(live);
            next.values[i] = sum_onward(tiling, i, matrix, step.sources);
            outside |= out_of_bounds(spread(next.values[i]));
        }
    return outside;
}

/* With few states, a step takes as long as its chain of dependent instructions. Holding the column
 * in registers halves that chain. */
typedef struct {
    Pack at[TILE / LANES];
} Held;

INLINE Held hold(Cells column, KernelShape shape) {
    Held held = {0};
    UNROLLED for (size_t j = 0; j < shape.size; j += LANES) {
        held.at[j / LANES] = load(column, j, shape.extended);
    }
    return held;
}

/* The weights from state i into those from j on. Densities go into them, which is off the chain. */
INLINE Pack small_weights(Step step, size_t i, size_t j, KernelShape shape) {
    Pack moves = load_entries(step.matrix, i * shape.size + j, shape.extended);
    if (shape.emit_at == EMIT_FOLDED)
        return moves;
    if (step.emits_after)
        return after_emitting(moves, step, j, shape);
    Pack density = load_one(step.emissions, i, shape.extended);
    density.shift = choose(density.value == 0, spread(SHIFT_OF_ZERO), density.shift);
    return times(moves, density);
}

INLINE Bits step_in_registers(Held *held, Step step, Cells next, KernelShape shape) {
    Bits outside = {0};
    Held before = *held;
    UNROLLED for (size_t j = 0; j < shape.size; j += LANES) {
        Pack terms[TILE];
        UNROLLED for (size_t i = 0; i < shape.size; i++) {
            Pack x = before.at[i / LANES];
            terms[i] = times((Pack){spread(x.value[i % LANES]), spread(x.shift[i % LANES])},
                             small_weights(step, i, j, shape));
        }
        UNROLLED for (size_t half = TILE / 2; half; half /= 2) {
            UNROLLED for (size_t i = 0; i < half; i++) {
                if (half < shape.size)
                    terms[i] = join(terms[i], terms[i + half], shape);
            }
        }
        held->at[j / LANES] = finish(next, j, terms[0], &outside, shape.extended);
    }
    return outside;
}

/* The row of a word in a large alphabet is seldom in the cache. */
INLINE void prefetch_emissions(const ColumnBlock *block, size_t t) {
    const Weights *table = &block->tiling->emissions;
    if (table->size < CACHED_WEIGHTS || table->first || t >= block->steps)
        return;
    const double *row = table->entries.values + block_code(block, t) * table->width;
    for (size_t j = 0; j < table->width; j += TILE)
        __builtin_prefetch(row + j);
}

/* A sweep on its way. It has copies, which the compiler can keep in registers across stores. */
typedef struct {
    ColumnBlock *shared, block;
    TiledArcs arcs;
    int64_t scale;
    Held held;
} Cursor;

INLINE Cursor cursor_at(ColumnBlock *block, const TiledArcs *arcs, size_t t, KernelShape shape) {
    return (Cursor){block, *block, *arcs, shape.extended ? 0 : block->scales[t],
                    hold(column_of(block, t, shape), shape)};
}

/* Fills column `next` from its neighbour t, by the arcs between column `move` and the one after. */
INLINE bool advance(Cursor *cursor, size_t t, size_t next, size_t move, KernelShape shape) {
    const ColumnBlock *block = &cursor->block;
    const TiledArcs *arcs = &cursor->arcs;
    const Tiling *tiling = block->tiling;
    Step step =
        shape.size ? weights_at(block, arcs, move, shape) : step_from(block, arcs, t, move, shape);
    Cells column = column_of(block, next, shape);
    Bits outside = {0};
    if (shape.size) {
        outside = step_in_registers(&cursor->held, step, column, shape);
    } else if (shape.extended && tiling->is_full) {
        /* Where every arc has a fair weight, a source that is far behind adds nothing to any sum.
         */
        Lanes shift = share_shift(step.sources, tiling->stride, block->source_room);
        step.sources = block->source_room;
        step_in_memory(step, tiling, arcs, column, shape, (KernelShape){0, false, shape.combine, 0},
                       shift);
    } else if (tiling->has_few_emitters && block->reached.values && !shape.extended) {
        outside = step_into_few(step, block, next, column);
    } else if (tiling->has_few_emitters) {
        outside = step_from_few(step, tiling, arcs, column, shape);
    } else {
        outside = step_in_memory(step, tiling, arcs, column, shape, shape, spread(0));
    }
    if (shape.extended)
        return true;
    block->scales[next] = cursor->scale;
    if (G_LIKELY(!SIGNS(outside)))
        return true;
    bool fits = block_rescale(cursor->shared, next);
    cursor->scale = block->scales[next];
    cursor->held = hold(column, shape);
    return fits;
}

INLINE bool fill_as(ColumnBlock *block, const TiledArcs *arcs, size_t from, size_t to,
                    KernelShape shape) {
    Cursor cursor = cursor_at(block, arcs, from, shape);
    bool backward = to < from;
    for (size_t t = from, next; t != to; t = next) {
        next = backward ? t - 1 : t + 1;
        if (!shape.size)
            prefetch_emissions(&cursor.block, backward ? t - 3 : t + 2);
        if (!advance(&cursor, t, next, backward ? next : t, shape))
            return false;
    }
    return true;
}

/* A step of α and one of β in turn, so that each is worked on while the other waits. */
INLINE bool fill_both_as(ColumnBlock *alpha, ColumnBlock *beta, KernelShape shape) {
    const size_t steps = alpha->steps;
    KernelShape back = shape;
    if (shape.emit_at != EMIT_FOLDED)
        back.emit_at = shape.emit_at == EMIT_AFTER ? EMIT_BEFORE : EMIT_AFTER;
    Cursor ahead = cursor_at(alpha, &alpha->tiling->forward, 0, shape);
    Cursor behind = cursor_at(beta, &beta->tiling->backward, steps, shape);
    for (size_t t = 0, u = steps; t < steps; t++, u--)
        if (!advance(&ahead, t, t + 1, t, shape) || !advance(&behind, u, u - 1, u - 1, back))
            return false;
    return true;
}

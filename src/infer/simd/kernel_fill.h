/* The sweep's recurrence, LANES states at a time. */
#pragma once

#include "infer/simd/kernel_step.h"

enum { CACHED_WEIGHTS = 1 << 16 };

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
    if (extended)
        x = normalized(x);
    else
        *outside |= out_of_bounds(x.value);
    store(column, j, x, extended);
    return x;
}

/* Four running results, so that each addition need not wait for the one before. */
INLINE Pack gather(Step step, const TiledArcs *stream, Span span, KernelShape shape) {
    Pack parts[4] = {pack_zero(), pack_zero(), pack_zero(), pack_zero()};
    size_t strip = span.first;
    if (strip + 4 <= span.end) {
        UNROLLED for (size_t k = 0; k < 4; k++) {
            parts[k] = term(step, stream, span, strip + k, shape);
        }
        for (strip += 4; strip + 4 <= span.end; strip += 4) {
            UNROLLED for (size_t k = 0; k < 4; k++) {
                parts[k] = join(parts[k], term(step, stream, span, strip + k, shape), shape);
            }
        }
        parts[0] = join(join(parts[0], parts[1], shape), join(parts[2], parts[3], shape), shape);
    }
    for (; strip < span.end; strip++)
        parts[0] = join(parts[0], term(step, stream, span, strip, shape), shape);
    return parts[0];
}

INLINE Bits step_in_memory(Step step, const Tiling *tiling, const TiledArcs *stream, Cells next,
                           KernelShape shape) {
    Bits outside = {0};
    for (size_t j = 0; j < tiling->stride; j += LANES) {
        /* In a tagger or a plain chain, few states can emit any one symbol. */
        bool can_emit = !step.emits_after || SIGNS(-(Bits)load(step.emissions, j, false).value);
        Pack x = can_emit ? gather(step, stream, span_into(tiling, stream, j, shape), shape)
                          : pack_zero();
        finish(next, j, after_emitting(x, step, j, shape), &outside, shape.extended);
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

INLINE Bits step_in_registers(Held *held, Cells matrix, Cells next, KernelShape shape) {
    Bits outside = {0};
    Held before = *held;
    UNROLLED for (size_t j = 0; j < shape.size; j += LANES) {
        Pack terms[TILE];
        UNROLLED for (size_t i = 0; i < shape.size; i++) {
            Pack x = before.at[i / LANES];
            terms[i] = times((Pack){spread(x.value[i % LANES]), spread(x.shift[i % LANES])},
                             load_entries(matrix, i * shape.size + j, shape.extended));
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

INLINE bool fill_as(ColumnBlock *shared, const TiledArcs *shared_tiled, size_t from, size_t to,
                    KernelShape shape) {
    /* Copies, which the compiler can keep in registers across stores. */
    const ColumnBlock block = *shared;
    const TiledArcs stream = *shared_tiled;
    bool backward = to < from;
    int64_t scale = shape.extended ? 0 : block.scales[from];
    Held held = hold(column_of(&block, from, shape), shape);
    for (size_t t = from, next; t != to; t = next) {
        next = backward ? t - 1 : t + 1;
        if (!shape.size)
            prefetch_emissions(&block, backward ? t - 3 : t + 2);
        Step step = step_from(&block, &stream, t, block_code(&block, t - backward), shape);
        Cells column = column_of(&block, next, shape);
        Bits outside = shape.size ? step_in_registers(&held, step.matrix, column, shape)
                                  : step_in_memory(step, block.tiling, &stream, column, shape);
        if (shape.extended)
            continue;
        block.scales[next] = scale;
        if (G_UNLIKELY(SIGNS(outside))) {
            if (!block_rescale(shared, next))
                return false;
            scale = block.scales[next];
            held = hold(column, shape);
        }
    }
    return true;
}

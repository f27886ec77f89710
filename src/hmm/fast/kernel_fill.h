/* The sweep's recurrence, LANES states at a time. */
#pragma once

#include "hmm/fast/kernel_step.h"

enum { CACHED_WEIGHTS = 1 << 16 };

INLINE Pack join(Pack a, Pack b, Variant variant) {
    return combined(a, b, variant.combine, variant.wide);
}

/* Sets the sign bit where a cell is out of a plain column's bounds. Doubles that are not negative
 * are ordered as their bits are. */
INLINE Bits out_of_bounds(Lanes x) {
    Bits bits = (Bits)x, too_small = bits - (Bits)spread(LEAST_CELL), not_zero = -bits;
    return (too_small & not_zero) | ((Bits)spread(MOST_CELL) - bits);
}

INLINE Pack finish(Cells column, size_t j, Pack x, Bits *outside, bool wide) {
    if (wide)
        x = normalized(x);
    else
        *outside |= out_of_bounds(x.value);
    store(column, j, x, wide);
    return x;
}

/* Four running results, so that each addition need not wait for the one before. */
INLINE Pack gather(Step step, const Flow *flow, Span span, Variant variant) {
    Pack parts[4] = {pack_zero(), pack_zero(), pack_zero(), pack_zero()};
    size_t strip = span.first;
    if (strip + 4 <= span.end) {
        UNROLLED for (size_t k = 0; k < 4; k++) {
            parts[k] = term(step, flow, span, strip + k, variant);
        }
        for (strip += 4; strip + 4 <= span.end; strip += 4) {
            UNROLLED for (size_t k = 0; k < 4; k++) {
                parts[k] = join(parts[k], term(step, flow, span, strip + k, variant), variant);
            }
        }
        parts[0] =
            join(join(parts[0], parts[1], variant), join(parts[2], parts[3], variant), variant);
    }
    for (; strip < span.end; strip++)
        parts[0] = join(parts[0], term(step, flow, span, strip, variant), variant);
    return parts[0];
}

INLINE Bits step_in_memory(Step step, const Tiling *tiling, const Flow *flow, Cells next,
                           Variant variant) {
    Bits outside = {0};
    for (size_t j = 0; j < tiling->stride; j += LANES) {
        /* In a tagger or a plain chain, few states can emit any one symbol. */
        bool can_emit = !step.emits_after || SIGNS(-(Bits)load(step.emissions, j, false).value);
        Pack x = can_emit ? gather(step, flow, span_into(tiling, flow, j, variant), variant)
                          : pack_zero();
        finish(next, j, after_emitting(x, step, j, variant), &outside, variant.wide);
    }
    return outside;
}

/* With few states, a step takes as long as its chain of dependent instructions. Holding the column
 * in registers halves that chain. */
typedef struct {
    Pack at[TILE / LANES];
} Held;

INLINE Held hold(Cells column, Variant variant) {
    Held held = {0};
    UNROLLED for (size_t j = 0; j < variant.size; j += LANES) {
        held.at[j / LANES] = load(column, j, variant.wide);
    }
    return held;
}

INLINE Bits step_in_registers(Held *held, Cells matrix, Cells next, Variant variant) {
    Bits outside = {0};
    Held before = *held;
    UNROLLED for (size_t j = 0; j < variant.size; j += LANES) {
        Pack terms[TILE];
        UNROLLED for (size_t i = 0; i < variant.size; i++) {
            Pack x = before.at[i / LANES];
            terms[i] = times((Pack){spread(x.value[i % LANES]), spread(x.shift[i % LANES])},
                             load_entries(matrix, i * variant.size + j, variant.wide));
        }
        UNROLLED for (size_t half = TILE / 2; half; half /= 2) {
            UNROLLED for (size_t i = 0; i < half; i++) {
                if (half < variant.size)
                    terms[i] = join(terms[i], terms[i + half], variant);
            }
        }
        held->at[j / LANES] = finish(next, j, terms[0], &outside, variant.wide);
    }
    return outside;
}

/* The row of a word in a large alphabet is seldom in the cache. */
INLINE void prefetch_emissions(const Block *block, size_t t) {
    const Weights *table = &block->tiling->emissions;
    if (table->size < CACHED_WEIGHTS || table->first || t >= block->steps)
        return;
    const double *row = table->entries.values + block_code(block, t) * table->width;
    for (size_t j = 0; j < table->width; j += TILE)
        __builtin_prefetch(row + j);
}

INLINE bool fill_as(Block *shared, const Flow *shared_flow, size_t from, size_t to,
                    Variant variant) {
    /* Copies, which the compiler can keep in registers across stores. */
    const Block block = *shared;
    const Flow flow = *shared_flow;
    bool backward = to < from;
    int64_t scale = variant.wide ? 0 : block.scales[from];
    Held held = hold(column_of(&block, from, variant), variant);
    for (size_t t = from, next; t != to; t = next) {
        next = backward ? t - 1 : t + 1;
        if (!variant.size)
            prefetch_emissions(&block, backward ? t - 3 : t + 2);
        Step step = step_from(&block, &flow, t, block_code(&block, t - backward), variant);
        Cells column = column_of(&block, next, variant);
        Bits outside = variant.size ? step_in_registers(&held, step.matrix, column, variant)
                                    : step_in_memory(step, block.tiling, &flow, column, variant);
        if (variant.wide)
            continue;
        block.scales[next] = scale;
        if (G_UNLIKELY(SIGNS(outside))) {
            if (!block_rescale(shared, next))
                return false;
            scale = block.scales[next];
            held = hold(column, variant);
        }
    }
    return true;
}

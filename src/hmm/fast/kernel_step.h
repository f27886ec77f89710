/* The parts of one step that the sweep, the traceback and the counts share. */
#pragma once

#include "hmm/fast/pack.h"

/* The weights on one symbol, and the column that they apply to. */
typedef struct {
    Cells sources, matrix, emissions;
    bool emits_after;
} Step;

INLINE Cells column_of(const Block *block, size_t t, Variant variant) {
    return cells_from(block->cells, t * stride_of(block->tiling, variant));
}

INLINE bool is_folded(const Flow *flow, Variant variant) {
    return variant.size || flow->emit_at == EMIT_FOLDED;
}

/* The step out of column t, on a code. */
INLINE Step step_from(const Block *block, const Flow *flow, size_t t, size_t code,
                      Variant variant) {
    const Tiling *tiling = block->tiling;
    Step step = {column_of(block, t, variant), flow->matrix.entries, block->emission_room, false};
    if (variant.size) {
        step.matrix = cells_from(step.matrix, code * variant.size * variant.size);
    } else if (flow->emit_at == EMIT_FOLDED) {
        step.matrix = weights_row(&flow->matrix, step.matrix, code, block->matrix_room);
    } else {
        step.emissions =
            weights_row(&tiling->emissions, tiling->emissions.entries, code, step.emissions);
        step.emits_after = flow->emit_at == EMIT_AFTER;
    }
    if (is_folded(flow, variant) || step.emits_after)
        return step;
    bool wide = variant.wide;
    for (size_t i = 0; i < tiling->stride; i += LANES)
        store(block->spare_column, i,
              times(load(step.sources, i, wide), load_entries(step.emissions, i, wide)), wide);
    step.sources = block->spare_column;
    return step;
}

/* The strips into the states from j on. */
typedef struct {
    size_t first, end;
    size_t lane, width; /* strip s has those states' weights from slot s · width + lane */
} Span;

INLINE Span span_into(const Tiling *tiling, const Flow *flow, size_t j, Variant variant) {
    if (variant.size)
        return (Span){0, variant.size, j, variant.size};
    return (Span){(size_t)flow->first[j / TILE], (size_t)flow->first[j / TILE + 1], j % TILE,
                  LANES == TILE ? TILE : tiling->tile};
}

INLINE size_t source_of(const Flow *flow, size_t strip, Variant variant) {
    return variant.size ? strip : (size_t)flow->sources[strip];
}

INLINE Pack term(Step step, const Flow *flow, Span span, size_t strip, Variant variant) {
    return times(load_one(step.sources, source_of(flow, strip, variant), variant.wide),
                 load_entries(step.matrix, strip * span.width + span.lane, variant.wide));
}

INLINE Pack after_emitting(Pack x, Step step, size_t j, Variant variant) {
    return step.emits_after ? times(x, load_entries(step.emissions, j, variant.wide)) : x;
}

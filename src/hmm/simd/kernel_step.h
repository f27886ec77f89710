/* The parts of one step that the sweep, the traceback and the counts share. */
#pragma once

#include "hmm/simd/pack.h"

/* The weights on one symbol, and the column that they apply to. */
typedef struct {
    Cells sources, matrix, emissions;
    bool emits_after;
} Step;

INLINE Cells column_of(const ColumnBlock *block, size_t t, KernelShape shape) {
    return cells_from(block->cells, t * stride_of(block->tiling, shape));
}

INLINE EmitAt emit_at(const TiledArcs *arcs, KernelShape shape) {
    return shape.size ? shape.emit_at : arcs->emit_at;
}

/* Each weight of a matrix times the density on its arc, in the block's room. */
INLINE Cells times_densities(const ColumnBlock *block, const TiledArcs *arcs, Cells matrix,
                             size_t move, bool extended) {
    Cells row = block_densities(block, move);
    for (size_t s = 0; s < arcs->action_width; s += LANES) {
        Pack densities = pack_zero();
        UNROLLED for (size_t k = 0; k < LANES; k++) {
            densities.value[k] = row.values[arcs->density_slots[s + k]];
            if (extended)
                densities.shift[k] = row.shifts[arcs->density_slots[s + k]];
        }
        store(block->matrix_room, s, times(load(matrix, s, extended), densities), extended);
    }
    return block->matrix_room;
}

/* The weights of the arcs between column `move` and the next, with no sources yet. */
INLINE Step weights_at(const ColumnBlock *block, const TiledArcs *arcs, size_t move,
                       KernelShape shape) {
    EmitAt at = emit_at(arcs, shape);
    Cells room = cells_from(block->emission_room, move % STEPS_AT_ONCE * block->tiling->stride);
    Step step = {.matrix = arcs->matrix.entries, .emits_after = at == EMIT_AFTER};
    if (shape.size && at == EMIT_FOLDED)
        step.matrix = cells_from(step.matrix, block_code(block, move) * arcs->matrix.width);
    else if (shape.size)
        step.emissions = cells_from(block->density_rows, move * shape.size);
    else if (at == EMIT_FOLDED)
        step.matrix =
            weights_row(&arcs->matrix, step.matrix, block_code(block, move), block->matrix_room);
    else if (at != EMIT_ON_ARCS)
        step.emissions = block_emissions(block, move, room);
    step.matrix = cells_from(step.matrix, block_action_slot(block, arcs, move));
    if (at == EMIT_ON_ARCS)
        step.matrix = times_densities(block, arcs, step.matrix, move, shape.extended);
    return step;
}

/* The step out of column t, by the arcs between column `move` and the next. */
INLINE Step step_from(const ColumnBlock *block, const TiledArcs *arcs, size_t t, size_t move,
                      KernelShape shape) {
    Step step = weights_at(block, arcs, move, shape);
    step.sources = column_of(block, t, shape);
    if (emit_at(arcs, shape) != EMIT_BEFORE)
        return step;
    bool extended = shape.extended;
    size_t stride = stride_of(block->tiling, shape);
    Cells weighted = cells_from(block->source_room, t % STEPS_AT_ONCE * stride);
    for (size_t i = 0; i < stride; i += LANES)
        store(weighted, i,
              times(load(step.sources, i, extended), load_entries(step.emissions, i, extended)),
              extended);
    step.sources = weighted;
    return step;
}

/* The strips into the states from j on. */
typedef struct {
    size_t first, end;
    size_t lane, width; /* strip s has those states' weights from slot s · width + lane */
} StripRange;

INLINE StripRange span_into(const Tiling *tiling, const TiledArcs *arcs, size_t j,
                            KernelShape shape) {
    if (shape.size)
        return (StripRange){0, shape.size, j, shape.size};
    return (StripRange){(size_t)arcs->first[j / TILE], (size_t)arcs->first[j / TILE + 1], j % TILE,
                        LANES == TILE ? TILE : tiling->tile};
}

INLINE StripRange span_after(StripRange span, size_t vectors) {
    span.lane += vectors * LANES;
    return span;
}

INLINE size_t source_of(const TiledArcs *arcs, size_t strip, KernelShape shape) {
    return shape.size ? strip : (size_t)arcs->sources[strip];
}

INLINE Pack term(Step step, const TiledArcs *arcs, StripRange span, size_t strip,
                 KernelShape shape) {
    return times(load_one(step.sources, source_of(arcs, strip, shape), shape.extended),
                 load_entries(step.matrix, strip * span.width + span.lane, shape.extended));
}

INLINE Pack after_emitting(Pack x, Step step, size_t j, KernelShape shape) {
    return step.emits_after ? times(x, load_entries(step.emissions, j, shape.extended)) : x;
}

/* A bit for each cell of a vector that is not 0. */
INLINE uint64_t live_lanes(Cells cells, size_t j) {
    return (uint64_t)SIGNS(-(Bits)load(cells, j, false).value);
}

/* In a plain chain, and in many models, few states can emit any one symbol. */
INLINE bool is_needed(Step step, const Tiling *tiling, size_t j) {
    return j < tiling->states && (!step.emits_after || live_lanes(step.emissions, j));
}

enum { CELLS_AT_ONCE = 64 };

/* A bit for each of a column's cells from `first` on that is not 0. */
INLINE uint64_t live_cells(Cells column, const Tiling *tiling, size_t first) {
    uint64_t live = 0;
    for (size_t i = first; i < MIN(first + CELLS_AT_ONCE, tiling->stride); i += LANES)
        live |= live_lanes(column, i) << (i - first);
    return live;
}

/* Goes through the strips of the sources that are not 0, which with few emitters are few. For a
 * sweep, it adds each source times a strip to the strip's targets. For counts, it adds each source
 * times the targets to the strip. */
INLINE void spread_sources(Step step, const Tiling *tiling, const TiledArcs *arcs, Cells targets,
                           Cells strips, bool adds_to_strips, KernelShape shape) {
    const size_t tile = LANES == TILE ? TILE : tiling->tile;
    const Cells factors = adds_to_strips ? targets : strips;
    const Cells sums = adds_to_strips ? strips : targets;
    for (size_t first = 0; first < tiling->stride; first += CELLS_AT_ONCE)
        for (uint64_t live = live_cells(step.sources, tiling, first); live; live &= live - 1) {
            size_t i = first + (size_t)__builtin_ctzll(live);
            Pack source = load_one(step.sources, i, shape.extended);
            const Strip *end = arcs->by_source + arcs->first_of[i + 1];
            for (const Strip *strip = arcs->by_source + arcs->first_of[i]; strip < end; strip++) {
                size_t from = adds_to_strips ? strip->target : strip->slot;
                size_t to = adds_to_strips ? strip->slot : strip->target;
                for (size_t k = 0; k < tile; k += LANES) {
                    Pack x = times(source, load_entries(factors, from + k, shape.extended));
                    Pack sum = load_entries(sums, to + k, shape.extended);
                    store(sums, to + k, combined(sum, x, shape.combine, shape.extended),
                          shape.extended);
                }
            }
        }
}

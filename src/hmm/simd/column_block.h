/* A run of neighbouring columns of one sweep, small enough to stay in the cache. */
#pragma once

#include "hmm/simd/tiling.h"

enum { STEPS_AT_ONCE = 8 };

typedef struct {
    const Tiling *tiling;
    size_t first, steps; /* it holds columns `first` to first + steps, as its own 0 to `steps` */
    const void *codes;   /* entry t is on the arcs from its column t to t + 1 */
    bool has_narrow_codes;
    uint8_t *actions;              /* of the same arcs, each plus one; NULL if the model has none */
    const DensityBlock *densities; /* in place of the codes, if the model emits numbers */
    Cells density_rows; /* a copy of where they are, which a kernel can keep in a register */
    size_t origin;      /* the column that was written, and the rest filled from */
    bool is_extended;   /* each cell has its own shift; otherwise a column shares one of `scales` */
    Cells cells;
    int64_t *scales;
    Cells source_room, emission_room; /* a column each for STEPS_AT_ONCE steps */
    Cells matrix_room;
    /* For β that is only multiplied by α: the cells of α. Where one is 0, β may be left 0. */
    Cells reached;
    size_t capacity; /* in columns */
    void *memory;
} ColumnBlock;

void block_clear(ColumnBlock *block);

/* Moves a block, which starts zero-filled, to other columns. Its cells then mean nothing. */
void block_place(ColumnBlock *block, const Tiling *tiling, size_t first, size_t steps);

static inline size_t block_code(const ColumnBlock *block, size_t t) {
    return block->has_narrow_codes ? ((const uint8_t *)block->codes)[t]
                                   : ((const uint32_t *)block->codes)[t];
}

/* Where the weights of a step's action begin, in a row of the matrix or of its sums. */
static inline size_t block_action_slot(const ColumnBlock *block, const TiledArcs *arcs, size_t t) {
    return block->actions ? block->actions[t] * arcs->action_width : 0;
}

/* The kernels leave out a power of two from each row of densities. This is the exponent that they
 * leave out between two columns, and that block_read puts back. */
static inline int64_t block_offset(const ColumnBlock *block, size_t from, size_t to) {
    const DensityBlock *densities = block->densities;
    return densities ? densities->offsets[MAX(from, to)] - densities->offsets[MIN(from, to)] : 0;
}

static inline Cells block_densities(const ColumnBlock *block, size_t t) {
    return cells_from(block->density_rows, t * block->tiling->densities->stride);
}

/* The emissions on the arcs from column t to t + 1, which may be in `room`. */
static inline Cells block_emissions(const ColumnBlock *block, size_t t, Cells room) {
    const Weights *table = &block->tiling->emissions;
    if (block->densities)
        return block_densities(block, t);
    return weights_row(table, table->entries, block_code(block, t), room);
}

/* Whether the values are near enough to share one power of two. */
bool column_is_plain(const ExtendedDouble *column, size_t states);
/* False if the block is plain and the values are too far apart for that. */
bool block_write(ColumnBlock *block, size_t t, const ExtendedDouble *column);
void block_read(const ColumnBlock *block, size_t t, ExtendedDouble *column);

/* Brings the largest cell of a plain column near 1. False if another is then below LEAST_CELL. */
bool block_rescale(ColumnBlock *block, size_t t);

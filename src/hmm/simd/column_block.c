#include "hmm/simd/column_block.h"

void block_clear(ColumnBlock *block) {
    g_free(block->memory);
    g_free(block->scales);
    g_free(block->actions);
}

static void allocate(ColumnBlock *block, const Tiling *tiling, size_t columns) {
    size_t matrix_room = 0;
    if (tiling->forward.matrix.first || tiling->backward.matrix.first ||
        tiling->forward.emit_at == EMIT_ON_ARCS)
        matrix_room = MAX(tiling->forward.matrix.width, tiling->backward.matrix.width);
    block_clear(block);
    block->tiling = tiling;
    block->capacity = columns;
    block->scales = g_new(int64_t, columns);
    block->actions = model_has_actions(tiling->model) ? g_malloc(columns) : NULL;
    size_t room = STEPS_AT_ONCE * tiling->stride;
    block->source_room =
        cells_new_unset(2 * room + columns * tiling->stride + matrix_room, &block->memory);
    block->emission_room = cells_from(block->source_room, room);
    block->cells = cells_from(block->emission_room, room);
    block->matrix_room = cells_from(block->cells, columns * tiling->stride);
}

void block_place(ColumnBlock *block, const Tiling *tiling, size_t first, size_t steps) {
    if (steps >= block->capacity)
        allocate(block, tiling, steps + 1);
    block->first = first;
    block->steps = steps;
}

static int64_t largest_exponent(const ExtendedDouble *column, size_t states) {
    int64_t top = INT64_MIN;
    for (size_t i = 0; i < states; i++)
        if (column[i].mantissa != 0)
            top = MAX(top, column[i].exponent);
    return top == INT64_MIN ? 0 : top;
}

bool column_is_plain(const ExtendedDouble *column, size_t states) {
    int64_t top = largest_exponent(column, states);
    for (size_t i = 0; i < states; i++)
        if (column[i].mantissa != 0 && column[i].exponent - top <= ilogb(LEAST_CELL))
            return false;
    return true;
}

static bool write_plain(ColumnBlock *block, size_t t, const ExtendedDouble *column,
                        double *values) {
    size_t states = block->tiling->states;
    if (!column_is_plain(column, states))
        return false;
    int64_t top = block->scales[t] = largest_exponent(column, states);
    for (size_t i = 0; i < states; i++)
        values[i] = column[i].mantissa == 0
                        ? 0
                        : column[i].mantissa * power_of_two(column[i].exponent - top);
    return true;
}

bool block_write(ColumnBlock *block, size_t t, const ExtendedDouble *column) {
    const Tiling *tiling = block->tiling;
    Cells cells = cells_from(block->cells, t * tiling->stride);
    block->origin = t;
    for (size_t i = tiling->states; i < tiling->stride; i++)
        cells.values[i] = 0;
    if (!block->is_extended)
        return write_plain(block, t, column, cells.values);
    for (size_t i = 0; i < tiling->stride; i++) {
        bool is_zero = i >= tiling->states || column[i].mantissa == 0;
        cells.values[i] = is_zero ? 0 : column[i].mantissa;
        cells.shifts[i] = is_zero ? SHIFT_OF_ZERO : (double)column[i].exponent;
    }
    return true;
}

void block_read(const ColumnBlock *block, size_t t, ExtendedDouble *column) {
    Cells cells = cells_from(block->cells, t * block->tiling->stride);
    ExtendedDouble power = extended_make(1, block_offset(block, block->origin, t));
    for (size_t i = 0; i < block->tiling->states; i++) {
        ExtendedDouble cell = block->is_extended ? cells_at(cells, i)
                                                 : extended_make(cells.values[i], block->scales[t]);
        column[i] = block->densities ? extended_mul(cell, power) : cell;
    }
}

bool block_rescale(ColumnBlock *block, size_t t) {
    double *values = block->cells.values + t * block->tiling->stride, largest = 0;
    for (size_t i = 0; i < block->tiling->states; i++)
        largest = MAX(largest, values[i]);
    int64_t exponent = extended_make(largest, 0).exponent;
    double factor = power_of_two(-exponent);
    bool fits = true;
    for (size_t i = 0; i < block->tiling->states; i++) {
        values[i] *= factor;
        fits &= (values[i] == 0) | (values[i] >= LEAST_CELL);
    }
    block->scales[t] += exponent;
    return fits;
}

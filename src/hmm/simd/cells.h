/* The numbers of the vector kernels: arrays of value · 2^shift. Both halves are doubles, since
 * every vector unit can add and compare those.
 *
 * Plain kernels read only the values. That is safe because a weight that is not 0 is at least
 * LEAST_WEIGHT, and a cell at least LEAST_CELL, so the longest product, α · a · b · β, cannot
 * underflow. Where a number would break its bound, extended kernels run instead, and use the
 * shifts. */
#pragma once

#include "hmm/num/extended_double.h"

#include <glib.h>
#include <stdbool.h>

#define LEAST_WEIGHT 0x1p-160
#define LEAST_CELL 0x1p-320
#define MOST_CELL 0x1p16
/* The shift of an extended cell that is 0, so that it never sets the scale of a sum. */
#define SHIFT_OF_ZERO (-0x1p900)

typedef struct {
    double *values, *shifts;
} Cells;

static inline Cells cells_from(Cells cells, size_t offset) {
    return (Cells){cells.values + offset, cells.shifts + offset};
}

static inline ExtendedDouble cells_at(Cells cells, size_t index) {
    double value = cells.values[index];
    if (value == 0 || cells.shifts[index] < (double)EXTENDED_LEAST_EXPONENT)
        return (ExtendedDouble){0};
    return extended_make(value, (int64_t)cells.shifts[index]);
}

/* Zeros, each half on a cache line. Free *memory with g_free. Pages that are never written, as
 * most shifts are not, take no room. */
Cells cells_new(size_t count, void **memory);
/* The same, for cells that are written before they are read. */
Cells cells_new_unset(size_t count, void **memory);

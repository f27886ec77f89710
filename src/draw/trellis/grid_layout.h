/* Where the cells of a trellis go. */
#pragma once

#include "draw/trellis/grid.h"

typedef struct {
    const TrellisSnapshot *snapshot;
    Grid *grid;
    size_t first_column, columns; /* in sight */
    int first_state, states;
    int left, top; /* of the first cell */
    int cell_width, cell_height;
    int gap;   /* between columns */
    int pitch; /* from one state to the next */
} GridLayout;

GridLayout grid_layout_of(Grid *grid, const TrellisSnapshot *snapshot, Scroll *scroll);

static inline bool grid_layout_shows_column(const GridLayout *layout, size_t column) {
    return column >= layout->first_column && column < layout->first_column + layout->columns;
}
static inline bool grid_layout_shows_state(const GridLayout *layout, int state) {
    return state >= layout->first_state && state < layout->first_state + layout->states;
}
/* A cell's left edge, and its middle row. */
static inline int grid_layout_x(const GridLayout *layout, size_t column) {
    return layout->left + (int)(column - layout->first_column) * (layout->cell_width + layout->gap);
}
static inline int grid_layout_y(const GridLayout *layout, int state) {
    return layout->top + (state - layout->first_state) * layout->pitch + layout->cell_height / 2;
}

void trellis_grid_draw_arcs(const GridLayout *layout);
/* The arcs that the focus is made from, with their weights; or out of it in the posterior, with ξ.
 */
void trellis_grid_draw_terms(const GridLayout *layout, SweepKind kind, TextStyle style);

static inline bool term_wins(const Term *term) {
    return term->best && !num_is_zero(term->product);
}

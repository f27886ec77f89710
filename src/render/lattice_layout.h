/* Where the cells of a lattice go. */
#pragma once

#include "render/lattice.h"

typedef struct {
    const Scene *scene;
    Grid *grid;
    size_t first_column, columns; /* in sight */
    int first_state, states;
    int left, top; /* of the first cell */
    int cell_width, cell_height;
    int gap;   /* between columns */
    int pitch; /* from one state to the next */
} Lattice;

Lattice lattice_lay_out(Grid *grid, const Scene *scene, Scroll *scroll);

static inline bool lattice_shows_column(const Lattice *lattice, size_t column) {
    return column >= lattice->first_column && column < lattice->first_column + lattice->columns;
}
static inline bool lattice_shows_state(const Lattice *lattice, int state) {
    return state >= lattice->first_state && state < lattice->first_state + lattice->states;
}
/* A cell's left edge, and its middle row. */
static inline int lattice_x(const Lattice *lattice, size_t column) {
    return lattice->left +
           (int)(column - lattice->first_column) * (lattice->cell_width + lattice->gap);
}
static inline int lattice_y(const Lattice *lattice, int state) {
    return lattice->top + (state - lattice->first_state) * lattice->pitch +
           lattice->cell_height / 2;
}

void lattice_draw_arcs(const Lattice *lattice);
/* The arcs that the focus is made from, with their weights; or out of it in the posterior, with ξ.
 */
void lattice_draw_fan(const Lattice *lattice, SweepKind kind, Ink ink);

static inline bool term_wins(const Term *term) {
    return term->best && !num_is_zero(term->product);
}

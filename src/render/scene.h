/* A trellis part of the way through, as the lattice and the table with time down both show it. */
#pragma once

#include "render/derive.h"

typedef struct {
    Pen *pen;
    Solver *solver;
    Variant variant;
    size_t filled; /* cells with a value, counted column by column in the sweep's own order */
    size_t column; /* of the focus; kept in sight even if no cell has the focus */
    int state;
    bool has_focus;
    int terms;          /* how many of the focus's arcs are lit, or ALL_TERMS */
    int xi_to;          /* in the posterior, the one outgoing arc to light; or -1 for all */
    const Codes *best;  /* Viterbi's path, or NULL */
    size_t traced_from; /* the first column of it that shows */
    const Codes *own;   /* a path of the user's from column 0, or NULL */
    Solver *before;     /* cells that differ from this one's are marked; may be NULL */
} Scene;

/* The first column and state in sight. Drawing moves it no more than it must. */
typedef struct {
    size_t column;
    int state;
} Scroll;

bool scene_is_filled(const Scene *scene, size_t column, int state);
/* What a cell is to the scene: the focus, on a path, filled, or not yet reached. */
Ink scene_ink(const Scene *scene, size_t column, int state);
/* The column as it was before the change, if there is one; and whether a cell has changed. */
Nums *scene_column_before(const Scene *scene, size_t column);
bool scene_differs(const Scene *scene, const Nums *before, const Nums *now, int state);
/* The figure beside a column, and a short heading for it. */
const char *scene_margin(const Scene *scene, size_t column, int width);
const char *scene_margin_name(const Scene *scene);

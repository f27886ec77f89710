/* A trellis part of the way through, as the trellis and the table with time down both show it. */
#pragma once

#include "report/explain/derive.h"

typedef struct {
    Formatter *fmt;
    Inference *inference;
    TrellisVariant variant;
    size_t filled; /* cells with a value, counted column by column in the sweep's own order */
    size_t column; /* of the focus; kept in sight even if no cell has the focus */
    int state;
    bool has_focus;
    int terms;            /* how many of the focus's arcs are lit, or ALL_TERMS */
    int xi_to;            /* in the posterior, the one outgoing arc to light; or -1 for all */
    const Path *best;     /* Viterbi's path, or NULL */
    size_t traced_from;   /* the first step of it that shows */
    const IndexList *own; /* a path of the user's from column 0, or NULL */
    Inference *before;    /* cells that differ from this one's are marked; may be NULL */
} TrellisSnapshot;

/* The first column and state in sight. Drawing moves it no more than it must. */
typedef struct {
    size_t column;
    int state;
} Scroll;

bool snapshot_is_filled(const TrellisSnapshot *snapshot, size_t column, int state);
/* What a cell is to the snapshot: the focus, on a path, filled, or not yet reached. */
TextStyle snapshot_style(const TrellisSnapshot *snapshot, size_t column, int state);
/* The column as it was before the change, if there is one; and whether a cell has changed. */
Nums *snapshot_column_before(const TrellisSnapshot *snapshot, size_t column);
bool snapshot_differs(const TrellisSnapshot *snapshot, const Nums *before, const Nums *now,
                      int state);
/* The figure beside a column, and a short heading for it. */
const char *snapshot_margin(const TrellisSnapshot *snapshot, size_t column, int width);
const char *snapshot_margin_name(const TrellisSnapshot *snapshot);

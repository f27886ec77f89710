/* The focus's arcs are solid lines, which read from the back of a room. Each runs level from the
 * other cell to an upright bar near the focus, so that it has a stretch of its own for its label.
 */
#include "draw/trellis/grid_layout.h"

enum { ARM_UP = 1, ARM_DOWN = 2, ARM_LEFT = 4, ARM_RIGHT = 8, BAR_OFFSET = 3 };

typedef struct {
    const GridLayout *layout;
    TextStyle style;
    bool outward;    /* the focus is on the left */
    int left, right; /* the first and last cell of the gap */
    int bar, focus_y;
    int *arms;   /* of the bar, in each row */
    bool *heavy; /* likewise */
} TermArcs;

static void draw_level(const TermArcs *arcs, int y, bool on_left, bool heavy) {
    Grid *grid = arcs->layout->grid;
    for (int x = on_left ? arcs->left : arcs->bar + 1; x <= (on_left ? arcs->bar - 1 : arcs->right);
         x++)
        grid_put(grid, x, y, heavy ? U'━' : U'─', heavy ? '=' : '-', arcs->style);
    if (!on_left)
        grid_put(grid, arcs->right, y, U'▶', '>', arcs->style);
    arcs->arms[y] |= on_left ? ARM_LEFT : ARM_RIGHT;
    arcs->heavy[y] |= heavy;
}

/* An arc from a state out of sight runs off the top or the bottom. */
static void add_arc(const TermArcs *arcs, int other, bool heavy) {
    const GridLayout *layout = arcs->layout;
    int last = layout->first_state + layout->states - 1;
    int y = grid_layout_y(layout, CLAMP(other, layout->first_state, last));
    if (grid_layout_shows_state(layout, other))
        draw_level(arcs, y, !arcs->outward, heavy);
    else
        arcs->arms[y] |= other > last ? ARM_DOWN : ARM_UP;
    draw_level(arcs, arcs->focus_y, arcs->outward, heavy || arcs->heavy[arcs->focus_y]);
    for (int row = MIN(y, arcs->focus_y); row < MAX(y, arcs->focus_y); row++) {
        arcs->arms[row] |= ARM_DOWN;
        arcs->arms[row + 1] |= ARM_UP;
        arcs->heavy[row] |= heavy;
        arcs->heavy[row + 1] |= heavy;
    }
}

static void draw_bar(const TermArcs *arcs) {
    static const gunichar joints[2][17] = {U" ╵╷│╴╯╮┤╶╰╭├─┴┬┼", U" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"};
    for (int y = 0; y < arcs->layout->grid->height; y++) {
        int arms = arcs->arms[y];
        char ascii = arms < ARM_LEFT ? '|' : arms % ARM_LEFT ? '+' : arcs->heavy[y] ? '=' : '-';
        if (arms)
            grid_put(arcs->layout->grid, arcs->bar, y, joints[arcs->heavy[y]][arms], ascii,
                     arcs->style);
    }
}

static void draw_label(const TermArcs *arcs, int other, Num value, NumStyle style) {
    const GridLayout *layout = arcs->layout;
    int start = arcs->outward ? arcs->bar + 1 : arcs->left,
        room = arcs->outward ? arcs->right - arcs->bar : arcs->bar - arcs->left;
    bool above = layout->cell_height > 1;
    room -= arcs->outward && !above;
    const char *text = fmt_fitted(layout->snapshot->fmt, value, style, room);
    int y = grid_layout_y(layout, other) - above;
    int width = grid_text_width(layout->grid, text), margin = (room - width) / 2;
    if (above && margin > 0)
        grid_erase(layout->grid, (Rect){start + margin - 1, y, width + 2, 1});
    grid_text_centred(layout->grid, start, y, room, text, arcs->style);
}

static void label_arc(const TermArcs *arcs, const Term *term) {
    const TrellisSnapshot *snapshot = arcs->layout->snapshot;
    Formatter *fmt = snapshot->fmt;
    Algorithm algorithm = snapshot->variant.algorithm;
    if (!grid_layout_shows_state(arcs->layout, term->source.state) ||
        (algorithm == ALGORITHM_POSTERIOR && !arcs->outward))
        return;
    g_auto(Num) value = algorithm == ALGORITHM_POSTERIOR
                            ? inference_xi(snapshot->inference, snapshot->column,
                                           term->arc.from.state, term->arc.to.state)
                            : inference_arc_weight(snapshot->inference, term->arc);
    draw_label(arcs, term->source.state, value,
               algorithm >= ALGORITHM_POSTERIOR ? fmt->style : fmt->plain);
}

void trellis_grid_draw_terms(const GridLayout *layout, SweepKind kind, TextStyle style) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    bool outward = kind == SWEEP_BACKWARD;
    size_t column = outward ? snapshot->column : snapshot->column - 1;
    int focus_y = grid_layout_y(layout, snapshot->state);
    if (!grid_layout_shows_column(layout, column) || !grid_layout_shows_column(layout, column + 1))
        return;
    g_autofree int *arms = g_new0(int, layout->grid->height);
    g_autofree bool *heavy = g_new0(bool, layout->grid->height);
    int left = grid_layout_x(layout, column) + layout->cell_width, right = left + layout->gap - 1;
    int offset = CLAMP(layout->gap - 10, 1, BAR_OFFSET);
    TermArcs arcs = {layout,  style, outward, left, right, outward ? left + offset : right - offset,
                     focus_y, arms,  heavy};

    bool decided =
        kind == SWEEP_VITERBI && snapshot_is_filled(snapshot, snapshot->column, snapshot->state);
    g_autoptr(Terms) terms =
        inference_terms(snapshot->inference, kind, snapshot->column, snapshot->state);
    size_t lit =
        snapshot->terms == ALL_TERMS ? terms->count : MIN((size_t)snapshot->terms, terms->count);
    for (const Term *term = terms->at; term < terms->at + lit; term++) {
        if (snapshot->xi_to >= 0 && term->arc.to.state != snapshot->xi_to)
            continue;
        add_arc(&arcs, term->source.state, !decided || term_wins(term));
        label_arc(&arcs, term);
    }
    draw_bar(&arcs);
}

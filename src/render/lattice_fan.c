/* The focus's arcs are solid lines, which read from the back of a room. Each runs level from the
 * other cell to an upright bar near the focus, so that it has a stretch of its own for its label.
 */
#include "render/lattice_layout.h"

enum { ARM_UP = 1, ARM_DOWN = 2, ARM_LEFT = 4, ARM_RIGHT = 8, BAR_OFFSET = 3 };

typedef struct {
    const Lattice *lattice;
    Ink ink;
    bool outward;    /* the focus is on the left */
    int left, right; /* the first and last cell of the gap */
    int bar, focus_y;
    int *arms;   /* of the bar, in each row */
    bool *heavy; /* likewise */
} Fan;

static void draw_level(const Fan *fan, int y, bool on_left, bool heavy) {
    Grid *grid = fan->lattice->grid;
    for (int x = on_left ? fan->left : fan->bar + 1; x <= (on_left ? fan->bar - 1 : fan->right);
         x++)
        grid_put(grid, x, y, heavy ? U'━' : U'─', heavy ? '=' : '-', fan->ink);
    if (!on_left)
        grid_put(grid, fan->right, y, U'▶', '>', fan->ink);
    fan->arms[y] |= on_left ? ARM_LEFT : ARM_RIGHT;
    fan->heavy[y] |= heavy;
}

/* An arc from a state out of sight runs off the top or the bottom. */
static void add_arc(const Fan *fan, int other, bool heavy) {
    const Lattice *lattice = fan->lattice;
    int last = lattice->first_state + lattice->states - 1;
    int y = lattice_y(lattice, CLAMP(other, lattice->first_state, last));
    if (lattice_shows_state(lattice, other))
        draw_level(fan, y, !fan->outward, heavy);
    else
        fan->arms[y] |= other > last ? ARM_DOWN : ARM_UP;
    draw_level(fan, fan->focus_y, fan->outward, heavy || fan->heavy[fan->focus_y]);
    for (int row = MIN(y, fan->focus_y); row < MAX(y, fan->focus_y); row++) {
        fan->arms[row] |= ARM_DOWN;
        fan->arms[row + 1] |= ARM_UP;
        fan->heavy[row] |= heavy;
        fan->heavy[row + 1] |= heavy;
    }
}

static void draw_bar(const Fan *fan) {
    static const gunichar joints[2][17] = {U" ╵╷│╴╯╮┤╶╰╭├─┴┬┼", U" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"};
    for (int y = 0; y < fan->lattice->grid->height; y++) {
        int arms = fan->arms[y];
        char ascii = arms < ARM_LEFT ? '|' : arms % ARM_LEFT ? '+' : fan->heavy[y] ? '=' : '-';
        if (arms)
            grid_put(fan->lattice->grid, fan->bar, y, joints[fan->heavy[y]][arms], ascii, fan->ink);
    }
}

static void draw_label(const Fan *fan, int other, Num value, NumStyle style) {
    const Lattice *lattice = fan->lattice;
    int start = fan->outward ? fan->bar + 1 : fan->left,
        room = fan->outward ? fan->right - fan->bar : fan->bar - fan->left;
    bool above = lattice->cell_height > 1;
    room -= fan->outward && !above;
    const char *text = pen_fitted(lattice->scene->pen, value, style, room);
    int y = lattice_y(lattice, other) - above;
    int width = grid_text_width(lattice->grid, text), margin = (room - width) / 2;
    if (above && margin > 0)
        grid_erase(lattice->grid, (Rect){start + margin - 1, y, width + 2, 1});
    grid_text_centred(lattice->grid, start, y, room, text, fan->ink);
}

static void label_arc(const Fan *fan, const Term *term, int symbol) {
    const Scene *scene = fan->lattice->scene;
    Pen *pen = scene->pen;
    Algorithm algorithm = scene->variant.algorithm;
    if (!lattice_shows_state(fan->lattice, term->other) ||
        (algorithm == ALGORITHM_POSTERIOR && !fan->outward))
        return;
    g_auto(Num) value = algorithm == ALGORITHM_POSTERIOR
                            ? solver_xi(scene->solver, scene->column, term->from, term->to)
                            : model_arc_weight(pen->model, term->from, term->to, symbol);
    draw_label(fan, term->other, value, algorithm >= ALGORITHM_POSTERIOR ? pen->style : pen->plain);
}

void lattice_draw_fan(const Lattice *lattice, SweepKind kind, Ink ink) {
    const Scene *scene = lattice->scene;
    bool outward = kind == SWEEP_BACKWARD;
    size_t column = outward ? scene->column : scene->column - 1;
    int focus_y = lattice_y(lattice, scene->state);
    if (!lattice_shows_column(lattice, column) || !lattice_shows_column(lattice, column + 1))
        return;
    g_autofree int *arms = g_new0(int, lattice->grid->height);
    g_autofree bool *heavy = g_new0(bool, lattice->grid->height);
    int left = lattice_x(lattice, column) + lattice->cell_width, right = left + lattice->gap - 1;
    int offset = CLAMP(lattice->gap - 10, 1, BAR_OFFSET);
    Fan fan = {lattice, ink,  outward, left, right, outward ? left + offset : right - offset,
               focus_y, arms, heavy};

    bool decided = kind == SWEEP_VITERBI && scene_is_filled(scene, scene->column, scene->state);
    g_autoptr(Terms) terms = solver_terms(scene->solver, kind, scene->column, scene->state);
    size_t lit = scene->terms == ALL_TERMS ? terms->count : MIN((size_t)scene->terms, terms->count);
    for (const Term *term = terms->at; term < terms->at + lit; term++) {
        if (scene->xi_to >= 0 && term->to != scene->xi_to)
            continue;
        add_arc(&fan, term->other, !decided || term_wins(term));
        label_arc(&fan, term, terms->symbol);
    }
    draw_bar(&fan);
}

#include "render/lattice_layout.h"

typedef struct {
    Border border;
    Ink ink;
} Look;

static Look look_of(const Scene *scene, size_t column, int state) {
    static const Border borders[INK_COUNT] = {[INK_PLAIN] = BORDER_LIGHT,
                                              [INK_DIM] = BORDER_DASHED,
                                              [INK_FOCUS] = BORDER_HEAVY,
                                              [INK_SECOND] = BORDER_HEAVY,
                                              [INK_GOOD] = BORDER_DOUBLE};
    Ink ink = scene_ink(scene, column, state);
    return (Look){borders[ink], ink};
}

static void draw_frame(const Lattice *lattice, int x, int y, Look look) {
    if (lattice->cell_height > 1) {
        grid_box(lattice->grid, (Rect){x, y - 1, lattice->cell_width, lattice->cell_height},
                 look.border, look.ink);
        return;
    }
    static const gunichar brackets[][3] = {U"[]", U"▐▌", U"║║", U"╎╎"};
    static const char ascii[][3] = {"[]", "##", "{}", "::"};
    for (int side = 0; side < 2; side++)
        grid_put(lattice->grid, x + side * (lattice->cell_width - 1), y,
                 brackets[look.border][side], ascii[look.border][side], look.ink);
}

/* Set into the top or bottom edge of a box. */
static void draw_tag(const Lattice *lattice, size_t column, int y, const char *tag, Ink ink) {
    if (lattice->cell_height > 1)
        grid_text_centred(lattice->grid, lattice_x(lattice, column), y, lattice->cell_width, tag,
                          ink);
}

static void draw_tags(const Lattice *lattice, size_t column, int state, Look look) {
    const Scene *scene = lattice->scene;
    Pen *pen = scene->pen;
    int y = lattice_y(lattice, state);
    if (scene->variant.algorithm == ALGORITHM_VITERBI && column) {
        int pointer = solver_pointer(scene->solver, column, state);
        const char *tag =
            pointer < 0 ? NULL : pen_printf(pen, "←%s", model_state(pen->model, pointer));
        g_auto(Num) value = solver_cell(scene->solver, SWEEP_VITERBI, column, state);
        if (tag && !num_is_zero(value) &&
            grid_text_width(lattice->grid, tag) <= lattice->cell_width - 2)
            draw_tag(lattice, column, y + 1, tag, look.ink);
    }
    for (int side = 0;
         side < 2 && scene->variant.algorithm == ALGORITHM_POSTERIOR && look.ink == INK_FOCUS;
         side++) {
        g_auto(Num) value =
            solver_cell(scene->solver, side ? SWEEP_BACKWARD : SWEEP_FORWARD, column, state);
        const char *letter = lattice->grid->ascii ? (side ? "b" : "a") : side ? "β" : "α";
        draw_tag(lattice, column, y + (side ? 1 : -1),
                 pen_printf(pen, "%s %s", letter,
                            pen_fitted(pen, value, pen->style, lattice->cell_width - 2)),
                 side ? INK_SECOND : INK_FOCUS);
    }
}

static void draw_column(const Lattice *lattice, size_t column) {
    const Scene *scene = lattice->scene;
    Grid *grid = lattice->grid;
    int x = lattice_x(lattice, column), inner = lattice->cell_width - 2;
    bool reached = scene_is_filled(scene, column, 0);
    g_autoptr(Nums) values = reached ? variant_column(scene->solver, scene->variant, column) : NULL;
    g_autoptr(Nums) earlier = reached ? scene_column_before(scene, column) : NULL;
    for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++) {
        int y = lattice_y(lattice, i);
        Look look = look_of(scene, column, i);
        draw_frame(lattice, x, y, look);
        if (!values || !scene_is_filled(scene, column, i)) {
            if (look.ink == INK_FOCUS)
                grid_text_centred(grid, x + 1, y, inner, "?", look.ink);
            continue;
        }
        bool changed = scene_differs(scene, earlier, values, i);
        grid_text_centred(grid, x + 1, y, inner,
                          pen_fitted(scene->pen, values->at[i], scene->pen->style, inner),
                          changed ? INK_BAD : look.ink);
        draw_tags(lattice, column, i, look);
        if (changed)
            grid_put(grid, x + lattice->cell_width - 1, y - lattice->cell_height / 2, '*', '*',
                     INK_BAD);
    }
}

static void draw_heading(const Lattice *lattice, size_t column) {
    const Scene *scene = lattice->scene;
    Pen *pen = scene->pen;
    Grid *grid = lattice->grid;
    const Sequence *sequence = solver_sequence(scene->solver);
    int x = lattice_x(lattice, column), width = lattice->cell_width;
    const char *time = pen_printf(pen, "t=%s", pen_time(pen, column));
    size_t lit = scene->column + (scene->variant.algorithm == ALGORITHM_BACKWARD);
    Ink ink = scene->has_focus && column == lit ? INK_FOCUS : INK_STRONG;
    if (!model_first_column_emits(pen->model)) {
        grid_text_centred(grid, x, 0, width, time, INK_DIM);
        if (column > lattice->first_column)
            grid_text_centred(grid, x - lattice->gap, 0, lattice->gap,
                              sequence_word(sequence, pen->model, column - 1), ink);
        return;
    }
    const char *word = sequence_word(sequence, pen->model, column);
    /* It may reach halfway across each gap, but not to the arrows at the edges. */
    int reach = lattice->gap / 2 - 1, left = MAX(x - reach, 2),
        right = MIN(x + width + reach, grid->width - 2);
    int needed = MIN(grid_text_width(grid, time) + 2 + grid_text_width(grid, word), right - left);
    int start = CLAMP(x + (width - needed) / 2, left, right - needed);
    int after = grid_text(grid, start, 0, time, INK_DIM) + 2;
    grid_text_within(grid, after, 0, right - after, word, ink);
}

static void draw_margin(const Lattice *lattice) {
    const Scene *scene = lattice->scene;
    Pen *pen = scene->pen;
    int last = lattice->first_state + lattice->states - 1;
    int y = lattice_y(lattice, last) + lattice->cell_height / 2 + 1;
    const char *name = scene_margin_name(scene);
    grid_text(lattice->grid, 1, y,
              grid_text_width(lattice->grid, name) < lattice->left ? name : "sum", INK_DIM);
    for (size_t column = lattice->first_column; lattice_shows_column(lattice, column); column++) {
        if (!scene_is_filled(scene, column, model_state_count(pen->model) - 1))
            continue;
        int spare = column == lattice->first_column ? 0 : 1,
            width = lattice->cell_width + 2 * spare;
        grid_text_centred(lattice->grid, lattice_x(lattice, column) - spare, y, width,
                          scene_margin(scene, column, width), INK_PLAIN);
    }
}

static void draw_edges(const Lattice *lattice) {
    const Model *model = lattice->scene->pen->model;
    Grid *grid = lattice->grid;
    for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++)
        grid_text_within(grid, 1, lattice_y(lattice, i), lattice->left - 2, model_state(model, i),
                         lattice->scene->has_focus && i == lattice->scene->state ? INK_FOCUS
                                                                                 : INK_STRONG);
    int last = lattice->first_state + lattice->states - 1;
    if (lattice->first_state > 0)
        grid_put(grid, 0, lattice_y(lattice, lattice->first_state), U'▲', '^', INK_STRONG);
    if (last + 1 < model_state_count(model))
        grid_put(grid, 0, lattice_y(lattice, last), U'▼', 'v', INK_STRONG);
    if (lattice->first_column > 0)
        grid_put(grid, 0, 0, U'◀', '<', INK_STRONG);
    if (lattice->first_column + lattice->columns < solver_columns(lattice->scene->solver))
        grid_put(grid, grid->width - 1, 0, U'▶', '>', INK_STRONG);
}

size_t lattice_draw(Grid *grid, const Scene *scene, Scroll *scroll) {
    Lattice lattice = lattice_lay_out(grid, scene, scroll);
    lattice_draw_arcs(&lattice);
    for (size_t column = lattice.first_column; lattice_shows_column(&lattice, column); column++) {
        draw_heading(&lattice, column);
        draw_column(&lattice, column);
    }
    draw_margin(&lattice);
    draw_edges(&lattice);
    return lattice.columns;
}

bool report_lattice(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                    GError **error) {
    enum { MOST_STRIPS = 3, MOST_STRIPS_IF_ASKED = 200, MOST_STATES = 64, MOST_BOXED_STATES = 5 };
    Pen *pen = &report->pen;
    int states = model_state_count(pen->model);
    if (states > MOST_STATES)
        return FAIL(error, "a drawing has room for %d states; `step %s` scrolls through any number",
                    MOST_STATES, algorithm_words[algorithm]);
    Solver *solver = algorithm_solver(study, algorithm, error);
    if (!solver)
        return false;
    Scene scene = {pen,        solver, {algorithm, options.scaling}, SIZE_MAX, .terms = ALL_TERMS,
                   .xi_to = -1};
    if (algorithm == ALGORITHM_VITERBI && solver_is_possible(solver))
        scene.best = solver_best_path(solver);
    report_heading(report, "%s",
                   pen_title(pen, algorithm_words[algorithm], solver_sequence(solver)));
    report_say(report, "%s", variant_definition(pen, scene.variant));
    int height = states <= MOST_BOXED_STATES ? 4 * states + 1 : lattice_least_height(pen->model);
    size_t last = options.count ? options.first + options.count - 1 : solver_columns(solver) - 1;
    int most = options.all || options.count ? MOST_STRIPS_IF_ASKED : MOST_STRIPS;
    /* Each strip begins with the last column of the one before, so that no arcs are lost. */
    size_t drawn = options.first;
    for (int strip = 0; strip < most && (strip == 0 || drawn < last); strip++) {
        Scroll scroll = {drawn, 0};
        scene.column = MIN(drawn + 1, last);
        size_t columns =
            lattice_draw(report_picture(report, report->page.width, height), &scene, &scroll);
        drawn = scroll.column + columns - 1;
    }
    if (drawn < last)
        report_say(report, "The columns after t = %s are left out; `from T to T` picks others.",
                   pen_time(pen, drawn));
    return true;
}

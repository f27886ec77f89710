#include "draw/trellis/grid_layout.h"

typedef struct {
    Border border;
    TextStyle style;
} CellLook;

static CellLook look_of(const TrellisSnapshot *snapshot, size_t column, int state) {
    static const Border borders[STYLE_COUNT] = {[STYLE_PLAIN] = BORDER_LIGHT,
                                                [STYLE_DIM] = BORDER_DASHED,
                                                [STYLE_FOCUS] = BORDER_HEAVY,
                                                [STYLE_SECOND] = BORDER_HEAVY,
                                                [STYLE_GOOD] = BORDER_DOUBLE};
    TextStyle style = snapshot_style(snapshot, column, state);
    return (CellLook){borders[style], style};
}

static void draw_frame(const GridLayout *layout, int x, int y, CellLook look) {
    if (layout->cell_height > 1) {
        grid_box(layout->grid, (Rect){x, y - 1, layout->cell_width, layout->cell_height},
                 look.border, look.style);
        return;
    }
    static const gunichar brackets[][3] = {U"[]", U"▐▌", U"║║", U"╎╎"};
    static const char ascii[][3] = {"[]", "##", "{}", "::"};
    for (int side = 0; side < 2; side++)
        grid_put(layout->grid, x + side * (layout->cell_width - 1), y, brackets[look.border][side],
                 ascii[look.border][side], look.style);
}

/* Set into the top or bottom edge of a box. */
static void draw_tag(const GridLayout *layout, size_t column, int y, const char *tag,
                     TextStyle style) {
    if (layout->cell_height > 1)
        grid_text_centred(layout->grid, grid_layout_x(layout, column), y, layout->cell_width, tag,
                          style);
}

static void draw_tags(const GridLayout *layout, size_t column, int state, CellLook look) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    Formatter *fmt = snapshot->fmt;
    int y = grid_layout_y(layout, state);
    if (snapshot->variant.algorithm == ALGORITHM_VITERBI && column) {
        int pointer = inference_pointer(snapshot->inference, column, state);
        const char *tag =
            pointer < 0 ? NULL : fmt_printf(fmt, "←%s", model_state(fmt->model, pointer));
        g_auto(Num) value = inference_cell(snapshot->inference, SWEEP_VITERBI, column, state);
        if (tag && !num_is_zero(value) &&
            grid_text_width(layout->grid, tag) <= layout->cell_width - 2)
            draw_tag(layout, column, y + 1, tag, look.style);
    }
    for (int side = 0; side < 2 && snapshot->variant.algorithm == ALGORITHM_POSTERIOR &&
                       look.style == STYLE_FOCUS;
         side++) {
        g_auto(Num) value = inference_cell(snapshot->inference,
                                           side ? SWEEP_BACKWARD : SWEEP_FORWARD, column, state);
        const char *letter = layout->grid->ascii ? (side ? "b" : "a") : side ? "β" : "α";
        draw_tag(layout, column, y + (side ? 1 : -1),
                 fmt_printf(fmt, "%s %s", letter,
                            fmt_fitted(fmt, value, fmt->style, layout->cell_width - 2)),
                 side ? STYLE_SECOND : STYLE_FOCUS);
    }
}

static void draw_column(const GridLayout *layout, size_t column) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    Grid *grid = layout->grid;
    int x = grid_layout_x(layout, column), inner = layout->cell_width - 2;
    bool reached = snapshot_is_filled(snapshot, column, 0);
    g_autoptr(Nums) values =
        reached ? variant_column(snapshot->inference, snapshot->variant, column) : NULL;
    g_autoptr(Nums) earlier = reached ? snapshot_column_before(snapshot, column) : NULL;
    for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++) {
        int y = grid_layout_y(layout, i);
        CellLook look = look_of(snapshot, column, i);
        draw_frame(layout, x, y, look);
        if (!values || !snapshot_is_filled(snapshot, column, i)) {
            if (look.style == STYLE_FOCUS)
                grid_text_centred(grid, x + 1, y, inner, "?", look.style);
            continue;
        }
        bool changed = snapshot_differs(snapshot, earlier, values, i);
        grid_text_centred(grid, x + 1, y, inner,
                          fmt_fitted(snapshot->fmt, values->at[i], snapshot->fmt->style, inner),
                          changed ? STYLE_BAD : look.style);
        draw_tags(layout, column, i, look);
        if (changed)
            grid_put(grid, x + layout->cell_width - 1, y - layout->cell_height / 2, '*', '*',
                     STYLE_BAD);
    }
}

static void draw_heading(const GridLayout *layout, size_t column) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    Formatter *fmt = snapshot->fmt;
    Grid *grid = layout->grid;
    const Sequence *sequence = inference_sequence(snapshot->inference);
    int x = grid_layout_x(layout, column), width = layout->cell_width;
    const char *time = fmt_printf(fmt, "t=%s", fmt_time(fmt, column));
    size_t lit = snapshot->column + (snapshot->variant.algorithm == ALGORITHM_BACKWARD);
    TextStyle style = snapshot->has_focus && column == lit ? STYLE_FOCUS : STYLE_STRONG;
    if (!model_first_column_emits(fmt->model)) {
        grid_text_centred(grid, x, 0, width, time, STYLE_DIM);
        if (column > layout->first_column)
            grid_text_centred(grid, x - layout->gap, 0, layout->gap,
                              sequence_word(sequence, fmt->model, column - 1), style);
        return;
    }
    const char *word = sequence_word(sequence, fmt->model, column);
    /* It may reach halfway across each gap, but not to the arrows at the edges. */
    int reach = layout->gap / 2 - 1, left = MAX(x - reach, 2),
        right = MIN(x + width + reach, grid->width - 2);
    int needed = MIN(grid_text_width(grid, time) + 2 + grid_text_width(grid, word), right - left);
    int start = CLAMP(x + (width - needed) / 2, left, right - needed);
    int after = grid_text(grid, start, 0, time, STYLE_DIM) + 2;
    grid_text_within(grid, after, 0, right - after, word, style);
}

static void draw_margin(const GridLayout *layout) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    Formatter *fmt = snapshot->fmt;
    int last = layout->first_state + layout->states - 1;
    int y = grid_layout_y(layout, last) + layout->cell_height / 2 + 1;
    const char *name = snapshot_margin_name(snapshot);
    grid_text(layout->grid, 1, y, grid_text_width(layout->grid, name) < layout->left ? name : "sum",
              STYLE_DIM);
    for (size_t column = layout->first_column; grid_layout_shows_column(layout, column); column++) {
        if (!snapshot_is_filled(snapshot, column, model_state_count(fmt->model) - 1))
            continue;
        int spare = column == layout->first_column ? 0 : 1, width = layout->cell_width + 2 * spare;
        grid_text_centred(layout->grid, grid_layout_x(layout, column) - spare, y, width,
                          snapshot_margin(snapshot, column, width), STYLE_PLAIN);
    }
}

static void draw_edges(const GridLayout *layout) {
    const Model *model = layout->snapshot->fmt->model;
    Grid *grid = layout->grid;
    for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++)
        grid_text_within(grid, 1, grid_layout_y(layout, i), layout->left - 2, model_state(model, i),
                         layout->snapshot->has_focus && i == layout->snapshot->state
                             ? STYLE_FOCUS
                             : STYLE_STRONG);
    int last = layout->first_state + layout->states - 1;
    if (layout->first_state > 0)
        grid_put(grid, 0, grid_layout_y(layout, layout->first_state), U'▲', '^', STYLE_STRONG);
    if (last + 1 < model_state_count(model))
        grid_put(grid, 0, grid_layout_y(layout, last), U'▼', 'v', STYLE_STRONG);
    if (layout->first_column > 0)
        grid_put(grid, 0, 0, U'◀', '<', STYLE_STRONG);
    if (layout->first_column + layout->columns < inference_columns(layout->snapshot->inference))
        grid_put(grid, grid->width - 1, 0, U'▶', '>', STYLE_STRONG);
}

size_t trellis_grid_draw(Grid *grid, const TrellisSnapshot *snapshot, Scroll *scroll) {
    GridLayout layout = grid_layout_of(grid, snapshot, scroll);
    trellis_grid_draw_arcs(&layout);
    for (size_t column = layout.first_column; grid_layout_shows_column(&layout, column); column++) {
        draw_heading(&layout, column);
        draw_column(&layout, column);
    }
    draw_margin(&layout);
    draw_edges(&layout);
    return layout.columns;
}

bool report_trellis_grid(Report *report, Analysis *analysis, Algorithm algorithm,
                         TableOptions options, GError **error) {
    enum { MOST_STRIPS = 3, MOST_STRIPS_IF_ASKED = 200, MOST_STATES = 64, MOST_BOXED_STATES = 5 };
    Formatter *fmt = &report->fmt;
    int states = model_state_count(fmt->model);
    if (states > MOST_STATES)
        return FAIL(error, "a drawing has room for %d states; `step %s` scrolls through any number",
                    MOST_STATES, algorithm_words[algorithm]);
    Inference *inference = algorithm_inference(analysis, algorithm, error);
    if (!inference)
        return false;
    TrellisSnapshot snapshot = {fmt,      inference,          {algorithm, options.scaling},
                                SIZE_MAX, .terms = ALL_TERMS, .xi_to = -1};
    if (algorithm == ALGORITHM_VITERBI && inference_is_possible(inference))
        snapshot.best = inference_best_cells(inference);
    report_heading(report, "%s",
                   fmt_title(fmt, algorithm_words[algorithm], inference_sequence(inference)));
    report_say(report, "%s", variant_definition(fmt, snapshot.variant));
    int height =
        states <= MOST_BOXED_STATES ? 4 * states + 1 : trellis_grid_least_height(fmt->model);
    size_t last =
        options.count ? options.first + options.count - 1 : inference_columns(inference) - 1;
    int most = options.all || options.count ? MOST_STRIPS_IF_ASKED : MOST_STRIPS;
    /* Each strip begins with the last column of the one before, so that no arcs are lost. */
    size_t drawn = options.first;
    for (int strip = 0; strip < most && (strip == 0 || drawn < last); strip++) {
        Scroll scroll = {drawn, 0};
        snapshot.column = MIN(drawn + 1, last);
        size_t columns = trellis_grid_draw(report_picture(report, report->target.width, height),
                                           &snapshot, &scroll);
        drawn = scroll.column + columns - 1;
    }
    if (drawn < last)
        report_say(report, "The columns after t = %s are left out; `from T to T` picks others.",
                   fmt_time(fmt, drawn));
    return true;
}

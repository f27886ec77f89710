#include "view/trellis/table_view.h"

enum {
    GUTTER = 2,
    NARROWEST_CELL = 14,
    WIDEST_CELL = 40,
    MARGIN_WIDTH = 11,
    WIDEST_SYMBOL = 8,
    HEADER_ROWS = 2,
    NARROWEST_NUMBER = 7,
    MOST_STATES = 64,
    MOST_ROWS_MEASURED = 12
};

typedef struct {
    Grid *grid;
    const TrellisSnapshot *snapshot;
    bool with_terms;
    VisibleRows *rows; /* of the trellis, which are the columns here */
    int states;        /* how many, with the folded one */
    bool rounded;
    int edges[MOST_STATES + 1]; /* where each cell starts, and then the margin */
} TimeDownTable;

static const char *number(TimeDownTable *table, Num x, int room) {
    return fmt_bare(table->snapshot->fmt, x, table->snapshot->fmt->style, room, &table->rounded);
}

static const char *bare_terms(TimeDownTable *table, size_t column, int state) {
    const TrellisSnapshot *snapshot = table->snapshot;
    const char *terms =
        table->with_terms && snapshot->variant.algorithm != ALGORITHM_POSTERIOR
            ? cell_terms(snapshot->fmt, snapshot->inference, snapshot->variant, column, state)
            : NULL;
    if (!terms)
        return NULL;
    table->rounded |= markup_count_rounded(terms) > 0;
    return fmt_without_approx(snapshot->fmt, terms);
}

static const char *cell_text(TimeDownTable *table, const Nums *values, size_t column, int state,
                             int room) {
    const TrellisSnapshot *snapshot = table->snapshot;
    Formatter *fmt = snapshot->fmt;
    const char *value = number(table, values->at[state], room);
    bool asked = snapshot->asks_pointer && column == snapshot->column && state == snapshot->state;
    int pointer = snapshot->variant.algorithm == ALGORITHM_VITERBI && !asked &&
                          shows_pointer(fmt->model, values->at[state])
                      ? inference_pointer(snapshot->inference, column, state)
                      : STATE_NONE;
    const char *tag = pointer == STATE_NONE
                          ? ""
                          : fmt_printf(fmt, " ←%s", trellis_state_name(fmt->model, pointer));
    const char *terms = table->rows->folded ? NULL : bare_terms(table, column, state);
    int beside_tag = room - grid_text_width(table->grid, tag);
    /* A maximum can be read off its terms, but not so the product in the first column. */
    const char *choices[] = {
        terms ? fmt_printf(fmt, "%s = %s%s", terms, value, tag) : NULL,
        terms && pointer != STATE_NONE ? fmt_printf(fmt, "%s%s", terms, tag) : NULL,
        fmt_printf(fmt, "%s%s", number(table, values->at[state], MAX(beside_tag, NARROWEST_NUMBER)),
                   tag)};
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++)
        if (choices[c] && grid_text_width(table->grid, choices[c]) <= room)
            return choices[c];
    return value;
}

static void draw_row(TimeDownTable *table, int y, size_t column) {
    const TrellisSnapshot *snapshot = table->snapshot;
    Formatter *fmt = snapshot->fmt;
    Grid *grid = table->grid;
    int after = grid_text(grid, 1, y, fmt_time(fmt, column), STYLE_DIM) + 1;
    grid_text_within(grid, after, y, table->edges[0] - after - 1,
                     column_word(snapshot->inference, column), STYLE_STRONG);
    g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
    g_autoptr(Nums) earlier = snapshot_column_before(snapshot, column);
    for (int s = 0; s < table->rows->count; s++) {
        int state = table->rows->states[s], x = table->edges[s], width = table->edges[s + 1] - x;
        TextStyle style = snapshot_style(snapshot, column, state);
        bool filled = snapshot_is_filled(snapshot, column, state),
             changed = filled && snapshot_differs(snapshot, earlier, values, state);
        const char *text = filled ? cell_text(table, values, column, state, width - GUTTER)
                           : style == STYLE_FOCUS ? "?"
                                                  : ".";
        const char *marks = style == STYLE_GOOD                             ? "><"
                            : style == STYLE_FOCUS || style == STYLE_SECOND ? "[]"
                            : changed                                       ? " *"
                                                                            : "  ";
        grid_text_within(grid, x - 1, y, width, fmt_printf(fmt, "%c%s%c", marks[0], text, marks[1]),
                         changed ? STYLE_BAD : style);
    }
    if (!snapshot_column_is_filled(snapshot, column))
        return;
    if (table->rows->folded) {
        int s = table->rows->count;
        g_auto(Num) rest = visible_rows_value(table->rows, s, values, snapshot->variant.algorithm);
        grid_text(grid, table->edges[s], y,
                  number(table, rest, table->edges[s + 1] - table->edges[s] - GUTTER), STYLE_DIM);
    }
    grid_text_within(grid, table->edges[table->states], y, MARGIN_WIDTH,
                     snapshot_margin(snapshot, column, MARGIN_WIDTH - 1, &table->rounded),
                     STYLE_PLAIN);
}

/* In a short table each state takes what its terms need, and the widest give way first. */
static void share_width(TimeDownTable *table, int room) {
    const TrellisSnapshot *snapshot = table->snapshot;
    size_t columns = inference_columns(snapshot->inference);
    int widths[MOST_STATES] = {0}, total = 0;
    for (int s = 0; s < table->states; s++)
        widths[s] = s == table->rows->count        ? MARGIN_WIDTH
                    : columns > MOST_ROWS_MEASURED ? WIDEST_CELL
                                                   : NARROWEST_CELL / 2;
    for (size_t column = 0; column < columns && columns <= MOST_ROWS_MEASURED; column++) {
        g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
        for (int s = 0; s < table->rows->count; s++) {
            int needed = grid_text_width(
                table->grid, cell_text(table, values, column, table->rows->states[s], WIDEST_CELL));
            widths[s] = MAX(widths[s], needed + GUTTER + 1);
        }
    }
    for (int s = 0; s < table->states; s++)
        total += widths[s];
    for (; total > MAX(room, NARROWEST_CELL); total--) {
        int widest = 0;
        for (int s = 1; s < table->states; s++)
            widest = widths[s] > widths[widest] ? s : widest;
        widths[widest]--;
    }
    for (int s = 0; s < table->states; s++)
        table->edges[s + 1] = table->edges[s] + widths[s];
}

static void draw_header(const TimeDownTable *table) {
    const TrellisSnapshot *snapshot = table->snapshot;
    Formatter *fmt = snapshot->fmt;
    Grid *grid = table->grid;
    const VisibleRows *rows = table->rows;
    grid_text(grid, 1, 0, "t", STYLE_STRONG);
    for (int s = 0; s < table->states; s++)
        grid_text_within(grid, table->edges[s], 0, table->edges[s + 1] - table->edges[s] - 1,
                         s == rows->count
                             ? fmt_printf(fmt, "+%d", rows->folded)
                             : fmt_printf(fmt, "%s(%s)",
                                          variant_letter(fmt->model, snapshot->variant),
                                          model_state(fmt->model, rows->states[s])),
                         STYLE_STRONG);
    grid_text(grid, table->edges[table->states], 0, snapshot_margin_name(snapshot), STYLE_STRONG);
    grid_rule(grid, 1, 1, MIN(table->edges[table->states] + MARGIN_WIDTH, grid->width) - 2,
              STYLE_DIM);
}

GridSummary table_view_draw(Grid *grid, const TrellisSnapshot *snapshot, bool with_terms,
                            Scroll *scroll) {
    Formatter *fmt = snapshot->fmt;
    size_t columns = inference_columns(snapshot->inference);
    bool backward = snapshot->variant.algorithm == ALGORITHM_BACKWARD;
    size_t lines = (size_t)MAX(grid->height - HEADER_ROWS, 1),
           spacing = 2 * columns <= lines + 1 ? 2 : 1;
    size_t count = MIN(columns, lines),
           focus = backward ? columns - 1 - snapshot->column : snapshot->column;
    scroll->column = MIN(scroll->column, focus - (focus && count > 1));
    scroll->column = MIN(MAX(scroll->column + count, focus + 1), columns) - count;
    size_t first = backward ? columns - scroll->column - count : scroll->column;

    g_autofree StateRank *ranks = g_new0(StateRank, model_state_count(fmt->model));
    for (size_t column = first; column < first + count; column++) {
        g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
        g_autofree double *shares = column_shares(values);
        snapshot_rank_column(snapshot, ranks, column, shares);
    }
    int symbol =
        !model_is_numeric(fmt->model) && names_are_single_characters(model_alphabet(fmt->model))
            ? 1
            : WIDEST_SYMBOL;
    int left = 2 + (int)strlen(fmt_time(fmt, columns - 1)) + symbol + GUTTER;
    int room = grid->width - left - MARGIN_WIDTH;
    g_autoptr(VisibleRows) rows =
        snapshot_choose_rows(snapshot, ranks, CLAMP(room / NARROWEST_CELL, 1, MOST_STATES), scroll);
    TimeDownTable table = {grid,           snapshot, with_terms, rows, visible_rows_total(rows),
                           .edges = {left}};
    share_width(&table, room);
    table.rounded = false; /* so far it has only measured */
    draw_header(&table);
    for (size_t row = 0; row < count; row++)
        draw_row(&table, HEADER_ROWS + (int)(row * spacing),
                 first + (backward ? count - 1 - row : row));
    return (GridSummary){count, rows->folded, table.rounded, .boxed = false};
}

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
    int first_state, states;
    int edges[MOST_STATES + 1]; /* where each cell starts, and then the margin */
} TableLayout;

static const char *cell_text(const TableLayout *table, const Nums *values, size_t column, int state,
                             int room) {
    const TrellisSnapshot *snapshot = table->snapshot;
    Formatter *fmt = snapshot->fmt;
    Algorithm algorithm = snapshot->variant.algorithm;
    const char *value = fmt_fitted(fmt, values->at[state], fmt->style, room);
    int pointer =
        algorithm == ALGORITHM_VITERBI ? inference_pointer(snapshot->inference, column, state) : -1;
    const char *tag = pointer < 0 ? "" : fmt_printf(fmt, " ←%s", model_state(fmt->model, pointer));
    const char *terms = table->with_terms && algorithm != ALGORITHM_POSTERIOR
                            ? cell_terms(fmt, snapshot->inference, snapshot->variant, column, state)
                            : NULL;
    int beside_tag = room - grid_text_width(table->grid, tag);
    /* A maximum can be read off its terms, but not so the product in the first column. */
    const char *choices[] = {terms ? fmt_printf(fmt, "%s = %s%s", terms, value, tag) : NULL,
                             terms && pointer >= 0 ? fmt_printf(fmt, "%s%s", terms, tag) : NULL,
                             fmt_printf(fmt, "%s%s",
                                        fmt_fitted(fmt, values->at[state], fmt->style,
                                                   MAX(beside_tag, NARROWEST_NUMBER)),
                                        tag)};
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++)
        if (choices[c] && grid_text_width(table->grid, choices[c]) <= room)
            return choices[c];
    return value;
}

static void draw_row(const TableLayout *table, int y, size_t column) {
    const TrellisSnapshot *snapshot = table->snapshot;
    Formatter *fmt = snapshot->fmt;
    Grid *grid = table->grid;
    int after = grid_text(grid, 1, y, fmt_time(fmt, column), STYLE_DIM) + 1;
    grid_text_within(grid, after, y, table->edges[0] - after - 1,
                     column_word(snapshot->inference, column), STYLE_STRONG);
    g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
    g_autoptr(Nums) earlier = snapshot_column_before(snapshot, column);
    for (int s = 0; s < table->states; s++) {
        int state = table->first_state + s, x = table->edges[s], width = table->edges[s + 1] - x;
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
    if (!snapshot_is_filled(snapshot, column, model_state_count(fmt->model) - 1))
        return;
    grid_text_within(grid, table->edges[table->states], y, MARGIN_WIDTH,
                     snapshot_margin(snapshot, column, MARGIN_WIDTH), STYLE_PLAIN);
}

/* In a short table each state takes what its terms need, and the widest give way first. */
static void share_width(TableLayout *table, int room) {
    const TrellisSnapshot *snapshot = table->snapshot;
    size_t columns = inference_columns(snapshot->inference);
    int widths[MOST_STATES] = {0}, total = 0;
    for (int s = 0; s < table->states; s++)
        widths[s] = columns > MOST_ROWS_MEASURED ? WIDEST_CELL : NARROWEST_CELL / 2;
    for (size_t column = 0; column < columns && columns <= MOST_ROWS_MEASURED; column++) {
        g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
        for (int s = 0; s < table->states; s++) {
            int needed = grid_text_width(
                table->grid, cell_text(table, values, column, table->first_state + s, WIDEST_CELL));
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

void table_view_draw(Grid *grid, const TrellisSnapshot *snapshot, bool with_terms, Scroll *scroll) {
    Formatter *fmt = snapshot->fmt;
    const Model *model = fmt->model;
    size_t columns = inference_columns(snapshot->inference);
    int states = model_state_count(model);
    int symbol = names_are_single_characters(model_alphabet(model)) ? 1 : WIDEST_SYMBOL;
    TableLayout table = {grid, snapshot, with_terms,
                         .edges = {2 + (int)strlen(fmt_time(fmt, columns - 1)) + symbol + GUTTER}};
    int room = grid->width - table.edges[0] - MARGIN_WIDTH;
    table.states = CLAMP(room / NARROWEST_CELL, 1, MIN(states, MOST_STATES));
    scroll->state = CLAMP(scroll->state, snapshot->state - table.states + 1, snapshot->state);
    table.first_state = scroll->state = CLAMP(scroll->state, 0, states - table.states);

    share_width(&table, room);

    bool backward = snapshot->variant.algorithm == ALGORITHM_BACKWARD;
    size_t lines = (size_t)MAX(grid->height - HEADER_ROWS, 1),
           spacing = 2 * columns <= lines + 1 ? 2 : 1;
    size_t rows = MIN(columns, lines),
           focus = backward ? columns - 1 - snapshot->column : snapshot->column;
    scroll->column = MIN(scroll->column, focus - (focus && rows > 1));
    scroll->column = MIN(MAX(scroll->column + rows, focus + 1), columns) - rows;
    grid_text(grid, 1, 0, "t", STYLE_STRONG);
    for (int s = 0; s < table.states; s++)
        grid_text_within(grid, table.edges[s], 0, table.edges[s + 1] - table.edges[s] - 1,
                         fmt_printf(fmt, "%s(%s)", variant_letter(model, snapshot->variant),
                                    model_state(model, table.first_state + s)),
                         STYLE_STRONG);
    grid_text(grid, table.edges[table.states], 0, snapshot_margin_name(snapshot), STYLE_STRONG);
    if (table.first_state > 0)
        grid_put(grid, table.edges[0] - 2, 0, U'◀', '<', STYLE_STRONG);
    if (table.first_state + table.states < states)
        grid_put(grid, table.edges[table.states] - 2, 0, U'▶', '>', STYLE_STRONG);
    grid_rule(grid, 1, 1, MIN(table.edges[table.states] + MARGIN_WIDTH, grid->width) - 2,
              STYLE_DIM);
    for (size_t row = 0; row < rows; row++) {
        size_t step = scroll->column + row;
        draw_row(&table, HEADER_ROWS + (int)(row * spacing), backward ? columns - 1 - step : step);
    }
}

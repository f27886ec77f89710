#include "view/time_down.h"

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
    const Scene *scene;
    bool with_terms;
    int first_state, states;
    int edges[MOST_STATES + 1]; /* where each cell starts, and then the margin */
} Sheet;

static const char *cell_text(const Sheet *sheet, const Nums *values, size_t column, int state,
                             int room) {
    const Scene *scene = sheet->scene;
    Pen *pen = scene->pen;
    Algorithm algorithm = scene->variant.algorithm;
    const char *value = pen_fitted(pen, values->at[state], pen->style, room);
    int pointer =
        algorithm == ALGORITHM_VITERBI ? solver_pointer(scene->solver, column, state) : -1;
    const char *tag = pointer < 0 ? "" : pen_printf(pen, " ←%s", model_state(pen->model, pointer));
    const char *terms = sheet->with_terms && algorithm != ALGORITHM_POSTERIOR
                            ? cell_terms(pen, scene->solver, scene->variant, column, state)
                            : NULL;
    int beside_tag = room - grid_text_width(sheet->grid, tag);
    /* A maximum can be read off its terms, but not so the product in the first column. */
    const char *choices[] = {terms ? pen_printf(pen, "%s = %s%s", terms, value, tag) : NULL,
                             terms && pointer >= 0 ? pen_printf(pen, "%s%s", terms, tag) : NULL,
                             pen_printf(pen, "%s%s",
                                        pen_fitted(pen, values->at[state], pen->style,
                                                   MAX(beside_tag, NARROWEST_NUMBER)),
                                        tag)};
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++)
        if (choices[c] && grid_text_width(sheet->grid, choices[c]) <= room)
            return choices[c];
    return value;
}

static void draw_row(const Sheet *sheet, int y, size_t column) {
    const Scene *scene = sheet->scene;
    Pen *pen = scene->pen;
    Grid *grid = sheet->grid;
    int after = grid_text(grid, 1, y, pen_time(pen, column), INK_DIM) + 1;
    grid_text_within(grid, after, y, sheet->edges[0] - after - 1,
                     column_word(scene->solver, column), INK_STRONG);
    g_autoptr(Nums) values = variant_column(scene->solver, scene->variant, column);
    g_autoptr(Nums) earlier = scene_column_before(scene, column);
    for (int s = 0; s < sheet->states; s++) {
        int state = sheet->first_state + s, x = sheet->edges[s], width = sheet->edges[s + 1] - x;
        Ink ink = scene_ink(scene, column, state);
        bool filled = scene_is_filled(scene, column, state),
             changed = filled && scene_differs(scene, earlier, values, state);
        const char *text = filled ? cell_text(sheet, values, column, state, width - GUTTER)
                           : ink == INK_FOCUS ? "?"
                                              : ".";
        const char *marks = ink == INK_GOOD                         ? "><"
                            : ink == INK_FOCUS || ink == INK_SECOND ? "[]"
                            : changed                               ? " *"
                                                                    : "  ";
        grid_text_within(grid, x - 1, y, width, pen_printf(pen, "%c%s%c", marks[0], text, marks[1]),
                         changed ? INK_BAD : ink);
    }
    if (!scene_is_filled(scene, column, model_state_count(pen->model) - 1))
        return;
    grid_text_within(grid, sheet->edges[sheet->states], y, MARGIN_WIDTH,
                     scene_margin(scene, column, MARGIN_WIDTH), INK_PLAIN);
}

/* In a short table each state takes what its terms need, and the widest give way first. */
static void share_width(Sheet *sheet, int room) {
    const Scene *scene = sheet->scene;
    size_t columns = solver_columns(scene->solver);
    int widths[MOST_STATES] = {0}, total = 0;
    for (int s = 0; s < sheet->states; s++)
        widths[s] = columns > MOST_ROWS_MEASURED ? WIDEST_CELL : NARROWEST_CELL / 2;
    for (size_t column = 0; column < columns && columns <= MOST_ROWS_MEASURED; column++) {
        g_autoptr(Nums) values = variant_column(scene->solver, scene->variant, column);
        for (int s = 0; s < sheet->states; s++) {
            int needed = grid_text_width(
                sheet->grid, cell_text(sheet, values, column, sheet->first_state + s, WIDEST_CELL));
            widths[s] = MAX(widths[s], needed + GUTTER + 1);
        }
    }
    for (int s = 0; s < sheet->states; s++)
        total += widths[s];
    for (; total > MAX(room, NARROWEST_CELL); total--) {
        int widest = 0;
        for (int s = 1; s < sheet->states; s++)
            widest = widths[s] > widths[widest] ? s : widest;
        widths[widest]--;
    }
    for (int s = 0; s < sheet->states; s++)
        sheet->edges[s + 1] = sheet->edges[s] + widths[s];
}

void time_down_draw(Grid *grid, const Scene *scene, bool with_terms, Scroll *scroll) {
    Pen *pen = scene->pen;
    const Model *model = pen->model;
    size_t columns = solver_columns(scene->solver);
    int states = model_state_count(model);
    int symbol = names_are_single_characters(model_alphabet(model)) ? 1 : WIDEST_SYMBOL;
    Sheet sheet = {grid, scene, with_terms,
                   .edges = {2 + (int)strlen(pen_time(pen, columns - 1)) + symbol + GUTTER}};
    int room = grid->width - sheet.edges[0] - MARGIN_WIDTH;
    sheet.states = CLAMP(room / NARROWEST_CELL, 1, MIN(states, MOST_STATES));
    scroll->state = CLAMP(scroll->state, scene->state - sheet.states + 1, scene->state);
    sheet.first_state = scroll->state = CLAMP(scroll->state, 0, states - sheet.states);

    share_width(&sheet, room);

    bool backward = scene->variant.algorithm == ALGORITHM_BACKWARD;
    size_t lines = (size_t)MAX(grid->height - HEADER_ROWS, 1),
           spacing = 2 * columns <= lines + 1 ? 2 : 1;
    size_t rows = MIN(columns, lines),
           focus = backward ? columns - 1 - scene->column : scene->column;
    scroll->column = MIN(scroll->column, focus - (focus && rows > 1));
    scroll->column = MIN(MAX(scroll->column + rows, focus + 1), columns) - rows;
    grid_text(grid, 1, 0, "t", INK_STRONG);
    for (int s = 0; s < sheet.states; s++)
        grid_text_within(grid, sheet.edges[s], 0, sheet.edges[s + 1] - sheet.edges[s] - 1,
                         pen_printf(pen, "%s(%s)", variant_letter(model, scene->variant),
                                    model_state(model, sheet.first_state + s)),
                         INK_STRONG);
    grid_text(grid, sheet.edges[sheet.states], 0, scene_margin_name(scene), INK_STRONG);
    if (sheet.first_state > 0)
        grid_put(grid, sheet.edges[0] - 2, 0, U'◀', '<', INK_STRONG);
    if (sheet.first_state + sheet.states < states)
        grid_put(grid, sheet.edges[sheet.states] - 2, 0, U'▶', '>', INK_STRONG);
    grid_rule(grid, 1, 1, MIN(sheet.edges[sheet.states] + MARGIN_WIDTH, grid->width) - 2, INK_DIM);
    for (size_t row = 0; row < rows; row++) {
        size_t step = scroll->column + row;
        draw_row(&sheet, HEADER_ROWS + (int)(row * spacing), backward ? columns - 1 - step : step);
    }
}

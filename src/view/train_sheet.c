/* The numbers of each stage. The first two stages have a row for each state or arc and a column for
 * each time; the last two are laid out as the model's matrices. */
#include "render/derive.h"
#include "render/model_table.h"
#include "view/train_state.h"

enum { WIDEST_LABEL = 16, GUTTER = 2 };

static Solver *solver_of(const TrainView *view) {
    return study_solver(view->study, JOB_COUNTS, NULL);
}

static size_t states_of(const TrainView *view) {
    return (size_t)model_state_count(study_model(view->study));
}

static const Arcs *arcs_of(const TrainView *view) {
    return engine_arcs(view->study->engine);
}

static bool is_over_time(const TrainView *view) {
    return view->stage < STAGE_COUNTS;
}

static bool is_xi(const TrainView *view, size_t row) {
    return view->stage == STAGE_POSTERIORS && row >= states_of(view);
}

static RowId row_id(const TrainView *view, size_t row) {
    return g_array_index(view->parameter_rows, RowId, row);
}

size_t sheet_rows(const TrainView *view) {
    if (!is_over_time(view))
        return view->parameter_rows->len;
    bool has_moves = solver_columns(solver_of(view)) > 1;
    return states_of(view) + (view->stage == STAGE_SWEEPS ? states_of(view)
                              : has_moves                 ? arcs_of(view)->count
                                                          : 0);
}

size_t sheet_columns(const TrainView *view, size_t row) {
    const Model *model = study_model(view->study);
    if (is_over_time(view))
        return solver_columns(solver_of(view)) - is_xi(view, row);
    Part part = row_id(view, row).part;
    return (size_t)names_count(model_entry_names(model, part)) +
           (part == PART_TRANSITION && model_has_end(model));
}

static Parameter parameter_at(const TrainView *view, Spot spot) {
    RowId id = row_id(view, spot.row);
    bool is_end = id.part == PART_TRANSITION && spot.column == states_of(view);
    return is_end ? (Parameter){{PART_END, 0}, id.index} : (Parameter){id, (int)spot.column};
}

static Variant variant_of(const TrainView *view, size_t row) {
    return (Variant){view->stage == STAGE_POSTERIORS ? ALGORITHM_POSTERIOR
                     : row < states_of(view)         ? ALGORITHM_FORWARD
                                                     : ALGORITHM_BACKWARD,
                     SCALING_RAW};
}

static const char *label_of(const TrainView *view, Pen *pen, size_t row) {
    const Model *model = pen->model;
    if (!is_over_time(view))
        return row_label(pen, model, row_id(view, row));
    size_t arc = row - states_of(view);
    if (is_xi(view, row))
        return pen_printf(pen, "ξ(%s,%s)", model_state(model, arcs_of(view)->from[arc]),
                          model_state(model, arcs_of(view)->to[arc]));
    return pen_printf(pen, "%s(%s)", variant_letter(model, variant_of(view, row)),
                      model_state(model, (int)(row % states_of(view))));
}

static Num value_at(const TrainView *view, Spot spot) {
    size_t arc = spot.row - states_of(view);
    if (is_xi(view, spot.row))
        return solver_xi(solver_of(view), spot.column, arcs_of(view)->from[arc],
                         arcs_of(view)->to[arc]);
    if (is_over_time(view)) {
        g_autoptr(Nums) values =
            variant_column(solver_of(view), variant_of(view, spot.row), spot.column);
        return num_copy(values->at[spot.row % states_of(view)]);
    }
    Parameter parameter = parameter_at(view, spot);
    const Rows *rows = view->stage == STAGE_COUNTS ? &view->counts.rows : &round_result(view)->rows;
    return num_copy(row_at(rows_get(rows, parameter.row), parameter.entry));
}

static int cell_width(const TrainView *view) {
    enum { NUMBER = 10, OLD_AND_NEW = 21 };
    return view->stage == STAGE_PARAMETERS ? OLD_AND_NEW : NUMBER;
}

static const char *text_at(const TrainView *view, Pen *pen, Spot spot) {
    g_auto(Num) value = value_at(view, spot);
    if (view->stage != STAGE_PARAMETERS)
        return pen_fitted(pen, value, is_over_time(view) ? pen->style : pen->plain,
                          cell_width(view));
    int half = (cell_width(view) - 3) / 2;
    return pen_printf(
        pen, "%s → %s",
        pen_fitted(pen, model_parameter(pen->model, parameter_at(view, spot)), pen->plain, half),
        pen_fitted(pen, value, pen->plain, half));
}

static bool starts_emissions(const TrainView *view, size_t row) {
    return !is_over_time(view) && row && row_id(view, row).part == PART_EMISSION &&
           row_id(view, row - 1).part != PART_EMISSION;
}

int sheet_height(const TrainView *view) {
    return (int)MIN(sheet_rows(view), G_MAXINT16) +
           (is_over_time(view) || model_is_chain(study_model(view->study)) ? 1 : 2);
}

static const char *heading_of(const TrainView *view, Pen *pen, Spot spot) {
    const Model *model = pen->model;
    if (is_over_time(view)) {
        const char *word = column_word(solver_of(view), spot.column);
        return pen_printf(pen, "t=%s%s%s", pen_time(pen, spot.column), *word ? ": " : "", word);
    }
    Parameter parameter = parameter_at(view, spot);
    return parameter.row.part == PART_END
               ? "end"
               : names_at(model_entry_names(model, parameter.row.part), parameter.entry);
}

typedef struct {
    TrainView *view;
    Pen *pen;
    Grid *grid;
    int left;
    size_t first_column, columns;
} Window;

static void draw_line(const Window *window, int y, size_t row, bool headings) {
    TrainView *view = window->view;
    bool emissions = !is_over_time(view) && row_id(view, row).part == PART_EMISSION;
    const char *label = !headings            ? label_of(view, window->pen, row)
                        : is_over_time(view) ? ""
                        : emissions          ? "emits"
                                             : "goes to";
    grid_text_within(window->grid, 1, y, window->left - GUTTER, label,
                     headings ? INK_DIM : INK_STRONG);
    /* The start is headed like the transitions below it, which may have an `end`. */
    size_t source = !headings            ? row
                    : is_over_time(view) ? 0
                                         : MAX(row, 1),
           count = sheet_columns(view, source);
    for (size_t c = 0; c < window->columns && window->first_column + c < count; c++) {
        Spot spot = {source, window->first_column + c}, cursor = *sheet_cursor(view);
        bool chosen = !headings && spot.row == cursor.row && spot.column == cursor.column;
        int x = window->left + (int)c * (cell_width(view) + GUTTER);
        int end = grid_text_within(window->grid, x, y, cell_width(view),
                                   (headings ? heading_of : text_at)(view, window->pen, spot),
                                   headings ? INK_DIM
                                   : chosen ? INK_FOCUS
                                            : INK_PLAIN);
        if (chosen) {
            grid_text(window->grid, x - 1, y, "[", INK_FOCUS);
            grid_text(window->grid, end, y, "]", INK_FOCUS);
        }
    }
    if (headings && window->first_column + window->columns < count)
        grid_put(window->grid, window->grid->width - 1, y, U'▶', '>', INK_STRONG);
    if (headings && window->first_column)
        grid_put(window->grid, 0, y, U'◀', '<', INK_STRONG);
}

static size_t scrolled(size_t first, size_t cursor, size_t room) {
    return cursor < first ? cursor : cursor >= first + room ? cursor - room + 1 : first;
}

void sheet_draw(TrainView *view, Pen *pen, Grid *grid, Rect area) {
    Spot cursor = *sheet_cursor(view), *corner = &view->corners[view->stage >= STAGE_COUNTS];
    size_t rows = sheet_rows(view),
           room = (size_t)MAX(1, area.height - (sheet_height(view) - (int)rows));
    corner->row = rows <= room ? 0 : scrolled(MIN(corner->row, rows - room), cursor.row, room);
    int label = (int)strlen("goes to");
    for (size_t row = corner->row; row < MIN(rows, corner->row + room); row++) {
        int width = grid_text_width(grid, label_of(view, pen, row));
        label = MAX(label, MIN(width, WIDEST_LABEL));
    }
    Window window = {view, pen, grid, 1 + label + GUTTER, 0, 0};
    window.columns = (size_t)MAX(1, (grid->width - window.left) / (cell_width(view) + GUTTER));
    window.first_column = corner->column = scrolled(corner->column, cursor.column, window.columns);
    int y = area.y;
    for (size_t row = corner->row; row < MIN(rows, corner->row + room); row++) {
        if (row == corner->row || starts_emissions(view, row))
            draw_line(&window, y++, row, true);
        draw_line(&window, y++, row, false);
    }
    if (corner->row)
        grid_put(grid, 0, area.y + 1, U'▲', '^', INK_STRONG);
    if (corner->row + room < rows)
        grid_put(grid, 0, y - 1, U'▼', 'v', INK_STRONG);
}

Derivation sheet_derivation(TrainView *view, Pen *pen) {
    Spot spot = *sheet_cursor(view);
    size_t arc = spot.row - states_of(view);
    if (is_xi(view, spot.row))
        return derive_xi(pen, solver_of(view), spot.column, arcs_of(view)->from[arc],
                         arcs_of(view)->to[arc]);
    if (is_over_time(view))
        return derive_cell(pen, solver_of(view), variant_of(view, spot.row), spot.column,
                           (int)(spot.row % states_of(view)), ALL_TERMS);
    Parameter parameter = parameter_at(view, spot);
    if (view->stage == STAGE_PARAMETERS)
        return derive_estimate(
            pen, &(Estimate){pen->model, &view->counts, LEARN_BAUM_WELCH, view->pseudocount},
            round_result(view), parameter);
    g_auto(Num) count = value_at(view, spot);
    Derivation derivation = derive_count(pen, solver_of(view), parameter, count);
    for (int s = 0; view->study->problem->count > 1 && s + 1 < derivation.count; s++)
        derivation.steps[s] = pen_printf(pen, "%s  + the other sequences'", derivation.steps[s]);
    return derivation;
}

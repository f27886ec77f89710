#include "view/trellis/model_panel.h"

#include "report/explain/term_order.h"
#include "report/model_table.h"

enum { WIDEST_ENTRY = 9, WIDEST_LABEL = 14 };

typedef struct {
    Formatter *fmt;
    GArray *lit;  /* Parameters */
    GArray *rows; /* RowIds */
    const Names *names;
    bool with_end;
} Matrix;

int model_panel_height(const Model *model) {
    int states = model_state_count(model);
    return MAX(states + 2, model_arcs_emit(model) ? states * states + 1 : 0);
}

bool model_panel_fits(const Model *model, int width) {
    enum { USUAL_ENTRY = 7 };
    int columns = MAX(model_state_count(model), names_count(model_alphabet(model)));
    return (columns + 1) * USUAL_ENTRY <= width / 2;
}

static void light(GArray *lit, Part part, int index, int entry) {
    if (entry != SYMBOL_MISSING)
        g_array_append_val(lit, ((Parameter){{part, index}, entry}));
}

static void light_sweep(GArray *lit, const TrellisSnapshot *snapshot, SweepKind kind) {
    const Model *model = snapshot->fmt->model;
    g_autoptr(Terms) terms =
        inference_terms(snapshot->inference, kind, snapshot->column, snapshot->state);
    g_autoptr(TermOrder) order = term_order_of(model, terms);
    /* The first term is lit last, which keeps it in sight. */
    for (size_t k = snapshot->terms == ALL_TERMS ? order->count
                                                 : MIN((size_t)snapshot->terms, order->count);
         k-- > 0;) {
        const Term *term = &terms->at[order->at[k]];
        if (snapshot->xi_to >= 0 && term->arc.to.state != snapshot->xi_to)
            continue;
        Parameter move = trellis_arc_parameter(term->arc);
        light(lit, move.row.part, move.row.index, move.entry);
        light(lit, PART_EMISSION, trellis_arc_emitter(model, term->arc),
              trellis_arc_observation(model, inference_sequence(snapshot->inference), term->arc)
                  .symbol);
    }
    if (model_has_silent(model))
        return;
    if (kind == SWEEP_BACKWARD && snapshot->column + 1 == inference_columns(snapshot->inference))
        light(lit, PART_END, 0, snapshot->state);
    if (kind != SWEEP_BACKWARD && snapshot->column == 0) {
        light(lit, PART_START, 0, snapshot->state);
        light(lit, PART_EMISSION, snapshot->state,
              inference_observation(snapshot->inference, 0).symbol);
    }
}

static Parameter parameter_at(const Matrix *matrix, int row, int column) {
    RowId id = g_array_index(matrix->rows, RowId, row);
    return column == names_count(matrix->names)
               ? (Parameter){{PART_END, 0}, id.part == PART_START ? -1 : id.index}
               : (Parameter){id, column};
}

static bool is_lit(const Matrix *matrix, Parameter parameter) {
    for (guint p = 0; p < matrix->lit->len; p++)
        if (memcmp(&g_array_index(matrix->lit, Parameter, p), &parameter, sizeof parameter) == 0)
            return true;
    return false;
}

/* The row and column of the last lit entry, which the window must hold. */
static void find_lit(const Matrix *matrix, int *row, int *column) {
    for (guint p = matrix->lit->len; p-- > 0;) {
        Parameter parameter = g_array_index(matrix->lit, Parameter, p);
        bool is_end = parameter.row.part == PART_END && matrix->with_end;
        RowId owner = is_end ? (RowId){PART_TRANSITION, parameter.entry} : parameter.row;
        for (guint r = 0; r < matrix->rows->len; r++)
            if (row_id_key(g_array_index(matrix->rows, RowId, r)) == row_id_key(owner)) {
                *row = (int)r;
                *column = is_end ? names_count(matrix->names) : parameter.entry;
                return;
            }
    }
}

static const char *entry_text(const Matrix *matrix, Parameter parameter) {
    if (parameter.entry < 0)
        return "";
    const char *text = fmt_parameter(matrix->fmt, parameter);
    return markup_width(text, false) <= WIDEST_ENTRY
               ? text
               : fmt_fitted(matrix->fmt, model_parameter(matrix->fmt->model, parameter),
                            matrix->fmt->plain, WIDEST_ENTRY);
}

/* Brackets mark a lit entry where there is no colour. */
static int draw_matrix_column(Grid *grid, const Matrix *matrix, Rect area, int top, int column) {
    const char *heading =
        column < names_count(matrix->names) ? names_at(matrix->names, column) : "end";
    int width = MIN(grid_text_width(grid, heading), WIDEST_ENTRY);
    for (int row = top; row < top + area.height - 1; row++) {
        int needed = grid_text_width(grid, entry_text(matrix, parameter_at(matrix, row, column)));
        width = MAX(width, needed);
    }
    if (width + 2 > area.width) {
        grid_text(grid, area.x, area.y, grid->ascii ? ">" : "…", STYLE_DIM);
        return G_MAXINT / 2;
    }
    grid_text_within(grid, area.x + 1, area.y, width, heading, STYLE_DIM);
    for (int row = top; row < top + area.height - 1; row++) {
        Parameter parameter = parameter_at(matrix, row, column);
        bool lit = is_lit(matrix, parameter);
        grid_text(grid, area.x + !lit, area.y + 1 + row - top,
                  fmt_printf(matrix->fmt, lit ? "[%s]" : "%s", entry_text(matrix, parameter)),
                  lit ? STYLE_FOCUS : STYLE_PLAIN);
    }
    return width + 2;
}

static void draw_matrix(Grid *grid, Rect area, Formatter *fmt, GArray *lit, Part part) {
    const Model *model = fmt->model;
    g_autoptr(GArray) rows = matrix_rows(model, part);
    Matrix matrix = {fmt, lit, rows, model_entry_names(model, part),
                     part == PART_TRANSITION && model_has_end(model)};
    int lit_row = 0, lit_column = 0, label = 1;
    find_lit(&matrix, &lit_row, &lit_column);
    area.height = MIN(area.height, (int)rows->len + 1);
    int top = MAX(0, lit_row - (area.height - 2));
    grid_text(grid, area.x, area.y, part == PART_TRANSITION ? "a" : "b", STYLE_STRONG);
    for (int row = top; row < top + area.height - 1; row++) {
        int end =
            grid_text_within(grid, area.x, area.y + 1 + row - top, WIDEST_LABEL,
                             row_label(fmt, model, g_array_index(rows, RowId, row)), STYLE_DIM);
        label = MAX(label, end - area.x);
    }
    int surely_fitting = MAX(1, (area.width - label - 1) / (WIDEST_ENTRY + 2)), x = label + 1;
    int columns = names_count(matrix.names) + matrix.with_end;
    for (int column = columns <= 2 * surely_fitting ? 0 : MAX(0, lit_column - surely_fitting + 1);
         column < columns && x < area.width; column++)
        x += draw_matrix_column(
            grid, &matrix, (Rect){area.x + x, area.y, area.width - x, area.height}, top, column);
}

void draw_model_panel(Grid *grid, Rect area, const TrellisSnapshot *snapshot) {
    g_autoptr(GArray) lit = g_array_new(FALSE, FALSE, sizeof(Parameter));
    if (area.height < 2)
        return;
    if (snapshot->has_focus && snapshot->xi_to < 0)
        light_sweep(lit, snapshot, algorithm_sweep(snapshot->variant.algorithm));
    if (snapshot->has_focus && snapshot->variant.algorithm == ALGORITHM_POSTERIOR)
        light_sweep(lit, snapshot, SWEEP_BACKWARD);
    bool chain = model_is_chain(snapshot->fmt->model);
    int half = chain ? area.width : area.width / 2;
    draw_matrix(grid, (Rect){area.x, area.y, half - 2, area.height}, snapshot->fmt, lit,
                PART_TRANSITION);
    if (!chain)
        draw_matrix(grid, (Rect){area.x + half, area.y, area.width - half, area.height},
                    snapshot->fmt, lit, PART_EMISSION);
}

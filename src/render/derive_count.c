#include "render/derive.h"

/* The columns that add to a count: for an emission, those that come with its symbol. */
static GArray *counted_columns(Solver *solver, Parameter parameter) {
    const Model *model = solver_model(solver);
    Part part = parameter.row.part;
    bool on_leaving = part == PART_TRANSITION || model->emits >= EMITS_DEPARTURE;
    size_t last = solver_columns(solver) - 1;
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (part == PART_START || part == PART_END)
        return g_array_append_vals(columns, &(guint32){part == PART_START ? 0 : (guint32)last}, 1);
    for (guint32 t = 0; t + on_leaving <= last; t++)
        if (part == PART_TRANSITION || solver_symbol(solver, t + on_leaving) == parameter.entry)
            g_array_append_val(columns, t);
    return columns;
}

Derivation derive_count(Pen *pen, Solver *solver, Parameter parameter, Num count) {
    const Model *model = solver_model(solver);
    Part part = parameter.row.part;
    int states = model_state_count(model);
    bool on_arc = part == PART_TRANSITION || (part == PART_EMISSION && model->emits == EMITS_ARC);
    int from = part == PART_START || part == PART_END ? parameter.entry
               : part == PART_EMISSION && on_arc      ? parameter.row.index / states
                                                      : parameter.row.index;
    int to = part == PART_TRANSITION ? parameter.entry : parameter.row.index % states;
    const char *owner =
        on_arc ? pen_printf(pen, "%s,%s", model_state(model, from), model_state(model, to))
               : model_state(model, from);
    g_autoptr(GArray) columns = counted_columns(solver, parameter);
    Series names = series_begin(columns->len, " + "), numbers = series_begin(columns->len, " + ");
    for (guint c = 0; c < columns->len; c++) {
        size_t t = g_array_index(columns, guint32, c);
        series_wants(&names);
        if (!series_wants(&numbers))
            continue;
        g_autoptr(Nums) gamma = on_arc ? NULL : solver_gamma(solver, t);
        g_auto(Num) term = gamma ? num_copy(gamma->at[from]) : solver_xi(solver, t, from, to);
        series_add(&names, pen_cell_name(pen, on_arc ? "ξ" : "γ", t, owner));
        series_add(&numbers, pen_plain(pen, term));
    }
    static const char *const heads[] = {"starts", "moves", "stops", "emitted"};
    const char *symbol = part == PART_EMISSION ? model_symbol(model, parameter.entry) : NULL;
    Derivation derivation = {.head = pen_printf(pen, "%s(%s%s%s)", heads[part], owner,
                                                symbol ? "," : "", symbol ? symbol : "")};
    const char *steps[] = {series_end(&names, pen), series_end(&numbers, pen)};
    for (size_t s = 0; s < G_N_ELEMENTS(steps) && columns->len; s++)
        derivation_add(&derivation, steps[s]);
    derivation_add(&derivation, pen_plain_result(pen, count));
    derivation.meaning =
        symbol ? pen_printf(pen, "an expected count, summed over the %u steps that show %s",
                            columns->len, symbol)
               : "an expected count: each path counts by its posterior probability";
    return derivation;
}

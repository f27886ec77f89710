#include "render/derive.h"

/* The columns that add to a count: those from `first` up to `end` that come with its symbol, if it
 * is of an emission. */
typedef struct {
    const Solver *solver;
    Parameter parameter;
    size_t first, end;
    bool on_leaving; /* the symbol is on the way to the next column */
} Counted;

static Counted counted_columns(const Solver *solver, Parameter parameter) {
    Part part = parameter.row.part;
    bool on_leaving = part == PART_TRANSITION || solver_model(solver)->emits >= EMITS_DEPARTURE;
    size_t columns = solver_columns(solver);
    return (Counted){solver, parameter, part == PART_END ? columns - 1 : 0,
                     part == PART_START ? 1
                     : part == PART_END ? columns
                                        : columns - on_leaving,
                     on_leaving};
}

static bool is_counted(const Counted *counted, size_t column) {
    return counted->parameter.row.part != PART_EMISSION ||
           solver_symbol(counted->solver, column + counted->on_leaving) == counted->parameter.entry;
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
    Counted counted = counted_columns(solver, parameter);
    size_t terms = 0;
    for (size_t t = counted.first; t < counted.end; t++)
        terms += is_counted(&counted, t);
    Series names = series_begin(terms, " + "), numbers = series_begin(terms, " + ");
    for (size_t t = counted.first; t < counted.end; t++) {
        if (!is_counted(&counted, t))
            continue;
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
    for (size_t s = 0; s < G_N_ELEMENTS(steps) && terms; s++)
        derivation_add(&derivation, steps[s]);
    derivation_add(&derivation, pen_plain_result(pen, count));
    derivation.meaning =
        symbol ? pen_printf(pen, "an expected count, summed over the %zu steps that show %s", terms,
                            symbol)
               : "an expected count: each path counts by its posterior probability";
    return derivation;
}

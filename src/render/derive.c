#include "render/derive.h"

#include "hmm/paths.h"

enum { MOST_SYMBOLS_NAMED = 6, MOST_TERMS_WITH_ZEROS = 4 };

/* One cell being worked out. */
typedef struct {
    Pen *pen;
    Solver *solver;
    Variant variant;
    size_t column;
    int state;
    bool backward, viterbi;
    bool adds_logs; /* Viterbi in logarithms adds them; a sum of probabilities cannot */
    size_t neighbour;
} Work;

static Work work_on(Pen *pen, Solver *solver, Variant variant, size_t column, int state) {
    Work work = {pen, solver, variant, column, state, false, false, false, 0};
    work.backward = variant.algorithm == ALGORITHM_BACKWARD;
    work.viterbi = variant.algorithm == ALGORITHM_VITERBI;
    work.adds_logs = work.viterbi && pen_shows_logs(pen) && variant.scaling == SCALING_RAW;
    work.neighbour = work.backward ? column + 1 : column - 1;
    return work;
}

static bool is_first_column(const Work *work) {
    return work->column == (work->backward ? solver_columns(work->solver) - 1 : 0);
}

static const char *operand(const Work *work, Num x, Num factor) {
    g_auto(Num) scaled = num_mul(x, factor);
    return work->adds_logs ? pen_number(work->pen, scaled) : pen_plain(work->pen, scaled);
}

static const char *parameter_operand(const Work *work, Parameter parameter) {
    return work->adds_logs ? pen_number(work->pen, path_factor_value(work->pen->model, parameter))
                           : pen_parameter(work->pen, parameter);
}

static const char *times(const Work *work, const char *left, const char *right) {
    return right ? pen_printf(work->pen, "%s %s %s", left, work->adds_logs ? "+" : "·", right)
                 : left;
}

static const char *logged(const Work *work, const char *name) {
    return work->adds_logs && name ? pen_printf(work->pen, "%s%s", pen_log_prefix(work->pen), name)
                                   : name;
}

/* NULL for a missing symbol, whose weight is 1. */
static const char *emission_name(Pen *pen, const char *from, const char *to, int symbol) {
    const Model *model = pen->model;
    if (symbol == SYMBOL_MISSING)
        return NULL;
    const char *emitter = model->emits == EMITS_DEPARTURE ? from : to;
    if (model_is_chain(model))
        return pen_printf(pen, "[%s is %s]", emitter, model_symbol(model, symbol));
    if (model->emits == EMITS_ARC)
        emitter = pen_printf(pen, "%s,%s", from, to);
    return pen_printf(pen, "b(%s,%s)", emitter, model_symbol(model, symbol));
}

static const char *weight_formula(const Work *work, const char *from, const char *to, int symbol) {
    return times(work, logged(work, pen_printf(work->pen, "a(%s,%s)", from, to)),
                 logged(work, emission_name(work->pen, from, to, symbol)));
}

static const char *weight_numbers(const Work *work, int from, int to, int symbol) {
    Parameter emission = {{PART_EMISSION, model_emitter(work->pen->model, from, to)}, symbol};
    return times(work, parameter_operand(work, (Parameter){{PART_TRANSITION, from}, to}),
                 symbol == SYMBOL_MISSING ? NULL : parameter_operand(work, emission));
}

static const char *in_order(const Work *work, const char *cell, const char *weight) {
    return work->backward ? times(work, weight, cell) : times(work, cell, weight);
}

static const char *recurrence(const Work *work, int symbol) {
    Pen *pen = work->pen;
    const char *own = model_state(pen->model, work->state), *other = work->backward ? "j" : "i";
    const char *cell =
        pen_cell_name(pen, variant_letter(pen->model, work->variant), work->neighbour, other);
    const char *weight =
        weight_formula(work, work->backward ? own : other, work->backward ? other : own, symbol);
    return pen_printf(pen, "%s" SUB("%s") " %s", work->viterbi ? "max" : "Σ", other,
                      in_order(work, logged(work, cell), weight));
}

static const char *combined(const Work *work, Series *series) {
    const char *list = series_end(series, work->pen);
    return work->viterbi && series->count > 1 ? pen_printf(work->pen, "max{%s}", list) : list;
}

/* In a long list the zeros are left out, so that the terms that count are the ones seen. */
static bool is_listed(const Terms *terms, size_t k, int shown) {
    if (shown != ALL_TERMS)
        return (int)k < shown;
    return terms->count <= MOST_TERMS_WITH_ZEROS || !num_is_zero(terms->at[k].product);
}

static const char *list_terms(const Work *work, const Terms *terms, int shown, Num factor,
                              bool multiplied_out) {
    size_t count = 0;
    for (size_t k = 0; k < terms->count; k++)
        count += is_listed(terms, k, shown);
    bool unfinished = count < terms->count;
    const char *between[2][2] = {{"  +  ", " + "}, {",  ", ", "}};
    Series series = series_begin(count + unfinished, between[work->viterbi][multiplied_out]);
    for (size_t k = 0; k < terms->count; k++) {
        const Term *term = &terms->at[k];
        if (!is_listed(terms, k, shown) || !(series_wants(&series) || (int)k == terms->winner))
            continue;
        series_add(&series, multiplied_out ? operand(work, term->product, factor)
                                           : in_order(work, operand(work, term->neighbour, factor),
                                                      weight_numbers(work, term->from, term->to,
                                                                     terms->symbol)));
    }
    if (unfinished)
        series_add(&series, shown == ALL_TERMS ? "zeros" : "…");
    return combined(work, &series);
}

static const char *symbols_phrase(Pen *pen, const Sequence *sequence, size_t from, size_t to) {
    if (to - from <= MOST_SYMBOLS_NAMED)
        return pen_symbols(pen, sequence, from, to, MOST_SYMBOLS_NAMED);
    return pen_printf(pen, "the %s %zu symbols", from ? "last" : "first", to - from);
}

static const char *cell_meaning(const Work *work) {
    Pen *pen = work->pen;
    const Sequence *sequence = solver_sequence(work->solver);
    const char *state = model_state(pen->model, work->state);
    size_t seen = work->column + model_first_column_emits(pen->model);
    size_t length = sequence_length(sequence);
    bool raw = work->variant.scaling == SCALING_RAW;
    const char *before = symbols_phrase(pen, sequence, 0, seen);
    if (work->backward && !raw)
        return pen_printf(pen, "how well state %s explains the rest, beside the other states",
                          state);
    if (work->backward && seen == length)
        return pen_printf(pen, "the chance of %s, from state %s",
                          model_has_end(pen->model) ? "stopping now" : "seeing nothing more",
                          state);
    if (work->backward)
        return pen_printf(pen, "the chance of seeing %s next%s, from state %s",
                          symbols_phrase(pen, sequence, seen, length),
                          model_has_end(pen->model) ? " and then stopping" : "", state);
    if (seen == 0)
        return pen_printf(pen, "the chance of starting in state %s", state);
    if (work->viterbi)
        return pen_printf(pen, "%s of the best path that shows %s and ends in state %s",
                          raw ? "the chance" : "the share", before, state);
    return raw ? pen_printf(pen, "the chance of seeing %s and ending up in state %s", before, state)
               : pen_printf(pen, "the chance of being in state %s, given %s", state, before);
}

static const char *scaled_by(const Work *work, const char *factor, const char *text) {
    if (work->variant.scaling == SCALING_RAW)
        return text;
    return pen_printf(work->pen, strstr(text, " + ") ? "%s · (%s)" : "%s · %s", factor, text);
}

static void add_first_column_steps(const Work *work, Derivation *derivation, const char *letter,
                                   const char *factor) {
    Pen *pen = work->pen;
    if (work->backward && !model_has_end(pen->model))
        return;
    Parameter first = {{work->backward ? PART_END : PART_START, 0}, work->state};
    Parameter emission = {{PART_EMISSION, work->state}, solver_symbol(work->solver, 0)};
    bool emits = !work->backward && emission.entry != SYMBOL_MISSING;
    const char *formula = times(work, logged(work, pen_parameter_name(pen, first)),
                                emits ? logged(work, pen_parameter_name(pen, emission)) : NULL);
    const char *numbers = times(work, parameter_operand(work, first),
                                emits ? parameter_operand(work, emission) : NULL);
    derivation_add(derivation, scaled_by(work, letter, formula));
    derivation_add(derivation, scaled_by(work, factor, numbers));
}

static const char *result_with_log(Pen *pen, Num value) {
    if (!pen_shows_logs(pen))
        return pen_in_full(pen, value);
    return pen_printf(pen, "%s,  whose %sis %s", pen_plain(pen, value), pen_log_prefix(pen),
                      pen_number(pen, value));
}

static Derivation derive_gamma(Pen *pen, Solver *solver, size_t column, int state) {
    const char *name = model_state(pen->model, state);
    g_auto(Num) alpha = solver_cell(solver, SWEEP_FORWARD, column, state);
    g_auto(Num) beta = solver_cell(solver, SWEEP_BACKWARD, column, state);
    g_auto(Num) product = num_mul(alpha, beta);
    g_auto(Num) likelihood = solver_likelihood(solver);
    g_autoptr(Nums) gamma = solver_gamma(solver, column);
    const char *total = pen_plain(pen, likelihood);
    Derivation derivation = {.head = pen_cell_name(pen, "γ", column, name)};
    derivation_add(&derivation,
                   pen_printf(pen, "%s · %s ÷ P(sequence)", pen_cell_name(pen, "α", column, name),
                              pen_cell_name(pen, "β", column, name)));
    derivation_add(&derivation, pen_printf(pen, "%s · %s ÷ %s", pen_plain(pen, alpha),
                                           pen_plain(pen, beta), total));
    derivation_add(&derivation, pen_printf(pen, "%s ÷ %s", pen_plain(pen, product), total));
    derivation_add(&derivation, result_with_log(pen, gamma->at[state]));
    derivation.meaning = pen_printf(pen, "the chance of state %s at t = %s, given all the symbols",
                                    name, pen_time(pen, column));
    return derivation;
}

Derivation derive_cell(Pen *pen, Solver *solver, Variant variant, size_t column, int state,
                       int terms_shown) {
    if (variant.algorithm == ALGORITHM_POSTERIOR)
        return derive_gamma(pen, solver, column, state);
    Work work = work_on(pen, solver, variant, column, state);
    Derivation derivation = {
        .head = logged(&work, pen_cell_name(pen, variant_letter(pen->model, variant), column,
                                            model_state(pen->model, state)))};
    g_auto(Num) step_factor = variant_step_factor(solver, variant, column);
    const char *letter = pen_printf(pen, "c" SUB("%s"), pen_time(pen, column));
    const char *factor = pen_plain(pen, step_factor);
    if (is_first_column(&work)) {
        add_first_column_steps(&work, &derivation, letter, factor);
    } else {
        g_autoptr(Terms) terms =
            solver_terms(solver, algorithm_sweep(variant.algorithm), column, state);
        g_auto(Num) scale = variant_factor(solver, variant, work.neighbour);
        derivation_add(&derivation, scaled_by(&work, letter, recurrence(&work, terms->symbol)));
        for (int multiplied = 0; multiplied < 2 && terms->count; multiplied++)
            derivation_add(
                &derivation,
                scaled_by(&work, factor, list_terms(&work, terms, terms_shown, scale, multiplied)));
        if (terms_shown != ALL_TERMS)
            return derivation;
    }
    g_autoptr(Nums) values = variant_column(solver, variant, column);
    derivation_add(&derivation, work.adds_logs ? pen_number(pen, values->at[state])
                                               : result_with_log(pen, values->at[state]));
    derivation.meaning = cell_meaning(&work);
    return derivation;
}

const char *cell_terms(Pen *pen, Solver *solver, Variant variant, size_t column, int state) {
    Work work = work_on(pen, solver, variant, column, state);
    if (is_first_column(&work)) {
        Parameter emission = {{PART_EMISSION, state}, solver_symbol(solver, 0)};
        if (work.backward || emission.entry == SYMBOL_MISSING || variant.scaling != SCALING_RAW ||
            (pen_shows_logs(pen) && !work.adds_logs))
            return NULL;
        return times(&work, parameter_operand(&work, (Parameter){{PART_START, 0}, state}),
                     parameter_operand(&work, emission));
    }
    g_autoptr(Terms) terms =
        solver_terms(solver, algorithm_sweep(variant.algorithm), column, state);
    if (terms->count < 2)
        return NULL;
    g_auto(Num) factor = variant_factor(solver, variant, column);
    const char *list = list_terms(&work, terms, (int)terms->count, factor, true);
    if (!pen_shows_logs(pen) || work.adds_logs)
        return list;
    return pen_printf(pen, "%s(%s)", pen_log_prefix(pen), list);
}

const char *describe_pointer(Pen *pen, Solver *solver, size_t column, int state) {
    const Model *model = pen->model;
    g_autoptr(Terms) terms = solver_terms(solver, SWEEP_VITERBI, column, state);
    const char *name = pen_cell_name(pen, pointer_letter(model), column, model_state(model, state));
    if (terms->winner < 0)
        return pen_printf(pen, "there is no %s, as no arc leads here", name);
    const Term *winner = &terms->at[terms->winner];
    const char *pointer = pen_printf(pen, "%s = %s", name, model_state(model, winner->other));
    if (terms->best_count < 2 || num_is_zero(winner->product))
        return pointer;
    Series tied = series_begin((size_t)terms->best_count - 1, ", ");
    for (const Term *term = winner + 1; term < terms->at + terms->count; term++)
        if (term->best && series_wants(&tied))
            series_add(&tied, model_state(model, term->other));
    return pen_printf(pen, "%s, which ties with %s and is declared first", pointer,
                      series_end(&tied, pen));
}

Derivation derive_xi(Pen *pen, Solver *solver, size_t column, int from, int to) {
    Work work = work_on(pen, solver, (Variant){ALGORITHM_FORWARD, SCALING_RAW}, column, from);
    const char *i = model_state(pen->model, from), *j = model_state(pen->model, to);
    int symbol = solver_symbol(solver, column + 1);
    g_auto(Num) alpha = solver_cell(solver, SWEEP_FORWARD, column, from);
    g_auto(Num) beta = solver_cell(solver, SWEEP_BACKWARD, column + 1, to);
    g_auto(Num) likelihood = solver_likelihood(solver);
    g_auto(Num) xi = solver_xi(solver, column, from, to);
    g_auto(Num) product = num_mul(xi, likelihood);
    const char *total = pen_plain(pen, likelihood);
    Derivation derivation = {.head =
                                 pen_cell_name(pen, "ξ", column, pen_printf(pen, "%s,%s", i, j))};
    derivation_add(&derivation,
                   pen_printf(pen, "%s · %s · %s ÷ P(sequence)", pen_cell_name(pen, "α", column, i),
                              weight_formula(&work, i, j, symbol),
                              pen_cell_name(pen, "β", column + 1, j)));
    derivation_add(&derivation, pen_printf(pen, "%s · %s · %s ÷ %s", pen_plain(pen, alpha),
                                           weight_numbers(&work, from, to, symbol),
                                           pen_plain(pen, beta), total));
    derivation_add(&derivation, pen_printf(pen, "%s ÷ %s", pen_plain(pen, product), total));
    derivation_add(&derivation, result_with_log(pen, xi));
    derivation.meaning =
        pen_printf(pen, "the chance of going from %s to %s here, given all the symbols", i, j);
    return derivation;
}

Derivation derive_total(Pen *pen, Solver *solver, Algorithm algorithm) {
    const Model *model = pen->model;
    Variant variant = {algorithm == ALGORITHM_POSTERIOR ? ALGORITHM_FORWARD : algorithm,
                       SCALING_RAW};
    size_t column = algorithm == ALGORITHM_BACKWARD ? 0 : solver_columns(solver) - 1;
    Work work = work_on(pen, solver, variant, column, 0);
    work.adds_logs = false;
    int symbol = work.backward ? solver_symbol(solver, 0) : SYMBOL_MISSING;
    const char *weight = work.backward
                             ? times(&work, "start(i)", emission_name(pen, "i", "i", symbol))
                         : model_has_end(model) ? "end(i)"
                                                : NULL;
    Derivation derivation = {.head = work.viterbi ? "P(best path, sequence)" : "P(sequence)"};
    derivation_add(
        &derivation,
        pen_printf(pen, "%s" SUB("i") " %s", work.viterbi ? "max" : "Σ",
                   in_order(&work, pen_cell_name(pen, variant_letter(model, variant), column, "i"),
                            weight)));
    g_autoptr(Nums) values = variant_column(solver, variant, column);
    Series series = series_begin(values->count, work.viterbi ? ", " : weight ? "  +  " : " + ");
    for (int i = 0; i < (int)values->count; i++) {
        if (!series_wants(&series))
            continue;
        const char *factor =
            weight ? pen_parameter(pen, (Parameter){{work.backward ? PART_START : PART_END, 0}, i})
                   : NULL;
        if (symbol != SYMBOL_MISSING)
            factor =
                times(&work, factor, pen_parameter(pen, (Parameter){{PART_EMISSION, i}, symbol}));
        series_add(&series, in_order(&work, pen_plain(pen, values->at[i]), factor));
    }
    derivation_add(&derivation, combined(&work, &series));
    g_auto(Num) total = work.viterbi ? solver_best_probability(solver) : solver_likelihood(solver);
    derivation_add(&derivation, result_with_log(pen, total));
    derivation.meaning = work.viterbi
                             ? "the chance of taking the best path and seeing these symbols"
                             : "the chance of seeing these symbols, by any path at all";
    return derivation;
}

const char *describe_end(Pen *pen, Solver *solver, Algorithm algorithm) {
    if (!model_has_end(pen->model) ||
        (algorithm != ALGORITHM_FORWARD && algorithm != ALGORITHM_VITERBI))
        return NULL;
    Derivation total = derive_total(pen, solver, algorithm);
    return pen_printf(pen, "The last factor is the chance of stopping: %s = %s.", total.steps[0],
                      total.steps[1]);
}

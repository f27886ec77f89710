#include "show/explain/derive.h"
#include "hmm/model/columns.h"

enum { MOST_SYMBOLS_NAMED = 6 };

static const char *symbols_phrase(Formatter *fmt, const Sequence *sequence, size_t from,
                                  size_t to) {
    enum { WIDEST_PHRASE = 26 };
    const char *named = fmt_symbols(fmt, sequence, from, to, MOST_SYMBOLS_NAMED);
    if (to - from == 1 ||
        (to - from <= MOST_SYMBOLS_NAMED && markup_width(named, false) <= WIDEST_PHRASE))
        return fmt_printf(fmt, "“%s”", named);
    const char *what = model_is_chain(fmt->model) ? "states seen" : observations_word(fmt->model);
    return fmt_printf(fmt, "the %s %zu %s", from ? "last" : "first", to - from, what);
}

static const char *backward_meaning(const CellWork *work, size_t seen) {
    Formatter *fmt = work->fmt;
    const Sequence *sequence = inference_sequence(work->inference);
    const char *state = model_state(fmt->model, work->state);
    size_t length = sequence_length(sequence);
    if (work->variant.scaling != SCALING_RAW)
        return fmt_printf(fmt, "how well state %s explains the rest, beside the other states",
                          state);
    if (seen == length)
        return fmt_printf(fmt, "the chance of %s, from state %s",
                          model_has_end(fmt->model) ? "stopping now" : "seeing nothing more",
                          state);
    return fmt_printf(fmt, "the %s of seeing %s next%s, from state %s", weight_word(fmt->model),
                      symbols_phrase(fmt, sequence, seen, length),
                      model_has_end(fmt->model) ? " and then stopping" : "", state);
}

/* `before` names the symbols so far, and is NULL if there are none. */
static const char *silent_meaning(const CellWork *work, const char *before) {
    Formatter *fmt = work->fmt;
    bool raw = work->variant.scaling == SCALING_RAW;
    const char *what = "the chance of";
    if (work->viterbi)
        what = raw ? "the chance of the best way of" : "the share of the best way of";
    const char *first = "starting and";
    if (before)
        first = fmt_printf(fmt, raw || work->viterbi ? "seeing %s and then" : "following %s by",
                           before);
    return fmt_printf(fmt, "%s %s passing through %s, which emits nothing", what, first,
                      model_state(fmt->model, work->state));
}

static const char *cell_meaning(const CellWork *work) {
    Formatter *fmt = work->fmt;
    const char *state = model_state(fmt->model, work->state);
    size_t seen = symbols_seen(fmt->model, work->column);
    bool raw = work->variant.scaling == SCALING_RAW;
    if (work->backward)
        return backward_meaning(work, seen);
    const char *before =
        seen ? symbols_phrase(fmt, inference_sequence(work->inference), 0, seen) : NULL;
    if (model_is_silent(fmt->model, work->state))
        return silent_meaning(work, before);
    if (!before)
        return fmt_printf(fmt, "the chance of starting in state %s", state);
    if (work->viterbi)
        return fmt_printf(fmt, "the %s of the best path to state %s that shows %s",
                          raw ? weight_word(fmt->model) : "share", state, before);
    if (!raw)
        return fmt_printf(fmt, "the chance of being in state %s, given %s", state, before);
    if (!model_is_chain(fmt->model))
        return fmt_printf(fmt, "the %s of seeing %s and ending up in state %s",
                          weight_word(fmt->model), before, state);
    if (inference_observation(work->inference, work->column).symbol == work->state)
        return fmt_printf(fmt, "the chance that the chain runs through %s", before);
    return fmt_printf(fmt, "the chance that the chain runs through %s and ends in %s", before,
                      state);
}

/* In the column that a sweep begins with, which has one term. */
static int first_column_factors(const CellWork *work) {
    g_auto(FormulaTerm) term = formula_term(work->formula, 0);
    return term.count;
}

static const char *result_with_log(Formatter *fmt, Num value) {
    if (!fmt_shows_logs(fmt))
        return fmt_plain_result(fmt, value);
    return fmt_printf(fmt, "%s,  whose %sis %s", fmt_plain(fmt, value), fmt_log_prefix(fmt),
                      fmt_number(fmt, value));
}

/* γ or ξ: a product over P(sequence). */
static Derivation derive_share(Formatter *fmt, const Formula *formula, const char *head,
                               Num share) {
    g_auto(FormulaTerm) term = formula_term(formula, 0);
    Derivation derivation = {.head = head};
    derivation_add_formula(&derivation, fmt, formula);
    derivation_add(&derivation,
                   fmt_over_divisor(fmt, formula, fmt_plain(fmt, term.product), BY_NUMBER));
    derivation_add(&derivation, result_with_log(fmt, share));
    return derivation;
}

static Derivation derive_gamma(Formatter *fmt, Inference *inference, size_t column, int state) {
    const char *name = model_state(fmt->model, state);
    g_autoptr(Formula) formula = formula_of_gamma(inference, (TrellisCell){column, state});
    g_autoptr(Nums) gamma = inference_gamma(inference, column);
    Derivation derivation =
        derive_share(fmt, formula, fmt_cell_name(fmt, "γ", column, name), gamma->at[state]);
    derivation.meaning =
        fmt_printf(fmt, "the chance of %s %s at t = %s, given all the %s",
                   model_is_silent(fmt->model, state) ? "passing through" : "state", name,
                   fmt_time(fmt, column), observations_word(fmt->model));
    return derivation;
}

static void add_term_steps(const CellWork *work, Derivation *derivation, int shown) {
    const Model *model = work->fmt->model;
    const TermOrder *order = work->order;
    /* Books write no Σ for a plain chain, nor for the one way into a state of a profile. */
    bool is_alone = order->count == 1 && (model_is_chain(model) ||
                                          (model_has_silent(model) && work->formula->count == 1));
    derivation_add(derivation,
                   is_alone ? lone_term_text(work, order->at[0], BY_NAME) : recurrence_text(work));
    if (order->count)
        derivation_add(derivation, terms_as_products(work, shown));
    if (order->count && !is_alone)
        derivation_add(derivation, terms_multiplied_out(work, shown));
}

/* Of a cell that has no terms. */
static const char *why_no_terms(const CellWork *work) {
    const Model *model = work->fmt->model;
    const char *state = model_state(model, work->state);
    bool silent = model_is_silent(model, work->state);
    bool is_last = work->column + 1 == inference_columns(work->inference);
    if (work->backward && is_last && !model_has_end(model))
        return "so because a path stops at its last symbol, as there is no `end`";
    if (work->backward)
        return fmt_printf(work->fmt,
                          is_last ? "so because %s cannot stop without one more symbol"
                                  : "so because no arc leaves %s",
                          state);
    if (work->column == 0 && !silent)
        return fmt_printf(work->fmt, "so because %s emits, and no symbol has been seen yet", state);
    return fmt_printf(work->fmt, "so because no arc leads to %s here", state);
}

/* Whether a plain chain was seen in another state than the cell's. */
static bool is_ruled_out(const CellWork *work) {
    int seen = inference_observation(work->inference, work->column).symbol;
    return model_is_chain(work->fmt->model) && !work->backward && seen != SYMBOL_MISSING &&
           seen != work->state && model_convention(work->fmt->model)->target_emits &&
           !model_arcs_emit(work->fmt->model);
}

Derivation derive_cell(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                       int state, int terms_shown) {
    if (variant.algorithm == ALGORITHM_POSTERIOR)
        return derive_gamma(fmt, inference, column, state);
    g_auto(CellWork) work = cell_work(fmt, inference, variant, column, state);
    Derivation derivation = {
        .head = work_logged(&work, fmt_cell_name(fmt, variant_letter(fmt->model, variant), column,
                                                 model_state(fmt->model, state)))};
    if (is_ruled_out(&work)) {
        derivation_add(&derivation, fmt_number(fmt, NUM_ZERO));
        derivation.meaning = fmt_printf(fmt, "so because the chain was seen in %s at t = %s",
                                        column_word(inference, column), fmt_time(fmt, column));
        return derivation;
    }
    if (work.order && work.formula->count) {
        add_term_steps(&work, &derivation, terms_shown);
        if (terms_shown != ALL_TERMS)
            return derivation;
    } else if (!work.order && first_column_factors(&work)) {
        derivation_add(&derivation, lone_term_text(&work, 0, BY_NAME));
        derivation_add(&derivation, lone_term_text(&work, 0, BY_NUMBER));
    }
    g_autoptr(Nums) values = variant_column(inference, variant, column);
    derivation_add(&derivation, work.adds_logs ? fmt_number(fmt, values->at[state])
                                               : result_with_log(fmt, values->at[state]));
    derivation.meaning = work.formula->count ? cell_meaning(&work) : why_no_terms(&work);
    if (work.adds_logs && work.formula->count)
        derivation.meaning = fmt_printf(fmt, "%sof %s", fmt_log_prefix(fmt), derivation.meaning);
    return derivation;
}

void list_largest_terms(Derivation *derivation, Formatter *fmt, Inference *inference,
                        TrellisVariant variant, size_t column, int state, int most) {
    g_auto(CellWork) work = cell_work(fmt, inference, variant, column, state);
    const TermOrder *order = work.order;
    if (work.formula->count <= LONGEST_SHORT_TERM_LIST || order->count < 2)
        return;
    const char *result = derivation->steps[derivation->count - 1];
    size_t shown = MIN(order->count, (size_t)CLAMP(most, 1, DERIVATION_STEPS - 2));
    derivation->count = 1;
    for (size_t k = 0; k < shown; k++) {
        const char *line = fmt_printf(fmt, " %s", term_in_full(&work, order->at[k]));
        if (k + 1 == shown && shown < order->count)
            line = fmt_printf(fmt, "%s  and %zu more", line, order->count - shown);
        derivation_add(derivation, line);
    }
    derivation_add(derivation, result);
}

const char *cell_terms(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                       int state) {
    g_auto(CellWork) work = cell_work(fmt, inference, variant, column, state);
    if (!work.order) {
        bool is_product = first_column_factors(&work) > 1 && !model_is_chain(fmt->model) &&
                          variant.scaling == SCALING_RAW &&
                          (!fmt_shows_logs(fmt) || work.adds_logs);
        return is_product ? lone_term_text(&work, 0, BY_NUMBER) : NULL;
    }
    if (work.order->count < 2)
        return NULL;
    work.order->has_more = false; /* a table's cell must still read as a sum */
    const char *list = terms_in_table(&work);
    if (!fmt_shows_logs(fmt) || work.adds_logs)
        return list;
    return fmt_printf(fmt, "%s(%s)", fmt_log_prefix(fmt), list);
}

const char *describe_pointer(Formatter *fmt, Inference *inference, size_t column, int state) {
    const Model *model = fmt->model;
    g_autoptr(Terms) terms = inference_terms(inference, SWEEP_VITERBI, column, state);
    const char *name = fmt_cell_name(fmt, pointer_letter(model), column, model_state(model, state));
    if (terms->winner < 0)
        return fmt_printf(fmt, "there is no %s, as no arc leads here", name);
    const Term *winner = &terms->at[terms->winner];
    const char *pointer =
        fmt_printf(fmt, "%s = %s", name, trellis_state_name(model, winner->source.state));
    if (terms->best_count < 2 || num_is_zero(winner->product))
        return pointer;
    TermList tied = term_list_begin((size_t)terms->best_count - 1, ", ");
    for (const Term *term = winner + 1; term < terms->at + terms->count; term++)
        if (term->best && term_list_wants(&tied))
            term_list_add(&tied, model_state(model, term->source.state));
    return fmt_printf(fmt, "%s, which ties with %s and %s first", pointer,
                      term_list_end(&tied, fmt),
                      winner->source.state == STATE_START ? "comes" : "is declared");
}

Derivation derive_xi(Formatter *fmt, Inference *inference, size_t column, int from, int to) {
    const char *i = model_state(fmt->model, from), *j = model_state(fmt->model, to);
    g_autoptr(Formula) formula = formula_of_xi(inference, (TrellisCell){column, from}, to);
    g_auto(Num) xi = inference_xi(inference, column, from, to);
    const char *head = fmt_cell_name(fmt, "ξ", column, fmt_printf(fmt, "%s,%s", i, j));
    Derivation derivation = derive_share(fmt, formula, head, xi);
    derivation.meaning = fmt_printf(fmt, "the chance of going from %s to %s here, given all the %s",
                                    i, j, observations_word(fmt->model));
    return derivation;
}

/* Scales a factor that is α or β, and the divisor with it. Returns the factor's name. */
static const char *scale_factor(Formatter *fmt, Inference *inference, Scaling scaling,
                                FormulaFactor *factor, Num *divisor) {
    if (factor->is_weight)
        return fmt_formula_factor(fmt, factor, BY_NAME);
    const Reference *cell = &factor->reference;
    TrellisVariant variant = {cell->quantity == Q_ALPHA ? ALGORITHM_FORWARD : ALGORITHM_BACKWARD,
                              scaling};
    g_auto(Num) scale = variant_factor(inference, variant, cell->column);
    num_mul_by(&factor->value, scale);
    num_mul_by(divisor, scale);
    return fmt_cell_name(fmt, variant_letter(fmt->model, variant), cell->column,
                         model_state(fmt->model, cell->i));
}

/* The scales are the same for every state, so they cancel. */
Derivation derive_scaled_share(Formatter *fmt, Inference *inference, Scaling scaling,
                               TrellisCell cell, int to) {
    bool is_xi = to >= 0;
    Derivation raw = is_xi ? derive_xi(fmt, inference, cell.column, cell.state, to)
                           : derive_gamma(fmt, inference, cell.column, cell.state);
    g_autoptr(Formula) formula =
        is_xi ? formula_of_xi(inference, cell, to) : formula_of_gamma(inference, cell);
    g_auto(FormulaTerm) term = formula_term(formula, 0);
    Num *divisor = &formula->divisor.value;
    g_auto(Num) product = NUM_ONE;
    g_autoptr(GString) names = g_string_new(NULL);
    for (int f = 0; f < term.count; f++) {
        g_string_append(names, f ? " · " : "");
        g_string_append(names, scale_factor(fmt, inference, scaling, &term.factors[f], divisor));
        num_mul_by(&product, term.factors[f].value);
    }
    Derivation derivation = {.head = raw.head, .meaning = raw.meaning};
    derivation_add(&derivation, fmt_printf(fmt, "%s ÷ its sum over the %s", names->str,
                                           is_xi ? "arcs" : "states"));
    derivation_add(
        &derivation,
        fmt_over_divisor(fmt, formula, fmt_formula_term(fmt, &term, BY_NUMBER), BY_NUMBER));
    derivation_add(&derivation, fmt_over_divisor(fmt, formula, fmt_plain(fmt, product), BY_NUMBER));
    derivation_add(&derivation, raw.steps[raw.count - 1]);
    return derivation;
}

Derivation derive_total(Formatter *fmt, Inference *inference, Algorithm algorithm) {
    TrellisVariant variant = {algorithm == ALGORITHM_POSTERIOR ? ALGORITHM_FORWARD : algorithm,
                              SCALING_RAW};
    g_auto(CellWork) work =
        algorithm == ALGORITHM_BACKWARD
            ? cell_work(fmt, inference, variant, 0, STATE_START)
            : cell_work(fmt, inference, variant, inference_columns(inference) - 1, STATE_END);
    work.adds_logs = false;
    Derivation derivation = {.head = work.viterbi ? "P(best path, sequence)" : "P(sequence)"};
    if (work.formula->count) {
        derivation_add(&derivation, recurrence_text(&work));
        derivation_add(&derivation, terms_as_products(&work, ALL_TERMS));
    }
    g_auto(Num) total =
        work.viterbi ? inference_best_probability(inference) : inference_likelihood(inference);
    derivation_add(&derivation, result_with_log(fmt, total));
    derivation.meaning =
        fmt_printf(fmt,
                   work.viterbi ? "the %s of taking the best path and seeing these %s"
                                : "the %s of seeing these %s, by any path at all",
                   weight_word(fmt->model), observations_word(fmt->model));
    return derivation;
}

const char *describe_end(Formatter *fmt, Inference *inference, Algorithm algorithm) {
    if (!model_has_end(fmt->model) ||
        (algorithm != ALGORITHM_FORWARD && algorithm != ALGORITHM_VITERBI))
        return NULL;
    Derivation total = derive_total(fmt, inference, algorithm);
    if (total.count < 2)
        return NULL;
    return fmt_printf(fmt, "The last factor is the chance of stopping: %s %s.", total.steps[0],
                      fmt_step(fmt, total.steps[1]));
}

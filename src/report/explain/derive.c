#include "report/explain/derive.h"

#include "infer/paths.h"
#include "report/explain/term_order.h"

enum { MOST_SYMBOLS_NAMED = 6 };

/* One cell being worked out. */
typedef struct {
    Formatter *fmt;
    Inference *inference;
    TrellisVariant variant;
    size_t column;
    int state;
    bool backward, viterbi;
    bool adds_logs; /* Viterbi in logarithms adds them; a sum of probabilities cannot */
    bool has_terms;
    TrellisArc arc; /* of a typical term */
} Work;

static Work work_on(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                    int state) {
    Work work = {fmt, inference, variant, column, state, .backward = false};
    work.backward = variant.algorithm == ALGORITHM_BACKWARD;
    work.viterbi = variant.algorithm == ALGORITHM_VITERBI;
    work.adds_logs = work.viterbi && fmt_shows_logs(fmt) && variant.scaling == SCALING_RAW;
    Sweep sweep = inference_sweep(inference, algorithm_sweep(variant.algorithm));
    work.has_terms = term_arc(&sweep, (TrellisCell){column, state}, state, &work.arc);
    return work;
}

static size_t source_column(const Work *work) {
    return term_source(algorithm_sweep(work->variant.algorithm), work->arc).column;
}

static const char *operand(const Work *work, Num x, Num factor) {
    g_auto(Num) scaled = num_mul(x, factor);
    return work->adds_logs ? fmt_number(work->fmt, scaled) : fmt_plain(work->fmt, scaled);
}

static const char *factor_operand(const Work *work, Factor factor) {
    return work->adds_logs ? fmt_number(work->fmt, factor_value(work->fmt->model, factor))
                           : fmt_factor(work->fmt, factor);
}

static const char *times(const Work *work, const char *left, const char *right) {
    return right ? fmt_printf(work->fmt, "%s %s %s", left, work->adds_logs ? "+" : "·", right)
                 : left;
}

static const char *logged(const Work *work, const char *name) {
    return work->adds_logs && name ? fmt_printf(work->fmt, "%s%s", fmt_log_prefix(work->fmt), name)
                                   : name;
}

/* A missing symbol weighs 1, and so does the state that a plain chain was seen in. */
static bool has_emission(const Model *model, Observation observation) {
    return !observation_is_missing(observation) && !model_is_chain(model);
}

/* NULL if there is none. */
static const char *emission_name(Formatter *fmt, const char *from, const char *to,
                                 Observation observation) {
    const Model *model = fmt->model;
    if (!has_emission(model, observation))
        return NULL;
    const char *emitter = model_convention(model)->target_emits ? to : from;
    if (model_arcs_emit(model))
        emitter = fmt_printf(fmt, "%s,%s", from, to);
    return fmt_keep(fmt, model_family(model)->weight_name(model, emitter, observation));
}

static const char *weight_formula(const Work *work, const char *from, const char *to,
                                  Observation observation) {
    return times(work, logged(work, fmt_printf(work->fmt, "a(%s,%s)", from, to)),
                 logged(work, emission_name(work->fmt, from, to, observation)));
}

static const char *weight_numbers(const Work *work, TrellisArc arc) {
    int from = arc.from.state, to = arc.to.state;
    Observation observation = inference_observation(work->inference, arc.to.column);
    Factor emission = emission_factor(model_emitter(work->fmt->model, from, to), observation);
    return times(work, factor_operand(work, factor_of((RowId){PART_TRANSITION, from}, to)),
                 has_emission(work->fmt->model, observation) ? factor_operand(work, emission)
                                                             : NULL);
}

static const char *in_order(const Work *work, const char *cell, const char *weight) {
    return work->backward ? times(work, weight, cell) : times(work, cell, weight);
}

/* With `only`, the recurrence has that one term. */
static const char *recurrence(const Work *work, const Term *only) {
    Formatter *fmt = work->fmt;
    Observation observation = inference_observation(work->inference, work->arc.to.column);
    const char *own = model_state(fmt->model, work->state);
    const char *other = only             ? model_state(fmt->model, only->source.state)
                        : work->backward ? "j"
                                         : "i";
    const char *cell =
        fmt_cell_name(fmt, variant_letter(fmt->model, work->variant), source_column(work), other);
    const char *weight = weight_formula(work, work->backward ? own : other,
                                        work->backward ? other : own, observation);
    const char *term = in_order(work, logged(work, cell), weight);
    return only ? term
                : fmt_printf(fmt, "%s" SUB("%s") " %s", work->viterbi ? "max" : "Σ", other, term);
}

/* Terms on their way into one line, which ends early if they are too many for it. */
typedef struct {
    const Work *work;
    const char *between, *text;
    size_t count;
    int room;
} TermLine;

/* False once the line is full. */
static bool line_add(TermLine *line, const char *term) {
    Formatter *fmt = line->work->fmt;
    const char *longer =
        line->count ? fmt_printf(fmt, "%s%s%s", line->text, line->between, term) : term;
    if (line->count && markup_width(longer, false) - markup_count_rounded(longer) > line->room)
        return false;
    line->text = longer;
    line->count++;
    return true;
}

static TermLine line_begin(const Work *work, const TermOrder *order, bool spaced) {
    static const char *const between[2][2] = {{" + ", "  +  "}, {", ", ",  "}};
    bool cuts = order->has_more || order->count > LONGEST_SHORT_TERM_LIST;
    return (TermLine){work, between[work->viterbi][spaced], "0", 0,
                      cuts ? work->fmt->room : G_MAXINT};
}

static const char *line_end(TermLine *line, const TermOrder *order) {
    line->room = G_MAXINT;
    if (line->count < order->count || (line->count && order->has_more))
        line_add(line, line->count < order->count ? "…" : "zeros");
    return line->work->viterbi && line->count > 1
               ? fmt_printf(line->work->fmt, "max{%s}", line->text)
               : line->text;
}

static const char *list_terms(const Work *work, const Terms *terms, const TermOrder *order,
                              int shown, Num factor, bool multiplied_out) {
    TermLine line = line_begin(work, order, !multiplied_out);
    for (size_t k = 0; k < order->count && (shown == ALL_TERMS || (int)k < shown); k++) {
        const Term *term = &terms->at[order->at[k]];
        if (!line_add(&line, multiplied_out ? operand(work, term->product, factor)
                                            : in_order(work, operand(work, term->value, factor),
                                                       weight_numbers(work, term->arc))))
            break;
    }
    return line_end(&line, order);
}

static const char *symbols_phrase(Formatter *fmt, const Sequence *sequence, size_t from,
                                  size_t to) {
    if (to - from <= MOST_SYMBOLS_NAMED)
        return fmt_symbols(fmt, sequence, from, to, MOST_SYMBOLS_NAMED);
    return fmt_printf(fmt, "the %s %zu symbols", from ? "last" : "first", to - from);
}

static const char *cell_meaning(const Work *work) {
    Formatter *fmt = work->fmt;
    const Sequence *sequence = inference_sequence(work->inference);
    const char *state = model_state(fmt->model, work->state);
    size_t seen = work->column + model_first_column_emits(fmt->model);
    size_t length = sequence_length(sequence);
    bool raw = work->variant.scaling == SCALING_RAW;
    const char *before = symbols_phrase(fmt, sequence, 0, seen);
    if (work->backward && !raw)
        return fmt_printf(fmt, "how well state %s explains the rest, beside the other states",
                          state);
    if (work->backward && seen == length)
        return fmt_printf(fmt, "the chance of %s, from state %s",
                          model_has_end(fmt->model) ? "stopping now" : "seeing nothing more",
                          state);
    if (work->backward)
        return fmt_printf(fmt, "the chance of seeing %s next%s, from state %s",
                          symbols_phrase(fmt, sequence, seen, length),
                          model_has_end(fmt->model) ? " and then stopping" : "", state);
    if (model_is_chain(fmt->model) && raw && seen && !work->viterbi)
        return fmt_printf(fmt, "the chance that the chain runs through %s%s", before,
                          inference_observation(work->inference, work->column).symbol == work->state
                              ? ""
                              : fmt_printf(fmt, " and ends in %s", state));
    if (seen == 0)
        return fmt_printf(fmt, "the chance of starting in state %s", state);
    if (work->viterbi)
        return fmt_printf(fmt, "%s of the best path that shows %s and ends in state %s",
                          raw ? "the chance" : "the share", before, state);
    return raw ? fmt_printf(fmt, "the chance of seeing %s and ending up in state %s", before, state)
               : fmt_printf(fmt, "the chance of being in state %s, given %s", state, before);
}

static const char *scaled_by(const Work *work, const char *factor, const char *text) {
    if (work->variant.scaling == SCALING_RAW)
        return text;
    return fmt_printf(work->fmt, strstr(text, " + ") ? "%s · (%s)" : "%s · %s", factor, text);
}

static void add_first_column_steps(const Work *work, Derivation *derivation, const char *letter,
                                   const char *factor) {
    Formatter *fmt = work->fmt;
    if (work->backward && !model_has_end(fmt->model))
        return;
    Factor first = factor_of((RowId){work->backward ? PART_END : PART_START, 0}, work->state);
    Factor emission = emission_factor(work->state, inference_observation(work->inference, 0));
    bool emits = !work->backward && has_emission(fmt->model, factor_observation(emission));
    const char *formula = times(work, logged(work, fmt_factor_name(fmt, first)),
                                emits ? logged(work, fmt_factor_name(fmt, emission)) : NULL);
    const char *numbers =
        times(work, factor_operand(work, first), emits ? factor_operand(work, emission) : NULL);
    derivation_add(derivation, scaled_by(work, letter, formula));
    derivation_add(derivation, scaled_by(work, factor, numbers));
}

static const char *result_with_log(Formatter *fmt, Num value) {
    if (!fmt_shows_logs(fmt))
        return fmt_plain_result(fmt, value);
    return fmt_printf(fmt, "%s,  whose %sis %s", fmt_plain(fmt, value), fmt_log_prefix(fmt),
                      fmt_number(fmt, value));
}

static Derivation derive_gamma(Formatter *fmt, Inference *inference, size_t column, int state) {
    const char *name = model_state(fmt->model, state);
    g_auto(Num) alpha = inference_cell(inference, SWEEP_FORWARD, column, state);
    g_auto(Num) beta = inference_cell(inference, SWEEP_BACKWARD, column, state);
    g_auto(Num) product = num_mul(alpha, beta);
    g_auto(Num) likelihood = inference_likelihood(inference);
    g_autoptr(Nums) gamma = inference_gamma(inference, column);
    const char *total = fmt_plain(fmt, likelihood);
    Derivation derivation = {.head = fmt_cell_name(fmt, "γ", column, name)};
    derivation_add(&derivation,
                   fmt_printf(fmt, "%s · %s ÷ P(sequence)", fmt_cell_name(fmt, "α", column, name),
                              fmt_cell_name(fmt, "β", column, name)));
    derivation_add(&derivation, fmt_printf(fmt, "%s · %s ÷ %s", fmt_plain(fmt, alpha),
                                           fmt_plain(fmt, beta), total));
    derivation_add(&derivation, fmt_printf(fmt, "%s ÷ %s", fmt_plain(fmt, product), total));
    derivation_add(&derivation, result_with_log(fmt, gamma->at[state]));
    derivation.meaning = fmt_printf(fmt, "the chance of state %s at t = %s, given all the symbols",
                                    name, fmt_time(fmt, column));
    return derivation;
}

static void add_term_steps(const Work *work, Derivation *derivation, int shown, const char *letter,
                           const char *factor) {
    const Model *model = work->fmt->model;
    g_autoptr(Terms) terms = inference_terms(
        work->inference, algorithm_sweep(work->variant.algorithm), work->column, work->state);
    g_autoptr(TermOrder) order = term_order_of(model, terms);
    g_auto(Num) scale = variant_factor(work->inference, work->variant, source_column(work));
    const Term *only = model_is_chain(model) && order->count == 1 ? &terms->at[order->at[0]] : NULL;
    derivation_add(derivation, scaled_by(work, letter, recurrence(work, only)));
    for (int multiplied = 0; multiplied < (only ? 1 : 2) && order->count; multiplied++)
        derivation_add(
            derivation,
            scaled_by(work, factor, list_terms(work, terms, order, shown, scale, multiplied)));
}

/* Whether a plain chain was seen in another state than the cell's. */
static bool is_ruled_out(const Work *work) {
    int seen = inference_observation(work->inference, work->column).symbol;
    return model_is_chain(work->fmt->model) && !work->backward && seen != SYMBOL_MISSING &&
           seen != work->state && model_convention(work->fmt->model)->target_emits &&
           !model_arcs_emit(work->fmt->model);
}

Derivation derive_cell(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                       int state, int terms_shown) {
    if (variant.algorithm == ALGORITHM_POSTERIOR)
        return derive_gamma(fmt, inference, column, state);
    Work work = work_on(fmt, inference, variant, column, state);
    Derivation derivation = {
        .head = logged(&work, fmt_cell_name(fmt, variant_letter(fmt->model, variant), column,
                                            model_state(fmt->model, state)))};
    g_auto(Num) step_factor = variant_step_factor(inference, variant, column);
    const char *letter = fmt_printf(fmt, "c" SUB("%s"), fmt_time(fmt, column));
    const char *factor = fmt_plain(fmt, step_factor);
    if (is_ruled_out(&work)) {
        derivation_add(&derivation, fmt_number(fmt, NUM_ZERO));
        derivation.meaning = fmt_printf(fmt, "so because the chain was seen in %s at t = %s",
                                        column_word(inference, column), fmt_time(fmt, column));
        return derivation;
    }
    if (!work.has_terms) {
        add_first_column_steps(&work, &derivation, letter, factor);
    } else {
        add_term_steps(&work, &derivation, terms_shown, letter, factor);
        if (terms_shown != ALL_TERMS)
            return derivation;
    }
    g_autoptr(Nums) values = variant_column(inference, variant, column);
    derivation_add(&derivation, work.adds_logs ? fmt_number(fmt, values->at[state])
                                               : result_with_log(fmt, values->at[state]));
    derivation.meaning = cell_meaning(&work);
    return derivation;
}

const char *cell_terms(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                       int state) {
    Work work = work_on(fmt, inference, variant, column, state);
    if (!work.has_terms) {
        Factor emission = emission_factor(state, inference_observation(inference, 0));
        if (work.backward || !has_emission(fmt->model, factor_observation(emission)) ||
            variant.scaling != SCALING_RAW || (fmt_shows_logs(fmt) && !work.adds_logs))
            return NULL;
        return times(&work, factor_operand(&work, factor_of((RowId){PART_START, 0}, state)),
                     factor_operand(&work, emission));
    }
    g_autoptr(Terms) terms =
        inference_terms(inference, algorithm_sweep(variant.algorithm), column, state);
    g_autoptr(TermOrder) order = term_order_of(fmt->model, terms);
    if (order->count < 2)
        return NULL;
    order->has_more = false; /* a table's cell must still read as a sum */
    g_auto(Num) factor = variant_factor(inference, variant, column);
    const char *list = list_terms(&work, terms, order, ALL_TERMS, factor, true);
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
        fmt_printf(fmt, "%s = %s", name, model_state(model, winner->source.state));
    if (terms->best_count < 2 || num_is_zero(winner->product))
        return pointer;
    TermList tied = term_list_begin((size_t)terms->best_count - 1, ", ");
    for (const Term *term = winner + 1; term < terms->at + terms->count; term++)
        if (term->best && term_list_wants(&tied))
            term_list_add(&tied, model_state(model, term->source.state));
    return fmt_printf(fmt, "%s, which ties with %s and is declared first", pointer,
                      term_list_end(&tied, fmt));
}

Derivation derive_xi(Formatter *fmt, Inference *inference, size_t column, int from, int to) {
    Work work =
        work_on(fmt, inference, (TrellisVariant){ALGORITHM_FORWARD, SCALING_RAW}, column, from);
    const char *i = model_state(fmt->model, from), *j = model_state(fmt->model, to);
    TrellisArc arc;
    Sweep backward = inference_sweep(inference, SWEEP_BACKWARD);
    term_arc(&backward, (TrellisCell){column, from}, to, &arc);
    Observation observation = inference_observation(inference, arc.to.column);
    g_auto(Num) alpha = inference_cell(inference, SWEEP_FORWARD, column, from);
    g_auto(Num) beta = inference_cell(inference, SWEEP_BACKWARD, arc.to.column, to);
    g_auto(Num) likelihood = inference_likelihood(inference);
    g_auto(Num) xi = inference_xi(inference, column, from, to);
    g_auto(Num) product = num_mul(xi, likelihood);
    const char *total = fmt_plain(fmt, likelihood);
    Derivation derivation = {.head =
                                 fmt_cell_name(fmt, "ξ", column, fmt_printf(fmt, "%s,%s", i, j))};
    derivation_add(&derivation,
                   fmt_printf(fmt, "%s · %s · %s ÷ P(sequence)", fmt_cell_name(fmt, "α", column, i),
                              weight_formula(&work, i, j, observation),
                              fmt_cell_name(fmt, "β", arc.to.column, j)));
    derivation_add(&derivation,
                   fmt_printf(fmt, "%s · %s · %s ÷ %s", fmt_plain(fmt, alpha),
                              weight_numbers(&work, arc), fmt_plain(fmt, beta), total));
    derivation_add(&derivation, fmt_printf(fmt, "%s ÷ %s", fmt_plain(fmt, product), total));
    derivation_add(&derivation, result_with_log(fmt, xi));
    derivation.meaning =
        fmt_printf(fmt, "the chance of going from %s to %s here, given all the symbols", i, j);
    return derivation;
}

Derivation derive_total(Formatter *fmt, Inference *inference, Algorithm algorithm) {
    const Model *model = fmt->model;
    TrellisVariant variant = {algorithm == ALGORITHM_POSTERIOR ? ALGORITHM_FORWARD : algorithm,
                              SCALING_RAW};
    size_t column = algorithm == ALGORITHM_BACKWARD ? 0 : inference_columns(inference) - 1;
    Work work = work_on(fmt, inference, variant, column, 0);
    work.adds_logs = false;
    Observation observation = work.backward ? inference_observation(inference, 0) : NO_OBSERVATION;
    const char *weight = work.backward
                             ? times(&work, "start(i)", emission_name(fmt, "i", "i", observation))
                         : model_has_end(model) ? "end(i)"
                                                : NULL;
    Derivation derivation = {.head = work.viterbi ? "P(best path, sequence)" : "P(sequence)"};
    derivation_add(
        &derivation,
        fmt_printf(fmt, "%s" SUB("i") " %s", work.viterbi ? "max" : "Σ",
                   in_order(&work, fmt_cell_name(fmt, variant_letter(model, variant), column, "i"),
                            weight)));
    g_autoptr(Nums) values = variant_column(inference, variant, column);
    g_autoptr(Nums) products =
        work.backward ? inference_column(inference, SWEEP_FORWARD, 0)
                      : inference_final_terms(inference, algorithm_sweep(variant.algorithm));
    for (size_t i = 0; work.backward && i < products->count; i++)
        num_mul_by(&products->at[i], values->at[i]);
    g_autoptr(TermOrder) order = term_order_of_values(model, products);
    TermLine line = line_begin(&work, order, weight && !work.viterbi);
    for (size_t k = 0; k < order->count; k++) {
        int i = (int)order->at[k];
        const char *factor =
            weight ? fmt_parameter(fmt, (Parameter){{work.backward ? PART_START : PART_END, 0}, i})
                   : NULL;
        if (has_emission(model, observation))
            factor = times(&work, factor, fmt_factor(fmt, emission_factor(i, observation)));
        if (!line_add(&line, in_order(&work, fmt_plain(fmt, values->at[i]), factor)))
            break;
    }
    derivation_add(&derivation, line_end(&line, order));
    g_auto(Num) total =
        work.viterbi ? inference_best_probability(inference) : inference_likelihood(inference);
    derivation_add(&derivation, result_with_log(fmt, total));
    derivation.meaning = work.viterbi
                             ? "the chance of taking the best path and seeing these symbols"
                             : "the chance of seeing these symbols, by any path at all";
    return derivation;
}

const char *describe_end(Formatter *fmt, Inference *inference, Algorithm algorithm) {
    if (!model_has_end(fmt->model) ||
        (algorithm != ALGORITHM_FORWARD && algorithm != ALGORITHM_VITERBI))
        return NULL;
    Derivation total = derive_total(fmt, inference, algorithm);
    return fmt_printf(fmt, "The last factor is the chance of stopping: %s = %s.", total.steps[0],
                      total.steps[1]);
}

#include "tutor/mistakes.h"

#include "hmm/paths.h"
#include "tutor/slip.h"

enum { MOST_NAMED = 3, MOST_TRIED = 40, LONGEST_SEQUENCE = 5000, MOST_TERMS_REPEATED = 1000000 };

typedef struct {
    Study *study;
    Solver *solver; /* NULL if there is no sequence */
    Pen *pen;
    Reference asked;
    const Figure *answer;
    const char *found[MOST_NAMED];
    int count;
} Inquiry;

Quantity algorithm_quantity(Algorithm algorithm) {
    static const Quantity cells[ALGORITHMS] = {Q_ALPHA, Q_BETA, Q_GAMMA, Q_DELTA};
    return cells[algorithm];
}

/* Takes over `value`. `words` follow "if you". */
static void suspect(Inquiry *inquiry, Num value, const char *words) {
    g_auto(Num) owned = value;
    for (int m = 0; m < inquiry->count; m++)
        if (g_str_equal(inquiry->found[m], words))
            return;
    if (inquiry->count < MOST_NAMED && figure_matches(inquiry->answer, owned))
        inquiry->found[inquiry->count++] = words;
}

static void suspect_other(Inquiry *inquiry, Reference other, const char *words) {
    g_auto(Value) value = {0};
    /* So many cells are 0 that it points to none of them. */
    if (reference_value(inquiry->study, &other, &value, NULL) &&
        (!num_is_zero(value.number) || other.quantity == Q_TRANSITION))
        suspect(inquiry, num_copy(value.number), words);
}

static void suspect_slip(Inquiry *inquiry, Num value, Slip slip, SweepKind kind) {
    suspect(inquiry, value, slip_words(slip, inquiry->pen->model, kind));
}

static void suspect_dropped_term(Inquiry *inquiry, SweepKind kind, Nums *terms) {
    for (int i = 0; i < MIN((int)terms->count, MOST_TRIED); i++) {
        Num term = terms->at[i];
        terms->at[i] = NUM_ZERO;
        suspect(inquiry, slip_combine(SLIP_NONE, kind, terms),
                pen_printf(inquiry->pen, "drop a term, the one for state %s",
                           model_state(inquiry->pen->model, i)));
        terms->at[i] = term;
    }
}

/* For a symbol that is neither the one before nor the one after. */
static void suspect_any_symbol(Inquiry *inquiry, SweepKind kind, const Nums *neighbours) {
    const Model *model = inquiry->pen->model;
    int state = inquiry->asked.i;
    for (int k = 0; k < MIN(model_symbol_count(model), MOST_TRIED) && !inquiry->count; k++) {
        g_autoptr(Nums) terms = nums_new(neighbours ? neighbours->count : 1);
        if (!neighbours)
            terms->at[0] = model_first_weight(model, state, k);
        for (int i = 0; neighbours && i < (int)terms->count; i++) {
            terms->at[i] = kind == SWEEP_BACKWARD ? model_arc_weight(model, state, i, k)
                                                  : model_arc_weight(model, i, state, k);
            num_mul_by(&terms->at[i], neighbours->at[i]);
        }
        suspect(inquiry, slip_combine(SLIP_NONE, kind, terms),
                pen_printf(inquiry->pen, "take the emission of the wrong symbol, %s",
                           model_symbol(model, k)));
    }
}

/* Each slip is tried in this step alone, all the way, and all the way but for the first column. */
static void examine_cell(Inquiry *inquiry, SweepKind kind, const Nums *given) {
    Solver *solver = inquiry->solver;
    size_t column = inquiry->asked.column, before = 0;
    int state = inquiry->asked.i;
    g_autoptr(Nums) own = !given && sweep_neighbour(solver, kind, column, &before)
                              ? solver_column(solver, kind, before)
                              : NULL;
    const Nums *neighbours = given ? given : own;
    for (Slip slip = SLIP_NONE + 1; slip < SLIPS; slip++) {
        suspect_slip(inquiry, slip_cell(solver, slip, kind, column, state, neighbours), slip, kind);
        for (int spared = 0; spared < 2; spared++) {
            g_autoptr(Nums) cells =
                slip_column_from(solver, spared ? SLIP_NONE : slip, slip, kind, column);
            if (cells)
                suspect_slip(inquiry, num_copy(cells->at[state]), slip, kind);
        }
    }
    if (neighbours) {
        g_autoptr(Nums) terms = slip_terms(solver, SLIP_NONE, kind, column, state, neighbours);
        suspect_dropped_term(inquiry, kind, terms);
    }
    if (neighbours || kind != SWEEP_BACKWARD)
        suspect_any_symbol(inquiry, kind, neighbours);
    g_autoptr(Nums) shares = solver_column(solver, kind, column);
    nums_normalize(shares);
    suspect(inquiry, num_copy(shares->at[state]),
            "give the normalised value, divided by its column's sum, for the joint one");
    if (kind != SWEEP_BACKWARD && column + 1 == solver_columns(solver)) {
        g_autoptr(Nums) ended = solver_final_terms(solver, kind);
        suspect(inquiry, num_copy(ended->at[state]),
                "multiply by the end probability, which comes only after the last column");
    }
}

static void examine_total(Inquiry *inquiry, SweepKind kind) {
    Solver *solver = inquiry->solver;
    size_t last = solver_columns(solver) - 1, before = last - 1;
    g_autoptr(Nums) terms = solver_final_terms(solver, kind);
    suspect_slip(inquiry, slip_combine(SLIP_SUM_OR_MAX, kind, terms), SLIP_SUM_OR_MAX, kind);
    for (Slip slip = SLIP_NONE + 1; slip < SLIPS; slip++)
        for (int spared = 0; spared < 2; spared++) {
            g_autoptr(Nums) column =
                slip_column_from(solver, spared ? SLIP_NONE : slip, slip, kind, last);
            if (!column)
                break;
            slip_finish(solver, slip, column);
            suspect_slip(inquiry, slip_combine(slip, kind, column), slip, kind);
        }
    suspect_dropped_term(inquiry, kind, terms);
    if (last) {
        g_autoptr(Nums) column = solver_column(solver, kind, before);
        suspect(inquiry, slip_combine(SLIP_NONE, kind, column),
                "stop at the wrong column, one before the last");
    }
    g_auto(Num) likelihood = solver_likelihood(solver), best = solver_best_probability(solver);
    if (kind == SWEEP_VITERBI && !num_is_zero(likelihood))
        suspect(inquiry, num_div(best, likelihood),
                "give the normalised value, P(path | sequence), for the joint one");
}

/* γ is α·β normalised, and the filter is α normalised. */
static void examine_share(Inquiry *inquiry, bool with_beta) {
    size_t column = inquiry->asked.column;
    for (Slip slip = SLIP_NONE; slip < SLIPS; slip++) {
        g_autoptr(Nums) values = slip_column(inquiry->solver, slip, SWEEP_FORWARD, column);
        g_autoptr(Nums) beta =
            with_beta ? slip_column(inquiry->solver, slip, SWEEP_BACKWARD, column) : NULL;
        if (!values || (with_beta && !beta))
            return;
        for (size_t i = 0; beta && i < values->count; i++)
            num_mul_by(&values->at[i], beta->at[i]);
        if (slip == SLIP_NONE)
            suspect(inquiry, num_copy(values->at[inquiry->asked.i]),
                    "give the joint value, and forget to normalise it by its column's sum");
        nums_normalize(values);
        if (slip != SLIP_NONE)
            suspect_slip(inquiry, num_copy(values->at[inquiry->asked.i]), slip, SWEEP_FORWARD);
    }
}

static void examine_xi(Inquiry *inquiry) {
    Solver *solver = inquiry->solver;
    Reference r = inquiry->asked;
    g_auto(Num) likelihood = solver_likelihood(solver), xi = solver_xi(solver, r.column, r.i, r.j);
    g_auto(Num) alpha = solver_cell(solver, SWEEP_FORWARD, r.column, r.i);
    g_auto(Num) beta = solver_cell(solver, SWEEP_BACKWARD, r.column + 1, r.j);
    suspect(inquiry, num_mul(xi, likelihood),
            "give the joint value, and forget to normalise it by P(sequence)");
    for (Slip slip = SLIP_NONE + 1; slip < SLIPS; slip++) {
        Num value = slip_arc_weight(solver, slip, r.column + 1, r.i, r.j);
        num_mul_by(&value, alpha);
        num_mul_by(&value, beta);
        num_div_by(&value, likelihood);
        suspect_slip(inquiry, value, slip, SWEEP_FORWARD);
    }
    if (!num_is_zero(beta))
        suspect(inquiry, num_div(xi, beta), "leave out β, the symbols still to come");
    g_autoptr(Nums) here = solver_gamma(solver, r.column);
    g_autoptr(Nums) next = solver_gamma(solver, r.column + 1);
    suspect(inquiry, num_mul(here->at[r.i], next->at[r.j]),
            "multiply two values of γ, as if neighbouring states were independent");
}

static void examine_joint(Inquiry *inquiry) {
    const Codes *path = inquiry->asked.path;
    for (Slip slip = SLIP_NONE + 1; slip < SLIPS; slip++)
        suspect_slip(inquiry, slip_joint(inquiry->solver, slip, path), slip, SWEEP_FORWARD);
    g_auto(Num) likelihood = solver_likelihood(inquiry->solver);
    g_auto(Num) joint = slip_joint(inquiry->solver, SLIP_NONE, path);
    if (!num_is_zero(likelihood))
        suspect(inquiry, num_div(joint, likelihood),
                "give the normalised value, P(path | sequence), for the joint one");
}

static void examine_prior(Inquiry *inquiry) {
    static const Slip slips[] = {SLIP_TRANSPOSED, SLIP_NO_START, SLIP_NO_END};
    const Model *model = inquiry->pen->model;
    const Codes *path = inquiry->asked.path;
    for (size_t s = 0; s < G_N_ELEMENTS(slips) && path->length <= LONGEST_SEQUENCE; s++) {
        Num value =
            slips[s] == SLIP_NO_START ? NUM_ONE : num_copy(model_start(model, codes_at(path, 0)));
        size_t swap = slips[s] == SLIP_TRANSPOSED;
        for (size_t t = 1; t < path->length; t++)
            num_mul_by(&value, model_transition(model, codes_at(path, t - 1 + swap),
                                                codes_at(path, t - swap)));
        if (slips[s] != SLIP_NO_END)
            num_mul_by(&value, model_end(model, codes_at(path, path->length - 1)));
        suspect_slip(inquiry, value, slips[s], SWEEP_FORWARD);
    }
}

static void examine_sequence(Inquiry *inquiry, const Nums *neighbours) {
    Quantity quantity = inquiry->asked.quantity;
    if (quantity == Q_ALPHA || quantity == Q_BETA || quantity == Q_DELTA)
        examine_cell(inquiry, quantity_sweep(quantity), neighbours);
    else if (quantity == Q_LIKELIHOOD || quantity == Q_BEST_PROB)
        examine_total(inquiry, quantity == Q_LIKELIHOOD ? SWEEP_FORWARD : SWEEP_VITERBI);
    else if (quantity == Q_GAMMA || quantity == Q_FILTER)
        examine_share(inquiry, quantity == Q_GAMMA);
    else if (quantity == Q_XI)
        examine_xi(inquiry);
    else if (quantity == Q_JOINT)
        examine_joint(inquiry);
}

/* The right sum for another question. */
static void examine_lookalikes(Inquiry *inquiry) {
    static const struct {
        Quantity asked, given;
        const char *words;
    } lookalikes[] = {
        {Q_ALPHA, Q_GAMMA, "give the normalised posterior γ for the joint value"},
        {Q_ALPHA, Q_BETA, "work backward, and give β"},
        {Q_BETA, Q_ALPHA, "work forward, and give α"},
        {Q_GAMMA, Q_FILTER, "leave out β, and so ignore the symbols still to come"},
        {Q_GAMMA, Q_ALPHA, "give α, with no β and no normalising"},
        {Q_FILTER, Q_GAMMA, "use later symbols too, as γ does"},
        {Q_FILTER, Q_PREDICT, "leave out the emission of the latest symbol"},
        {Q_PREDICT, Q_FILTER, "use this column's symbol, which a prediction has not seen"},
        {Q_MOVES, Q_TRANSITION, "give the transition's probability for its expected count"}};
    for (size_t l = 0; l < G_N_ELEMENTS(lookalikes); l++) {
        Reference other = inquiry->asked;
        other.quantity = lookalikes[l].given;
        bool in_data = inquiry->solver && other.column < solver_columns(inquiry->solver);
        if (lookalikes[l].asked == inquiry->asked.quantity && in_data)
            suspect_other(inquiry, other, lookalikes[l].words);
    }
}

/* Most values are looked up, but these two are worked out anew for each place that is tried. */
static bool is_quick(const Model *model, const Reference *reference) {
    size_t states = (size_t)model_state_count(model);
    size_t steps = reference->quantity == Q_PREDICT      ? reference->column
                   : reference->quantity == Q_STATIONARY ? states * states
                                                         : 0;
    return steps * states * states <= MOST_TERMS_REPEATED;
}

static void examine_places(Inquiry *inquiry) {
    Pen *pen = inquiry->pen;
    Reference asked = inquiry->asked, other = asked;
    char first = *quantities[asked.quantity].arguments;
    size_t columns = first == 'T'                      ? asked.column + 2
                     : first == 't' && inquiry->solver ? solver_columns(inquiry->solver)
                                                       : 0;
    /* The neighbours first. A column before the first wraps round, and so is out of range. */
    for (size_t step = 2; step < MOST_TRIED && (step < 4 || !inquiry->count); step++) {
        other.column = step % 2 ? asked.column + step / 2 : asked.column - step / 2;
        if (other.column < columns)
            suspect_other(
                inquiry, other,
                pen_printf(pen, "read the wrong column, t = %s", pen_time(pen, other.column)));
    }
    other = asked;
    other.i = asked.j;
    other.j = asked.i;
    if (asked.j >= 0)
        suspect_other(inquiry, other,
                      asked.quantity == Q_TRANSITION
                          ? slip_words(SLIP_TRANSPOSED, pen->model, SWEEP_FORWARD)
                          : "swap the two states, as if the matrix were transposed");
    other = asked;
    int symbols = asked.k < 0 ? 0 : MIN(model_symbol_count(pen->model), MOST_TRIED);
    for (other.k = 0; other.k < symbols && !inquiry->count; other.k++)
        suspect_other(
            inquiry, other,
            pen_printf(pen, "read the wrong symbol, %s", model_symbol(pen->model, other.k)));
    other = asked;
    int states = asked.i < 0 ? 0 : MIN(model_state_count(pen->model), MOST_TRIED);
    for (other.i = 0; other.i < states && !inquiry->count; other.i++)
        suspect_other(inquiry, other,
                      pen_printf(pen, "work it out for the wrong state, %s",
                                 model_state(pen->model, other.i)));
}

static const char *findings(const Inquiry *inquiry) {
    Pen *pen = inquiry->pen;
    const char *sentence = NULL;
    for (int m = 0; m < inquiry->count; m++)
        sentence = m ? pen_printf(pen, "%s; or if you %s", sentence, inquiry->found[m])
                     : pen_printf(pen, "That is what you get if you %s", inquiry->found[m]);
    return sentence ? pen_printf(pen, "%s.", sentence) : NULL;
}

const char *mistakes_name(Study *study, Pen *pen, const Reference *reference, const Figure *answer,
                          const Nums *neighbours) {
    const Sequence *sequence = problem_current(study->problem);
    if (sequence && sequence_length(sequence) > LONGEST_SEQUENCE)
        return NULL;
    Inquiry inquiry = {.study = study,
                       .solver = study_solver(study, JOB_TRELLIS, NULL),
                       .pen = pen,
                       .asked = *reference,
                       .answer = answer};
    if (reference->quantity == Q_PRIOR)
        examine_prior(&inquiry);
    else if (inquiry.solver)
        examine_sequence(&inquiry, neighbours);
    examine_lookalikes(&inquiry);
    if (is_quick(study_model(study), reference))
        examine_places(&inquiry);
    return findings(&inquiry);
}

const char *mistakes_name_scaled(Study *study, Pen *pen, Variant variant,
                                 const Reference *reference, const Figure *answer,
                                 const Nums *neighbours) {
    Solver *solver = study_solver(study, JOB_TRELLIS, NULL);
    Inquiry inquiry = {
        .study = study, .solver = solver, .pen = pen, .asked = *reference, .answer = answer};
    SweepKind kind = algorithm_sweep(variant.algorithm);
    size_t column = reference->column, before = 0;
    g_autoptr(Nums) own = !neighbours && sweep_neighbour(solver, kind, column, &before)
                              ? variant_column(solver, variant, before)
                              : NULL;
    suspect(&inquiry, solver_cell(solver, kind, column, reference->i), "leave the value unscaled");
    for (Slip slip = SLIP_NONE; slip < SLIPS; slip++) {
        g_autoptr(Nums) step = slip_step(solver, slip, kind, column, own ? own : neighbours);
        g_auto(Num) factor = slip_factor(solver, variant, column, step);
        if (slip == SLIP_NONE)
            suspect(&inquiry, num_copy(step->at[reference->i]), "leave the value unscaled");
        else
            suspect_slip(&inquiry, num_mul(step->at[reference->i], factor), slip, kind);
    }
    return findings(&inquiry);
}

static const char *in_rounding(const Figure *answer, Num truth) {
    if (figure_is_rough(answer, truth))
        return "That is too rough: give at least two significant digits.";
    if (!num_is_finite(truth) || num_is_zero(truth) || num_is_zero(answer->value))
        return NULL;
    if (num_rank(answer->low, answer->high) > 0 ||
        figure_matches(&(Figure){.low = answer->value, .high = answer->value}, truth))
        return "The numbers in that answer are not equal to each other.";
    g_auto(Num) miss = num_sub(answer->value, truth), share = num_div(miss, truth);
    g_auto(Num) units = num_is_zero(answer->unit) ? NUM_ZERO : num_div(miss, answer->unit);
    double last_digits = fabs(num_to_double(units)), relative = fabs(num_to_double(share));
    if (num_is_zero(answer->unit))
        return relative < 0.005
                   ? "That is close, but a fraction or a formula must be exactly equal."
                   : NULL;
    if (num_compare(answer->low, answer->high) == 0)
        return NULL;
    bool near = (last_digits < 1 && relative < 0.1) || relative < 0.005;
    return near ? "That is close, but not rightly rounded. Round only at the end." : NULL;
}

const char *mistakes_after_rounding(Pen *pen, const char *named, const Figure *answer, Num truth) {
    const char *rounding = in_rounding(answer, truth);
    if (!rounding || (named && num_is_zero(answer->unit)))
        return named;
    /* Too many mistakes give 0 for it to point to any. */
    return named && !num_is_zero(answer->value)
               ? pen_printf(pen, "%s It is also %s", rounding, named + strlen("That is "))
               : rounding;
}

const char *mistakes_in_size(Quantity quantity, const Figure *answer, Num truth) {
    bool is_count = quantity == Q_POSSIBLE_PATHS || quantity == Q_TIED_PATHS ||
                    quantity == Q_VISITS || quantity == Q_MOVES || quantity == Q_EMITTED ||
                    quantity == Q_DURATION;
    if (is_count || num_compare(truth, NUM_ONE) > 0)
        return NULL;
    g_auto(Num) percent = num_mul(truth, num_int(100));
    if (num_compare(answer->value, NUM_ONE) > 0 && figure_matches(answer, percent))
        return "If that is a percentage, write % after it.";
    bool is_outside = num_sign(answer->value) < 0 || num_compare(answer->value, NUM_ONE) > 0;
    return is_outside ? "A probability lies between 0 and 1." : NULL;
}

#include "tutor/check/mistakes.h"

enum { MOST_NAMED = 3, MOST_TERMS_REPEATED = 1000000 };

Quantity algorithm_quantity(Algorithm algorithm) {
    static const Quantity cells[ALGORITHMS] = {Q_ALPHA, Q_BETA, Q_GAMMA, Q_DELTA};
    return cells[algorithm];
}

static void try_other(MistakeSearch *search, Reference other, const char *words) {
    g_auto(Value) value = {0};
    /* So many cells are 0 that it points to none of them. */
    if (reference_value(search->analysis, &other, &value, NULL) &&
        (!num_is_zero(value.number) || other.quantity == Q_TRANSITION))
        try_value(search, num_copy(value.number), words);
}

/* The right sum for another question. */
static void examine_lookalikes(MistakeSearch *search) {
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
        {Q_WEIGHED, Q_FILTER, "normalise it, which is the next part of the step"},
        {Q_WEIGHED, Q_PREDICT, "leave out the emission of the latest symbol"},
        {Q_WEIGHED, Q_ALPHA, "begin from α, and not from the normalised belief"},
        {Q_FILTER, Q_WEIGHED, "forget to divide by the sum of the weights"},
        {Q_MOVES, Q_TRANSITION, "give the transition's probability for its expected count"}};
    for (size_t l = 0; l < G_N_ELEMENTS(lookalikes); l++) {
        Reference other = search->asked;
        other.quantity = lookalikes[l].given;
        bool in_data = search->inference && other.column < inference_columns(search->inference);
        if (lookalikes[l].asked == search->asked.quantity && in_data)
            try_other(search, other, lookalikes[l].words);
    }
}

/* The mistake that a topic's quantity lists for itself. */
static void examine_listed_mistake(MistakeSearch *search) {
    g_auto(Value) truth = {0};
    if (!reference_value(search->analysis, &search->asked, &truth, NULL))
        return;
    Num wrong = NUM_ZERO;
    const char *words = quantity_info(search->asked.quantity)
                            ->mistake(search->fmt->model, &search->asked, truth.number, &wrong);
    if (words)
        try_value(search, wrong, words);
}

/* Most values are looked up, but some are worked out anew for each place that is tried. */
static bool is_quick(const Model *model, const Reference *reference) {
    size_t states = (size_t)model_state_count(model);
    size_t steps = 0;
    if (reference->quantity == Q_PREDICT)
        steps = reference->column;
    else if (quantity_has(reference->quantity, QUANTITY_IS_SLOW))
        steps = states;
    return steps * states * states <= MOST_TERMS_REPEATED;
}

static void examine_places(MistakeSearch *search) {
    Formatter *fmt = search->fmt;
    Reference asked = search->asked, other = asked;
    char first = *quantity_info(asked.quantity)->arguments;
    size_t columns = 0;
    if (first == 'T')
        columns = asked.column + 2;
    else if (first == 't' && search->inference)
        columns = inference_columns(search->inference);
    /* The neighbours first. A column before the first wraps round, and so is out of range. */
    for (size_t step = 2; step < MOST_TRIED && (step < 4 || !search->suspects->len); step++) {
        other.column = step % 2 ? asked.column + step / 2 : asked.column - step / 2;
        if (other.column < columns)
            try_other(
                search, other,
                fmt_printf(fmt, "read the wrong column, t = %s", fmt_time(fmt, other.column)));
    }
    other = asked;
    other.i = asked.j;
    other.j = asked.i;
    if (asked.j >= 0)
        try_other(search, other,
                  asked.quantity == Q_TRANSITION
                      ? mistake_words(MISTAKE_TRANSPOSED, fmt->model, SWEEP_FORWARD)
                      : "swap the two states, as if the matrix were transposed");
    other = asked;
    int symbols = asked.k < 0 ? 0 : MIN(model_symbol_count(fmt->model), MOST_TRIED);
    for (other.k = 0; other.k < symbols && !search->suspects->len; other.k++)
        try_other(search, other,
                  fmt_printf(fmt, "read the wrong symbol, %s", model_symbol(fmt->model, other.k)));
    other = asked;
    int states = asked.i < 0 ? 0 : MIN(model_state_count(fmt->model), MOST_TRIED);
    /* In the model's own tables, the wrong row is as likely as the wrong column. */
    guint found = asked.quantity == Q_EMISSION ? search->suspects->len : 0;
    for (other.i = 0; other.i < states && search->suspects->len == found; other.i++)
        try_other(search, other,
                  fmt_printf(fmt, "work it out for the wrong state, %s",
                             model_state(fmt->model, other.i)));
    other = asked;
    for (other.j = 0; asked.j >= 0 && other.j < states && !search->suspects->len; other.j++)
        try_other(search, other,
                  fmt_printf(fmt, "take the move to the wrong state, %s",
                             model_state(fmt->model, other.j)));
}

const char *fmt_suspects(Formatter *fmt, const GArray *suspects) {
    if (!suspects->len)
        return NULL;
    const char *list = suspect_at(suspects, 0)->words;
    for (guint s = 1; s < MIN(suspects->len, MOST_NAMED); s++)
        list = fmt_printf(fmt, "%s; or if you %s", list, suspect_at(suspects, s)->words);
    return fmt_printf(fmt, "That is what you get if you %s.", list);
}

static MistakeSearch begin_search(Analysis *analysis, Formatter *fmt, const Reference *reference,
                                  const StudentNumber *answer) {
    return (MistakeSearch){.analysis = analysis,
                           .inference = analysis_inference(analysis, JOB_TRELLIS, NULL),
                           .fmt = fmt,
                           .asked = *reference,
                           .answer = answer,
                           .suspects = suspects_new()};
}

GArray *mistakes_find(Analysis *analysis, Formatter *fmt, const Reference *reference,
                      const StudentNumber *answer, Sources sources) {
    const Sequence *sequence = workspace_current(analysis->workspace);
    if (reference->of_group || (sequence && sequence_length(sequence) > LONGEST_EXAMINED))
        return suspects_new();
    MistakeSearch search = begin_search(analysis, fmt, reference, answer);
    search.sources = sources;
    if (quantity_info(reference->quantity)->mistake)
        examine_listed_mistake(&search);
    else
        try_table_mistakes(&search);
    examine_lookalikes(&search);
    if (!is_quick(analysis_model(analysis), reference))
        return search.suspects;
    if (!search.suspects->len)
        try_density_mistakes(&search);
    examine_places(&search);
    return search.suspects;
}

GArray *mistakes_in_term(Analysis *analysis, Formatter *fmt, const Reference *cell, int state,
                         const StudentNumber *answer) {
    MistakeSearch search = begin_search(analysis, fmt, cell, answer);
    if (cell->quantity != Q_ALPHA && cell->quantity != Q_BETA && cell->quantity != Q_DELTA)
        return search.suspects;
    SweepKind kind = quantity_sweep(cell->quantity);
    for (Mistake mistake = MISTAKE_NONE + 1; mistake < MISTAKES; mistake++) {
        g_autoptr(Nums) terms = faulty_terms(search.inference, mistake, kind,
                                             (TrellisCell){cell->column, cell->i}, (Sources){0});
        Num term = terms->at[faulty_term_index(terms, state)];
        if (!num_is_zero(term))
            try_value(&search, num_copy(term), mistake_words(mistake, fmt->model, kind));
    }
    return search.suspects;
}

const char *mistakes_name(Analysis *analysis, Formatter *fmt, const Reference *reference,
                          const StudentNumber *answer, Sources sources) {
    g_autoptr(GArray) suspects = mistakes_find(analysis, fmt, reference, answer, sources);
    return fmt_suspects(fmt, suspects);
}

const char *mistakes_name_scaled(Analysis *analysis, Formatter *fmt, TrellisVariant variant,
                                 const Reference *reference, const StudentNumber *answer,
                                 const Nums *neighbours) {
    MistakeSearch search = begin_search(analysis, fmt, reference, answer);
    g_autoptr(GArray) suspects = search.suspects;
    Inference *inference = search.inference;
    SweepKind kind = algorithm_sweep(variant.algorithm);
    size_t column = reference->column, before = 0;
    g_autoptr(Nums) own = !neighbours && sweep_neighbour(inference, kind, column, &before)
                              ? variant_column(inference, variant, before)
                              : NULL;
    try_value(&search, inference_cell(inference, kind, column, reference->i),
              "leave the value unscaled");
    for (Mistake mistake = MISTAKE_NONE; mistake < MISTAKES; mistake++) {
        g_autoptr(Nums) step = faulty_step(inference, mistake, kind, column,
                                           (Sources){.before = own ? own : neighbours});
        g_auto(Num) factor = faulty_factor(inference, variant, column, step);
        if (mistake == MISTAKE_NONE)
            try_value(&search, num_copy(step->at[reference->i]), "leave the value unscaled");
        else
            try_value(&search, num_mul(step->at[reference->i], factor),
                      mistake_words(mistake, fmt->model, kind));
    }
    return fmt_suspects(fmt, suspects);
}

/* As 1/3 = 0.4 does, where 1/3 is the truth. */
static bool contradicts_itself(const StudentNumber *answer, Num truth) {
    StudentNumber first = {.low = answer->value, .high = answer->value};
    return num_rank(answer->low, answer->high) > 0 || student_number_matches(&first, truth);
}

const char *mistakes_in_rounding(const StudentNumber *answer, Num truth) {
    if (student_number_is_rough(answer, truth))
        return TOO_ROUGH;
    if (!num_is_finite(truth) || num_is_zero(truth) || num_is_zero(answer->value))
        return NULL;
    int64_t whole = 0;
    bool are_whole = num_to_int(truth, &whole) && num_to_int(answer->value, &whole);
    if (are_whole || contradicts_itself(answer, truth))
        return NULL;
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
    return near ? "That is close, but its last digits are off. Check them, and round only at the "
                  "end."
                : NULL;
}

const char *mistakes_after_rounding(Formatter *fmt, const char *named, const StudentNumber *answer,
                                    Num truth) {
    if (num_compare(answer->low, answer->high) > 0)
        return named ? named : "The steps of your working do not agree with each other.";
    if (contradicts_itself(answer, truth) && !student_number_is_rough(answer, truth))
        return "The numbers in that answer are not equal to each other.";
    const char *rounding = mistakes_in_rounding(answer, truth);
    if (!rounding || (named && num_is_zero(answer->unit)))
        return named;
    /* Too many mistakes give 0 for it to point to any. */
    return named && !num_is_zero(answer->value)
               ? fmt_printf(fmt, "%s It is also %s", rounding, named + strlen("That is "))
               : rounding;
}

const char *mistakes_in_range(Quantity quantity, const StudentNumber *answer, Num truth) {
    if (quantity_has(quantity, QUANTITY_UNBOUNDED) || num_compare(truth, NUM_ONE) > 0)
        return NULL;
    bool is_outside = num_sign(answer->value) < 0 || num_compare(answer->value, NUM_ONE) > 0;
    return is_outside ? "A probability lies between 0 and 1." : NULL;
}

bool lacks_percent_sign(const StudentNumber *answer, Num truth) {
    g_auto(Num) percent = num_mul(truth, num_int(100));
    return num_compare(truth, NUM_ONE) <= 0 && num_compare(answer->value, NUM_ONE) > 0 &&
           student_number_matches(answer, percent);
}

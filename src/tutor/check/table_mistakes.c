/* The usual mistakes in the recurrences, and in what is worked out from their tables. */
#include "hmm/model/silent.h"
#include "tutor/check/mistake_search.h"

static void try_mistake(MistakeSearch *search, Num value, Mistake mistake, SweepKind kind) {
    try_value(search, value, mistake_words(mistake, search->fmt->model, kind));
}

/* Terms as `mistake` makes them, put together as it does. */
static void try_faulty_terms(MistakeSearch *search, const Nums *terms, Mistake mistake,
                             SweepKind kind) {
    try_terms(search, faulty_combine(mistake, kind, terms), terms,
              mistake_words(mistake, search->fmt->model, kind));
}

/* NULL for a term that is not worth naming. */
static const char *words_for_dropping(Formatter *fmt, SweepKind kind, int term) {
    if (term < model_state_count(fmt->model))
        return fmt_printf(fmt, "drop a term, the one for state %s", model_state(fmt->model, term));
    if (!model_has_silent(fmt->model))
        return NULL;
    if (kind == SWEEP_BACKWARD)
        return "drop a term, the one for stopping here";
    return "drop a term, the one straight from the start";
}

static void try_dropped_term(MistakeSearch *search, SweepKind kind, Nums *terms) {
    for (int i = 0; i < MIN((int)terms->count, MOST_TRIED); i++) {
        const char *words = words_for_dropping(search->fmt, kind, i);
        Num term = terms->at[i];
        terms->at[i] = NUM_ZERO;
        if (words)
            try_terms(search, faulty_combine(MISTAKE_NONE, kind, terms), terms, words);
        terms->at[i] = term;
    }
}

/* For a symbol that is neither the one before nor the one after. */
static void try_any_symbol(MistakeSearch *search, SweepKind kind, Sources sources) {
    const Model *model = search->fmt->model;
    TrellisCell cell = {search->asked.column, search->asked.i};
    for (int k = 0; k < MIN(model_symbol_count(model), MOST_TRIED) && !search->suspects->len; k++) {
        Observation shown = observation_of(k);
        sources.shown = &shown;
        g_autoptr(Nums) terms = faulty_terms(search->inference, MISTAKE_NONE, kind, cell, sources);
        try_terms(search, faulty_combine(MISTAKE_NONE, kind, terms), terms,
                  fmt_printf(search->fmt, "take the emission of the wrong symbol, %s",
                             model_symbol(model, k)));
    }
}

/* A column over the sum of its states that emit. */
static void normalize(const Model *model, Nums *values) {
    g_auto(Num) sum = sum_of_emitting(model, values);
    nums_divide(values, sum);
}

/* `mistake` at every step on the way to the cell, but `first` in the column that the sweep starts
 * from. */
static void try_all_the_way(MistakeSearch *search, SweepKind kind, Mistake first, Mistake mistake) {
    Inference *inference = search->inference;
    TrellisCell cell = {search->asked.column, search->asked.i};
    g_autoptr(Nums) own = faulty_column_from(inference, first, mistake, kind, cell.column);
    if (!own)
        return;
    size_t neighbour = 0;
    g_autoptr(Nums) before = NULL;
    if (sweep_neighbour(inference, kind, cell.column, &neighbour))
        before = faulty_column_from(inference, first, mistake, kind, neighbour);
    Sources sources = {.before = before, .own = own};
    g_autoptr(Nums) terms = faulty_terms(inference, before ? mistake : first, kind, cell, sources);
    try_terms(search, num_copy(own->at[cell.state]), terms,
              mistake_words(mistake, search->fmt->model, kind));
}

/* Each mistake is tried in this step alone, all the way, and all the way but for the first column.
 */
static void examine_cell(MistakeSearch *search, SweepKind kind) {
    Inference *inference = search->inference;
    Sources sources = search->sources;
    size_t column = search->asked.column;
    int state = search->asked.i;
    TrellisCell cell = {column, state};
    for (Mistake mistake = MISTAKE_NONE + 1; mistake < MISTAKES; mistake++) {
        /* In that column it is just MISTAKE_NO_EMISSION again. */
        if (mistake == MISTAKE_NO_FIRST_EMISSION && column == 0 && kind != SWEEP_BACKWARD)
            continue;
        g_autoptr(Nums) faulty = faulty_terms(inference, mistake, kind, cell, sources);
        try_faulty_terms(search, faulty, mistake, kind);
        if (sources.are_given)
            continue;
        try_all_the_way(search, kind, mistake, mistake);
        try_all_the_way(search, kind, MISTAKE_NONE, mistake);
    }
    g_autoptr(Nums) terms = faulty_terms(inference, MISTAKE_NONE, kind, cell, sources);
    try_dropped_term(search, kind, terms);
    try_any_symbol(search, kind, sources);
    g_autoptr(Nums) shares = inference_column(inference, kind, column);
    normalize(search->fmt->model, shares);
    try_value(search, num_copy(shares->at[state]),
              "give the normalised value, divided by its column's sum, for the joint one");
    if (kind != SWEEP_BACKWARD && column + 1 == inference_columns(inference)) {
        g_autoptr(Nums) ended = inference_final_terms(inference, kind);
        try_value(search, num_copy(ended->at[state]),
                  "multiply by the end probability, which comes only after the last column");
    }
}

static void try_total_all_the_way(MistakeSearch *search, SweepKind kind, Mistake first,
                                  Mistake mistake) {
    size_t last = inference_columns(search->inference) - 1;
    g_autoptr(Nums) column = faulty_column_from(search->inference, first, mistake, kind, last);
    if (!column)
        return;
    faulty_finish(search->inference, mistake, column);
    try_faulty_terms(search, column, mistake, kind);
}

static void examine_total(MistakeSearch *search, SweepKind kind) {
    Inference *inference = search->inference;
    size_t last = inference_columns(inference) - 1, before = last - 1;
    g_autoptr(Nums) terms = inference_final_terms(inference, kind);
    try_faulty_terms(search, terms, MISTAKE_SUM_OR_MAX, kind);
    for (Mistake mistake = MISTAKE_NONE + 1; mistake < MISTAKES; mistake++) {
        if (search->sources.are_given && mistake != MISTAKE_NO_END)
            continue;
        try_total_all_the_way(search, kind, mistake, mistake);
        try_total_all_the_way(search, kind, MISTAKE_NONE, mistake);
    }
    try_dropped_term(search, kind, terms);
    if (model_has_silent(search->fmt->model)) {
        g_autoptr(Nums) whole = inference_column(inference, kind, last);
        const char *words =
            "count the silent states of the last column, though a path stops at its last symbol";
        if (model_has_end(search->fmt->model))
            words = mistake_words(MISTAKE_NO_END, search->fmt->model, kind);
        try_value(search, faulty_combine(MISTAKE_NONE, kind, whole), words);
    }
    if (last && !search->sources.are_given) {
        g_autoptr(Nums) column = inference_column(inference, kind, before);
        drop_silent(search->fmt->model, column);
        try_value(search, faulty_combine(MISTAKE_NONE, kind, column),
                  "stop at the wrong column, one before the last");
    }
    if (kind == SWEEP_FORWARD) {
        g_autoptr(Nums) beta = inference_column(inference, SWEEP_BACKWARD, 0);
        try_value(search, nums_sum(beta),
                  "add up the first column of β, and do not weigh it by that of α");
    }
    g_auto(Num) likelihood = inference_likelihood(inference),
                best = inference_best_probability(inference);
    if (kind == SWEEP_VITERBI && !num_is_zero(likelihood))
        try_value(search, num_div(best, likelihood),
                  "give the normalised value, P(path | sequence), for the joint one");
}

/* γ is α·β normalised, and the filter is α normalised. */
static void examine_share(MistakeSearch *search, bool with_beta) {
    size_t column = search->asked.column;
    for (Mistake mistake = MISTAKE_NONE; mistake < MISTAKES; mistake++) {
        if (mistake != MISTAKE_NONE && search->sources.are_given)
            return;
        g_autoptr(Nums) values = faulty_column(search->inference, mistake, SWEEP_FORWARD, column);
        g_autoptr(Nums) beta =
            with_beta ? faulty_column(search->inference, mistake, SWEEP_BACKWARD, column) : NULL;
        if (!values || (with_beta && !beta))
            return;
        for (size_t i = 0; beta && i < values->count; i++)
            num_mul_by(&values->at[i], beta->at[i]);
        if (mistake == MISTAKE_NONE)
            try_value(search, num_copy(values->at[search->asked.i]),
                      "give the joint value, and forget to normalise it by its column's sum");
        g_auto(Num) whole = nums_sum(values);
        if (mistake == MISTAKE_NONE && model_has_silent(search->fmt->model) && !num_is_zero(whole))
            try_value(search, num_div(values->at[search->asked.i], whole),
                      "count the silent states in the column's sum");
        normalize(search->fmt->model, values);
        if (mistake != MISTAKE_NONE)
            try_mistake(search, num_copy(values->at[search->asked.i]), mistake, SWEEP_FORWARD);
    }
}

static void examine_xi(MistakeSearch *search) {
    Inference *inference = search->inference;
    Reference r = search->asked;
    g_auto(Num) likelihood = inference_likelihood(inference),
                xi = inference_xi(inference, r.column, r.i, r.j);
    g_auto(Num) alpha = inference_cell(inference, SWEEP_FORWARD, r.column, r.i);
    TrellisArc arc = trellis_arc(search->fmt->model, (TrellisCell){r.column, r.i}, r.j);
    g_auto(Num) beta = inference_cell(inference, SWEEP_BACKWARD, arc.to.column, r.j);
    try_value(search, num_mul(xi, likelihood),
              "give the joint value, and forget to normalise it by P(sequence)");
    for (Mistake mistake = MISTAKE_NONE + 1; mistake < MISTAKES; mistake++) {
        Num value = faulty_arc_weight(inference, mistake, arc);
        num_mul_by(&value, alpha);
        num_mul_by(&value, beta);
        num_div_by(&value, likelihood);
        try_mistake(search, value, mistake, SWEEP_FORWARD);
    }
    if (!num_is_zero(beta))
        try_value(search, num_div(xi, beta), "leave out β, the symbols still to come");
    g_autoptr(Nums) here = inference_gamma(inference, r.column);
    g_autoptr(Nums) next = inference_gamma(inference, arc.to.column);
    try_value(search, num_mul(here->at[r.i], next->at[r.j]),
              "multiply two values of γ, as if neighbouring states were independent");
}

static void examine_joint(MistakeSearch *search) {
    const IndexList *path = search->asked.path;
    for (Mistake mistake = MISTAKE_NONE + 1; mistake < MISTAKES; mistake++)
        try_mistake(search, faulty_joint(search->inference, mistake, path), mistake, SWEEP_FORWARD);
    g_auto(Num) likelihood = inference_likelihood(search->inference);
    g_auto(Num) joint = faulty_joint(search->inference, MISTAKE_NONE, path);
    if (!num_is_zero(likelihood))
        try_value(search, num_div(joint, likelihood),
                  "give the normalised value, P(path | sequence), for the joint one");
    g_auto(Num) prior = faulty_joint(search->inference, MISTAKE_NO_EMISSION, path);
    if (!num_is_zero(prior))
        try_value(search, num_div(joint, prior),
                  "multiply only the emissions, and leave out the start and the transitions");
}

static void examine_path_count(MistakeSearch *search) {
    enum { MOST_BY_HAND = 20 };
    int64_t states = model_state_count(search->fmt->model);
    int64_t columns = (int64_t)inference_columns(search->inference);
    if (states > MOST_BY_HAND || columns > MOST_BY_HAND)
        return;
    try_value(search, num_pow(num_int(states), columns), "count the paths with a factor of 0 too");
    try_value(search, num_pow(num_int(columns), states),
              "raise the number of columns to that of the states, which is the wrong way round");
    try_value(search, num_int(states * columns), "count the cells, and not the paths through them");
}

static void examine_prior(MistakeSearch *search) {
    static const Mistake mistakes[] = {MISTAKE_TRANSPOSED, MISTAKE_NO_START, MISTAKE_NO_END};
    const Model *model = search->fmt->model;
    const IndexList *path = search->asked.path;
    for (size_t s = 0; s < G_N_ELEMENTS(mistakes) && path->length <= LONGEST_EXAMINED; s++) {
        Num value = mistakes[s] == MISTAKE_NO_START
                        ? NUM_ONE
                        : num_copy(model_start(model, index_list_at(path, 0)));
        for (size_t t = 1; t < path->length; t++) {
            int from = index_list_at(path, t - 1), to = index_list_at(path, t);
            if (mistakes[s] == MISTAKE_TRANSPOSED)
                num_mul_by(&value, model_transition(model, to, from));
            else
                num_mul_by(&value, model_transition(model, from, to));
        }
        if (mistakes[s] != MISTAKE_NO_END)
            num_mul_by(&value, model_end(model, index_list_at(path, path->length - 1)));
        try_mistake(search, value, mistakes[s], SWEEP_FORWARD);
    }
}

void try_table_mistakes(MistakeSearch *search) {
    Quantity quantity = search->asked.quantity;
    if (quantity == Q_PRIOR)
        examine_prior(search);
    if (!search->inference)
        return;
    if (quantity == Q_ALPHA || quantity == Q_BETA || quantity == Q_DELTA)
        examine_cell(search, quantity_sweep(quantity));
    else if (quantity == Q_LIKELIHOOD)
        examine_total(search, SWEEP_FORWARD);
    else if (quantity == Q_BEST_PROB)
        examine_total(search, SWEEP_VITERBI);
    else if (quantity == Q_GAMMA || quantity == Q_FILTER)
        examine_share(search, quantity == Q_GAMMA);
    else if (quantity == Q_XI)
        examine_xi(search);
    else if (quantity == Q_JOINT)
        examine_joint(search);
    else if (quantity == Q_POSSIBLE_PATHS)
        examine_path_count(search);
}

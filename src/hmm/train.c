#include "hmm/train.h"

#include "base/limits.h"
#include "base/memory.h"
#include "hmm/census.h"

/* A word seen only once is the best guide to words never seen, so it counts as one of them too. */
static void count_rare_words_as_unknown(const Model *model, Counts *counts) {
    g_autoptr(Nums) totals = nums_new((size_t)model_symbol_count(model));
    RowId id = {PART_EMISSION, 0};
    for (; id.index < rows_count(&counts->rows, id.part); id.index++) {
        const Row *row = rows_get(&counts->rows, id);
        for (int e = 0; row && e < row->count; e++)
            num_add_to(&totals->at[row->indexes[e]], row->values[e]);
    }
    for (id.index = 0; id.index < rows_count(&counts->rows, id.part); id.index++) {
        const Row *row = rows_get(&counts->rows, id);
        if (!row)
            continue;
        g_autoptr(Nums) values = row_values(row);
        for (int e = 0; e < row->count; e++)
            if (row->indexes[e] != model->unknown &&
                num_compare(totals->at[row->indexes[e]], NUM_ONE) == 0)
                num_add_to(&values->at[model->unknown], NUM_ONE);
        rows_set(&counts->rows, id, row_from_values(values->at, row->width, TYPED_WHOLE));
    }
}

/* A plain chain's sequences are their own labels. */
static bool count_chain(Problem *problem, Counts *counts, GError **error) {
    g_autofree const Codes **paths = g_new0(const Codes *, problem->count);
    for (guint s = 0; s < problem->count; s++) {
        paths[s] = problem_sequence(problem, s)->symbols;
        for (size_t t = 0; t < paths[s]->length; t++)
            if (codes_at(paths[s], t) == SYMBOL_MISSING)
                return FAIL(error,
                            "sequence %u has a ? at position %zu, which only `train` can fill in",
                            s + 1, t + 1);
    }
    *counts =
        (Counts){census_take(problem->model, problem_sequences(problem), paths, NULL), NUM_ONE, -1};
    return true;
}

static bool count_labels(Problem *problem, Counts *counts, GError **error) {
    const Model *model = problem->model;
    if (!problem_check_data(problem, error))
        return false;
    if (model_is_chain(model) && model_first_column_emits(model))
        return count_chain(problem, counts, error);
    for (guint s = 0; s < problem->count; s++) {
        const Sequence *sequence = problem_sequence(problem, s);
        if (!sequence->labels)
            return FAIL(error, "sequence %u has no labels; give its path with `label`", s + 1);
        if (!sequence_path(sequence, model))
            return FAIL(error, "sequence %u has %zu labels, but `emits %s` needs %zu", s + 1,
                        sequence->labels->length, emits_words[model->emits],
                        model_columns(model, sequence_length(sequence)));
    }
    *counts = counts_of_labels(model, problem_sequences(problem));
    if (model->unknown >= 0)
        count_rare_words_as_unknown(model, counts);
    return true;
}

static bool check_size(const Model *model, Method method, GError **error) {
    double entries = estimate_size(model, method);
    if (entries > MAX_PARAMETERS)
        return FAIL(error, "training would estimate %.0f parameters, and the limit is %d", entries,
                    MAX_PARAMETERS);
    return memory_check(entries * ROW_ENTRY_BYTES, error);
}

bool train_count(Study *study, Method method, Counts *counts, GError **error) {
    if (!check_size(study_model(study), method, error))
        return false;
    if (method == LEARN_COUNTS)
        return count_labels(study->problem, counts, error);
    Sequences all = problem_sequences(study->problem);
    bool viterbi = method == LEARN_VITERBI;
    const NumberSystem *system =
        study_system(study, all, viterbi ? JOB_TRELLIS : JOB_COUNTS, error);
    if (!system)
        return false;
    *counts = (viterbi ? counts_of_best_paths : counts_expected)(study->engine, all, system);
    return counts->impossible < 0 || watch_stopped(study->watch) ||
           study_fail_impossible(study, (size_t)counts->impossible, error);
}

double score_objective(const Score *score) {
    return num_ln(score->probability) + score->ln_prior;
}

static void score_clear(gpointer score) {
    num_clear(&((Score *)score)->probability);
}

static void add_score(Training *training, Num probability, TrainingPlan plan) {
    Score score = {num_copy(probability),
                   estimate_ln_prior(training->problem->model, plan.pseudocount), 0};
    g_array_append_val(training->scores, score);
}

/* Gains are small on a plateau too, and there they may even shrink for a while. So they must shrink
 * fast enough for their sum to be small, and the parameters must be coming to rest. */
static bool has_converged(const GArray *scores) {
    /* The first rounds fit the frequencies of the symbols, and slow down even on a plateau. */
    enum { FEWEST_ROUNDS = 8 };
    const double rounding = 1e-14;
    if (scores->len < FEWEST_ROUNDS)
        return false;
    const Score *last = &g_array_index(scores, Score, scores->len - 1);
    double size = MAX(1, fabs(score_objective(last)));
    double gain = score_objective(last) - score_objective(last - 1);
    double earlier = score_objective(last - 1) - score_objective(last - 2);
    bool dying =
        fabs(gain) < rounding * size ||
        (fabs(gain) < earlier && fabs(gain) / (1 - gain / earlier) < CONVERGENCE_TOLERANCE * size);
    double halfway = g_array_index(scores, Score, scores->len / 2).step;
    return dying && last->step < MAX(halfway / 2, rounding);
}

static double largest_move(const Model *before, const Model *after) {
    double largest = 0;
    FOR_EACH_ROW (id, &before->rows) {
        const Row *old = rows_get(&before->rows, id), *row = rows_get(&after->rows, id);
        for (int e = 0; old && row && e < old->count; e++) {
            Num now = row->count == old->count ? row->values[e] : row_at(row, old->indexes[e]);
            largest = fmax(largest, fabs(num_to_double(now) - num_to_double(old->values[e])));
        }
    }
    return largest;
}

/* With no tolerance: a slow drift is not a fixed point. */
static bool same_parameters(const Model *a, const Model *b) {
    FOR_EACH_ROW (id, &a->rows) {
        const Row *x = rows_get(&a->rows, id), *y = rows_get(&b->rows, id);
        if (!row_equal(x, y))
            return false;
        for (int e = 0; x && e < x->count; e++)
            if (num_compare(x->values[e], y->values[e]) != 0)
                return false;
    }
    return true;
}

Training *training_new(const Problem *problem) {
    Training *training = g_new0(Training, 1);
    training->problem = problem_copy(problem);
    training->scores = g_array_new(FALSE, FALSE, sizeof(Score));
    g_array_set_clear_func(training->scores, score_clear);
    training->unused = g_array_new(FALSE, FALSE, sizeof(RowId));
    return training;
}

bool training_step(Training *training, const Counts *counts, TrainingPlan plan) {
    Problem *problem = training->problem;
    if (plan.method != LEARN_COUNTS)
        add_score(training, counts->probability, plan);
    g_array_set_size(training->unused, 0);
    Estimate estimate = {problem->model, counts, plan.method, plan.pseudocount};
    problem_take_trained(problem, estimate_model(&estimate, training->unused), plan.method,
                         plan.pseudocount);
    training->rounds++;
    training->exact_rounds += !model_is_rounded(problem->model);
    if (plan.method == LEARN_COUNTS)
        return true;
    const Model *before = problem->origin.before->model;
    g_array_index(training->scores, Score, training->scores->len - 1).step =
        largest_move(before, problem->model);
    if (same_parameters(problem->model, before))
        training->stop = STOP_UNCHANGED;
    else if (!plan.rounds && plan.method == LEARN_BAUM_WELCH && has_converged(training->scores))
        training->stop = STOP_CONVERGED;
    else if (training->rounds == (plan.rounds ? plan.rounds : ROUNDS_TO_CONVERGE))
        training->stop = plan.rounds ? STOP_AS_ASKED : STOP_AT_LIMIT;
    else
        return false;
    return true;
}

/* The score of the final model, which needs no counts. */
static bool score_result(Study *study, Training *training, TrainingPlan plan, GError **error) {
    Sequences all = problem_sequences(study->problem);
    g_auto(Counts) counts = {0};
    if (plan.method == LEARN_VITERBI) {
        if (!train_count(study, plan.method, &counts, error))
            return false;
    } else {
        if (!study_engine(study, error))
            return false;
        const NumberSystem *system = study_system(study, all, JOB_LIKELIHOOD, NULL);
        counts.probability =
            corpus_likelihood(study->engine, all, system ? system : &floating_system);
    }
    if (!watch_stopped(study->watch))
        add_score(training, counts.probability, plan);
    return true;
}

/* Returns false on an error or an interruption. Sets *done once training->stop says why. */
static bool advance(Study *study, Training *training, TrainingPlan plan, bool *done,
                    GError **error) {
    g_auto(Counts) counts = {0};
    if (!train_count(study, plan.method, &counts, error) || watch_stopped(study->watch))
        return false;
    *done = training_step(training, &counts, plan);
    return true;
}

/* Puts the round's number in place of whatever the inner work calls itself. */
typedef struct {
    Watch *outer;
    const Training *training;
    int rounds;
} RoundReport;

static bool report_round(G_GNUC_UNUSED const char *task, double fraction, void *user) {
    const RoundReport *report = user;
    char name[40];
    g_snprintf(name, sizeof name, "training, round %d", report->training->rounds + 1);
    return watch_continue(report->outer, name,
                          report->rounds ? (report->training->rounds + fraction) / report->rounds
                                         : fraction);
}

Training *train(Study *study, TrainingPlan plan, GError **error) {
    g_autoptr(Training) training = training_new(study->problem);
    RoundReport report = {study->watch, training, plan.rounds};
    Watch watch = study->watch ? *study->watch : (Watch){0};
    watch.report = report_round;
    watch.user = &report;
    for (bool done = false; !done && watch_continue(&watch, "", 0);) {
        g_autoptr(Study) round = study_new(training->problem, study->arithmetic, &watch);
        if (!advance(round, training, plan, &done, error) && !watch.stopped) {
            if (training->rounds)
                g_prefix_error(error, "round %d: ", training->rounds + 1);
            return NULL;
        }
    }
    if (!watch.stopped && plan.method != LEARN_COUNTS) {
        g_autoptr(Study) result = study_new(training->problem, study->arithmetic, &watch);
        if (!score_result(result, training, plan, error) && !watch.stopped)
            return NULL;
    }
    if (watch.stopped) {
        g_clear_error(error);
        training->stop = STOP_INTERRUPTED;
    }
    return g_steal_pointer(&training);
}

void training_free(Training *training) {
    if (!training)
        return;
    problem_free(training->problem);
    g_array_unref(training->scores);
    g_array_unref(training->unused);
    g_free(training);
}

static bool emit_alike(const Model *model, int i, int j) {
    int states = model_state_count(model);
    for (int k = 0; k < (model->emits == EMITS_ARC ? states : 1); k++) {
        bool arcs = model->emits == EMITS_ARC;
        RowId first = {PART_EMISSION, arcs ? i * states + k : i};
        RowId second = {PART_EMISSION, arcs ? j * states + k : j};
        if (!row_equal(rows_get(&model->rows, first), rows_get(&model->rows, second)))
            return false;
    }
    return true;
}

static bool same(Num a, Num b) {
    return num_rank(a, b) == 0;
}

/* Swapping the two states' names would leave the chain as it is, or they go on alike. */
static bool move_alike(const Model *model, int i, int j) {
    if (row_equal(rows_get(&model->rows, (RowId){PART_TRANSITION, i}),
                  rows_get(&model->rows, (RowId){PART_TRANSITION, j})))
        return true;
    for (int k = 0; k < model_state_count(model); k++) {
        int swapped = k == i ? j : k == j ? i : k;
        if (!same(model_transition(model, i, k), model_transition(model, j, swapped)) ||
            !same(model_transition(model, k, i), model_transition(model, swapped, j)))
            return false;
    }
    return same(model_start(model, i), model_start(model, j));
}

bool model_find_twins(const Model *model, int *first, int *second) {
    enum { MOST_COMPARED = 256 };
    int states = model_is_chain(model) ? 0 : MIN(model_state_count(model), MOST_COMPARED);
    for (*first = 0; *first < states; ++*first)
        for (*second = *first + 1; *second < states; ++*second)
            if (emit_alike(model, *first, *second) && move_alike(model, *first, *second))
                return true;
    return false;
}

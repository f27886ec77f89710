#include "learn/train.h"

#include "base/limits.h"
#include "base/memory.h"
#include "infer/path_counts.h"

/* A word seen only once is the best mode to words never seen, so it counts as one of them too. */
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
static bool count_chain(Workspace *workspace, Counts *counts, GError **error) {
    g_autofree const IndexList **paths = g_new0(const IndexList *, workspace->count);
    for (guint s = 0; s < workspace->count; s++) {
        paths[s] = workspace_sequence(workspace, s)->symbols;
        for (size_t t = 0; t < paths[s]->length; t++)
            if (index_list_at(paths[s], t) == SYMBOL_MISSING)
                return FAIL(error,
                            "sequence %u has a ? at position %zu, which only `train` can fill in",
                            s + 1, t + 1);
    }
    *counts =
        (Counts){count_along_paths(workspace->model, workspace_sequences(workspace), paths, NULL),
                 NUM_ONE, -1};
    return true;
}

static bool count_labels(Workspace *workspace, Counts *counts, GError **error) {
    const Model *model = workspace->model;
    if (!workspace_check_data(workspace, error))
        return false;
    if (model_is_chain(model) && model_first_column_emits(model))
        return count_chain(workspace, counts, error);
    for (guint s = 0; s < workspace->count; s++) {
        const Sequence *sequence = workspace_sequence(workspace, s);
        if (!sequence->labels)
            return FAIL(error, "sequence %u has no labels; give its path with `label`", s + 1);
        if (!sequence_path(sequence, model))
            return FAIL(error, "sequence %u has %zu labels, but `emits %s` needs %zu", s + 1,
                        sequence->labels->length, emits_words[model->emits],
                        model_columns(model, sequence_length(sequence)));
    }
    *counts = counts_of_labels(model, workspace_sequences(workspace));
    if (model->unknown >= 0)
        count_rare_words_as_unknown(model, counts);
    return true;
}

static bool check_size(const Model *model, Method method, GError **error) {
    double entries = reestimate_size(model, method);
    if (entries > MAX_PARAMETERS)
        return FAIL(error, "training would estimate %.0f parameters, and the limit is %d", entries,
                    MAX_PARAMETERS);
    return memory_check(entries * ROW_ENTRY_BYTES, error);
}

bool train_count(Analysis *analysis, Method method, Counts *counts, GError **error) {
    if (!check_size(analysis_model(analysis), method, error))
        return false;
    if (method == LEARN_COUNTS)
        return count_labels(analysis->workspace, counts, error);
    Sequences all = workspace_sequences(analysis->workspace);
    bool viterbi = method == LEARN_VITERBI;
    const NumberSystem *system =
        analysis_system(analysis, all, viterbi ? JOB_TRELLIS : JOB_COUNTS, error);
    if (!system)
        return false;
    *counts = (viterbi ? counts_of_best_paths : counts_expected)(analysis->compiled, all, system);
    return counts->impossible < 0 || progress_stopped(analysis->progress) ||
           analysis_fail_impossible(analysis, (size_t)counts->impossible, error);
}

double score_objective(const RoundScore *score) {
    return num_ln(score->probability) + score->ln_prior;
}

static void score_clear(gpointer score) {
    num_clear(&((RoundScore *)score)->probability);
}

static void add_score(Training *training, Num probability, TrainingPlan plan) {
    RoundScore score = {num_copy(probability),
                        reestimate_ln_prior(training->workspace->model, plan.pseudocount), 0};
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
    const RoundScore *last = &g_array_index(scores, RoundScore, scores->len - 1);
    double size = MAX(1, fabs(score_objective(last)));
    double gain = score_objective(last) - score_objective(last - 1);
    double earlier = score_objective(last - 1) - score_objective(last - 2);
    bool dying =
        fabs(gain) < rounding * size ||
        (fabs(gain) < earlier && fabs(gain) / (1 - gain / earlier) < CONVERGENCE_TOLERANCE * size);
    double halfway = g_array_index(scores, RoundScore, scores->len / 2).step;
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

Training *training_new(const Workspace *workspace) {
    Training *training = g_new0(Training, 1);
    training->workspace = workspace_copy(workspace);
    training->scores = g_array_new(FALSE, FALSE, sizeof(RoundScore));
    g_array_set_clear_func(training->scores, score_clear);
    training->unused = g_array_new(FALSE, FALSE, sizeof(RowId));
    return training;
}

bool training_step(Training *training, const Counts *counts, TrainingPlan plan) {
    Workspace *workspace = training->workspace;
    if (plan.method != LEARN_COUNTS)
        add_score(training, counts->probability, plan);
    g_array_set_size(training->unused, 0);
    Reestimation reestimation = {workspace->model, counts, plan.method, plan.pseudocount};
    workspace_take_trained(workspace, reestimate_model(&reestimation, training->unused),
                           plan.method, plan.pseudocount);
    training->rounds++;
    training->exact_rounds += !model_is_rounded(workspace->model);
    if (plan.method == LEARN_COUNTS)
        return true;
    const Model *before = workspace->last_round.before->model;
    g_array_index(training->scores, RoundScore, training->scores->len - 1).step =
        largest_move(before, workspace->model);
    if (same_parameters(workspace->model, before))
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
static bool score_result(Analysis *analysis, Training *training, TrainingPlan plan,
                         GError **error) {
    Sequences all = workspace_sequences(analysis->workspace);
    g_auto(Counts) counts = {0};
    if (plan.method == LEARN_VITERBI) {
        if (!train_count(analysis, plan.method, &counts, error))
            return false;
    } else {
        if (!analysis_compiled(analysis, error))
            return false;
        const NumberSystem *system = analysis_system(analysis, all, JOB_LIKELIHOOD, NULL);
        counts.probability =
            corpus_likelihood(analysis->compiled, all, system ? system : &floating_system);
    }
    if (!progress_stopped(analysis->progress))
        add_score(training, counts.probability, plan);
    return true;
}

/* Returns false on an error or an interruption. Sets *done once training->stop says why. */
static bool advance(Analysis *analysis, Training *training, TrainingPlan plan, bool *done,
                    GError **error) {
    g_auto(Counts) counts = {0};
    if (!train_count(analysis, plan.method, &counts, error) || progress_stopped(analysis->progress))
        return false;
    *done = training_step(training, &counts, plan);
    return true;
}

/* Puts the round's number in place of whatever the inner work calls itself. */
typedef struct {
    Progress *outer;
    const Training *training;
    int rounds;
} RoundReport;

static bool report_round(G_GNUC_UNUSED const char *task, double fraction, void *user) {
    const RoundReport *report = user;
    char name[40];
    g_snprintf(name, sizeof name, "training, round %d", report->training->rounds + 1);
    return progress_continue(report->outer, name,
                             report->rounds ? (report->training->rounds + fraction) / report->rounds
                                            : fraction);
}

Training *train(Analysis *analysis, TrainingPlan plan, GError **error) {
    g_autoptr(Training) training = training_new(analysis->workspace);
    RoundReport report = {analysis->progress, training, plan.rounds};
    Progress progress = analysis->progress ? *analysis->progress : (Progress){0};
    progress.report = report_round;
    progress.user = &report;
    for (bool done = false; !done && progress_continue(&progress, "", 0);) {
        g_autoptr(Analysis) round =
            analysis_new(training->workspace, analysis->arithmetic, &progress);
        if (!advance(round, training, plan, &done, error) && !progress.stopped) {
            if (training->rounds)
                g_prefix_error(error, "round %d: ", training->rounds + 1);
            return NULL;
        }
    }
    if (!progress.stopped && plan.method != LEARN_COUNTS) {
        g_autoptr(Analysis) result =
            analysis_new(training->workspace, analysis->arithmetic, &progress);
        if (!score_result(result, training, plan, error) && !progress.stopped)
            return NULL;
    }
    if (progress.stopped) {
        g_clear_error(error);
        training->stop = STOP_INTERRUPTED;
    }
    return g_steal_pointer(&training);
}

void training_free(Training *training) {
    if (!training)
        return;
    workspace_free(training->workspace);
    g_array_unref(training->scores);
    g_array_unref(training->unused);
    g_free(training);
}

static bool emit_alike(const Model *model, int i, int j) {
    int states = model_state_count(model);
    for (int k = 0; k < (model_arcs_emit(model) ? states : 1); k++) {
        bool arcs = model_arcs_emit(model);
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

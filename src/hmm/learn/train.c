#include "hmm/learn/train.h"

#include "base/limits.h"
#include "base/memory.h"
#include "hmm/learn/reestimate_densities.h"
#include "hmm/model/ties.h"

static bool check_size(const Reestimation *reestimation, GError **error) {
    double entries = reestimate_size(reestimation);
    if (entries <= MAX_PARAMETERS)
        return memory_check(entries * ROW_ENTRY_BYTES, error);
    return FAIL(error, "training would estimate %.0f parameters, and the limit is %d%s", entries,
                MAX_PARAMETERS,
                num_is_zero(reestimation->pseudocounts.emission)
                    ? ""
                    : ". A pseudocount gives every state every symbol: `set pseudocount emission "
                      "0` smooths only the transitions");
}

bool count_each_state(Analysis *analysis, Method method, Counts *counts, GError **error) {
    if (method == LEARN_COUNTS)
        return count_labels(analysis->workspace, counts, error);
    Sequences all = workspace_sequences(analysis->workspace);
    bool viterbi = method == LEARN_VITERBI;
    const NumberSystem *system =
        analysis_system(analysis, all, viterbi ? JOB_TRELLIS : JOB_COUNTS, error);
    if (!system)
        return false;
    if (viterbi)
        *counts = counts_of_best_paths(analysis->compiled, all, system);
    else
        *counts = counts_expected(analysis->compiled, all, system);
    return counts->impossible < 0 || progress_stopped(analysis->progress) ||
           analysis_fail_impossible(analysis, (size_t)counts->impossible, error);
}

bool train_count(Analysis *analysis, Method method, Counts *counts, GError **error) {
    if (!count_each_state(analysis, method, counts, error))
        return false;
    pool_tied_counts(analysis_model(analysis), &counts->rows);
    return true;
}

double score_objective(const RoundScore *score) {
    return num_ln(score->probability) + score->ln_prior;
}

static void score_clear(gpointer score) {
    num_clear(&((RoundScore *)score)->probability);
}

static void add_score(Training *training, Num probability, TrainingPlan plan) {
    RoundScore score = {num_copy(probability),
                        reestimate_ln_prior(training->workspace->model, plan.pseudocounts), 0};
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
        for (int e = 0; old && row && !model_row_is_repeat(before, id) && e < old->count; e++) {
            Num now = row->count == old->count ? row->values[e] : row_at(row, old->indexes[e]);
            double was = num_to_double(old->values[e]);
            double move = fabs(num_to_double(now) - was) / MAX(1, fabs(was));
            largest = MAX(largest, move);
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
    training->floored = g_array_new(FALSE, FALSE, sizeof(Parameter));
    return training;
}

/* A round goes on from the last if nothing has changed in between. */
static ScoreHistory *history_with(const Workspace *workspace, Method method, Num probability) {
    const LastRound *last = &workspace->last_round;
    bool goes_on = last->after == workspace->model && last->method == method &&
                   last->before->data.store == workspace->data.store;
    if (method == LEARN_COUNTS)
        return NULL;
    return score_history_extend(goes_on ? last->history : NULL, num_ln(probability));
}

GArray *training_curve(const Analysis *analysis, GError **error) {
    const LastRound *last = &analysis->workspace->last_round;
    if (!last->history)
        return FAIL_NULL(error, "there are no rounds to plot yet: `train` first");
    g_autoptr(Workspace) trained = workspace_copy(last->before);
    workspace_set_model(trained, model_ref(last->after));
    g_autoptr(Analysis) result = analysis_new(trained, analysis->arithmetic, analysis->progress);
    g_auto(Counts) counts = {0};
    if (!train_count(result, last->method, &counts, error))
        return NULL;
    guint rounds = 0;
    for (const ScoreHistory *round = last->history; round; round = round->earlier)
        rounds++;
    GArray *curve = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(double)), rounds + 1);
    g_array_index(curve, double, rounds) = num_ln(counts.probability);
    for (const ScoreHistory *round = last->history; round; round = round->earlier)
        g_array_index(curve, double, --rounds) = round->ln;
    return curve;
}

bool training_step(Training *training, const Counts *counts, TrainingPlan plan) {
    Workspace *workspace = training->workspace;
    if (plan.method != LEARN_COUNTS)
        add_score(training, counts->probability, plan);
    g_array_set_size(training->unused, 0);
    Reestimation reestimation = {workspace->model, counts, plan.method, plan.pseudocounts};
    ScoreHistory *history = history_with(workspace, plan.method, counts->probability);
    workspace_take_trained(workspace, reestimate_model(&reestimation, training->unused),
                           plan.method, plan.pseudocounts);
    workspace->last_round.history = history;
    densities_find_floored(reestimation.model, workspace->model, &counts->rows,
                           g_array_set_size(training->floored, 0));
    training->rounds++;
    if (!model_is_rounded(workspace->model))
        training->exact_rounds++;
    if (plan.method == LEARN_COUNTS)
        return true;
    const Model *before = workspace->last_round.before->model;
    g_array_index(training->scores, RoundScore, training->scores->len - 1).step =
        largest_move(before, workspace->model);
    if (same_parameters(workspace->model, before))
        training->stop = STOP_UNCHANGED;
    else if (!plan.rounds && plan.method == LEARN_BAUM_WELCH && has_converged(training->scores))
        training->stop = STOP_CONVERGED;
    else if (training->rounds == plan.rounds)
        training->stop = STOP_AS_ASKED;
    else if (!plan.rounds &&
             training->rounds == (plan.most_rounds ? plan.most_rounds : ROUNDS_TO_CONVERGE))
        training->stop = STOP_AT_LIMIT;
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
    if (!check_size(
            &(Reestimation){analysis_model(analysis), &counts, plan.method, plan.pseudocounts},
            error))
        return false;
    *done = training_step(training, &counts, plan);
    return true;
}

/* Puts the round's number in place of whatever the inner work calls itself. */
typedef struct {
    Progress *outer;
    const Training *training;
    int rounds;
    int named; /* the round that `name` is for */
    char name[40];
} RoundReport;

static bool report_round(G_GNUC_UNUSED const char *task, double fraction, void *user) {
    RoundReport *report = user;
    int round = report->training->rounds + 1;
    if (report->named != round)
        g_snprintf(report->name, sizeof report->name, "training, round %d", round);
    report->named = round;
    if (report->rounds)
        fraction = (report->training->rounds + fraction) / report->rounds;
    return progress_continue(report->outer, report->name, fraction);
}

/* Fractions of more than a few symbols outgrow any limit within a round or two. So a long training
 * gains nothing from exact first rounds, which would take most of its time. */
static Arithmetic arithmetic_of(const Analysis *analysis, TrainingPlan plan) {
    enum { FEW_ROUNDS = 10, FEW_SYMBOLS = 50 };
    bool is_long =
        plan.method == LEARN_BAUM_WELCH && (plan.rounds == 0 || plan.rounds > FEW_ROUNDS);
    if (analysis->arithmetic == ARITHMETIC_AUTO && is_long &&
        analysis->workspace->data.observations > FEW_SYMBOLS)
        return ARITHMETIC_FLOAT;
    return analysis->arithmetic;
}

Training *train(Analysis *analysis, TrainingPlan plan, GError **error) {
    g_autoptr(Training) training = training_new(analysis->workspace);
    /* Sums are taken about a mean, so there has to be one. */
    if (plan.method == LEARN_COUNTS && model_is_numeric(analysis_model(analysis)))
        workspace_fill_densities(training->workspace);
    RoundReport report = {.outer = analysis->progress, .training = training, .rounds = plan.rounds};
    Progress progress = analysis->progress ? *analysis->progress : (Progress){0};
    progress.report = report_round;
    progress.user = &report;
    for (bool done = false; !done && progress_continue(&progress, "", 0);) {
        g_autoptr(Analysis) round =
            analysis_new(training->workspace, arithmetic_of(analysis, plan), &progress);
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
    g_array_unref(training->floored);
    g_free(training);
}

#include "hmm/restarts.h"

#include "base/memory.h"
#include "hmm/parallel.h"
#include "hmm/sample.h"
#include "hmm/soundness.h"

typedef struct {
    const Study *study;
    TrainingPlan plan;
    guint32 *seeds;
    bool first_is_given;
    GMutex lock; /* over all that follows */
    Restarts *result;
    double best_objective;
    size_t best_start;
    GError *error;
    size_t error_start;
} Contest;

static Training *train_from(const Contest *contest, size_t start, Watch *watch, GError **error) {
    g_autoptr(Problem) problem = problem_copy(contest->study->problem);
    g_autoptr(GRand) random = g_rand_new_with_seed(contest->seeds[start]);
    if ((start || !contest->first_is_given) &&
        !model_randomize(problem_edit_model(problem), random, false, error))
        return NULL;
    g_autoptr(Study) study = study_new(problem, ARITHMETIC_FLOAT, watch);
    return train(study, contest->plan, error);
}

static void run_start(size_t start, Watch *watch, void *data) {
    Contest *contest = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Training) training = train_from(contest, start, watch, &error);
    g_mutex_lock(&contest->lock);
    if (error && (!contest->error || start < contest->error_start)) {
        g_clear_error(&contest->error);
        contest->error = g_steal_pointer(&error);
        contest->error_start = start;
    }
    if (training && training->stop != STOP_INTERRUPTED) {
        Restarts *result = contest->result;
        double objective =
            score_objective(&g_array_index(training->scores, Score, training->scores->len - 1));
        g_array_append_val(result->objectives, objective);
        result->at_limit += training->stop == STOP_AT_LIMIT;
        if (!result->best || objective > contest->best_objective ||
            (objective == contest->best_objective && start < contest->best_start)) {
            training_free(result->best);
            result->best = g_steal_pointer(&training);
            contest->best_objective = objective;
            contest->best_start = start;
        }
    }
    g_mutex_unlock(&contest->lock);
}

static int highest_first(gconstpointer a, gconstpointer b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

/* Each thread trains a model of its own, and the best so far is kept. */
static bool check_room_for_threads(Study *study, int starts, GError **error) {
    const Model *model = study_model(study);
    double threads = (double)MIN((size_t)starts, parallel_threads(study->watch));
    double rows = (double)model_parameter_count(model) * ROW_ENTRY_BYTES;
    double each = rows + engine_bytes(model) +
                  job_bytes(model, problem_sequences(study->problem), JOB_COUNTS);
    return memory_check(threads * each + rows, error);
}

bool train_with_restarts(Study *study, TrainingPlan plan, int starts, GRand *random,
                         Restarts *restarts, GError **error) {
    *restarts = (Restarts){NULL, g_array_new(FALSE, FALSE, sizeof(double)), 0};
    if (!check_room_for_threads(study, starts, error))
        return false;
    g_autofree guint32 *seeds = g_new0(guint32, starts);
    for (int start = 0; start < starts; start++)
        seeds[start] = g_rand_int(random);
    Contest contest = {.study = study,
                       .plan = plan,
                       .seeds = seeds,
                       .result = restarts,
                       .first_is_given = model_check_complete(study_model(study), NULL)};
    g_mutex_init(&contest.lock);
    parallel_for((size_t)starts, study->watch, "training from each start", run_start, &contest);
    g_mutex_clear(&contest.lock);
    g_array_sort(restarts->objectives, highest_first);
    if (!contest.error)
        return restarts->best;
    g_propagate_error(error, contest.error);
    return false;
}

void restarts_clear(Restarts *restarts) {
    g_clear_pointer(&restarts->best, training_free);
    g_clear_pointer(&restarts->objectives, g_array_unref);
}

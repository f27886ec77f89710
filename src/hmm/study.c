#include "hmm/study.h"

#include "base/memory.h"
#include "hmm/diagnosis.h"
#include "hmm/soundness.h"

Study *study_new(const Problem *problem, Arithmetic arithmetic, Watch *watch) {
    Study *study = g_new0(Study, 1);
    study->problem = problem_copy(problem);
    study->arithmetic = arithmetic;
    study->watch = watch;
    return study;
}

Study *study_rescaled(Study *study) {
    if (study->rescaled)
        return study->rescaled;
    Model *model = model_rescaled(study_model(study));
    if (!model)
        return study->rescaled = study;
    Study *rescaled = study_new(study->problem, study->arithmetic, study->watch);
    problem_set_model(rescaled->problem, model);
    return study->rescaled = rescaled->rescaled = rescaled;
}

void study_free(Study *study) {
    if (study->rescaled && study->rescaled != study)
        study_free(study->rescaled);
    counts_clear(&study->counts);
    for (size_t i = 0; i < G_N_ELEMENTS(study->solvers); i++)
        g_clear_pointer(&study->solvers[i], solver_free);
    g_clear_pointer(&study->engine, engine_unref);
    problem_free(study->problem);
    g_free(study);
}

/* A caller that takes no error has no way to fail, and what was granted once may be in use. */
static bool check_memory(Study *study, double job, GError **error) {
    if (!error || (study->engine && job <= study->granted_bytes))
        return true;
    double engine = study->engine ? 0 : engine_bytes(study_model(study));
    if (!memory_check(engine + job, error))
        return false;
    study->granted_bytes = job;
    return true;
}

Engine *study_engine(Study *study, GError **error) {
    if (!study->engine && model_check_complete(study_model(study), error) &&
        check_memory(study, study->granted_bytes, error))
        study->engine = engine_new(study_model(study), study->watch);
    return study->engine;
}

double job_bytes(const Model *model, Sequences sequences, Job job) {
    /* Counts are kept in rows, and give the rows of a new model. */
    enum { COUNT = 2 * ROW_ENTRY_BYTES, BLOCKS_KEPT = 4 };
    double columns = 0, longest = 0;
    for (size_t s = 0; s < sequences.count; s++) {
        columns += (double)sequence_length(sequences.at[s]);
        longest = MAX(longest, (double)sequence_length(sequences.at[s]));
    }
    int states = model_state_count(model);
    return BLOCKS_KEPT * sqrt(longest) * states * sizeof(Wide) +
           (job == JOB_TRELLIS  ? columns * codes_width_for(states)
            : job == JOB_COUNTS ? (double)model_parameter_count(model) * COUNT
                                : 0);
}

const NumberSystem *study_system(Study *study, Sequences sequences, Job job, GError **error) {
    if (!check_memory(study, job_bytes(study_model(study), sequences, job), error) ||
        !study_engine(study, error) ||
        (!sequences.count && !problem_check_data(study->problem, error)))
        return NULL;
    const NumberSystem *system = arithmetic_choose(study->engine, sequences.at, sequences.count,
                                                   study->arithmetic, job, error);
    study->chose_floating |= system == &floating_system && study->arithmetic == ARITHMETIC_AUTO &&
                             !model_is_rounded(study_model(study));
    return system;
}

Solver *study_solver(Study *study, Job job, GError **error) {
    const Sequence *sequence = problem_current(study->problem);
    if (!study->systems[job])
        study->systems[job] =
            study_system(study, (Sequences){&sequence, sequence != NULL}, job, error);
    const NumberSystem *system = study->systems[job];
    if (!system)
        return NULL;
    Solver **solver = &study->solvers[system == &floating_system];
    if (!*solver)
        *solver = solver_new(study->engine, sequence, system);
    return *solver;
}

bool study_fail_impossible(Study *study, size_t sequence, GError **error) {
    g_autoptr(Solver) solver = solver_new(
        study->engine, problem_sequence(study->problem, (guint)sequence), &floating_system);
    g_autofree char *why = diagnose_impossible(solver);
    if (study->problem->count == 1)
        return FAIL(error, "the sequence has probability 0: %s", why);
    return FAIL(error, "sequence %zu has probability 0: %s", sequence + 1, why);
}

Solver *study_possible(Study *study, Job job, GError **error) {
    Solver *solver = study_solver(study, job, error);
    if (!solver || solver_is_possible(solver))
        return solver;
    study_fail_impossible(study, study->problem->current, error);
    return NULL;
}

const Codes *study_path(Study *study, Decoder decoder, GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return NULL;
    /* Decoding first finds out whether it is possible, which saves a pass. */
    const Codes *path =
        (decoder == DECODE_VITERBI ? solver_best_path : solver_posterior_path)(solver);
    return study_possible(study, JOB_TRELLIS, error) ? path : NULL;
}

const Counts *study_counts(Study *study, GError **error) {
    Solver *solver = study_possible(study, JOB_COUNTS, error);
    if (!solver)
        return NULL;
    const Sequence *sequence = solver_sequence(solver);
    if (!rows_count(&study->counts.rows, PART_START))
        study->counts =
            counts_expected(study->engine, (Sequences){&sequence, 1}, solver_system(solver));
    return &study->counts;
}

#include "hmm/study.h"

#include "hmm/diagnosis.h"
#include "hmm/soundness.h"

Study *study_new(const Problem *problem, Arithmetic arithmetic, Watch *watch) {
    Study *study = g_new0(Study, 1);
    study->problem = problem_copy(problem);
    study->arithmetic = arithmetic;
    study->watch = watch;
    return study;
}

void study_free(Study *study) {
    counts_clear(&study->counts);
    for (size_t i = 0; i < G_N_ELEMENTS(study->solvers); i++)
        g_clear_pointer(&study->solvers[i], solver_free);
    g_clear_pointer(&study->engine, engine_unref);
    problem_free(study->problem);
    g_free(study);
}

Sequences problem_sequences(const Problem *problem) {
    return (Sequences){(const Sequence *const *)problem->store->pdata, problem->count};
}

Engine *study_engine(Study *study, GError **error) {
    if (!study->engine && model_check_complete(study_model(study), error))
        study->engine = engine_new(study_model(study), study->watch);
    return study->engine;
}

const NumberSystem *study_system(Study *study, Sequences sequences, Job job, GError **error) {
    if (!study_engine(study, error) ||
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
    const NumberSystem *system =
        study_system(study, (Sequences){&sequence, sequence != NULL}, job, error);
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
    if (!study->counts.rows.parts[0])
        study->counts =
            counts_expected(study->engine, (Sequences){&sequence, 1}, solver_system(solver));
    return &study->counts;
}

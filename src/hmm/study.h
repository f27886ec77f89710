/* A problem with the work done on it so far. Whatever answers a question starts from one. */
#pragma once

#include "hmm/arithmetic.h"
#include "hmm/corpus.h"
#include "hmm/problem.h"

typedef struct Study {
    Problem *problem; /* a copy, which never changes */
    Arithmetic arithmetic;
    Watch *watch;
    bool chose_floating;  /* `auto` found something too large to be exact */
    double granted_bytes; /* for the largest job so far */
    Engine *engine;
    const NumberSystem *systems[JOB_KINDS]; /* chosen for the current sequence */
    Solver *solvers[2];                     /* exact and floating */
    Counts counts;
    struct Study *rescaled; /* once asked for; it may be this one */
} Study;

Study *study_new(const Problem *problem, Arithmetic arithmetic, Watch *watch);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

static inline const Model *study_model(const Study *study) {
    return study->problem->model;
}

/* The same problem with its rows rescaled to sum to 1, borrowed: `study` itself if they do. The
 * trellises use rows as written. Whatever is a distribution, or comes from one, starts here. */
Study *study_rescaled(Study *study);

/* About the memory that a job takes besides the engine's. */
double job_bytes(const Model *model, Sequences sequences, Job job);

/* Each of these is borrowed, or NULL with an error that tells the user what is missing. */
Engine *study_engine(Study *study, GError **error);
/* For a job on some sequences, with the engine ready. */
const NumberSystem *study_system(Study *study, Sequences sequences, Job job, GError **error);
/* For the current sequence. */
Solver *study_solver(Study *study, Job job, GError **error);
/* The same, but an impossible sequence is an error that says where it dies. */
Solver *study_possible(Study *study, Job job, GError **error);
/* The path of the current sequence, which must be possible. */
const Codes *study_path(Study *study, Decoder decoder, GError **error);
/* Expected counts in the current sequence. */
const Counts *study_counts(Study *study, GError **error);

/* Sets the error for a sequence known to be impossible. Returns false. */
bool study_fail_impossible(Study *study, size_t sequence, GError **error);

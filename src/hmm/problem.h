/* A model and its sequences: what `save` writes and `undo` brings back. Copies are cheap. */
#pragma once

#include "hmm/sequence_store.h"

typedef enum { LEARN_BAUM_WELCH, LEARN_VITERBI, LEARN_COUNTS } Method;

typedef struct Problem Problem;

/* The last round of training. It outlasts changes to the data and to the model, so that each row
 * that it made can be explained for as long as that row stays. */
typedef struct {
    Problem *before; /* the model and data that it started from; NULL if there was no training */
    Model *after;
    Method method;
    Num pseudocount;
    bool from_labels; /* this round counted labels, or refined a model that was so counted */
} Origin;

struct Problem {
    Model *model;
    Tree *store;             /* of Sequences */
    const Sequence **listed; /* the same, once problem_sequences has been asked */
    guint count, current;
    size_t observations;
    Model *sampled_from; /* the model that `sample` drew the data from, or NULL */
    Origin origin;
    unsigned fresh_headers; /* header lines given since the last row; see format/definition.c */
};

Problem *problem_new(void);
Problem *problem_copy(const Problem *problem);
void problem_free(Problem *problem); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

/* Whether one is an unchanged copy of the other. */
bool problem_is_same(const Problem *a, const Problem *b);
/* About the memory that `problem` holds and `other` does not. */
double problem_bytes_apart(const Problem *problem, const Problem *other);

static inline const Sequence *problem_sequence(const Problem *problem, guint index) {
    return tree_at(problem->store, index);
}
/* All of them. The list lasts until the data changes. */
Sequences problem_sequences(Problem *problem);
/* NULL if there are no sequences. */
static inline const Sequence *problem_current(const Problem *problem) {
    return problem->count ? problem_sequence(problem, problem->current) : NULL;
}
bool problem_check_data(const Problem *problem, GError **error);

/* Takes over `model`, whose names must be those that the sequences use. */
void problem_set_model(Problem *problem, Model *model);
/* The same for the result of a round of training, which becomes the origin. */
void problem_take_trained(Problem *problem, Model *model, Method method, Num pseudocount);
bool problem_row_is_trained(const Problem *problem, RowId id);
/* Whether training without labels gave the states their parts, so that their names say nothing. */
bool problem_states_are_learned(const Problem *problem);
/* Puts a copy in place of the model, and returns that to be edited. */
Model *problem_edit_model(Problem *problem);

/* Rewrites the sequences from the symbols of `old` to those of the model. If one uses a symbol
 * that is gone, all are dropped and the result is false. */
bool problem_follow_symbols(Problem *problem, const Model *old);

/* The same for labels, after a change of states. Only those that no longer fit are dropped. */
bool problem_follow_states(Problem *problem, const Model *old);

/* Each label i becomes renamed[i]. */
void problem_rename_labels(Problem *problem, const int *renamed);

/* Returns whether there were any. */
bool problem_drop_labels(Problem *problem);
void problem_clear_data(Problem *problem);
/* Whether `observations` more, in one more sequence, are within the limits. */
bool problem_check_room(const Problem *problem, size_t observations, GError **error);
/* Both share `sequence`, which is then the current one. */
bool problem_add(Problem *problem, const Sequence *sequence, GError **error);
bool problem_replace_current(Problem *problem, const Sequence *sequence, GError **error);

/* Whole sweeps over floating numbers, a block at a time. Only the first column of each block is
 * kept, and a block is filled again when it is needed again.
 *
 * A walk is one thread's workspace, and serves one sequence after another. */
#pragma once

#include "hmm/fast/kernels.h"
#include "hmm/sweep.h"

typedef struct {
    const Tiling *tiling;
    Watch *watch;
    const char *task;
    double done, expected; /* steps, for reports */
    size_t unreported;     /* steps */
    const Sequence *sequence;
    size_t steps, block_steps, blocks; /* of the sequence */
    Block ahead, behind;               /* α or δ; β */
    Wide *checkpoints;                 /* the first column of each block, then the last column */
    size_t checkpoint_capacity;
    Wide *column, *spare;
} Walk;

/* `expected` is about how many steps the job will take. */
void walk_init(Walk *walk, const Tiling *tiling, Watch *watch, const char *task, double expected);
void walk_clear(Walk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

/* The most steps to take between reports. */
size_t walk_stretch(const Walk *walk);
/* Notes some steps. False once the watch has stopped. */
bool walk_report(Walk *walk, size_t steps);

/* Turns to a sequence, and sets its first checkpoint. */
void walk_begin(Walk *walk, const Sequence *sequence);

static inline Wide *walk_checkpoint(const Walk *walk, size_t block) {
    return walk->checkpoints + block * walk->tiling->states;
}

/* Fills walk->ahead from the checkpoint of a block, and up to `extra` steps beyond its end. */
void walk_fill_ahead(Walk *walk, SweepKind kind, size_t block, size_t extra);
/* The same, for the first time: it sets the next checkpoint. False if no state is left at the last
 * column filled, which is put in walk->column, or if the watch has stopped. */
bool walk_explore(Walk *walk, SweepKind kind, size_t block, size_t extra);

/* Carries `column` from one column of a sequence to another. */
void walk_advance(Walk *walk, const Sequence *sequence, SweepKind kind, Wide *column, size_t from,
                  size_t to);

Wide walk_likelihood(Walk *walk, const Sequence *sequence);

/* Gives `use` each block of α and β, from last to first, unless the sequence is impossible.
 * Returns the likelihood. */
Wide walk_posterior(Walk *walk, const Sequence *sequence,
                    void (*use)(Walk *walk, const Posterior *posterior, void *data), void *data);

/* Whole sweeps over floating numbers, a block at a time. Only the first column of each block is
 * kept, and a block is filled again when it is needed again.
 *
 * A block sweep is one thread's workspace, and serves one sequence after another. */
#pragma once

#include "infer/simd/kernels.h"

typedef struct {
    const Tiling *tiling;
    Progress *progress;
    const char *task;
    double done, expected; /* steps, for reports */
    size_t unreported;     /* steps */
    const Sequence *sequence;
    size_t steps, block_steps, blocks; /* of the sequence */
    ColumnBlock ahead, behind;         /* α or δ; β */
    ExtendedDouble *checkpoints;       /* the first column of each block, then the last column */
    size_t checkpoint_capacity;
    ExtendedDouble *column, *spare;
} BlockSweep;

/* `expected` is about how many steps the job will take. */
void block_sweep_init(BlockSweep *sweep, const Tiling *tiling, Progress *progress, const char *task,
                      double expected);
void block_sweep_clear(BlockSweep *sweep);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlockSweep, block_sweep_clear)

/* The most steps to take between reports. */
size_t block_sweep_report_steps(const BlockSweep *sweep);
/* Notes some steps. False once the progress has stopped. */
bool block_sweep_report(BlockSweep *sweep, size_t steps);

/* Turns to a sequence, and sets its first checkpoint. */
void block_sweep_begin(BlockSweep *sweep, const Sequence *sequence);

static inline ExtendedDouble *block_sweep_checkpoint(const BlockSweep *sweep, size_t block) {
    return sweep->checkpoints + block * sweep->tiling->states;
}

/* Fills block sweep->ahead from the checkpoint of a block, and up to `extra` steps beyond its end.
 */
void block_sweep_fill_ahead(BlockSweep *sweep, SweepKind kind, size_t block, size_t extra);
/* The same, for the first time: it sets the next checkpoint. False if no state is left at the last
 * column filled, which is put in block sweep->column, or if the progress has stopped. */
bool block_sweep_explore(BlockSweep *sweep, SweepKind kind, size_t block, size_t extra);

/* Carries `column` from one column of a sequence to another. */
void block_sweep_advance(BlockSweep *sweep, const Sequence *sequence, SweepKind kind,
                         ExtendedDouble *column, size_t from, size_t to);

ExtendedDouble block_sweep_likelihood(BlockSweep *sweep, const Sequence *sequence);

/* Gives `use` each block of α and β, from last to first, unless the sequence is impossible.
 * Returns the likelihood. */
ExtendedDouble block_sweep_posterior(BlockSweep *sweep, const Sequence *sequence,
                                     void (*use)(BlockSweep *sweep, const Posterior *posterior,
                                                 void *data),
                                     void *data);

/* Sweeps over floating numbers, a block at a time. Only the columns between blocks are kept, and a
 * block is filled again when it is needed again.
 *
 * A block sweep is one thread's workspace, and serves one sequence after another. */
#pragma once

#include "hmm/simd/kernels.h"

typedef struct {
    const Tiling *tiling;
    Progress *progress;
    const char *task;
    double done, expected; /* steps, for reports */
    size_t unreported;     /* steps */
    const Sequence *sequence;
    size_t steps, block_steps, blocks; /* of the sequence */
    size_t shortfall;                  /* how many steps fewer the first block has */
    size_t middle;                     /* the first block of the second half; `blocks` if none */
    int half;                          /* 1 while it works on the second half */
    ColumnBlock ahead, behind;         /* α or δ; β */
    DensityBlock densities;            /* for both */
    ExtendedDouble *checkpoints;
    size_t checkpoint_capacity;
    ExtendedDouble *column;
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

/* Whether a sequence is long enough to be worked on in two halves. That depends on sizes alone. */
bool block_sweep_has_halves(const Tiling *tiling, const Sequence *sequence);

/* Turns to a sequence, and sets the first checkpoint of α or δ, and the last of β. */
void block_sweep_begin(BlockSweep *sweep, const Sequence *sequence);

/* Runs a task on each half at once. Each has its own block sweep, and they share the checkpoints.
 */
typedef void (*HalfTask)(BlockSweep *half, void *data);
void block_sweep_in_halves(BlockSweep *sweep, HalfTask task, void *data);

/* The column at the beginning of a block, or for `blocks` at the end of the last. */
static inline ExtendedDouble *block_sweep_checkpoint(const BlockSweep *sweep, SweepKind kind,
                                                     size_t block) {
    size_t place = kind == SWEEP_BACKWARD ? 2 * block + 1 : 2 * block;
    return sweep->checkpoints + place * sweep->tiling->states;
}
static inline size_t block_sweep_first_column(const BlockSweep *sweep, size_t block) {
    if (block == 0)
        return 0;
    return MIN(block * sweep->block_steps - sweep->shortfall, sweep->steps);
}

static inline size_t block_sweep_steps_of(const BlockSweep *sweep, size_t block) {
    return block_sweep_first_column(sweep, block + 1) - block_sweep_first_column(sweep, block);
}

/* Fills `ahead` with δ of a block and of up to `extra` steps beyond its end, from its checkpoint.
 */
void block_sweep_fill_best(BlockSweep *sweep, size_t block, size_t extra);
/* Fills `ahead` with α of a block and `behind` with β, from the checkpoints on its two sides. */
void block_sweep_fill_both(BlockSweep *sweep, size_t block);
/* Sets the checkpoint on the other side of the block just filled. */
void block_sweep_keep(BlockSweep *sweep, SweepKind kind, size_t block);

/* Carries `column` from one column of a sequence to another. */
void block_sweep_advance(BlockSweep *sweep, const Sequence *sequence, SweepKind kind,
                         ExtendedDouble *column, size_t from, size_t to);

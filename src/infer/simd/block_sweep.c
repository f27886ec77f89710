#include "infer/simd/block_sweep.h"

enum { CELLS_IN_CACHE = 1 << 13, SHORTEST_BLOCK = 512, WEIGHTS_BETWEEN_REPORTS = 1 << 20 };
/* What it costs to begin a run, however short. */
enum { STEPS_PER_RUN = 8 };

void block_sweep_init(BlockSweep *block_sweep, const Tiling *tiling, Progress *progress,
                      const char *task, double expected) {
    *block_sweep =
        (BlockSweep){.tiling = tiling, .progress = progress, .task = task, .expected = expected};
    block_sweep->column = g_new(ExtendedDouble, 2 * tiling->states);
    block_sweep->spare = block_sweep->column + tiling->states;
}

void block_sweep_clear(BlockSweep *block_sweep) {
    block_clear(&block_sweep->ahead);
    block_clear(&block_sweep->behind);
    g_free(block_sweep->checkpoints);
    g_free(block_sweep->column);
}

size_t block_sweep_report_steps(const BlockSweep *block_sweep) {
    return WEIGHTS_BETWEEN_REPORTS / tiling_step_work(block_sweep->tiling) + 1;
}

bool block_sweep_report(BlockSweep *block_sweep, size_t steps) {
    block_sweep->done += (double)steps;
    block_sweep->unreported += steps + STEPS_PER_RUN;
    if (block_sweep->unreported < block_sweep_report_steps(block_sweep))
        return !progress_stopped(block_sweep->progress);
    block_sweep->unreported = 0;
    return progress_continue(block_sweep->progress, block_sweep->task,
                             MIN(1, block_sweep->done / block_sweep->expected));
}

/* False if the block is plain and cannot hold the columns. */
static bool try_fill(BlockSweep *block_sweep, ColumnBlock *block, SweepKind kind,
                     const ExtendedDouble *first) {
    bool backward = kind == SWEEP_BACKWARD;
    const TiledArcs *stream =
        backward ? &block_sweep->tiling->backward : &block_sweep->tiling->forward;
    Combine combine = kind == SWEEP_VITERBI ? COMBINE_MAX : COMBINE_SUM;
    size_t t = backward ? block->steps : 0, last = block->steps - t;
    if (!block_write(block, t, first))
        return false;
    for (size_t left = block->steps, steps; left; left -= steps) {
        steps = MIN(left, block_sweep_report_steps(block_sweep));
        if (!block_sweep_report(block_sweep, steps))
            return block_write(block, last, first);
        size_t next = backward ? t - steps : t + steps;
        if (!block_sweep->tiling->kernels->fill(block, stream, combine, t, next))
            return false;
        t = next;
    }
    return true;
}

/* The guard: a block that plain numbers cannot hold is filled again, extended. */
static void fill(BlockSweep *block_sweep, ColumnBlock *block, SweepKind kind,
                 const ExtendedDouble *first, bool extended) {
    block->is_extended = extended || block_sweep->tiling->forward.matrix.is_extended ||
                         block_sweep->tiling->emissions.is_extended;
    while (!try_fill(block_sweep, block, kind, first))
        block->is_extended = true;
}

static size_t steps_in_cache(const Tiling *tiling) {
    return MAX(SHORTEST_BLOCK, CELLS_IN_CACHE / tiling->stride);
}

void block_sweep_advance(BlockSweep *block_sweep, const Sequence *sequence, SweepKind kind,
                         ExtendedDouble *column, size_t from, size_t to) {
    bool backward = kind == SWEEP_BACKWARD;
    size_t most = CELLS_IN_CACHE / block_sweep->tiling->stride / 4 + 16;
    while (from != to && !progress_stopped(block_sweep->progress)) {
        size_t steps = MIN(most, backward ? from - to : to - from);
        block_place(&block_sweep->ahead, block_sweep->tiling, sequence,
                    backward ? from - steps : from, steps);
        fill(block_sweep, &block_sweep->ahead, kind, column, false);
        block_read(&block_sweep->ahead, backward ? 0 : steps, column);
        from = backward ? from - steps : from + steps;
    }
}

static void first_column(BlockSweep *block_sweep, const Sequence *sequence,
                         ExtendedDouble *column) {
    const Tiling *tiling = block_sweep->tiling;
    memcpy(column, tiling->start, tiling->states * sizeof(ExtendedDouble));
    if (!model_first_column_emits(tiling->model))
        return;
    block_place(&block_sweep->ahead, tiling, sequence, 0, 0);
    Cells emissions = weights_row(&tiling->emissions, tiling->emissions.entries,
                                  (size_t)index_list_at(sequence->symbols, 0) + 1,
                                  block_sweep->ahead.emission_room);
    for (size_t i = 0; i < tiling->states; i++)
        column[i] = extended_mul(column[i], cells_at(emissions, i));
}

static size_t steps_of(const BlockSweep *block_sweep, const Sequence *sequence) {
    return model_columns(block_sweep->tiling->model, sequence_length(sequence)) - 1;
}

void block_sweep_begin(BlockSweep *block_sweep, const Sequence *sequence) {
    block_sweep->sequence = sequence;
    block_sweep->steps = steps_of(block_sweep, sequence);
    block_sweep->block_steps =
        MAX(steps_in_cache(block_sweep->tiling), (size_t)sqrt((double)block_sweep->steps));
    block_sweep->blocks =
        MAX(1, (block_sweep->steps + block_sweep->block_steps - 1) / block_sweep->block_steps);
    if (block_sweep->blocks >= block_sweep->checkpoint_capacity) {
        block_sweep->checkpoint_capacity = block_sweep->blocks + 1;
        block_sweep->checkpoints =
            g_renew(ExtendedDouble, block_sweep->checkpoints,
                    block_sweep->checkpoint_capacity * block_sweep->tiling->states);
    }
    first_column(block_sweep, sequence, block_sweep->checkpoints);
}

static void place(BlockSweep *block_sweep, ColumnBlock *block, size_t number, size_t extra) {
    size_t first = number * block_sweep->block_steps;
    block_place(block, block_sweep->tiling, block_sweep->sequence, first,
                MIN(block_sweep->block_steps + extra, block_sweep->steps - first));
}

void block_sweep_fill_ahead(BlockSweep *block_sweep, SweepKind kind, size_t block, size_t extra) {
    place(block_sweep, &block_sweep->ahead, block, extra);
    fill(block_sweep, &block_sweep->ahead, kind, block_sweep_checkpoint(block_sweep, block), false);
}

bool block_sweep_explore(BlockSweep *block_sweep, SweepKind kind, size_t block, size_t extra) {
    block_sweep_fill_ahead(block_sweep, kind, block, extra);
    if (progress_stopped(block_sweep->progress))
        return false;
    const ColumnBlock *ahead = &block_sweep->ahead;
    block_read(ahead, MIN(ahead->steps, block_sweep->block_steps),
               block_sweep_checkpoint(block_sweep, block + 1));
    block_read(ahead, ahead->steps, block_sweep->column);
    for (size_t i = 0; i < block_sweep->tiling->states; i++)
        if (block_sweep->column[i].mantissa != 0)
            return true;
    return false;
}

static ExtendedDouble sum_of_products(const ExtendedDouble *a, const ExtendedDouble *b,
                                      size_t count) {
    ExtendedDouble sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = extended_add(sum, extended_mul(a[i], b[i]));
    return sum;
}

ExtendedDouble block_sweep_likelihood(BlockSweep *block_sweep, const Sequence *sequence) {
    first_column(block_sweep, sequence, block_sweep->column);
    block_sweep_advance(block_sweep, sequence, SWEEP_FORWARD, block_sweep->column, 0,
                        steps_of(block_sweep, sequence));
    return sum_of_products(block_sweep->column, block_sweep->tiling->end,
                           block_sweep->tiling->states);
}

ExtendedDouble block_sweep_posterior(BlockSweep *block_sweep, const Sequence *sequence,
                                     void (*use)(BlockSweep *block_sweep,
                                                 const Posterior *posterior, void *data),
                                     void *data) {
    size_t states = block_sweep->tiling->states;
    block_sweep_begin(block_sweep, sequence);
    for (size_t b = 0; b < block_sweep->blocks; b++)
        if (!block_sweep_explore(block_sweep, SWEEP_FORWARD, b, 0))
            return (ExtendedDouble){0};
    ExtendedDouble likelihood =
        sum_of_products(block_sweep->column, block_sweep->tiling->end, states);
    ExtendedDouble *beta =
        memcpy(block_sweep->spare, block_sweep->tiling->end, states * sizeof(ExtendedDouble));
    for (size_t b = block_sweep->blocks; b-- > 0 && likelihood.mantissa != 0;) {
        bool is_last = b + 1 == block_sweep->blocks;
        if (!is_last)
            block_sweep_fill_ahead(block_sweep, SWEEP_FORWARD, b, 0);
        place(block_sweep, &block_sweep->behind, b, 0);
        fill(block_sweep, &block_sweep->behind, SWEEP_BACKWARD, beta,
             block_sweep->ahead.is_extended);
        if (block_sweep->behind.is_extended != block_sweep->ahead.is_extended)
            fill(block_sweep, &block_sweep->ahead, SWEEP_FORWARD,
                 block_sweep_checkpoint(block_sweep, b), true);
        if (progress_stopped(block_sweep->progress))
            break;
        /* The likelihood as this block has it, so that rounding cannot build up along the way. */
        ExtendedDouble here =
            is_last ? likelihood
                    : sum_of_products(block_sweep_checkpoint(block_sweep, b + 1), beta, states);
        use(block_sweep,
            &(Posterior){&block_sweep->ahead, &block_sweep->behind,
                         extended_div(EXTENDED_ONE, here)},
            data);
        if (b)
            block_read(&block_sweep->behind, 0, beta);
    }
    return likelihood;
}

#include "infer/simd/block_sweep.h"

enum { CELLS_IN_CACHE = 1 << 13, SHORTEST_BLOCK = 512, WEIGHTS_BETWEEN_REPORTS = 1 << 20 };
/* What it costs to begin a run, however short. */
enum { STEPS_PER_RUN = 8 };

void block_sweep_init(BlockSweep *sweep, const Tiling *tiling, Progress *progress, const char *task,
                      double expected) {
    *sweep =
        (BlockSweep){.tiling = tiling, .progress = progress, .task = task, .expected = expected};
    sweep->column = g_new(ExtendedDouble, 2 * tiling->states);
    sweep->spare = sweep->column + tiling->states;
}

void block_sweep_clear(BlockSweep *sweep) {
    block_clear(&sweep->ahead);
    block_clear(&sweep->behind);
    g_free(sweep->checkpoints);
    g_free(sweep->column);
}

size_t block_sweep_report_steps(const BlockSweep *sweep) {
    return WEIGHTS_BETWEEN_REPORTS / tiling_step_work(sweep->tiling) + 1;
}

bool block_sweep_report(BlockSweep *sweep, size_t steps) {
    sweep->done += (double)steps;
    sweep->unreported += steps + STEPS_PER_RUN;
    if (sweep->unreported < block_sweep_report_steps(sweep))
        return !progress_stopped(sweep->progress);
    sweep->unreported = 0;
    return progress_continue(sweep->progress, sweep->task, MIN(1, sweep->done / sweep->expected));
}

/* False if the block is plain and cannot hold the columns. */
static bool try_fill(BlockSweep *sweep, ColumnBlock *block, SweepKind kind,
                     const ExtendedDouble *first) {
    bool backward = kind == SWEEP_BACKWARD;
    const TiledArcs *stream = backward ? &sweep->tiling->backward : &sweep->tiling->forward;
    Combine combine = kind == SWEEP_VITERBI ? COMBINE_MAX : COMBINE_SUM;
    size_t t = backward ? block->steps : 0, last = block->steps - t;
    if (!block_write(block, t, first))
        return false;
    for (size_t left = block->steps, steps; left; left -= steps) {
        steps = MIN(left, block_sweep_report_steps(sweep));
        if (!block_sweep_report(sweep, steps))
            return block_write(block, last, first);
        size_t next = backward ? t - steps : t + steps;
        if (!sweep->tiling->kernels->fill(block, stream, combine, t, next))
            return false;
        t = next;
    }
    return true;
}

/* The guard: a block that plain numbers cannot hold is filled again, extended. */
static void fill(BlockSweep *sweep, ColumnBlock *block, SweepKind kind, const ExtendedDouble *first,
                 bool extended) {
    block->is_extended = extended || sweep->tiling->forward.matrix.is_extended ||
                         sweep->tiling->emissions.is_extended;
    while (!try_fill(sweep, block, kind, first))
        block->is_extended = true;
}

static size_t steps_in_cache(const Tiling *tiling) {
    return MAX(SHORTEST_BLOCK, CELLS_IN_CACHE / tiling->stride);
}

void block_sweep_advance(BlockSweep *sweep, const Sequence *sequence, SweepKind kind,
                         ExtendedDouble *column, size_t from, size_t to) {
    bool backward = kind == SWEEP_BACKWARD;
    size_t most = CELLS_IN_CACHE / sweep->tiling->stride / 4 + 16;
    while (from != to && !progress_stopped(sweep->progress)) {
        size_t steps = MIN(most, backward ? from - to : to - from);
        block_place(&sweep->ahead, sweep->tiling, sequence, backward ? from - steps : from, steps);
        fill(sweep, &sweep->ahead, kind, column, false);
        block_read(&sweep->ahead, backward ? 0 : steps, column);
        from = backward ? from - steps : from + steps;
    }
}

static void first_column(BlockSweep *sweep, const Sequence *sequence, ExtendedDouble *column) {
    const Tiling *tiling = sweep->tiling;
    memcpy(column, tiling->start, tiling->states * sizeof(ExtendedDouble));
    if (!model_first_column_emits(tiling->model))
        return;
    block_place(&sweep->ahead, tiling, sequence, 0, 0);
    Cells emissions =
        weights_row(&tiling->emissions, tiling->emissions.entries,
                    (size_t)index_list_at(sequence->symbols, 0) + 1, sweep->ahead.emission_room);
    for (size_t i = 0; i < tiling->states; i++)
        column[i] = extended_mul(column[i], cells_at(emissions, i));
}

static size_t steps_of(const BlockSweep *sweep, const Sequence *sequence) {
    return model_columns(sweep->tiling->model, sequence_length(sequence)) - 1;
}

void block_sweep_begin(BlockSweep *sweep, const Sequence *sequence) {
    sweep->sequence = sequence;
    sweep->steps = steps_of(sweep, sequence);
    sweep->block_steps = MAX(steps_in_cache(sweep->tiling), (size_t)sqrt((double)sweep->steps));
    sweep->blocks = MAX(1, (sweep->steps + sweep->block_steps - 1) / sweep->block_steps);
    if (sweep->blocks >= sweep->checkpoint_capacity) {
        sweep->checkpoint_capacity = sweep->blocks + 1;
        sweep->checkpoints = g_renew(ExtendedDouble, sweep->checkpoints,
                                     sweep->checkpoint_capacity * sweep->tiling->states);
    }
    first_column(sweep, sequence, sweep->checkpoints);
}

static void place(BlockSweep *sweep, ColumnBlock *block, size_t number, size_t extra) {
    size_t first = number * sweep->block_steps;
    block_place(block, sweep->tiling, sweep->sequence, first,
                MIN(sweep->block_steps + extra, sweep->steps - first));
}

void block_sweep_fill_ahead(BlockSweep *sweep, SweepKind kind, size_t block, size_t extra) {
    place(sweep, &sweep->ahead, block, extra);
    fill(sweep, &sweep->ahead, kind, block_sweep_checkpoint(sweep, block), false);
}

bool block_sweep_explore(BlockSweep *sweep, SweepKind kind, size_t block, size_t extra) {
    block_sweep_fill_ahead(sweep, kind, block, extra);
    if (progress_stopped(sweep->progress))
        return false;
    const ColumnBlock *ahead = &sweep->ahead;
    block_read(ahead, MIN(ahead->steps, sweep->block_steps),
               block_sweep_checkpoint(sweep, block + 1));
    block_read(ahead, ahead->steps, sweep->column);
    for (size_t i = 0; i < sweep->tiling->states; i++)
        if (sweep->column[i].mantissa != 0)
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

ExtendedDouble block_sweep_likelihood(BlockSweep *sweep, const Sequence *sequence) {
    first_column(sweep, sequence, sweep->column);
    block_sweep_advance(sweep, sequence, SWEEP_FORWARD, sweep->column, 0,
                        steps_of(sweep, sequence));
    return sum_of_products(sweep->column, sweep->tiling->end, sweep->tiling->states);
}

ExtendedDouble block_sweep_posterior(BlockSweep *sweep, const Sequence *sequence,
                                     void (*use)(BlockSweep *sweep, const Posterior *posterior,
                                                 void *data),
                                     void *data) {
    size_t states = sweep->tiling->states;
    block_sweep_begin(sweep, sequence);
    for (size_t b = 0; b < sweep->blocks; b++)
        if (!block_sweep_explore(sweep, SWEEP_FORWARD, b, 0))
            return (ExtendedDouble){0};
    ExtendedDouble likelihood = sum_of_products(sweep->column, sweep->tiling->end, states);
    ExtendedDouble *beta =
        memcpy(sweep->spare, sweep->tiling->end, states * sizeof(ExtendedDouble));
    for (size_t b = sweep->blocks; b-- > 0 && likelihood.mantissa != 0;) {
        bool is_last = b + 1 == sweep->blocks;
        if (!is_last)
            block_sweep_fill_ahead(sweep, SWEEP_FORWARD, b, 0);
        place(sweep, &sweep->behind, b, 0);
        fill(sweep, &sweep->behind, SWEEP_BACKWARD, beta, sweep->ahead.is_extended);
        if (sweep->behind.is_extended != sweep->ahead.is_extended)
            fill(sweep, &sweep->ahead, SWEEP_FORWARD, block_sweep_checkpoint(sweep, b), true);
        if (progress_stopped(sweep->progress))
            break;
        /* The likelihood as this block has it, so that rounding cannot build up along the way. */
        ExtendedDouble here =
            is_last ? likelihood
                    : sum_of_products(block_sweep_checkpoint(sweep, b + 1), beta, states);
        use(sweep, &(Posterior){&sweep->ahead, &sweep->behind, extended_div(EXTENDED_ONE, here)},
            data);
        if (b)
            block_read(&sweep->behind, 0, beta);
    }
    return likelihood;
}

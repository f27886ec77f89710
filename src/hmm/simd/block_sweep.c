#include "hmm/simd/block_sweep.h"

#include "base/parallel.h"

enum { CELLS_IN_CACHE = 1 << 13, SHORTEST_BLOCK = 512, WEIGHTS_BETWEEN_REPORTS = 1 << 20 };
#define STEPS_TO_FORGET ((size_t)4)
/* What it costs to begin a run, however short. */
enum { STEPS_PER_RUN = 8 };
/* In weights multiplied: two halves must repay a thread. */
enum { LEAST_WORK_IN_HALVES = 1 << 21 };

void block_sweep_init(BlockSweep *sweep, const Tiling *tiling, Progress *progress, const char *task,
                      double expected) {
    *sweep =
        (BlockSweep){.tiling = tiling, .progress = progress, .task = task, .expected = expected};
    sweep->column = g_new(ExtendedDouble, tiling->states);
}

void block_sweep_clear(BlockSweep *sweep) {
    block_clear(&sweep->ahead);
    block_clear(&sweep->behind);
    density_block_clear(&sweep->densities);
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
    const TiledArcs *arcs = backward ? &sweep->tiling->backward : &sweep->tiling->forward;
    Combine combine = kind == SWEEP_VITERBI ? COMBINE_MAX : COMBINE_SUM;
    size_t t = backward ? block->steps : 0, last = block->steps - t;
    if (!block_write(block, t, first))
        return false;
    for (size_t left = block->steps, steps; left; left -= steps) {
        steps = MIN(left, block_sweep_report_steps(sweep));
        if (!block_sweep_report(sweep, steps))
            return block_write(block, last, first);
        size_t next = backward ? t - steps : t + steps;
        if (!sweep->tiling->kernels->fill(block, arcs, combine, t, next))
            return false;
        t = next;
    }
    return true;
}

static bool has_extended_weights(const BlockSweep *sweep) {
    return sweep->tiling->forward.matrix.is_extended || sweep->tiling->emissions.is_extended ||
           sweep->densities.is_extended;
}

/* The guard: a block that plain numbers cannot hold is filled again, extended. */
static void fill(BlockSweep *sweep, ColumnBlock *block, SweepKind kind,
                 const ExtendedDouble *first) {
    block->is_extended = has_extended_weights(sweep);
    while (!try_fill(sweep, block, kind, first))
        block->is_extended = true;
}

static bool try_fill_both(BlockSweep *sweep, size_t block, bool extended) {
    ColumnBlock *alpha = &sweep->ahead, *beta = &sweep->behind;
    const ExtendedDouble *first = block_sweep_checkpoint(sweep, SWEEP_FORWARD, block);
    const ExtendedDouble *last = block_sweep_checkpoint(sweep, SWEEP_BACKWARD, block + 1);
    alpha->is_extended = beta->is_extended = extended;
    beta->reached = alpha->cells;
    if (!sweep->tiling->is_small)
        return try_fill(sweep, alpha, SWEEP_FORWARD, first) &&
               try_fill(sweep, beta, SWEEP_BACKWARD, last);
    block_sweep_report(sweep, 2 * alpha->steps);
    return block_write(alpha, 0, first) && block_write(beta, beta->steps, last) &&
           sweep->tiling->kernels->fill_both(alpha, beta);
}

/* Points a block's codes at a sequence, from a position on. Densities are worked out in `room`. */
static void block_observe(ColumnBlock *block, const Sequence *sequence, size_t position,
                          size_t count, DensityBlock *room) {
    const Tiling *tiling = block->tiling;
    const DensityTable *table = tiling->densities;
    const IndexList *symbols = sequence->symbols;
    if (!table) {
        block->codes = (const char *)symbols->data + position * (size_t)symbols->width;
        block->has_narrow_codes = symbols->width == 1;
        return;
    }
    const double *values = sequence->values ? sequence_values(sequence, position) : NULL;
    if (density_block_place(room, table, values, count))
        table->kernels->fill_densities(table, room);
    block->densities = room;
    block->density_rows = room->rows;
}

/* A list keeps each action in a byte, and plus one, just as a block does. */
static void block_act(ColumnBlock *block, const IndexList *actions) {
    G_STATIC_ASSERT((int)MAX_ACTIONS <= (int)INDEX_LIST_NARROW_VALUES);
    memset(block->actions, 0, block->steps);
    if (actions && block->first < actions->length)
        memcpy(block->actions, (const uint8_t *)actions->data + block->first,
               MIN(block->steps, actions->length - block->first));
}

static void place(BlockSweep *sweep, ColumnBlock *block, const Sequence *sequence, size_t first,
                  size_t steps) {
    block_place(block, sweep->tiling, first, steps);
    if (block->actions)
        block_act(block, sequence_actions(sequence, sweep->tiling->model));
    block_observe(block, sequence, first + 1 - model_first_symbol_column(sweep->tiling->model),
                  steps, &sweep->densities);
}

static size_t block_steps_for(const Tiling *tiling, size_t steps) {
    enum { MOST_DENSITIES = 1 << 22 };
    size_t in_cache = MAX(SHORTEST_BLOCK, CELLS_IN_CACHE / tiling->stride);
    size_t wanted = MAX(in_cache, (size_t)sqrt((double)steps));
    if (tiling->forward.emit_at != EMIT_ON_ARCS)
        return wanted;
    /* Each step has a whole matrix of densities. */
    return MIN(wanted, MOST_DENSITIES / tiling->densities->stride);
}

void block_sweep_advance(BlockSweep *sweep, const Sequence *sequence, SweepKind kind,
                         ExtendedDouble *column, size_t from, size_t to) {
    bool backward = kind == SWEEP_BACKWARD;
    size_t most = CELLS_IN_CACHE / sweep->tiling->stride / 4 + 16;
    while (from != to && !progress_stopped(sweep->progress)) {
        size_t steps = MIN(most, backward ? from - to : to - from);
        place(sweep, &sweep->ahead, sequence, backward ? from - steps : from, steps);
        fill(sweep, &sweep->ahead, kind, column);
        block_read(&sweep->ahead, backward ? 0 : steps, column);
        from = backward ? from - steps : from + steps;
    }
}

static void first_column(BlockSweep *sweep, const Sequence *sequence, ExtendedDouble *column) {
    const Tiling *tiling = sweep->tiling;
    memcpy(column, tiling->start, tiling->states * sizeof(ExtendedDouble));
    if (!model_first_column_emits(tiling->model))
        return;
    ColumnBlock *block = &sweep->ahead;
    block_place(block, tiling, 0, MIN(sweep->steps, sweep->block_steps));
    block_observe(block, sequence, 0, 1, &sweep->densities);
    Cells emissions = block_emissions(block, 0, block->emission_room);
    ExtendedDouble power = extended_make(1, block_offset(block, 0, 1));
    for (size_t i = 0; i < tiling->states; i++)
        column[i] = extended_mul(extended_mul(column[i], power), cells_at(emissions, i));
}

static size_t steps_of(const Tiling *tiling, const Sequence *sequence) {
    return model_columns(tiling->model, sequence_length(sequence)) - 1;
}

bool block_sweep_has_halves(const Tiling *tiling, const Sequence *sequence) {
    size_t steps = steps_of(tiling, sequence);
    return steps > SHORTEST_BLOCK && steps * tiling_step_work(tiling) >= LEAST_WORK_IN_HALVES;
}

static size_t parts_of(size_t whole, size_t part) {
    return MAX(1, (whole + part - 1) / part);
}

void block_sweep_begin(BlockSweep *sweep, const Sequence *sequence) {
    const Tiling *tiling = sweep->tiling;
    size_t steps = steps_of(tiling, sequence);
    bool has_halves = block_sweep_has_halves(tiling, sequence);
    sweep->sequence = sequence;
    sweep->steps = steps;
    sweep->block_steps = block_steps_for(tiling, steps);
    if (has_halves)
        sweep->block_steps = parts_of(steps, 2 * parts_of(steps, 2 * sweep->block_steps));
    first_column(sweep, sequence, sweep->column);
    /* Training soon makes some starts tiny. A step or two later that is forgotten, so the first
     * block is kept short, and the others are plain. */
    bool begins_apart =
        steps > 2 * STEPS_TO_FORGET && !column_is_plain(sweep->column, tiling->states);
    sweep->shortfall = begins_apart ? sweep->block_steps - STEPS_TO_FORGET : 0;
    sweep->blocks = parts_of(steps + sweep->shortfall, sweep->block_steps);
    sweep->middle = has_halves ? sweep->blocks / 2 : sweep->blocks;
    if (sweep->blocks >= sweep->checkpoint_capacity) {
        sweep->checkpoint_capacity = sweep->blocks + 1;
        sweep->checkpoints = g_renew(ExtendedDouble, sweep->checkpoints,
                                     2 * sweep->checkpoint_capacity * tiling->states);
    }
    memcpy(block_sweep_checkpoint(sweep, SWEEP_FORWARD, 0), sweep->column,
           tiling->states * sizeof(ExtendedDouble));
    memcpy(block_sweep_checkpoint(sweep, SWEEP_BACKWARD, sweep->blocks), tiling->end,
           tiling->states * sizeof(ExtendedDouble));
}

typedef struct {
    const BlockSweep *whole;
    HalfTask task;
    void *data;
    double done; /* by the first half */
} Halves;

static void run_half(size_t index, Progress *progress, void *data) {
    Halves *halves = data;
    g_auto(BlockSweep) half = *halves->whole;
    half.half = (int)index;
    half.progress = progress;
    half.done /= 2;
    half.expected /= 2;
    half.ahead = half.behind = (ColumnBlock){0};
    half.densities = (DensityBlock){0};
    half.column = g_new(ExtendedDouble, half.tiling->states);
    halves->task(&half, halves->data);
    half.checkpoints = NULL;
    if (index == 0)
        halves->done = half.done;
}

void block_sweep_in_halves(BlockSweep *sweep, HalfTask task, void *data) {
    if (sweep->middle == sweep->blocks) {
        task(sweep, data);
        return;
    }
    Halves halves = {sweep, task, data, 0};
    parallel_for(2, sweep->progress, sweep->task, run_half, &halves);
    sweep->done = 2 * halves.done;
}

void block_sweep_fill_best(BlockSweep *sweep, size_t block, size_t extra) {
    size_t first = block_sweep_first_column(sweep, block);
    place(sweep, &sweep->ahead, sweep->sequence, first,
          MIN(block_sweep_steps_of(sweep, block) + extra, sweep->steps - first));
    fill(sweep, &sweep->ahead, SWEEP_VITERBI, block_sweep_checkpoint(sweep, SWEEP_VITERBI, block));
}

void block_sweep_fill_both(BlockSweep *sweep, size_t block) {
    size_t first = block_sweep_first_column(sweep, block),
           steps = block_sweep_steps_of(sweep, block);
    place(sweep, &sweep->ahead, sweep->sequence, first, steps);
    place(sweep, &sweep->behind, sweep->sequence, first, steps);
    if (!try_fill_both(sweep, block, has_extended_weights(sweep)))
        try_fill_both(sweep, block, true);
}

void block_sweep_keep(BlockSweep *sweep, SweepKind kind, size_t block) {
    if (progress_stopped(sweep->progress))
        return;
    if (kind == SWEEP_BACKWARD)
        block_read(&sweep->behind, 0, block_sweep_checkpoint(sweep, kind, block));
    else
        block_read(&sweep->ahead, block_sweep_steps_of(sweep, block),
                   block_sweep_checkpoint(sweep, kind, block + 1));
}

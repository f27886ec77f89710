#include "hmm/fast/walk.h"

enum { CELLS_IN_CACHE = 1 << 13, SHORTEST_BLOCK = 512, WEIGHTS_BETWEEN_REPORTS = 1 << 20 };
/* What it costs to begin a run, however short. */
enum { STEPS_PER_RUN = 8 };

void walk_init(Walk *walk, const Tiling *tiling, Watch *watch, const char *task, double expected) {
    *walk = (Walk){.tiling = tiling, .watch = watch, .task = task, .expected = expected};
    walk->column = g_new(Wide, 2 * tiling->states);
    walk->spare = walk->column + tiling->states;
}

void walk_clear(Walk *walk) {
    block_clear(&walk->ahead);
    block_clear(&walk->behind);
    g_free(walk->checkpoints);
    g_free(walk->column);
}

size_t walk_stretch(const Walk *walk) {
    return WEIGHTS_BETWEEN_REPORTS / tiling_step_work(walk->tiling) + 1;
}

bool walk_report(Walk *walk, size_t steps) {
    walk->done += (double)steps;
    walk->unreported += steps + STEPS_PER_RUN;
    if (walk->unreported < walk_stretch(walk))
        return !watch_stopped(walk->watch);
    walk->unreported = 0;
    return watch_continue(walk->watch, walk->task, MIN(1, walk->done / walk->expected));
}

/* False if the block is plain and cannot hold the columns. */
static bool try_fill(Walk *walk, Block *block, SweepKind kind, const Wide *first) {
    bool backward = kind == SWEEP_BACKWARD;
    const Flow *flow = backward ? &walk->tiling->backward : &walk->tiling->forward;
    Combine combine = kind == SWEEP_VITERBI ? COMBINE_MAX : COMBINE_SUM;
    size_t t = backward ? block->steps : 0, last = block->steps - t;
    if (!block_write(block, t, first))
        return false;
    for (size_t left = block->steps, steps; left; left -= steps) {
        steps = MIN(left, walk_stretch(walk));
        if (!walk_report(walk, steps))
            return block_write(block, last, first);
        size_t next = backward ? t - steps : t + steps;
        if (!walk->tiling->kernels->fill(block, flow, combine, t, next))
            return false;
        t = next;
    }
    return true;
}

/* The guard: a block that plain numbers cannot hold is filled again, wide. */
static void fill(Walk *walk, Block *block, SweepKind kind, const Wide *first, bool wide) {
    block->is_wide =
        wide || walk->tiling->forward.matrix.is_wide || walk->tiling->emissions.is_wide;
    while (!try_fill(walk, block, kind, first))
        block->is_wide = true;
}

static size_t steps_in_cache(const Tiling *tiling) {
    return MAX(SHORTEST_BLOCK, CELLS_IN_CACHE / tiling->stride);
}

void walk_advance(Walk *walk, const Sequence *sequence, SweepKind kind, Wide *column, size_t from,
                  size_t to) {
    bool backward = kind == SWEEP_BACKWARD;
    size_t most = CELLS_IN_CACHE / walk->tiling->stride / 4 + 16;
    while (from != to && !watch_stopped(walk->watch)) {
        size_t steps = MIN(most, backward ? from - to : to - from);
        block_place(&walk->ahead, walk->tiling, sequence, backward ? from - steps : from, steps);
        fill(walk, &walk->ahead, kind, column, false);
        block_read(&walk->ahead, backward ? 0 : steps, column);
        from = backward ? from - steps : from + steps;
    }
}

static void first_column(Walk *walk, const Sequence *sequence, Wide *column) {
    const Tiling *tiling = walk->tiling;
    memcpy(column, tiling->start, tiling->states * sizeof(Wide));
    if (!model_first_column_emits(tiling->model))
        return;
    block_place(&walk->ahead, tiling, sequence, 0, 0);
    Cells emissions =
        weights_row(&tiling->emissions, tiling->emissions.entries,
                    (size_t)codes_at(sequence->symbols, 0) + 1, walk->ahead.emission_room);
    for (size_t i = 0; i < tiling->states; i++)
        column[i] = wide_mul(column[i], cells_at(emissions, i));
}

static size_t steps_of(const Walk *walk, const Sequence *sequence) {
    return model_columns(walk->tiling->model, sequence_length(sequence)) - 1;
}

void walk_begin(Walk *walk, const Sequence *sequence) {
    walk->sequence = sequence;
    walk->steps = steps_of(walk, sequence);
    walk->block_steps = MAX(steps_in_cache(walk->tiling), (size_t)sqrt((double)walk->steps));
    walk->blocks = MAX(1, (walk->steps + walk->block_steps - 1) / walk->block_steps);
    if (walk->blocks >= walk->checkpoint_capacity) {
        walk->checkpoint_capacity = walk->blocks + 1;
        walk->checkpoints =
            g_renew(Wide, walk->checkpoints, walk->checkpoint_capacity * walk->tiling->states);
    }
    first_column(walk, sequence, walk->checkpoints);
}

static void place(Walk *walk, Block *block, size_t number, size_t extra) {
    size_t first = number * walk->block_steps;
    block_place(block, walk->tiling, walk->sequence, first,
                MIN(walk->block_steps + extra, walk->steps - first));
}

void walk_fill_ahead(Walk *walk, SweepKind kind, size_t block, size_t extra) {
    place(walk, &walk->ahead, block, extra);
    fill(walk, &walk->ahead, kind, walk_checkpoint(walk, block), false);
}

bool walk_explore(Walk *walk, SweepKind kind, size_t block, size_t extra) {
    walk_fill_ahead(walk, kind, block, extra);
    if (watch_stopped(walk->watch))
        return false;
    const Block *ahead = &walk->ahead;
    block_read(ahead, MIN(ahead->steps, walk->block_steps), walk_checkpoint(walk, block + 1));
    block_read(ahead, ahead->steps, walk->column);
    for (size_t i = 0; i < walk->tiling->states; i++)
        if (walk->column[i].mantissa != 0)
            return true;
    return false;
}

static Wide sum_of_products(const Wide *a, const Wide *b, size_t count) {
    Wide sum = {0};
    for (size_t i = 0; i < count; i++)
        sum = wide_add(sum, wide_mul(a[i], b[i]));
    return sum;
}

Wide walk_likelihood(Walk *walk, const Sequence *sequence) {
    first_column(walk, sequence, walk->column);
    walk_advance(walk, sequence, SWEEP_FORWARD, walk->column, 0, steps_of(walk, sequence));
    return sum_of_products(walk->column, walk->tiling->end, walk->tiling->states);
}

Wide walk_posterior(Walk *walk, const Sequence *sequence,
                    void (*use)(Walk *walk, const Posterior *posterior, void *data), void *data) {
    size_t states = walk->tiling->states;
    walk_begin(walk, sequence);
    for (size_t b = 0; b < walk->blocks; b++)
        if (!walk_explore(walk, SWEEP_FORWARD, b, 0))
            return (Wide){0};
    Wide likelihood = sum_of_products(walk->column, walk->tiling->end, states);
    Wide *beta = memcpy(walk->spare, walk->tiling->end, states * sizeof(Wide));
    for (size_t b = walk->blocks; b-- > 0 && likelihood.mantissa != 0;) {
        bool is_last = b + 1 == walk->blocks;
        if (!is_last)
            walk_fill_ahead(walk, SWEEP_FORWARD, b, 0);
        place(walk, &walk->behind, b, 0);
        fill(walk, &walk->behind, SWEEP_BACKWARD, beta, walk->ahead.is_wide);
        if (walk->behind.is_wide != walk->ahead.is_wide)
            fill(walk, &walk->ahead, SWEEP_FORWARD, walk_checkpoint(walk, b), true);
        if (watch_stopped(walk->watch))
            break;
        /* The likelihood as this block has it, so that rounding cannot build up along the way. */
        Wide here =
            is_last ? likelihood : sum_of_products(walk_checkpoint(walk, b + 1), beta, states);
        use(walk, &(Posterior){&walk->ahead, &walk->behind, wide_div(WIDE_ONE, here)}, data);
        if (b)
            block_read(&walk->behind, 0, beta);
    }
    return likelihood;
}

#include "hmm/simd/decode.h"

#include "hmm/model/groups.h"
#include "hmm/simd/forward_backward.h"

enum { BLOCK_PER_LOOKAHEAD = 16, HALF_PER_RUN_UP = 16 };
/* Far above rounding, and far below a tie. */
#define SAME_RATIO (NUM_TIE_TOLERANCE / 256)

/* As nums_best. */
static size_t first_best(const ExtendedDouble *values, size_t count) {
    ExtendedDouble largest = values[0];
    for (size_t i = 1; i < count; i++)
        if (extended_exceeds(values[i], largest))
            largest = values[i];
    ExtendedDouble enough =
        extended_make(largest.mantissa * (1 - NUM_TIE_TOLERANCE), largest.exponent);
    size_t best = 0;
    while (extended_exceeds(enough, values[best]))
        best++;
    return best;
}

typedef struct {
    IndexList *path;
    int *guesses;            /* for each block, the state at its end that it was traced from */
    ExtendedDouble *reached; /* δ in the middle, as the first half found it */
    bool possible[2];
} Viterbi;

/* Best paths soon merge when followed backwards. So each block is traced while it is still in the
 * cache, from the best state a little beyond its end. False if no state is left. */
static bool trace_blocks(BlockSweep *sweep, Viterbi *viterbi, size_t from, size_t to) {
    const Tiling *tiling = sweep->tiling;
    for (size_t b = from; b < to; b++) {
        bool is_last = b + 1 == sweep->blocks;
        size_t lookahead = b + 1 < to ? block_sweep_steps_of(sweep, b) / BLOCK_PER_LOOKAHEAD : 0;
        block_sweep_fill_best(sweep, b, lookahead);
        block_read(&sweep->ahead, sweep->ahead.steps, sweep->column);
        if (b + 1 == to && !is_last) /* the checkpoint here is the second half's */
            memcpy(viterbi->reached, sweep->column, tiling->states * sizeof(ExtendedDouble));
        else
            block_sweep_keep(sweep, SWEEP_VITERBI, b);
        for (size_t i = 0; is_last && i < tiling->states; i++)
            sweep->column[i] = extended_mul(sweep->column[i], tiling->end[i]);
        size_t state = first_best(sweep->column, tiling->states);
        if (sweep->column[state].mantissa == 0 || progress_stopped(sweep->progress))
            return false;
        if (is_last)
            index_list_set(viterbi->path, sweep->steps, (int)state);
        tiling->kernels->trace(&sweep->ahead, state, viterbi->path);
        viterbi->guesses[b] =
            sweep->ahead.steps > block_sweep_steps_of(sweep, b)
                ? index_list_at(viterbi->path, block_sweep_first_column(sweep, b + 1))
                : (int)state;
    }
    return true;
}

/* δ soon forgets where it began. So the second half begins a little early, from all states alike.
 */
static void trace_half(BlockSweep *half, void *data) {
    Viterbi *viterbi = data;
    if (!half->half) {
        viterbi->possible[0] = trace_blocks(half, viterbi, 0, half->middle);
        return;
    }
    ExtendedDouble *column = block_sweep_checkpoint(half, SWEEP_VITERBI, half->middle);
    size_t middle = block_sweep_first_column(half, half->middle);
    for (size_t i = 0; i < half->tiling->states; i++)
        column[i] = EXTENDED_ONE;
    block_sweep_advance(half, half->sequence, SWEEP_VITERBI, column,
                        middle - middle / HALF_PER_RUN_UP, middle);
    viterbi->possible[1] = trace_blocks(half, viterbi, half->middle, half->blocks);
}

/* What turns one column into the other, or 0 if they are not in proportion. */
static ExtendedDouble ratio_of_columns(const ExtendedDouble *a, const ExtendedDouble *b,
                                       size_t count) {
    size_t best = first_best(b, count);
    ExtendedDouble ratio = extended_div(a[best], b[best]);
    for (size_t i = 0; i < count; i++) {
        ExtendedDouble scaled = extended_mul(b[i], ratio);
        if (a[i].mantissa == 0
                ? scaled.mantissa != 0
                : fabs(extended_to_double(extended_div(scaled, a[i])) - 1) > SAME_RATIO)
            return (ExtendedDouble){0};
    }
    return ratio;
}

/* What the second half's δ must be multiplied by. If δ did not forget, that half is done again. */
static ExtendedDouble join_halves(BlockSweep *sweep, Viterbi *viterbi) {
    size_t states = sweep->tiling->states;
    ExtendedDouble *middle = block_sweep_checkpoint(sweep, SWEEP_VITERBI, sweep->middle);
    ExtendedDouble ratio = ratio_of_columns(viterbi->reached, middle, states);
    if (ratio.mantissa != 0)
        return ratio;
    memcpy(middle, viterbi->reached, states * sizeof(ExtendedDouble));
    return trace_blocks(sweep, viterbi, sweep->middle, sweep->blocks) ? EXTENDED_ONE : ratio;
}

ExtendedDouble decode_viterbi(BlockSweep *sweep, const Sequence *sequence, IndexList *path) {
    const Tiling *tiling = sweep->tiling;
    block_sweep_begin(sweep, sequence);
    bool has_halves = sweep->middle < sweep->blocks;
    g_autofree int *guesses = g_new(int, sweep->blocks);
    g_autofree ExtendedDouble *reached = g_new(ExtendedDouble, has_halves ? tiling->states : 0);
    Viterbi viterbi = {path, guesses, reached, {false, !has_halves}};
    block_sweep_in_halves(sweep, trace_half, &viterbi);
    if (!viterbi.possible[0] || !viterbi.possible[1])
        return (ExtendedDouble){0};
    ExtendedDouble ratio = has_halves ? join_halves(sweep, &viterbi) : EXTENDED_ONE;
    if (ratio.mantissa == 0)
        return ratio;
    /* Only where a guess proves wrong is a block filled and traced again. */
    for (size_t b = sweep->blocks - 1; b-- > 0;) {
        int state = index_list_at(path, block_sweep_first_column(sweep, b + 1));
        if (state == guesses[b])
            continue;
        block_sweep_fill_best(sweep, b, 0);
        if (progress_stopped(sweep->progress))
            break;
        tiling->kernels->trace(&sweep->ahead, (size_t)state, path);
    }
    int last = index_list_at(path, sweep->steps);
    const ExtendedDouble *delta = block_sweep_checkpoint(sweep, SWEEP_VITERBI, sweep->blocks);
    return extended_mul(extended_mul(delta[last], tiling->end[last]), ratio);
}

static void write_likeliest(BlockSweep *half, const Posterior *posterior, void *path) {
    half->tiling->kernels->likeliest(posterior, posterior_own_columns(half, posterior), path);
}

ExtendedDouble decode_posterior(BlockSweep *sweep, const Sequence *sequence, IndexList *path) {
    return forward_backward(sweep, sequence, write_likeliest, path);
}

static void write_likeliest_groups(BlockSweep *half, const Posterior *posterior, void *path) {
    const Tiling *tiling = half->tiling;
    size_t groups = (size_t)model_group_count(tiling->model);
    g_autofree double *sums = g_new(double, groups);
    Cells gamma = posterior->beta->source_room;
    for (size_t t = 0; t < posterior_own_columns(half, posterior); t++) {
        memset(gamma.values, 0, tiling->stride * sizeof(double));
        memset(gamma.shifts, 0, tiling->stride * sizeof(double));
        memset(sums, 0, groups * sizeof(double));
        tiling->kernels->visit(posterior, t, gamma);
        double largest = 0;
        for (size_t i = 0; i < tiling->states; i++) {
            if (gamma.values[i] == 0)
                continue;
            double *sum = &sums[model_group_of(tiling->model, (int)i)];
            *sum += extended_to_double(cells_at(gamma, i));
            largest = MAX(largest, *sum);
        }
        int best = 0;
        while (sums[best] < largest * (1 - NUM_TIE_TOLERANCE))
            best++;
        index_list_set(path, posterior->alpha->first + t, best);
    }
}

ExtendedDouble decode_groups(BlockSweep *sweep, const Sequence *sequence, IndexList *path) {
    return forward_backward(sweep, sequence, write_likeliest_groups, path);
}

typedef struct {
    Bins bins;
    double *sums[2]; /* for each half */
} Occupancy;

static void add_occupancy(BlockSweep *half, const Posterior *posterior, void *data) {
    const Occupancy *occupancy = data;
    const Tiling *tiling = half->tiling;
    Bins bins = occupancy->bins;
    Cells part = posterior->beta->source_room; /* one bin's sums within this block */
    size_t first = posterior->alpha->first;
    size_t end = MIN(first + posterior_own_columns(half, posterior), bins.first + bins.columns);
    for (size_t t = MAX(first, bins.first); t < end;) {
        size_t bin = ((t - bins.first + 1) * bins.count - 1) / bins.columns;
        memset(part.values, 0, tiling->stride * sizeof(double));
        memset(part.shifts, 0, tiling->stride * sizeof(double));
        for (size_t stop = MIN(end, bin_start(bins, bin + 1)); t < stop; t++)
            tiling->kernels->visit(posterior, t - first, part);
        for (size_t i = 0; i < tiling->states; i++)
            occupancy->sums[half->half][bin * tiling->states + i] +=
                extended_to_double(cells_at(part, i));
    }
}

void decode_occupancy(BlockSweep *sweep, const Sequence *sequence, Bins bins, double *sums) {
    size_t count = bins.count * sweep->tiling->states;
    g_autofree double *second = g_new0(double, count);
    forward_backward(sweep, sequence, add_occupancy, &(Occupancy){bins, {sums, second}});
    for (size_t k = 0; k < count; k++)
        sums[k] += second[k];
}

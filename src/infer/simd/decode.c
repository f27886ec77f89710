#include "infer/simd/decode.h"

enum { BLOCK_PER_LOOKAHEAD = 16 };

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

/* Best paths soon merge when followed backwards. So each block is traced while it is still in the
 * cache, from the best state a little beyond its end. Only where that guess proves wrong is a block
 * filled and traced again. */
ExtendedDouble decode_viterbi(BlockSweep *sweep, const Sequence *sequence, IndexList *path) {
    const Tiling *tiling = sweep->tiling;
    block_sweep_begin(sweep, sequence);
    g_autofree int *guesses = g_new0(int, sweep->blocks - 1);
    ExtendedDouble best = {0};
    for (size_t b = 0; b < sweep->blocks; b++) {
        if (!block_sweep_explore(sweep, SWEEP_VITERBI, b, sweep->block_steps / BLOCK_PER_LOOKAHEAD))
            return (ExtendedDouble){0};
        bool is_last = b + 1 == sweep->blocks;
        for (size_t i = 0; is_last && i < tiling->states; i++)
            sweep->column[i] = extended_mul(sweep->column[i], tiling->end[i]);
        size_t state = first_best(sweep->column, tiling->states);
        best = sweep->column[state];
        if (best.mantissa == 0)
            return best;
        tiling->kernels->trace(&sweep->ahead, state, path);
        if (!is_last)
            guesses[b] = index_list_at(path, (b + 1) * sweep->block_steps);
    }
    for (size_t b = sweep->blocks - 1; b-- > 0;) {
        int state = index_list_at(path, (b + 1) * sweep->block_steps);
        if (state == guesses[b])
            continue;
        block_sweep_fill_ahead(sweep, SWEEP_VITERBI, b, 0);
        if (progress_stopped(sweep->progress))
            break;
        tiling->kernels->trace(&sweep->ahead, (size_t)state, path);
    }
    return best;
}

static void write_likeliest(BlockSweep *sweep, const Posterior *posterior, void *path) {
    sweep->tiling->kernels->likeliest(posterior, path);
}

ExtendedDouble decode_posterior(BlockSweep *sweep, const Sequence *sequence, IndexList *path) {
    return block_sweep_posterior(sweep, sequence, write_likeliest, path);
}

typedef struct {
    Bins bins;
    double *sums;
    Cells part; /* one bin's sums within one block */
} Occupancy;

static void add_occupancy(BlockSweep *sweep, const Posterior *posterior, void *data) {
    const Occupancy *occupancy = data;
    const Tiling *tiling = sweep->tiling;
    Bins bins = occupancy->bins;
    /* A block's last column is the next one's first. */
    size_t first = posterior->alpha->first, end = first + posterior->alpha->steps;
    end = MIN(end + (end == sweep->steps), bins.first + bins.columns);
    for (size_t t = MAX(first, bins.first); t < end;) {
        size_t bin = ((t - bins.first + 1) * bins.count - 1) / bins.columns;
        memset(occupancy->part.values, 0, tiling->stride * sizeof(double));
        memset(occupancy->part.shifts, 0, tiling->stride * sizeof(double));
        for (size_t stop = MIN(end, bin_start(bins, bin + 1)); t < stop; t++)
            tiling->kernels->visit(posterior, t - first, occupancy->part);
        for (size_t i = 0; i < tiling->states; i++)
            occupancy->sums[bin * tiling->states + i] +=
                extended_to_double(cells_at(occupancy->part, i));
    }
}

void decode_occupancy(BlockSweep *sweep, const Sequence *sequence, Bins bins, double *sums) {
    void *memory = NULL;
    Occupancy occupancy = {bins, sums, cells_new(sweep->tiling->stride, &memory)};
    block_sweep_posterior(sweep, sequence, add_occupancy, &occupancy);
    g_free(memory);
}

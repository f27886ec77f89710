#include "hmm/fast/decode.h"

enum { BLOCK_PER_LOOKAHEAD = 16 };

/* As nums_best. */
static size_t first_best(const Wide *values, size_t count) {
    Wide largest = values[0];
    for (size_t i = 1; i < count; i++)
        if (wide_exceeds(values[i], largest))
            largest = values[i];
    Wide enough = wide_make(largest.mantissa * (1 - NUM_TIE_TOLERANCE), largest.exponent);
    size_t best = 0;
    while (wide_exceeds(enough, values[best]))
        best++;
    return best;
}

/* Best paths soon merge when followed backwards. So each block is traced while it is still in the
 * cache, from the best state a little beyond its end. Only where that guess proves wrong is a block
 * filled and traced again. */
Wide decode_viterbi(Walk *walk, const Sequence *sequence, Codes *path) {
    const Tiling *tiling = walk->tiling;
    walk_begin(walk, sequence);
    g_autofree int *guesses = g_new0(int, walk->blocks - 1);
    Wide best = {0};
    for (size_t b = 0; b < walk->blocks; b++) {
        if (!walk_explore(walk, SWEEP_VITERBI, b, walk->block_steps / BLOCK_PER_LOOKAHEAD))
            return (Wide){0};
        bool is_last = b + 1 == walk->blocks;
        for (size_t i = 0; is_last && i < tiling->states; i++)
            walk->column[i] = wide_mul(walk->column[i], tiling->end[i]);
        size_t state = first_best(walk->column, tiling->states);
        best = walk->column[state];
        if (best.mantissa == 0)
            return best;
        tiling->kernels->trace(&walk->ahead, state, path);
        if (!is_last)
            guesses[b] = codes_at(path, (b + 1) * walk->block_steps);
    }
    for (size_t b = walk->blocks - 1; b-- > 0;) {
        int state = codes_at(path, (b + 1) * walk->block_steps);
        if (state == guesses[b])
            continue;
        walk_fill_ahead(walk, SWEEP_VITERBI, b, 0);
        if (watch_stopped(walk->watch))
            break;
        tiling->kernels->trace(&walk->ahead, (size_t)state, path);
    }
    return best;
}

static void write_likeliest(Walk *walk, const Posterior *posterior, void *path) {
    walk->tiling->kernels->likeliest(posterior, path);
}

Wide decode_posterior(Walk *walk, const Sequence *sequence, Codes *path) {
    return walk_posterior(walk, sequence, write_likeliest, path);
}

typedef struct {
    Bins bins;
    double *sums;
    Cells part; /* one bin's sums within one block */
} Occupancy;

static void add_occupancy(Walk *walk, const Posterior *posterior, void *data) {
    const Occupancy *occupancy = data;
    const Tiling *tiling = walk->tiling;
    Bins bins = occupancy->bins;
    /* A block's last column is the next one's first. */
    size_t first = posterior->alpha->first, end = first + posterior->alpha->steps;
    end = MIN(end + (end == walk->steps), bins.first + bins.columns);
    for (size_t t = MAX(first, bins.first); t < end;) {
        size_t bin = ((t - bins.first + 1) * bins.count - 1) / bins.columns;
        memset(occupancy->part.values, 0, tiling->stride * sizeof(double));
        memset(occupancy->part.shifts, 0, tiling->stride * sizeof(double));
        for (size_t stop = MIN(end, bin_start(bins, bin + 1)); t < stop; t++)
            tiling->kernels->visit(posterior, t - first, occupancy->part);
        for (size_t i = 0; i < tiling->states; i++)
            occupancy->sums[bin * tiling->states + i] +=
                wide_to_double(cells_at(occupancy->part, i));
    }
}

void decode_occupancy(Walk *walk, const Sequence *sequence, Bins bins, double *sums) {
    void *memory = NULL;
    Occupancy occupancy = {bins, sums, cells_new(walk->tiling->stride, &memory)};
    walk_posterior(walk, sequence, add_occupancy, &occupancy);
    g_free(memory);
}

/* Baum-Welch's E step, in floating arithmetic. */

#include "hmm/simd/batches.h"
#include "hmm/simd/forward_backward.h"

/* One batch's sums from its plain blocks, or from its extended ones: each part of Sums in turn. */
typedef struct {
    Cells cells;
    void *memory;
} BatchSums;

/* Plain and extended, for each half. */
enum { SUMS_PER_BATCH = 4 };

typedef struct {
    const Tiling *tiling;
    size_t emissions, start, end, size; /* where the parts begin; the arcs come first */
    BatchSums *batch_sums;              /* SUMS_PER_BATCH for each */
    size_t most;
    size_t used; /* once the work is done, those in use are moved to the front */
} CountJob;

typedef struct {
    const CountJob *counting;
    BatchSums *batch_sums;
} BatchCounter;

static void count_first_column(const BlockSweep *sweep, const Posterior *posterior,
                               const Sums *sums) {
    const Tiling *tiling = sweep->tiling;
    tiling->kernels->visit(posterior, 0, sums->start);
    if (!model_first_column_emits(tiling->model))
        return;
    if (tiling->densities) {
        if (sweep->sequence->values)
            tiling->kernels->measure(posterior, 0, sequence_values(sweep->sequence, 0),
                                     sums->emissions);
        return;
    }
    size_t code = (size_t)index_list_at(sweep->sequence->symbols, 0) + 1;
    Cells row = weights_row(&tiling->emissions, sums->emissions, code, sweep->ahead.emission_room);
    tiling->kernels->visit(posterior, 0, row);
    weights_keep_row(&tiling->emissions, sums->emissions, code, row);
}

static void count_block(BlockSweep *sweep, const Posterior *posterior, void *data) {
    const BatchCounter *counter = data;
    const CountJob *counting = counter->counting;
    const ColumnBlock *block = posterior->alpha;
    BatchSums *of_half = &counter->batch_sums[2 * (size_t)sweep->half];
    BatchSums *own = block->is_extended ? &of_half[1] : &of_half[0];
    if (!own->memory)
        own->cells = cells_new(counting->size, &own->memory);
    Sums sums = {own->cells, cells_from(own->cells, counting->emissions),
                 cells_from(own->cells, counting->start), cells_from(own->cells, counting->end)};
    if (block->first == 0)
        count_first_column(sweep, posterior, &sums);
    if (block->first + block->steps == sweep->steps)
        sweep->tiling->kernels->visit(posterior, block->steps, sums.end);
    for (size_t t = 0, steps; t < block->steps; t += steps) {
        steps = MIN(block->steps - t, block_sweep_report_steps(sweep));
        if (!block_sweep_report(sweep, steps))
            return;
        sweep->tiling->kernels->count(posterior, t, t + steps, &sums);
    }
}

static ExtendedDouble count_sequence(BlockSweep *sweep, const Sequence *sequence,
                                     G_GNUC_UNUSED size_t index, size_t batch, void *data) {
    CountJob *counting = data;
    return forward_backward(
        sweep, sequence, count_block,
        &(BatchCounter){counting, &counting->batch_sums[SUMS_PER_BATCH * batch]});
}

static inline ExtendedDouble total_at(const CountJob *counting, size_t position) {
    ExtendedDouble total = {0};
    for (size_t k = 0; k < counting->used; k++)
        total = extended_add(total, cells_at(counting->batch_sums[k].cells, position));
    return total;
}

static inline void add_extended(Num *sum, ExtendedDouble amount) {
    *sum =
        num_of_extended(num_is_zero(*sum) ? amount : extended_add(num_to_extended(*sum), amount));
}

static inline ExtendedDouble moves_on(const CountJob *counting, size_t code, size_t slot) {
    const Weights *matrix = &counting->tiling->forward.matrix;
    size_t position = weights_position(matrix, code, slot);
    return extended_mul(total_at(counting, position), cells_at(matrix->entries, position));
}

/* A folded matrix has a sum for each symbol, and those are the emissions' counts too. */
static ExtendedDouble collect_arc(const CountJob *counting, CountSums *count_sums, int from, int to,
                                  int action) {
    const Tiling *tiling = counting->tiling;
    size_t slot = tiling_slot(tiling, from, to, action);
    ExtendedDouble moves = moves_on(counting, 0, slot);
    if (tiling->forward.emit_at != EMIT_FOLDED)
        return moves;
    int emitter = model_emitter(tiling->model, from, to);
    const Row *symbols = tiling_emissions(tiling, emitter);
    Row *sums =
        tiling->chain_rows ? NULL : count_sums_row(count_sums, (RowId){PART_EMISSION, emitter});
    for (int e = 0; symbols && e < symbols->count; e++) {
        ExtendedDouble amount = moves_on(counting, (size_t)symbols->indexes[e] + 1, slot);
        moves = extended_add(moves, amount);
        if (sums)
            add_extended(&sums->values[e], amount);
    }
    return moves;
}

/* One emitter's values in one channel, weighted by γ. */
typedef struct {
    double weight, mean, variance;
    bool is_accurate; /* the centre was near enough for the variance to keep its digits */
} Spread;

static Spread spread_of(const CountJob *counting, size_t channel, size_t slot) {
    const double most_cancelled = 1e4;
    const DensityTable *table = counting->tiling->densities;
    size_t first = counting->emissions + channel * SUMS_ABOUT * table->stride + slot;
    double sums[SUMS_ABOUT];
    for (size_t k = 0; k < SUMS_ABOUT; k++)
        sums[k] = extended_to_double(total_at(counting, first + k * table->stride));
    double weight = sums[ABOUT_WEIGHTS], centre = table->terms[channel].centre[slot];
    if (weight < LEAST_DENSITY_WEIGHT)
        return (Spread){weight, centre, 0, true};
    double shift = sums[ABOUT_DEVIATIONS] / weight;
    double variance = fmax(0, sums[ABOUT_SQUARES] / weight - shift * shift);
    double mean = centre + shift;
    return (Spread){weight, mean, variance,
                    mean == centre || shift * shift <= most_cancelled * variance};
}

/* Moves each centre that was too far from its values to their mean. Returns whether any moved. */
static bool move_centres(const CountJob *counting) {
    const DensityTable *table = counting->tiling->densities;
    bool moved = false;
    for (size_t c = 0; table && c < table->channels; c++)
        for (size_t i = 0; i < table->slots; i++) {
            Spread spread = spread_of(counting, c, i);
            if (spread.is_accurate)
                continue;
            table->terms[c].centre[i] = spread.mean;
            moved = true;
        }
    return moved;
}

static void collect_values(const CountJob *counting, CountSums *count_sums, size_t slot) {
    const DensityTable *table = counting->tiling->densities;
    if (table->emitters[slot] == NO_EMITTER)
        return;
    Row *sums = count_sums_row(count_sums, (RowId){PART_EMISSION, table->emitters[slot]});
    for (size_t c = 0; c < table->channels; c++) {
        Spread spread = spread_of(counting, c, slot);
        channel_sums_add(&sums->values[c * CHANNEL_SUMS], num_of_double(spread.weight), spread.mean,
                         num_of_double(spread.weight * spread.variance));
    }
}

static void collect_emissions(const CountJob *counting, CountSums *count_sums, int state) {
    const Tiling *tiling = counting->tiling;
    Row *sums = count_sums_row(count_sums, (RowId){PART_EMISSION, state});
    for (int e = 0; e < sums->count; e++) {
        size_t code = (size_t)sums->indexes[e] + 1;
        size_t position = weights_position(&tiling->emissions, code, (size_t)state);
        add_extended(&sums->values[e], total_at(counting, counting->emissions + position));
    }
}

static void collect_state(const CountJob *counting, CountSums *count_sums, int state) {
    const Tiling *tiling = counting->tiling;
    count_sums_add(count_sums, PART_START, 0, state,
                   num_of_extended(total_at(counting, counting->start + state)));
    count_sums_add(count_sums, PART_END, 0, state,
                   num_of_extended(total_at(counting, counting->end + state)));
    for (int action = NO_ACTION; action < model_action_count(tiling->model); action++) {
        if (!model_moves(tiling->model, state, action))
            continue;
        Row *moves = count_sums_row(count_sums, transition_row(tiling->model, state, action));
        for (int e = 0; e < moves->count; e++)
            add_extended(&moves->values[e],
                         collect_arc(counting, count_sums, state, moves->indexes[e], action));
    }
    if (!tiling->densities && !tiling->chain_rows && !model_arcs_emit(tiling->model))
        collect_emissions(counting, count_sums, state);
}

static ExtendedDouble count_all(CountJob *counting, Progress *progress, Sequences sequences,
                                int64_t *impossible) {
    BatchJob job = {"counting", 4, counting->size, count_sequence, counting};
    ExtendedDouble probability =
        batches_run(counting->tiling, progress, sequences, &job, impossible);
    for (size_t k = 0; k < counting->most; k++) {
        BatchSums sums = counting->batch_sums[k];
        if (!sums.memory)
            continue;
        counting->batch_sums[k].memory = NULL;
        counting->batch_sums[counting->used++] = sums;
    }
    return probability;
}

static void drop_sums(CountJob *counting) {
    while (counting->used)
        g_clear_pointer(&counting->batch_sums[--counting->used].memory, g_free);
}

ExtendedDouble expected_counts(const Tiling *tiling, Progress *progress, Sequences sequences,
                               CountSums *count_sums, int64_t *impossible) {
    /* Each move brings a centre some 15 digits nearer, and values have at most 100. */
    enum { MOST_RECOUNTS = 8 };
    CountJob counting = {.tiling = tiling, .emissions = whole_tiles(tiling->forward.matrix.size)};
    const DensityTable *table = tiling->densities;
    size_t moments = table ? table->channels * SUMS_ABOUT * table->stride : 0;
    counting.start = counting.emissions + whole_tiles(tiling->emissions.size + moments);
    counting.end = counting.start + tiling->stride;
    counting.size = counting.end + tiling->stride;
    counting.most = SUMS_PER_BATCH * MIN(sequences.count, MOST_BATCHES);
    counting.batch_sums = g_new0(BatchSums, counting.most);
    ExtendedDouble probability = count_all(&counting, progress, sequences, impossible);
    for (int k = 0; k < MOST_RECOUNTS && move_centres(&counting); k++) {
        drop_sums(&counting);
        count_all(&counting, progress, sequences, impossible);
    }
    for (size_t i = 0; i < tiling->states; i++) {
        if (!tiling->is_small && !progress_continue(progress, "counting", 1))
            break;
        collect_state(&counting, count_sums, (int)i);
    }
    for (size_t slot = 0; table && slot < table->slots; slot++)
        collect_values(&counting, count_sums, slot);
    drop_sums(&counting);
    g_free(counting.batch_sums);
    return probability;
}

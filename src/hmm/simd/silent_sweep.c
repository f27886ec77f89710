#include "hmm/simd/silent_sweep.h"

#include "base/parallel.h"
#include "hmm/data/path.h"
#include "hmm/model/numeric.h"
#include "hmm/simd/kernels.h"

#include <fenv.h>

enum { MOST_BATCHES = 8, LEAST_BATCH_WORK = 1 << 20, ARCS_BETWEEN_REPORTS = 1 << 17 };
/* A longer table is kept in blocks, and each is filled again from its checkpoint. */
enum { BLOCK_BYTES = 1 << 24, LINE = 64 };

/* Plain numbers are more than twice as quick, and serve until the processor says that one was too
 * small. They begin near the top of their range, and are lifted back there now and then. */
enum { PLAIN_TOP = 960, COLUMNS_BETWEEN_LIFTS = 16 };
#if defined FE_UNDERFLOW && defined FE_OVERFLOW
#define OUT_OF_RANGE (FE_UNDERFLOW | FE_OVERFLOW)
#else
#define OUT_OF_RANGE 0 /* WebAssembly does not say, so its numbers are never plain */
#endif

typedef enum { JOB_LIKELIHOOD, JOB_VITERBI, JOB_COUNTS } JobKind;

typedef struct {
    NodeCells *moves;          /* for each arc of the backward list */
    ExtendedDouble *emissions; /* in the shape of the graph's */
    Num *values;               /* or, for numbers, the sums of each state's channels */
} SilentSums;

typedef struct {
    JobKind kind;
    const char *task;
    const SilentGraph *graph;
    Sequences sequences;
    IndexList **paths;
    Num *likelihoods;     /* may be NULL */
    ExtendedDouble *each; /* the probability of each sequence */
    int64_t impossible;
    size_t *by_length, batches;
    SilentSums sums[MOST_BATCHES];
} SilentJob;

/* One thread's workspace, and the sequences that it has in hand. */
typedef struct {
    const SilentJob *job;
    const SilentSums *sums;
    const Kernels *kernels;
    Progress *progress;
    double done;       /* the share of the batch */
    size_t unreported; /* arcs */
    size_t count, indexes[ABREAST], lengths[ABREAST];
    size_t columns, block_columns;
    bool is_plain;
    int64_t scales[ABREAST]; /* the exponent that a plain column shares */
    NodeCells *pair, *beta;  /* two columns each, which take turns */
    void *table;             /* a block of α, or of pointers */
    Cells emission_room;
    DensityBlock densities[ABREAST];
    TrellisCell traced[ABREAST]; /* how far back each path has come */
} SilentSweep;

static NodeCells *zeros(NodeCells *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < ABREAST; k++) {
            cells[i].values[k] = 0;
            cells[i].shifts[k] = SHIFT_OF_ZERO;
        }
    return cells;
}

static NodeCells *zeros_new(size_t count) {
    return zeros(g_aligned_alloc(count + 1, sizeof(NodeCells), LINE), count);
}

static ExtendedDouble lane_at(const NodeCells *cells, size_t lane) {
    return cells_at((Cells){(double *)cells->values, (double *)cells->shifts}, lane);
}

static void lane_set(NodeCells *cells, size_t lane, ExtendedDouble value) {
    cells->values[lane] = value.mantissa;
    cells->shifts[lane] = value.mantissa == 0 ? SHIFT_OF_ZERO : (double)value.exponent;
}

/* Column 0, and those past the end of a shorter sequence, take the code of a missing symbol. */
static size_t code_at(const SilentSweep *sweep, size_t lane, size_t t) {
    if (t == 0 || t > sweep->lengths[lane])
        return 0;
    const Sequence *sequence = sweep->job->sequences.at[sweep->indexes[lane]];
    return (size_t)index_list_at(sequence->symbols, t - 1) + 1;
}

/* NULL for a column that has none. */
static const double *values_at(const SilentSweep *sweep, size_t lane, size_t t) {
    const Sequence *sequence = sweep->job->sequences.at[sweep->indexes[lane]];
    return code_at(sweep, lane, t) ? sequence_values(sequence, t - 1) : NULL;
}

/* Densities are worked out for a run of positions at a time. */
static Cells densities_at(SilentSweep *sweep, size_t lane, size_t t, Cells row) {
    enum { RUN = 64 };
    const DensityTable *table = sweep->job->graph->densities;
    const double *values = values_at(sweep, lane, t);
    for (size_t i = 0; !values && i < table->slots; i++) {
        row.values[i] = 1;
        row.shifts[i] = 0;
    }
    if (!values)
        return row;
    DensityBlock *block = &sweep->densities[lane];
    size_t k = (t - 1) % RUN, count = MIN(RUN, sweep->lengths[lane] - (t - 1 - k));
    if (density_block_place(block, table, values - k * table->channels, count))
        table->kernels->fill_densities(table, block);
    double offset = (double)(block->offsets[k + 1] - block->offsets[k]);
    for (size_t i = 0; i < table->slots; i++) {
        row.values[i] = block->rows.values[k * table->stride + i];
        row.shifts[i] = block->rows.shifts[k * table->stride + i] + offset;
    }
    return row;
}

static bool fill_column(SilentSweep *sweep, SilentStep step, SweepKind kind, size_t t) {
    const SilentGraph *graph = step.graph = sweep->job->graph;
    const Weights *table = &graph->emissions;
    bool backward = kind == SWEEP_BACKWARD;
    NodeCells *origin = step.column + (backward ? graph->end : graph->start);
    double one = sweep->is_plain ? power_of_two(PLAIN_TOP) : 1;
    for (size_t k = 0; k < ABREAST; k++) {
        bool begins = k < sweep->count && t == (backward ? sweep->lengths[k] : 0);
        lane_set(origin, k, (ExtendedDouble){begins ? one : 0, 0});
        Cells room = cells_from(sweep->emission_room, k * graph->width);
        step.emissions[k] = graph->densities
                                ? densities_at(sweep, k, t, room)
                                : weights_row(table, table->entries, code_at(sweep, k, t), room);
    }
    step.has_extended_emissions = graph->densities || table->is_extended;
    step.is_plain = sweep->is_plain;
    sweep->kernels->fill_silent(&step, kind);
    if (sweep->is_plain && fetestexcept(OUT_OF_RANGE))
        return false;
    sweep->unreported += graph->forward.arc_count + graph->width;
    if (sweep->unreported < ARCS_BETWEEN_REPORTS)
        return true;
    sweep->unreported = 0;
    return progress_continue(sweep->progress, sweep->job->task, sweep->done);
}

static size_t column_bytes(const SilentJob *job) {
    if (job->kind == JOB_LIKELIHOOD)
        return 0;
    return job->graph->width *
           (job->kind == JOB_COUNTS ? sizeof(NodeCells) : sizeof(int32_t[ABREAST]));
}

static void *table_column(const SilentSweep *sweep, size_t t) {
    return (char *)sweep->table + t % sweep->block_columns * column_bytes(sweep->job);
}

static void lift(SilentSweep *sweep, NodeCells *column) {
    size_t width = sweep->job->graph->width;
    for (size_t k = 0; k < ABREAST; k++) {
        double largest = 0;
        for (size_t i = 0; i < width; i++)
            largest = MAX(largest, column[i].values[k]);
        int64_t exponent = MIN(PLAIN_TOP, PLAIN_TOP - extended_make(largest, 0).exponent);
        for (size_t i = 0; i < width; i++)
            column[i].values[k] *= power_of_two(exponent);
        sweep->scales[k] -= exponent;
    }
}

/* Returns the last column; NULL if the progress has stopped, or plain numbers did not serve. */
static const NodeCells *fill_block(SilentSweep *sweep, size_t first, const NodeCells *before) {
    const SilentJob *job = sweep->job;
    for (size_t t = first; t < MIN(first + sweep->block_columns, sweep->columns); t++) {
        NodeCells *column = job->kind == JOB_COUNTS ? table_column(sweep, t)
                                                    : sweep->pair + t % 2 * job->graph->width;
        SilentStep step = {
            .column = column, .neighbour = before, .pointers = table_column(sweep, t)};
        if (!fill_column(sweep, step, job->kind == JOB_VITERBI ? SWEEP_VITERBI : SWEEP_FORWARD, t))
            return NULL;
        for (size_t k = 0; k < sweep->count; k++)
            if (t == sweep->lengths[k])
                job->each[sweep->indexes[k]] =
                    sweep->is_plain
                        ? extended_make(column[job->graph->end].values[k], sweep->scales[k])
                        : lane_at(column + job->graph->end, k);
        if (sweep->is_plain && t % COLUMNS_BETWEEN_LIFTS == COLUMNS_BETWEEN_LIFTS - 1)
            lift(sweep, column);
        before = column;
    }
    return before;
}

static bool is_possible(const SilentSweep *sweep, size_t lane) {
    return sweep->job->each[sweep->indexes[lane]].mantissa != 0;
}

static void trace_block(SilentSweep *sweep, size_t first, size_t lane) {
    const SilentGraph *graph = sweep->job->graph;
    IndexList **path = &sweep->job->paths[sweep->indexes[lane]];
    TrellisCell *at = &sweep->traced[lane];
    if (!*path) {
        *path = index_list_new(0, graph->start);
        *at = (TrellisCell){sweep->lengths[lane], graph->end};
    }
    while (at->column >= first && at->state != graph->start) {
        int32_t(*pointers)[ABREAST] = table_column(sweep, at->column);
        const NodeArc *arc =
            graph->forward.arcs + graph->forward.first[at->state] + pointers[at->state][lane];
        at->state = arc->source;
        if (arc->crosses)
            at->column--;
        if (at->state != graph->start)
            index_list_append(*path, at->state);
    }
    if (first == 0)
        index_list_reverse(*path);
}

static void count_emissions(const SilentSweep *sweep, const NodeCells *gamma, size_t t) {
    const Weights *table = &sweep->job->graph->emissions;
    for (size_t k = 0; k < sweep->count; k++) {
        size_t code = code_at(sweep, k, t);
        for (size_t i = 0; code && i < table->width; i++)
            if (gamma[i].values[k] != 0 && !model_is_silent(sweep->job->graph->model, (int)i)) {
                ExtendedDouble *sum = sweep->sums->emissions + weights_position(table, code, i);
                *sum = extended_add(*sum, lane_at(gamma + i, k));
            }
    }
}

static void count_values(const SilentSweep *sweep, const NodeCells *gamma, size_t t) {
    const DensityTable *table = sweep->job->graph->densities;
    for (size_t k = 0; k < sweep->count; k++) {
        const double *values = values_at(sweep, k, t);
        for (size_t n = 0; values && n < table->slots * table->channels; n++) {
            size_t state = n / table->channels;
            double x = values[n % table->channels];
            if (!isnan(x) && !model_is_silent(table->model, (int)state))
                channel_sums_add(sweep->sums->values + n * CHANNEL_SUMS,
                                 num_of_extended(lane_at(gamma + state, k)), x, NUM_ZERO);
        }
    }
}

static void count_block(SilentSweep *sweep, size_t first) {
    size_t width = sweep->job->graph->width;
    SilentStep step = {.moves = sweep->sums->moves};
    zeros(&step.inverse, 1);
    for (size_t k = 0; k < sweep->count; k++)
        if (is_possible(sweep, k))
            lane_set(&step.inverse, k,
                     extended_div(EXTENDED_ONE, sweep->job->each[sweep->indexes[k]]));
    for (size_t t = MIN(first + sweep->block_columns, sweep->columns); t-- > first;) {
        step.column = sweep->beta + t % 2 * width;
        step.neighbour = sweep->beta + (t + 1) % 2 * width;
        step.alpha = table_column(sweep, t);
        if (!fill_column(sweep, step, SWEEP_BACKWARD, t))
            return;
        if (sweep->job->graph->densities)
            count_values(sweep, step.alpha, t);
        else
            count_emissions(sweep, step.alpha, t);
    }
}

static void sweep_sequences(SilentSweep *sweep) {
    const SilentJob *job = sweep->job;
    size_t width = job->graph->width, blocks = (sweep->columns - 1) / sweep->block_columns + 1;
    NodeCells *checkpoints = zeros_new((blocks + 1) * width);
    sweep->is_plain &= blocks == 1;
    for (size_t k = 0; k < ABREAST; k++)
        sweep->scales[k] = -PLAIN_TOP;
    feclearexcept(OUT_OF_RANGE);
    sweep->is_plain = sweep->is_plain && fill_block(sweep, 0, checkpoints);
    for (size_t b = 0; b < blocks && !sweep->is_plain; b++) {
        const NodeCells *last =
            fill_block(sweep, b * sweep->block_columns, checkpoints + b * width);
        if (!last)
            break;
        memcpy(checkpoints + (b + 1) * width, last, width * sizeof(NodeCells));
    }
    zeros(sweep->beta, job->kind == JOB_COUNTS ? 2 * width : 0);
    for (size_t b = blocks; b-- > 0 && job->kind != JOB_LIKELIHOOD;) {
        size_t first = b * sweep->block_columns;
        if (b + 1 < blocks)
            fill_block(sweep, first, checkpoints + b * width);
        if (progress_stopped(sweep->progress))
            break;
        if (job->kind == JOB_COUNTS)
            count_block(sweep, first);
        for (size_t k = 0; job->kind == JOB_VITERBI && k < sweep->count; k++)
            if (is_possible(sweep, k))
                trace_block(sweep, first, k);
    }
    g_aligned_free(checkpoints);
}

static size_t length_of(const SilentJob *job, size_t index) {
    return sequence_length(job->sequences.at[index]);
}

/* A batch takes every so many runs of the sorted sequences, so that all have a like share. */
static void run_batch(size_t batch, Progress *progress, void *data) {
    const SilentJob *job = data;
    size_t total = job->sequences.count, width = job->graph->width;
    size_t most = length_of(job, job->by_length[total - 1]) + 1, bytes = column_bytes(job);
    SilentSweep sweep = {job, &job->sums[batch], kernels_for(ABREAST), .progress = progress};
    void *memory = NULL;
    sweep.is_plain = OUT_OF_RANGE && job->kind != JOB_COUNTS && !job->graph->is_extended;
    sweep.block_columns =
        bytes ? MIN(most, MAX(BLOCK_BYTES / bytes, (size_t)sqrt((double)most))) : most;
    sweep.table = g_aligned_alloc(sweep.block_columns * bytes + LINE, 1, LINE);
    sweep.pair = zeros_new(4 * width);
    sweep.beta = sweep.pair + 2 * width;
    sweep.emission_room = cells_new(ABREAST * width, &memory);
    for (size_t s = batch * ABREAST; s < total && !progress_stopped(progress);
         s += job->batches * ABREAST) {
        sweep.done = (double)s / (double)total;
        sweep.count = MIN(ABREAST, total - s);
        memset(sweep.lengths, 0, sizeof sweep.lengths);
        for (size_t k = 0; k < sweep.count; k++) {
            sweep.indexes[k] = job->by_length[s + k];
            sweep.lengths[k] = length_of(job, sweep.indexes[k]);
        }
        sweep.columns = sweep.lengths[sweep.count - 1] + 1;
        sweep_sequences(&sweep);
    }
    for (size_t k = 0; k < ABREAST; k++)
        density_block_clear(&sweep.densities[k]);
    g_aligned_free(sweep.table);
    g_aligned_free(sweep.pair);
    g_free(memory);
}

static gint shorter_first(gconstpointer a, gconstpointer b, gpointer job) {
    size_t first = length_of(job, *(const size_t *)a), second = length_of(job, *(const size_t *)b);
    return compare_values((double)first, (double)second);
}

/* Returns the product of the probabilities. */
static ExtendedDouble run(SilentJob *job, Progress *progress) {
    const SilentGraph *graph = job->graph;
    size_t count = job->sequences.count, work = 0;
    g_autoptr(GArray) by_length = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t s = 0; s < count; s++) {
        g_array_append_val(by_length, s);
        work += length_of(job, s) * graph->forward.arc_count;
    }
    g_autofree ExtendedDouble *each = job->each = g_new0(ExtendedDouble, count);
    g_array_sort_with_data(by_length, shorter_first, job);
    job->by_length = (size_t *)(void *)by_length->data;
    job->batches = MIN((count + ABREAST - 1) / ABREAST,
                       MIN(MOST_BATCHES, work / (LEAST_BATCH_WORK + graph->emissions.size) + 1));
    for (size_t b = 0; job->kind == JOB_COUNTS && b < job->batches; b++)
        job->sums[b] = (SilentSums){
            zeros_new(graph->backward.arc_count), g_new0(ExtendedDouble, graph->emissions.size),
            g_new0(Num, graph->width * (size_t)graph->model->channels.count * CHANNEL_SUMS)};
    if (count)
        parallel_for(job->batches, progress, job->task, run_batch, job);
    ExtendedDouble product = EXTENDED_ONE;
    job->impossible = -1;
    for (size_t s = 0; s < count; s++) {
        product = extended_mul(product, each[s]);
        if (product.mantissa == 0 && job->impossible < 0 && !progress_stopped(progress))
            job->impossible = (int64_t)s;
        if (job->likelihoods)
            job->likelihoods[s] = num_of_extended(each[s]);
    }
    return product;
}

ExtendedDouble silent_likelihoods(const SilentGraph *graph, Progress *progress, Sequences sequences,
                                  Num *each) {
    SilentJob job = {JOB_LIKELIHOOD, "going through the sequences", graph, sequences,
                     .likelihoods = each};
    return run(&job, progress);
}

ExtendedDouble silent_viterbi(const SilentGraph *graph, Progress *progress, Sequences sequences,
                              IndexList **paths) {
    ExtendedDouble product =
        run(&(SilentJob){JOB_VITERBI, "decoding", graph, sequences, .paths = paths}, progress);
    for (size_t s = 0; progress_stopped(progress) && s < sequences.count; s++)
        g_clear_pointer(&paths[s], index_list_unref);
    return product;
}

static void collect_moves(const SilentGraph *graph, const NodeCells *moves, CountSums *sums) {
    for (size_t n = 0; n < graph->backward.node_count; n++) {
        Node node = graph->backward.nodes[n];
        for (size_t e = node.first; e < node.end; e++) {
            int to = graph->backward.arcs[e].source;
            Parameter parameter = {{PART_TRANSITION, node.index}, to};
            if (node.index == graph->start)
                parameter = (Parameter){{PART_START, 0}, to};
            else if (to == graph->end)
                parameter = (Parameter){{PART_END, 0}, node.index};
            for (size_t k = 0; k < ABREAST; k++)
                count_sums_add(sums, parameter.row.part, parameter.row.index, parameter.entry,
                               num_of_extended(lane_at(moves + e, k)));
        }
    }
}

static void collect_emissions(const SilentGraph *graph, const ExtendedDouble *emissions,
                              CountSums *sums) {
    for (int i = 0; i < graph->start; i++) {
        const Row *row = rows_get(&graph->model->rows, (RowId){PART_EMISSION, i});
        for (int e = 0; row && e < row->count; e++) {
            size_t at = weights_position(&graph->emissions, (size_t)row->indexes[e] + 1, (size_t)i);
            count_sums_add(sums, PART_EMISSION, i, row->indexes[e], num_of_extended(emissions[at]));
        }
    }
}

static void collect_values(const SilentGraph *graph, const Num *values, CountSums *sums) {
    size_t width = graph->densities->channels * CHANNEL_SUMS;
    for (int i = 0; i < graph->start; i++)
        for (size_t k = 0; k < width && !model_is_silent(graph->model, i); k += CHANNEL_SUMS) {
            const Num *own = values + (size_t)i * width + k;
            channel_sums_add(count_sums_row(sums, (RowId){PART_EMISSION, i})->values + k,
                             own[SUM_WEIGHTS], num_to_double(own[SUM_MEAN]), own[SUM_SQUARES]);
        }
}

ExtendedDouble silent_expected_counts(const SilentGraph *graph, Progress *progress,
                                      Sequences sequences, CountSums *sums, int64_t *impossible) {
    SilentJob job = {JOB_COUNTS, "counting", graph, .sequences = sequences};
    ExtendedDouble product = run(&job, progress);
    *impossible = job.impossible;
    for (size_t b = 0; b < job.batches; b++) {
        collect_moves(graph, job.sums[b].moves, sums);
        if (graph->densities)
            collect_values(graph, job.sums[b].values, sums);
        else
            collect_emissions(graph, job.sums[b].emissions, sums);
        g_free(job.sums[b].values);
        g_aligned_free(job.sums[b].moves);
        g_free(job.sums[b].emissions);
    }
    return product;
}

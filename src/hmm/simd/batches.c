#include "hmm/simd/batches.h"

#include "base/parallel.h"

/* In weights multiplied: a batch must repay its thread, and the memory that it touches. */
enum { LEAST_BATCH_WORK = 1 << 22, WORK_PER_CELL = 256, MOST_SHARED_CELLS = 1 << 24 };

typedef struct {
    size_t first, end, symbols;
    ExtendedDouble product;
    int64_t impossible;
} Batch;

typedef struct {
    const Tiling *tiling;
    Sequences sequences;
    const BatchJob *job;
    Batch *batches;
} BatchRun;

static size_t split(BatchRun *batch_run) {
    const BatchJob *job = batch_run->job;
    size_t symbols = 0, taken = 0, count = 0;
    for (size_t s = 0; s < batch_run->sequences.count; s++)
        symbols += sequence_length(batch_run->sequences.at[s]);
    double work = (double)symbols * (double)tiling_step_work(batch_run->tiling) * job->sweeps;
    double worthwhile = work / (double)(LEAST_BATCH_WORK + WORK_PER_CELL * job->batch_cells);
    size_t most = MIN(MOST_BATCHES, MOST_SHARED_CELLS / (job->batch_cells + 1)), wanted = 1;
    while (2 * wanted <= most && 2.0 * (double)wanted <= worthwhile)
        wanted *= 2;
    for (size_t s = 0; s < batch_run->sequences.count; count++) {
        Batch *batch = &batch_run->batches[count];
        *batch = (Batch){.first = s, .product = EXTENDED_ONE, .impossible = -1};
        do
            batch->symbols += sequence_length(batch_run->sequences.at[s++]);
        while (s < batch_run->sequences.count &&
               (count + 1 == wanted || (taken + batch->symbols) * wanted < (count + 1) * symbols));
        batch->end = s;
        taken += batch->symbols;
    }
    return count;
}

static void run_batch(size_t number, Progress *progress, void *data) {
    BatchRun *batch_run = data;
    const BatchJob *job = batch_run->job;
    Batch batch = batch_run->batches[number];
    g_auto(BlockSweep) sweep;
    block_sweep_init(&sweep, batch_run->tiling, progress, job->task,
                     (double)batch.symbols * job->sweeps);
    for (size_t s = batch.first; s < batch.end && block_sweep_report(&sweep, 0); s++) {
        ExtendedDouble probability =
            job->run(&sweep, batch_run->sequences.at[s], s, number, job->data);
        batch.product = extended_mul(batch.product, probability);
        if (probability.mantissa == 0 && batch.impossible < 0 && !progress_stopped(progress))
            batch.impossible = (int64_t)s;
    }
    batch_run->batches[number] = batch;
}

ExtendedDouble batches_run(const Tiling *tiling, Progress *progress, Sequences sequences,
                           const BatchJob *job, int64_t *impossible) {
    Batch batches[MOST_BATCHES];
    BatchRun batch_run = {tiling, sequences, job, batches};
    size_t count = split(&batch_run);
    parallel_for(count, progress, job->task, run_batch, &batch_run);
    ExtendedDouble product = EXTENDED_ONE;
    int64_t first = -1;
    for (size_t k = 0; k < count; k++) {
        product = extended_mul(product, batch_run.batches[k].product);
        first = first < 0 ? batch_run.batches[k].impossible : first;
    }
    if (impossible)
        *impossible = first;
    return product;
}

#include "hmm/fast/shares.h"

#include "hmm/parallel.h"

/* In weights multiplied: a share must repay its thread, and the memory that it touches. */
enum { LEAST_SHARE_WORK = 1 << 22, WORK_PER_CELL = 256, MOST_SHARED_CELLS = 1 << 24 };

typedef struct {
    size_t first, end, symbols;
    Wide product;
    int64_t impossible;
} Share;

typedef struct {
    const Tiling *tiling;
    Sequences sequences;
    const SharedJob *job;
    Share shares[MOST_SHARES];
} Deal;

static size_t deal_out(Deal *deal) {
    const SharedJob *job = deal->job;
    size_t symbols = 0, dealt = 0, count = 0;
    for (size_t s = 0; s < deal->sequences.count; s++)
        symbols += sequence_length(deal->sequences.at[s]);
    double work = (double)symbols * (double)tiling_step_work(deal->tiling) * job->sweeps;
    double worthwhile = work / (double)(LEAST_SHARE_WORK + WORK_PER_CELL * job->share_cells);
    size_t most = MIN(MOST_SHARES, MOST_SHARED_CELLS / (job->share_cells + 1)), wanted = 1;
    while (2 * wanted <= most && 2.0 * (double)wanted <= worthwhile)
        wanted *= 2;
    for (size_t s = 0; s < deal->sequences.count; count++) {
        Share *share = &deal->shares[count];
        *share = (Share){.first = s, .product = WIDE_ONE, .impossible = -1};
        do
            share->symbols += sequence_length(deal->sequences.at[s++]);
        while (s < deal->sequences.count &&
               (count + 1 == wanted || (dealt + share->symbols) * wanted < (count + 1) * symbols));
        share->end = s;
        dealt += share->symbols;
    }
    return count;
}

static void run_share(size_t number, Watch *watch, void *data) {
    Deal *deal = data;
    const SharedJob *job = deal->job;
    Share share = deal->shares[number];
    g_auto(Walk) walk;
    walk_init(&walk, deal->tiling, watch, job->task, (double)share.symbols * job->sweeps);
    for (size_t s = share.first; s < share.end && walk_report(&walk, 0); s++) {
        Wide probability = job->run(&walk, deal->sequences.at[s], s, number, job->data);
        share.product = wide_mul(share.product, probability);
        if (probability.mantissa == 0 && share.impossible < 0 && !watch_stopped(watch))
            share.impossible = (int64_t)s;
    }
    deal->shares[number] = share;
}

Wide shares_run(const Tiling *tiling, Watch *watch, Sequences sequences, const SharedJob *job,
                int64_t *impossible) {
    Deal deal = {.tiling = tiling, .sequences = sequences, .job = job};
    size_t count = deal_out(&deal);
    parallel_for(count, watch, job->task, run_share, &deal);
    Wide product = WIDE_ONE;
    int64_t first = -1;
    for (size_t k = 0; k < count; k++) {
        product = wide_mul(product, deal.shares[k].product);
        first = first < 0 ? deal.shares[k].impossible : first;
    }
    if (impossible)
        *impossible = first;
    return product;
}

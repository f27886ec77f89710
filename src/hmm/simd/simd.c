#include "hmm/simd/simd.h"

#include "hmm/simd/batches.h"
#include "hmm/simd/decode.h"
#include "hmm/simd/forward_backward.h"
#include "hmm/simd/silent_sweep.h"

struct SimdModel {
    const Arcs *arcs;
    Progress *progress;
    Tiling *tiling; /* one of these two is NULL */
    SilentGraph *graph;
};

bool simd_serves(const Model *model, SimdUse use) {
    return use == SIMD_RESULTS || !model_has_silent(model);
}

SimdModel *simd_new(const Model *model, const Arcs *arcs, Progress *progress) {
    SimdModel *simd = g_new(SimdModel, 1);
    *simd = (SimdModel){.arcs = arcs, .progress = progress};
    if (model_has_silent(model))
        simd->graph = silent_graph_new(model, arcs);
    else
        simd->tiling = tiling_new(model, arcs);
    return simd;
}

void simd_free(SimdModel *simd) {
    g_clear_pointer(&simd->tiling, tiling_free);
    g_clear_pointer(&simd->graph, silent_graph_free);
    g_free(simd);
}

static const Tiling *tiling_of(SimdModel *simd, bool with_backward) {
    if (with_backward)
        tiling_add_backward(simd->tiling, simd->arcs);
    return simd->tiling;
}

void simd_advance(SimdModel *simd, const Sequence *sequence, SweepKind kind, Vector *column,
                  size_t from, size_t to) {
    size_t columns = model_columns(simd->tiling->model, sequence_length(sequence));
    size_t done = kind == SWEEP_BACKWARD ? columns - 1 - from : from;
    g_auto(BlockSweep) sweep;
    block_sweep_init(&sweep, tiling_of(simd, kind == SWEEP_BACKWARD), simd->progress,
                     "filling the trellis", (double)columns);
    /* A trellis advances in many short runs, whose progress must add up. */
    sweep.done = (double)done;
    sweep.unreported = done % block_sweep_report_steps(&sweep);
    block_sweep_advance(&sweep, sequence, kind, floating_cells(column), from, to);
}

static ExtendedDouble likelihood_of(BlockSweep *sweep, const Sequence *sequence, size_t index,
                                    G_GNUC_UNUSED size_t batch, void *each) {
    ExtendedDouble likelihood = forward_backward(sweep, sequence, NULL, NULL);
    if (each)
        ((Num *)each)[index] = num_of_extended(likelihood);
    return likelihood;
}

Num simd_likelihoods(SimdModel *simd, Sequences sequences, Num *each) {
    if (simd->graph)
        return num_of_extended(silent_likelihoods(simd->graph, simd->progress, sequences, each));
    BatchJob job = {"going through the sequences", 1, .run = likelihood_of, .data = each};
    for (size_t s = 0; s < sequences.count; s++)
        tiling_of(simd, block_sweep_has_halves(simd->tiling, sequences.at[s]));
    return num_of_extended(batches_run(simd->tiling, simd->progress, sequences, &job, NULL));
}

typedef struct {
    Decoder decoder;
    IndexList **paths;
} DecodeJob;

static ExtendedDouble decode_one(BlockSweep *sweep, const Sequence *sequence, size_t index,
                                 G_GNUC_UNUSED size_t batch, void *data) {
    const DecodeJob *job = data;
    g_autoptr(IndexList) path = index_list_new(
        model_columns(sweep->tiling->model, sequence_length(sequence)), (int)sweep->tiling->states);
    ExtendedDouble probability;
    if (job->decoder == DECODE_VITERBI)
        probability = decode_viterbi(sweep, sequence, path);
    else if (job->decoder == DECODE_GROUPS)
        probability = decode_groups(sweep, sequence, path);
    else
        probability = decode_posterior(sweep, sequence, path);
    if (probability.mantissa != 0 && !progress_stopped(sweep->progress))
        job->paths[index] = g_steal_pointer(&path);
    return probability;
}

Num simd_decode(SimdModel *simd, Sequences sequences, Decoder decoder, IndexList **paths) {
    if (simd->graph)
        return num_of_extended(silent_viterbi(simd->graph, simd->progress, sequences, paths));
    bool is_viterbi = decoder == DECODE_VITERBI;
    BatchJob job = {"decoding", is_viterbi ? 1.1 : 3, 0, decode_one, &(DecodeJob){decoder, paths}};
    return num_of_extended(
        batches_run(tiling_of(simd, !is_viterbi), simd->progress, sequences, &job, NULL));
}

Num simd_expected_counts(SimdModel *simd, Sequences sequences, CountSums *sums,
                         int64_t *impossible) {
    if (simd->graph)
        return num_of_extended(
            silent_expected_counts(simd->graph, simd->progress, sequences, sums, impossible));
    return num_of_extended(
        expected_counts(tiling_of(simd, true), simd->progress, sequences, sums, impossible));
}

void simd_sum_gamma(SimdModel *simd, const Sequence *sequence, Bins bins, double *sums) {
    g_auto(BlockSweep) sweep;
    block_sweep_init(&sweep, tiling_of(simd, true), simd->progress, "decoding",
                     3 * (double)sequence_length(sequence));
    decode_occupancy(&sweep, sequence, bins, sums);
}

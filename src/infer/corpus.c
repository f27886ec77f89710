#include "infer/corpus.h"

#include "infer/simd/batches.h"
#include "infer/simd/decode.h"

static const char task[] = "going through the sequences";

static bool keep_going(CompiledModel *compiled, size_t done, Sequences sequences) {
    return progress_continue(compiled_progress(compiled), task,
                             (double)done / (double)sequences.count);
}

static ExtendedDouble likelihood_of(BlockSweep *block_sweep, const Sequence *sequence,
                                    G_GNUC_UNUSED size_t index, G_GNUC_UNUSED size_t batch,
                                    G_GNUC_UNUSED void *data) {
    return block_sweep_likelihood(block_sweep, sequence);
}

Num corpus_likelihood(CompiledModel *compiled, Sequences sequences, const NumberSystem *system) {
    if (system == &floating_system && sequences.count)
        return num_of_extended(batches_run(compiled_tiling(compiled, false),
                                           compiled_progress(compiled), sequences,
                                           &(BatchJob){task, 1, .run = likelihood_of}, NULL));
    g_autoptr(Nums) likelihoods = nums_new(sequences.count);
    for (size_t s = 0; s < sequences.count && keep_going(compiled, s, sequences); s++) {
        g_autoptr(Inference) inference = inference_new(compiled, sequences.at[s], system);
        likelihoods->at[s] = inference_likelihood(inference);
    }
    return nums_product(likelihoods);
}

typedef struct {
    Decoder decoder;
    GPtrArray *paths;
} DecodeJob;

static ExtendedDouble decode_one(BlockSweep *block_sweep, const Sequence *sequence, size_t index,
                                 G_GNUC_UNUSED size_t batch, void *data) {
    const DecodeJob *job = data;
    g_autoptr(IndexList) path =
        index_list_new(model_columns(block_sweep->tiling->model, sequence_length(sequence)),
                       (int)block_sweep->tiling->states);
    ExtendedDouble probability = job->decoder == DECODE_VITERBI
                                     ? decode_viterbi(block_sweep, sequence, path)
                                     : decode_posterior(block_sweep, sequence, path);
    if (probability.mantissa != 0 && !progress_stopped(block_sweep->progress))
        job->paths->pdata[index] = g_steal_pointer(&path);
    return probability;
}

/* `probability` may be NULL. */
static GPtrArray *decode_all(CompiledModel *compiled, Sequences sequences,
                             const NumberSystem *system, Decoder decoder, Num *probability) {
    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)index_list_unref);
    g_ptr_array_set_size(paths, (gint)sequences.count);
    bool is_viterbi = decoder == DECODE_VITERBI;
    if (system == &floating_system) {
        BatchJob job = {"decoding", is_viterbi ? 1.1 : 3, 0, decode_one,
                        &(DecodeJob){decoder, paths}};
        ExtendedDouble product = batches_run(compiled_tiling(compiled, !is_viterbi),
                                             compiled_progress(compiled), sequences, &job, NULL);
        if (probability)
            *probability = num_of_extended(product);
        return paths;
    }
    g_autoptr(Nums) probabilities = nums_new(sequences.count);
    for (size_t s = 0; s < sequences.count && keep_going(compiled, s, sequences); s++) {
        g_autoptr(Inference) inference = inference_new(compiled, sequences.at[s], system);
        const IndexList *path =
            is_viterbi ? inference_best_path(inference) : inference_posterior_path(inference);
        if (inference_is_possible(inference) && !progress_stopped(compiled_progress(compiled)))
            paths->pdata[s] = index_list_ref(path);
        if (probability)
            probabilities->at[s] = inference_best_probability(inference);
    }
    if (probability)
        *probability = nums_product(probabilities);
    return paths;
}

GPtrArray *corpus_decode(CompiledModel *compiled, Sequences sequences, const NumberSystem *system,
                         Decoder decoder) {
    return decode_all(compiled, sequences, system, decoder, NULL);
}

GPtrArray *corpus_best_paths(CompiledModel *compiled, Sequences sequences,
                             const NumberSystem *system, Num *probability) {
    return decode_all(compiled, sequences, system, DECODE_VITERBI, probability);
}

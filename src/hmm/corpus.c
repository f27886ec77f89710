#include "hmm/corpus.h"

#include "hmm/fast/decode.h"
#include "hmm/fast/shares.h"

static const char task[] = "going through the sequences";

static bool keep_going(Engine *engine, size_t done, Sequences sequences) {
    return watch_continue(engine_watch(engine), task, (double)done / (double)sequences.count);
}

static Wide likelihood_of(Walk *walk, const Sequence *sequence, G_GNUC_UNUSED size_t index,
                          G_GNUC_UNUSED size_t share, G_GNUC_UNUSED void *data) {
    return walk_likelihood(walk, sequence);
}

Num corpus_likelihood(Engine *engine, Sequences sequences, const NumberSystem *system) {
    if (system == &floating_system && sequences.count)
        return num_of_wide(shares_run(engine_tiling(engine, false), engine_watch(engine), sequences,
                                      &(SharedJob){task, 1, .run = likelihood_of}, NULL));
    g_autoptr(Nums) likelihoods = nums_new(sequences.count);
    for (size_t s = 0; s < sequences.count && keep_going(engine, s, sequences); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], system);
        likelihoods->at[s] = solver_likelihood(solver);
    }
    return nums_product(likelihoods);
}

typedef struct {
    Decoder decoder;
    GPtrArray *paths;
} Decoding;

static Wide decode_one(Walk *walk, const Sequence *sequence, size_t index,
                       G_GNUC_UNUSED size_t share, void *data) {
    const Decoding *decoding = data;
    g_autoptr(Codes) path = codes_new(model_columns(walk->tiling->model, sequence_length(sequence)),
                                      (int)walk->tiling->states);
    Wide probability = decoding->decoder == DECODE_VITERBI ? decode_viterbi(walk, sequence, path)
                                                           : decode_posterior(walk, sequence, path);
    if (probability.mantissa != 0 && !watch_stopped(walk->watch))
        decoding->paths->pdata[index] = g_steal_pointer(&path);
    return probability;
}

/* `probability` may be NULL. */
static GPtrArray *decode_all(Engine *engine, Sequences sequences, const NumberSystem *system,
                             Decoder decoder, Num *probability) {
    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)codes_unref);
    g_ptr_array_set_size(paths, (gint)sequences.count);
    bool is_viterbi = decoder == DECODE_VITERBI;
    if (system == &floating_system) {
        SharedJob job = {"decoding", is_viterbi ? 1.1 : 3, 0, decode_one,
                         &(Decoding){decoder, paths}};
        Wide product = shares_run(engine_tiling(engine, !is_viterbi), engine_watch(engine),
                                  sequences, &job, NULL);
        if (probability)
            *probability = num_of_wide(product);
        return paths;
    }
    g_autoptr(Nums) probabilities = nums_new(sequences.count);
    for (size_t s = 0; s < sequences.count && keep_going(engine, s, sequences); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], system);
        const Codes *path = is_viterbi ? solver_best_path(solver) : solver_posterior_path(solver);
        if (solver_is_possible(solver) && !watch_stopped(engine_watch(engine)))
            paths->pdata[s] = codes_ref(path);
        if (probability)
            probabilities->at[s] = solver_best_probability(solver);
    }
    if (probability)
        *probability = nums_product(probabilities);
    return paths;
}

GPtrArray *corpus_decode(Engine *engine, Sequences sequences, const NumberSystem *system,
                         Decoder decoder) {
    return decode_all(engine, sequences, system, decoder, NULL);
}

GPtrArray *corpus_best_paths(Engine *engine, Sequences sequences, const NumberSystem *system,
                             Num *probability) {
    return decode_all(engine, sequences, system, DECODE_VITERBI, probability);
}

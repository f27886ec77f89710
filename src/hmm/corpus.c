#include "hmm/corpus.h"

static bool keep_going(Engine *engine, size_t done, Sequences sequences) {
    return watch_continue(engine_watch(engine), "going through the sequences",
                          (double)done / (double)sequences.count);
}

Num corpus_likelihood(Engine *engine, Sequences sequences, const NumberSystem *system) {
    Num product = NUM_ONE;
    for (size_t s = 0; s < sequences.count && keep_going(engine, s, sequences); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], system);
        g_auto(Num) likelihood = solver_likelihood(solver);
        num_mul_by(&product, likelihood);
    }
    return product;
}

GPtrArray *corpus_decode(Engine *engine, Sequences sequences, const NumberSystem *system,
                         Decoder decoder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)codes_unref);
    g_ptr_array_set_size(paths, (gint)sequences.count);
    for (size_t s = 0; s < sequences.count && keep_going(engine, s, sequences); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], system);
        if (solver_is_possible(solver))
            paths->pdata[s] = codes_ref(decoder == DECODE_VITERBI ? solver_best_path(solver)
                                                                  : solver_posterior_path(solver));
    }
    return paths;
}

#include "infer/counts.h"

#include "infer/corpus.h"
#include "infer/path_counts.h"

/* A start is counted with γ of the first column, an end with γ of the last, and a move with ξ. */
static void count_sequence(CountSums *count_sums, Inference *inference) {
    const Model *model = count_sums->model;
    CompiledModel *compiled = inference_compiled(inference);
    const Arcs *arcs = compiled_arcs(compiled);
    size_t last = inference_columns(inference) - 1;
    g_autoptr(Nums) at_first = inference_gamma(inference, 0);
    g_autoptr(Nums) at_last = inference_gamma(inference, last);
    for (int i = 0; i < model_state_count(model); i++) {
        count_sums_add(count_sums, PART_START, 0, i, at_first->at[i]);
        count_sums_emit(count_sums, i, inference_observation(inference, 0), at_first->at[i]);
        count_sums_add(count_sums, PART_END, 0, i, at_last->at[i]);
    }
    for (size_t t = 0; t < last; t++)
        for (size_t e = 0; e < arcs->count; e++) {
            if (!progress_continue(compiled_progress(compiled), "counting",
                                   (double)t / (double)last))
                return;
            int from = arcs->from[e], to = arcs->to[e];
            g_auto(Num) xi = inference_xi(inference, t, from, to);
            count_sums_add(count_sums, PART_TRANSITION, from, to, xi);
            count_sums_emit(count_sums, model_emitter(model, from, to),
                            inference_observation(inference, t + 1), xi);
        }
}

static void count_plainly(CountSums *count_sums, CompiledModel *compiled, Sequences sequences,
                          const NumberSystem *system, Counts *counts) {
    for (size_t s = 0; s < sequences.count && !progress_stopped(compiled_progress(compiled)); s++) {
        g_autoptr(Inference) inference = inference_new(compiled, sequences.at[s], system);
        g_auto(Num) likelihood = inference_likelihood(inference);
        num_mul_by(&counts->probability, likelihood);
        if (num_is_zero(likelihood)) {
            counts->impossible = (int64_t)s;
            return;
        }
        count_sequence(count_sums, inference);
    }
}

Counts counts_expected(CompiledModel *compiled, Sequences sequences, const NumberSystem *system) {
    Counts counts = {.probability = NUM_ONE, .impossible = -1};
    CountSums count_sums = count_sums_new(compiled_model(compiled));
    SimdModel *simd = compiled_simd(compiled, system);
    if (simd)
        counts.probability = simd_expected_counts(simd, sequences, &count_sums, &counts.impossible);
    else
        count_plainly(&count_sums, compiled, sequences, system, &counts);
    counts.rows = count_sums_finish(&count_sums);
    if (counts.impossible >= 0) {
        rows_clear(&counts.rows);
        rows_init(&counts.rows, compiled_model(compiled));
    }
    return counts;
}

Counts counts_of_best_paths(CompiledModel *compiled, Sequences sequences,
                            const NumberSystem *system) {
    Counts counts = {.impossible = -1};
    g_autoptr(GPtrArray) paths =
        corpus_best_paths(compiled, sequences, system, &counts.probability);
    guint without_path = 0;
    if (g_ptr_array_find(paths, NULL, &without_path)) {
        counts.impossible =
            progress_stopped(compiled_progress(compiled)) ? -1 : (int64_t)without_path;
        sequences.count = 0;
    }
    counts.rows =
        count_along_paths(compiled_model(compiled), sequences,
                          (const IndexList *const *)paths->pdata, compiled_progress(compiled));
    return counts;
}

Counts counts_of_labels(const Model *model, Sequences sequences) {
    g_autofree const IndexList **paths = g_new(const IndexList *, sequences.count);
    for (size_t s = 0; s < sequences.count; s++)
        paths[s] = sequence_path(sequences.at[s], model);
    return (Counts){count_along_paths(model, sequences, paths, NULL), NUM_ONE, -1};
}

void counts_clear(Counts *counts) {
    rows_clear(&counts->rows);
    num_clear(&counts->probability);
}

Num counts_visits(const Counts *counts, int state) {
    Num visits = row_sum(rows_get(&counts->rows, (RowId){PART_TRANSITION, state}));
    num_add_to(&visits, row_at(rows_get(&counts->rows, (RowId){PART_END, 0}), state));
    return visits;
}

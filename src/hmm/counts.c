#include "hmm/counts.h"

#include "hmm/census.h"
#include "hmm/corpus.h"
#include "hmm/fast/expect.h"

/* A start is counted with γ of the first column, an end with γ of the last, and a move with ξ. */
static void tally_sequence(Tally *tally, Solver *solver) {
    const Model *model = tally->model;
    Engine *engine = solver_engine(solver);
    const Arcs *arcs = engine_arcs(engine);
    size_t last = solver_columns(solver) - 1;
    g_autoptr(Nums) at_first = solver_gamma(solver, 0);
    g_autoptr(Nums) at_last = solver_gamma(solver, last);
    for (int i = 0; i < model_state_count(model); i++) {
        tally_add(tally, PART_START, 0, i, at_first->at[i]);
        tally_add(tally, PART_EMISSION, i, solver_symbol(solver, 0), at_first->at[i]);
        tally_add(tally, PART_END, 0, i, at_last->at[i]);
    }
    for (size_t t = 0; t < last; t++)
        for (size_t e = 0; e < arcs->count; e++) {
            if (!watch_continue(engine_watch(engine), "counting", (double)t / (double)last))
                return;
            int from = arcs->from[e], to = arcs->to[e];
            g_auto(Num) xi = solver_xi(solver, t, from, to);
            tally_add(tally, PART_TRANSITION, from, to, xi);
            tally_add(tally, PART_EMISSION, model_emitter(model, from, to),
                      solver_symbol(solver, t + 1), xi);
        }
}

static void tally_exactly(Tally *tally, Engine *engine, Sequences sequences, Counts *counts) {
    for (size_t s = 0; s < sequences.count && !watch_stopped(engine_watch(engine)); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], &exact_system);
        g_auto(Num) likelihood = solver_likelihood(solver);
        num_mul_by(&counts->probability, likelihood);
        if (num_is_zero(likelihood)) {
            counts->impossible = (int64_t)s;
            return;
        }
        tally_sequence(tally, solver);
    }
}

Counts counts_expected(Engine *engine, Sequences sequences, const NumberSystem *system) {
    Counts counts = {.probability = NUM_ONE, .impossible = -1};
    Tally tally = tally_new(engine_model(engine));
    if (system == &exact_system)
        tally_exactly(&tally, engine, sequences, &counts);
    else
        expect_counts(&tally, engine, sequences, &counts);
    counts.rows = tally_finish(&tally);
    if (counts.impossible >= 0) {
        rows_clear(&counts.rows);
        rows_init(&counts.rows, engine_model(engine));
    }
    return counts;
}

Counts counts_of_best_paths(Engine *engine, Sequences sequences, const NumberSystem *system) {
    Counts counts = {.impossible = -1};
    g_autoptr(GPtrArray) paths = corpus_best_paths(engine, sequences, system, &counts.probability);
    guint without_path = 0;
    if (g_ptr_array_find(paths, NULL, &without_path)) {
        counts.impossible = watch_stopped(engine_watch(engine)) ? -1 : (int64_t)without_path;
        sequences.count = 0;
    }
    counts.rows = census_take(engine_model(engine), sequences, (const Codes *const *)paths->pdata,
                              engine_watch(engine));
    return counts;
}

Counts counts_of_labels(const Model *model, Sequences sequences) {
    g_autofree const Codes **paths = g_new(const Codes *, sequences.count);
    for (size_t s = 0; s < sequences.count; s++)
        paths[s] = sequence_path(sequences.at[s], model);
    return (Counts){census_take(model, sequences, paths, NULL), NUM_ONE, -1};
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

#include "hmm/counts.h"

/* Sums by row, each made when first used, because most arcs of a large model may never be. */
typedef struct {
    const Model *model;
    Nums **sums[PART_COUNT];
} Tally;

static Tally tally_new(const Model *model) {
    Tally tally = {.model = model};
    for (Part part = 0; part < PART_COUNT; part++)
        tally.sums[part] = g_new0(Nums *, (size_t)rows_count(&model->rows, part) + 1);
    return tally;
}

static void tally_add(Tally *tally, Part part, int index, int entry, Num amount) {
    if (entry == SYMBOL_MISSING || index >= rows_count(&tally->model->rows, part))
        return;
    Nums **sums = &tally->sums[part][index];
    if (!*sums)
        *sums = nums_new((size_t)names_count(model_entry_names(tally->model, part)));
    num_add_to(&(*sums)->at[entry], amount);
}

static void tally_first(Tally *tally, const Sequence *sequence, int state, Num amount) {
    tally_add(tally, PART_START, 0, state, amount);
    tally_add(tally, PART_EMISSION, state, sequence_symbol_into(sequence, tally->model, 0), amount);
}

static void tally_move(Tally *tally, int from, int to, int symbol, Num amount) {
    tally_add(tally, PART_TRANSITION, from, to, amount);
    tally_add(tally, PART_EMISSION, model_emitter(tally->model, from, to), symbol, amount);
}

static void tally_finish(Tally *tally, Counts *counts) {
    rows_init(&counts->rows, tally->model);
    FOR_EACH_ROW (id, &counts->rows) {
        g_autoptr(Nums) sums = tally->sums[id.part][id.index];
        if (sums && counts->impossible < 0)
            rows_set(&counts->rows, id, row_from_values(sums->at, (int)sums->count, TYPED_WHOLE));
    }
    for (Part part = 0; part < PART_COUNT; part++)
        g_free(tally->sums[part]);
}

static void tally_path(Tally *tally, const Sequence *sequence, const Codes *path) {
    tally_first(tally, sequence, codes_at(path, 0), NUM_ONE);
    for (size_t t = 1; t < path->length; t++)
        tally_move(tally, codes_at(path, t - 1), codes_at(path, t),
                   sequence_symbol_into(sequence, tally->model, t), NUM_ONE);
    tally_add(tally, PART_END, 0, codes_at(path, path->length - 1), NUM_ONE);
}

static void tally_all_paths(Tally *tally, Solver *solver) {
    Engine *engine = solver_engine(solver);
    const Arcs *arcs = engine_arcs(engine);
    size_t last = solver_columns(solver) - 1;
    g_autoptr(Nums) at_first = solver_gamma(solver, 0);
    g_autoptr(Nums) at_last = solver_gamma(solver, last);
    for (int i = 0; i < model_state_count(tally->model); i++) {
        tally_first(tally, solver_sequence(solver), i, at_first->at[i]);
        tally_add(tally, PART_END, 0, i, at_last->at[i]);
    }
    for (size_t t = 0; t < last; t++) {
        if (!watch_continue(engine_watch(engine), "counting", (double)t / (double)last))
            return;
        for (size_t e = 0; e < arcs->count; e++) {
            g_auto(Num) xi = solver_xi(solver, t, arcs->from[e], arcs->to[e]);
            tally_move(tally, arcs->from[e], arcs->to[e], solver_symbol(solver, t + 1), xi);
        }
    }
}

static Counts count_paths(Engine *engine, Sequences sequences, const NumberSystem *system,
                          bool best_only) {
    Counts counts = {.probability = NUM_ONE, .impossible = -1};
    Tally tally = tally_new(engine_model(engine));
    for (size_t s = 0; s < sequences.count && !watch_stopped(engine_watch(engine)); s++) {
        g_autoptr(Solver) solver = solver_new(engine, sequences.at[s], system);
        g_auto(Num) probability =
            best_only ? solver_best_probability(solver) : solver_likelihood(solver);
        num_mul_by(&counts.probability, probability);
        if (num_is_zero(probability)) {
            counts.impossible = (int64_t)s;
            break;
        }
        if (best_only)
            tally_path(&tally, sequences.at[s], solver_best_path(solver));
        else
            tally_all_paths(&tally, solver);
    }
    tally_finish(&tally, &counts);
    return counts;
}

Counts counts_expected(Engine *engine, Sequences sequences, const NumberSystem *system) {
    return count_paths(engine, sequences, system, false);
}

Counts counts_of_best_paths(Engine *engine, Sequences sequences, const NumberSystem *system) {
    return count_paths(engine, sequences, system, true);
}

Counts counts_of_labels(const Model *model, Sequences sequences) {
    Counts counts = {.probability = NUM_ONE, .impossible = -1};
    Tally tally = tally_new(model);
    for (size_t s = 0; s < sequences.count; s++) {
        const Codes *path = sequence_path(sequences.at[s], model);
        if (path)
            tally_path(&tally, sequences.at[s], path);
    }
    tally_finish(&tally, &counts);
    return counts;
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

/* The K best paths, by Lawler's method on Viterbi's table. Every path but the best leaves a better
 * one at some column, going back, and follows back-pointers from there. So each path found offers
 * its detours as candidates, and the best candidate is the next path. */
#include "hmm/paths.h"

typedef struct {
    Num probability;
    int parent;    /* the rank of the path that it shares the later columns with, or -1 */
    size_t column; /* where it leaves that path */
    int state;
} Detour;

typedef struct {
    Solver *solver;
    GArray *found;
    GSequence *detours; /* the best first; never more than could still be wanted */
    size_t wanted;
} Search;

static void detour_free(gpointer detour) {
    num_clear(&((Detour *)detour)->probability);
    g_free(detour);
}

static int compare_detours(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused) {
    const Detour *x = a, *y = b;
    int by_probability = num_rank(y->probability, x->probability);
    if (by_probability)
        return by_probability;
    /* Among ties, Viterbi's rule: the later the change, the later the path. */
    if (x->column != y->column)
        return x->column < y->column ? -1 : 1;
    return x->parent != y->parent ? x->parent - y->parent : x->state - y->state;
}

static void offer(Search *search, Detour detour) {
    size_t room = search->wanted - search->found->len;
    GSequenceIter *worst = g_sequence_iter_prev(g_sequence_get_end_iter(search->detours));
    bool full = (size_t)g_sequence_get_length(search->detours) >= room;
    if (num_is_zero(detour.probability) || room == 0 ||
        (full && compare_detours(&detour, g_sequence_get(worst), NULL) >= 0)) {
        num_clear(&detour.probability);
        return;
    }
    if (full)
        g_sequence_remove(worst);
    g_sequence_insert_sorted(search->detours, g_memdup2(&detour, sizeof detour), compare_detours,
                             NULL);
}

static void follow(Search *search, const Detour *detour) {
    Solver *solver = search->solver;
    int rank = (int)search->found->len;
    RankedPath ranked = {
        detour->parent < 0
            ? codes_new(solver_columns(solver), model_state_count(solver_model(solver)))
            : codes_copy(g_array_index(search->found, RankedPath, detour->parent).path),
        num_copy(detour->probability)};
    g_array_append_val(search->found, ranked);

    int state = detour->state;
    for (size_t column = detour->column; column > 0; column--) {
        codes_set(ranked.path, column, state);
        g_autoptr(Terms) terms = solver_terms(solver, SWEEP_VITERBI, column, state);
        if (column % 64 == 1)
            watch_continue(engine_watch(solver_engine(solver)), "finding paths",
                           rank / (double)search->wanted);
        if (watch_stopped(engine_watch(solver_engine(solver))))
            return;
        const Term *winner = &terms->at[terms->winner];
        for (const Term *term = terms->at; term < terms->at + terms->count; term++) {
            if (term == winner)
                continue;
            g_auto(Num) loss = num_div(term->product, winner->product);
            offer(search,
                  (Detour){num_mul(detour->probability, loss), rank, column - 1, term->other});
        }
        state = winner->other;
    }
    codes_set(ranked.path, 0, state);
}

static void ranked_clear(gpointer data) {
    RankedPath *ranked = data;
    codes_unref(ranked->path);
    num_clear(&ranked->probability);
}

GArray *paths_best(Solver *solver, size_t wanted) {
    Search search = {solver, g_array_new(FALSE, FALSE, sizeof(RankedPath)),
                     g_sequence_new(detour_free), wanted};
    g_array_set_clear_func(search.found, ranked_clear);
    g_autoptr(Nums) last = solver_final_terms(solver, SWEEP_VITERBI);
    for (size_t j = 0; j < last->count; j++)
        offer(&search, (Detour){num_copy(last->at[j]), -1, solver_columns(solver) - 1, (int)j});

    Watch *watch = engine_watch(solver_engine(solver));
    while (!g_sequence_is_empty(search.detours) && !watch_stopped(watch)) {
        GSequenceIter *first = g_sequence_get_begin_iter(search.detours);
        Detour next = *(Detour *)g_sequence_get(first);
        next.probability = num_copy(next.probability);
        g_sequence_remove(first);
        follow(&search, &next);
        num_clear(&next.probability);
    }
    if (watch_stopped(watch))
        g_array_set_size(search.found, 0);
    g_sequence_free(search.detours);
    return search.found;
}

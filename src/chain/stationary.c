#include "chain/stationary.h"

#include "model/validate.h"

enum { MOST_EXACT_STATES = 24, MOST_EXACT_BITS = 200 };

/* Marks the states that `from` leads to, or that lead to it, passing over those already marked. */
static void flood(const Arcs *arcs, int from, bool against, bool *marked) {
    const size_t *first = against ? arcs->first_in : arcs->first_out;
    const int *others = against ? arcs->sources : arcs->to;
    marked[from] = true;
    for (size_t e = first[from]; e < first[from + 1]; e++)
        if (!marked[others[e]])
            flood(arcs, others[e], against, marked);
}

/* Lists the states in the order in which a search against the arcs finishes with them. */
static void finish_order(const Arcs *arcs, int state, bool *seen, GArray *order) {
    seen[state] = true;
    for (size_t e = arcs->first_in[state]; e < arcs->first_in[state + 1]; e++)
        if (!seen[arcs->sources[e]])
            finish_order(arcs, arcs->sources[e], seen, order);
    g_array_append_val(order, state);
}

/* Grassmann, Taksar and Heyman's elimination. It never subtracts, so rounding stays small. */
static Nums *solve_class(Analysis *analysis, const GArray *members) {
    const Model *model = analysis_model(analysis);
    const int *state = (const int *)members->data;
    size_t n = members->len;
    bool exact = n <= MOST_EXACT_STATES && analysis->arithmetic != ARITHMETIC_FLOAT;
    g_autoptr(Nums) p = nums_new(n * n);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            Num a = model_transition(model, state[i], state[j]);
            p->at[i * n + j] =
                exact && num_bits(a) <= MOST_EXACT_BITS ? num_copy(a) : num_rounded(a);
        }
    for (size_t k = n; k-- > 1;) {
        g_auto(Num) leaving = NUM_ZERO;
        for (size_t j = 0; j < k; j++)
            num_add_to(&leaving, p->at[k * n + j]);
        for (size_t i = 0; i < k && !progress_stopped(analysis->progress); i++) {
            if (num_is_zero(p->at[i * n + k]))
                continue;
            progress_continue(analysis->progress, "solving", 1 - (double)k / (double)n);
            num_div_by(&p->at[i * n + k], leaving);
            for (size_t j = 0; j < k; j++) {
                Num *cell = &p->at[i * n + j];
                num_add_product(cell, p->at[i * n + k], p->at[k * n + j]);
                num_replace(cell, num_reduced(*cell));
            }
        }
    }
    Nums *share = nums_new((size_t)model_state_count(model));
    share->at[state[0]] = NUM_ONE;
    for (size_t k = 1; k < n; k++)
        for (size_t i = 0; i < k; i++)
            num_add_product(&share->at[state[k]], share->at[state[i]], p->at[i * n + k]);
    nums_normalize(share);
    return share;
}

static bool check_endless(const Model *model, GError **error) {
    if (!model_check_chain(model, error))
        return false;
    const Row *end = rows_get(&model->rows, (RowId){PART_END, 0});
    if (end && end->count)
        return FAIL(error, "a model with `end` stops, so it has no stationary distribution");
    if (model->row_rule == ROWS_PARTIAL)
        return FAIL(error, "partial rows do not say where the chain goes in the long run");
    for (RowId id = {PART_TRANSITION, 0}; id.index < model_state_count(model); id.index++)
        if (!rows_get(&model->rows, id)->count)
            return FAIL(error, "transition %s is all zeros, so no distribution is stationary",
                        model_state(model, id.index));
    return true;
}

static int by_first_state(gconstpointer a, gconstpointer b) {
    const Nums *x = *(Nums *const *)a, *y = *(Nums *const *)b;
    size_t i = 0;
    while (i + 1 < x->count && num_is_zero(x->at[i]) && num_is_zero(y->at[i]))
        i++;
    return num_is_zero(x->at[i]) - num_is_zero(y->at[i]);
}

GPtrArray *chain_stationary(Analysis *analysis, GError **error) {
    analysis = analysis_rescaled(analysis);
    const Model *model = analysis_model(analysis);
    if (!check_endless(model, error))
        return NULL;
    int states = model_state_count(model);
    g_auto(Arcs) arcs = {0};
    arcs_init(&arcs, model);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree bool *seen = g_new0(bool, states);
    for (int i = 0; i < states; i++)
        if (!seen[i])
            finish_order(&arcs, i, seen, order);

    /* The last to finish lies in a closed class. Set aside all that lead there, and repeat. */
    GPtrArray *distributions = g_ptr_array_new_with_free_func((GDestroyNotify)nums_free);
    g_autofree bool *settled = g_new0(bool, states);
    for (int place = states; place-- > 0;) {
        int root = g_array_index(order, int, place);
        if (settled[root])
            continue;
        g_autofree bool *inside = g_new0(bool, states);
        flood(&arcs, root, false, inside);
        flood(&arcs, root, true, settled);
        g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(int));
        for (int i = 0; i < states; i++)
            if (inside[i])
                g_array_append_val(members, i);
        g_ptr_array_add(distributions, solve_class(analysis, members));
    }
    g_ptr_array_sort(distributions, by_first_state);
    return distributions;
}

bool chain_duration(Analysis *analysis, int state, Num *duration, GError **error) {
    const Model *model = analysis_model(analysis_rescaled(analysis));
    if (!model_check_chain(model, error))
        return false;
    g_auto(Num) leaving = num_sub(NUM_ONE, model_transition(model, state, state));
    if (num_is_zero(leaving))
        return FAIL(error, "state %s is never left, so a stay there has no end",
                    model_state(model, state));
    *duration = num_div(NUM_ONE, leaving);
    return true;
}

#include "hmm/problem.h"

#include "base/limits.h"

static GPtrArray *new_store(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)sequence_unref);
}

Problem *problem_new(void) {
    Problem *problem = g_new0(Problem, 1);
    problem->model = model_new();
    problem->store = new_store();
    return problem;
}

Problem *problem_copy(const Problem *problem) {
    Problem *copy = g_memdup2(problem, sizeof *problem);
    model_ref(copy->model);
    g_ptr_array_ref(copy->store);
    if (copy->sampled_from)
        model_ref(copy->sampled_from);
    if (copy->origin.model)
        model_ref(copy->origin.model);
    copy->origin.pseudocount = num_copy(problem->origin.pseudocount);
    return copy;
}

static void forget_origin(Problem *problem) {
    g_clear_pointer(&problem->origin.model, model_unref);
    num_clear(&problem->origin.pseudocount);
}

void problem_free(Problem *problem) {
    if (!problem)
        return;
    forget_origin(problem);
    model_unref(problem->model);
    model_unref(problem->sampled_from);
    g_ptr_array_unref(problem->store);
    g_free(problem);
}

bool problem_check_data(const Problem *problem, GError **error) {
    return problem->count ||
           FAIL(error, "there is no sequence yet: give one with `observe`, `read` or `sample`");
}

void problem_set_model(Problem *problem, Model *model) {
    forget_origin(problem);
    model_unref(problem->model);
    problem->model = model;
}

Model *problem_edit_model(Problem *problem) {
    problem_set_model(problem, model_copy(problem->model));
    return problem->model;
}

void problem_clear_data(Problem *problem) {
    forget_origin(problem);
    g_clear_pointer(&problem->sampled_from, model_unref);
    g_ptr_array_unref(problem->store);
    problem->store = new_store();
    problem->count = problem->current = 0;
    problem->observations = 0;
}

/* Where each old name is among the new ones, or -1. NULL if none has moved. */
static int *find_moves(const Names *old, const Names *names) {
    g_autofree int *moved = g_new0(int, (size_t)names_count(old) + 1);
    bool in_place = true;
    for (int k = 0; k < names_count(old); k++) {
        moved[k] = names_find(names, names_at(old, k));
        in_place &= moved[k] == k;
    }
    return in_place ? NULL : g_steal_pointer(&moved);
}

/* Leaves *codes NULL if it uses a name that is gone. */
static bool renumber(Codes **codes, const int *moved, int range) {
    g_autoptr(Codes) old = g_steal_pointer(codes);
    g_autoptr(Codes) result = codes_new(old->length, range);
    for (size_t t = 0; t < old->length; t++) {
        int value = codes_at(old, t);
        if (value == SYMBOL_MISSING)
            continue;
        if (moved[value] < 0)
            return false;
        codes_set(result, t, moved[value]);
    }
    *codes = g_steal_pointer(&result);
    return true;
}

static bool follow(Problem *problem, const Names *old, const Names *names, bool labels) {
    g_autofree int *moved = find_moves(old, names);
    if (!moved)
        return true;
    GPtrArray *store = new_store();
    bool all_fit = true;
    for (guint s = 0; s < problem->count; s++) {
        Sequence *sequence = sequence_copy(problem_sequence(problem, s));
        Codes **codes = labels ? &sequence->labels : &sequence->symbols;
        if (*codes && !renumber(codes, moved, names_count(names)))
            all_fit = false;
        g_ptr_array_add(store, sequence);
    }
    g_ptr_array_unref(problem->store);
    problem->store = store;
    g_clear_pointer(&problem->sampled_from, model_unref);
    if (!all_fit && !labels)
        problem_clear_data(problem);
    return all_fit;
}

bool problem_follow_symbols(Problem *problem, const Model *old) {
    return follow(problem, model_alphabet(old), model_alphabet(problem->model), false);
}

bool problem_follow_states(Problem *problem, const Model *old) {
    return follow(problem, old->states, problem->model->states, true);
}

static bool check_observations(size_t total, GError **error) {
    return total <= MAX_OBSERVATIONS ||
           FAIL(error, "the data may have at most %d observations", MAX_OBSERVATIONS);
}

bool problem_check_room(const Problem *problem, size_t observations, GError **error) {
    if (problem->count >= MAX_SEQUENCES)
        return FAIL(error, "the data may have at most %d sequences", MAX_SEQUENCES);
    return check_observations(problem->observations + observations, error);
}

static void take_own_store(Problem *problem) {
    GPtrArray *store = new_store();
    for (guint s = 0; s < problem->count; s++)
        g_ptr_array_add(store, sequence_ref(problem_sequence(problem, s)));
    g_ptr_array_unref(problem->store);
    problem->store = store;
}

bool problem_drop_labels(Problem *problem) {
    bool had_labels = false;
    take_own_store(problem);
    for (guint s = 0; s < problem->count; s++) {
        g_autoptr(Sequence) old = problem->store->pdata[s];
        Sequence *copy = problem->store->pdata[s] = sequence_copy(old);
        had_labels |= old->labels != NULL;
        g_clear_pointer(&copy->labels, codes_unref);
    }
    g_clear_pointer(&problem->sampled_from, model_unref);
    return had_labels;
}

bool problem_add(Problem *problem, const Sequence *sequence, GError **error) {
    if (sequence_length(sequence) == 0)
        return FAIL(error, "the sequence is empty: it needs at least one symbol");
    if (!problem_check_room(problem, sequence_length(sequence), error))
        return false;
    forget_origin(problem);
    if (problem->store->len != problem->count)
        take_own_store(problem);
    g_ptr_array_add(problem->store, sequence_ref(sequence));
    problem->current = problem->count++;
    problem->observations += sequence_length(sequence);
    return true;
}

bool problem_replace_current(Problem *problem, const Sequence *sequence, GError **error) {
    size_t total = problem->observations - sequence_length(problem_current(problem)) +
                   sequence_length(sequence);
    if (!check_observations(total, error))
        return false;
    forget_origin(problem);
    take_own_store(problem);
    sequence_unref(problem->store->pdata[problem->current]);
    problem->store->pdata[problem->current] = sequence_ref(sequence);
    problem->observations = total;
    return true;
}

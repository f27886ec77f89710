#include "hmm/problem.h"

#include "base/limits.h"

Problem *problem_new(void) {
    Problem *problem = g_new0(Problem, 1);
    problem->model = model_new();
    return problem;
}

Problem *problem_copy(const Problem *problem) {
    Problem *copy = g_memdup2(problem, sizeof *problem);
    model_ref(copy->model);
    tree_ref(copy->store);
    copy->listed = NULL;
    if (copy->sampled_from)
        model_ref(copy->sampled_from);
    if (copy->origin.before) {
        copy->origin.before = problem_copy(problem->origin.before);
        model_ref(copy->origin.after);
    }
    copy->origin.pseudocount = num_copy(problem->origin.pseudocount);
    return copy;
}

static void forget_origin(Problem *problem) {
    g_clear_pointer(&problem->origin.before, problem_free);
    g_clear_pointer(&problem->origin.after, model_unref);
    num_clear(&problem->origin.pseudocount);
}

void problem_free(Problem *problem) {
    if (!problem)
        return;
    forget_origin(problem);
    model_unref(problem->model);
    model_unref(problem->sampled_from);
    tree_unref(problem->store);
    g_free(problem->listed);
    g_free(problem);
}

bool problem_is_same(const Problem *a, const Problem *b) {
    return a->model == b->model && a->store == b->store && a->current == b->current;
}

double problem_bytes_apart(const Problem *problem, const Problem *other) {
    double bytes = sequence_store_bytes_apart(problem->store, other->store);
    FOR_EACH_ROW_APART (id, &problem->model->rows, &other->model->rows) {
        const Row *row = rows_get(&problem->model->rows, id);
        bytes += (double)row->count * ROW_ENTRY_BYTES + row->long_bytes;
    }
    return bytes;
}

Sequences problem_sequences(Problem *problem) {
    if (!problem->listed) {
        problem->listed = g_new(const Sequence *, problem->count);
        for (guint s = 0; s < problem->count; s++)
            problem->listed[s] = problem_sequence(problem, s);
    }
    return (Sequences){problem->listed, problem->count};
}

static void put_sequence(Problem *problem, guint index, const Sequence *sequence) {
    g_clear_pointer(&problem->listed, g_free);
    sequence_store_put(&problem->store, index, sequence);
}

bool problem_check_data(const Problem *problem, GError **error) {
    return problem->count ||
           FAIL(error, "there is no sequence yet: give one with `observe`, `read` or `sample`");
}

void problem_set_model(Problem *problem, Model *model) {
    model_unref(problem->model);
    problem->model = model;
}

bool problem_row_is_trained(const Problem *problem, RowId id) {
    const Model *model = problem->model, *after = problem->origin.after;
    return after && after->emits == model->emits &&
           model_state_count(after) == model_state_count(model) && rows_get(&model->rows, id) &&
           rows_get(&model->rows, id) == rows_get(&after->rows, id);
}

/* The start and the end say little of what a state stands for. */
static bool is_trained(const Problem *problem) {
    FOR_EACH_ROW (id, &problem->model->rows)
        if ((id.part == PART_TRANSITION || id.part == PART_EMISSION) &&
            problem_row_is_trained(problem, id))
            return true;
    return false;
}

bool problem_states_are_learned(const Problem *problem) {
    return !problem->origin.from_labels && is_trained(problem);
}

void problem_take_trained(Problem *problem, Model *model, Method method, Num pseudocount) {
    bool from_labels =
        method == LEARN_COUNTS || (problem->origin.from_labels && is_trained(problem));
    forget_origin(problem);
    problem->origin = (Origin){problem_copy(problem), model_ref(model), method,
                               num_copy(pseudocount), from_labels};
    problem_set_model(problem, model);
}

Model *problem_edit_model(Problem *problem) {
    problem_set_model(problem, model_copy(problem->model));
    return problem->model;
}

void problem_clear_data(Problem *problem) {
    g_clear_pointer(&problem->sampled_from, model_unref);
    g_clear_pointer(&problem->store, tree_unref);
    g_clear_pointer(&problem->listed, g_free);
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
    bool all_fit = true;
    for (guint s = 0; s < problem->count; s++) {
        g_autoptr(Sequence) sequence = sequence_copy(problem_sequence(problem, s));
        Codes **codes = labels ? &sequence->labels : &sequence->symbols;
        if (*codes && !renumber(codes, moved, names_count(names)))
            all_fit = false;
        put_sequence(problem, s, sequence);
    }
    g_clear_pointer(&problem->sampled_from, model_unref);
    if (!all_fit && !labels)
        problem_clear_data(problem);
    return all_fit;
}

void problem_rename_labels(Problem *problem, const int *renamed) {
    for (guint s = 0; s < problem->count; s++) {
        g_autoptr(Sequence) sequence = sequence_copy(problem_sequence(problem, s));
        if (sequence->labels)
            renumber(&sequence->labels, renamed, model_state_count(problem->model));
        put_sequence(problem, s, sequence);
    }
}

bool problem_follow_symbols(Problem *problem, const Model *old) {
    return follow(problem, model_alphabet(old), model_alphabet(problem->model), false);
}

bool problem_follow_states(Problem *problem, const Model *old) {
    return follow(problem, old->states, problem->model->states, true);
}

static bool check_data_size(size_t sequences, size_t observations, GError **error) {
    if (sequences > MAX_SEQUENCES)
        return FAIL(error, "the data may have at most %d sequences", MAX_SEQUENCES);
    return observations <= MAX_OBSERVATIONS ||
           FAIL(error, "the data may have at most %d observations", MAX_OBSERVATIONS);
}

bool problem_check_room(const Problem *problem, size_t observations, GError **error) {
    return check_data_size(problem->count + 1, problem->observations + observations, error);
}

bool problem_drop_labels(Problem *problem) {
    bool had_labels = false;
    for (guint s = 0; s < problem->count; s++) {
        g_autoptr(Sequence) copy = sequence_copy(problem_sequence(problem, s));
        had_labels |= copy->labels != NULL;
        g_clear_pointer(&copy->labels, codes_unref);
        put_sequence(problem, s, copy);
    }
    g_clear_pointer(&problem->sampled_from, model_unref);
    return had_labels;
}

bool problem_add(Problem *problem, const Sequence *sequence, GError **error) {
    if (sequence_length(sequence) == 0)
        return FAIL(error, "the sequence is empty: it needs at least one symbol");
    if (!problem_check_room(problem, sequence_length(sequence), error))
        return false;
    put_sequence(problem, problem->count, sequence);
    problem->current = problem->count++;
    problem->observations += sequence_length(sequence);
    return true;
}

bool problem_replace_current(Problem *problem, const Sequence *sequence, GError **error) {
    size_t total = problem->observations - sequence_length(problem_current(problem)) +
                   sequence_length(sequence);
    if (!check_data_size(problem->count, total, error))
        return false;
    put_sequence(problem, problem->current, sequence);
    problem->observations = total;
    return true;
}

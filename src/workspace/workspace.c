#include "workspace/workspace.h"

#include "base/limits.h"

Workspace *workspace_new(void) {
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->model = model_new();
    return workspace;
}

Workspace *workspace_copy(const Workspace *workspace) {
    Workspace *copy = g_memdup2(workspace, sizeof *workspace);
    model_ref(copy->model);
    cow_array_ref(copy->store);
    copy->listed = NULL;
    if (copy->sampled_from)
        model_ref(copy->sampled_from);
    if (copy->last_round.before) {
        copy->last_round.before = workspace_copy(workspace->last_round.before);
        model_ref(copy->last_round.after);
    }
    copy->last_round.pseudocount = num_copy(workspace->last_round.pseudocount);
    return copy;
}

static void forget_last_round(Workspace *workspace) {
    g_clear_pointer(&workspace->last_round.before, workspace_free);
    g_clear_pointer(&workspace->last_round.after, model_unref);
    num_clear(&workspace->last_round.pseudocount);
}

void workspace_free(Workspace *workspace) {
    if (!workspace)
        return;
    forget_last_round(workspace);
    model_unref(workspace->model);
    model_unref(workspace->sampled_from);
    cow_array_unref(workspace->store);
    g_free(workspace->listed);
    g_free(workspace);
}

bool workspace_is_same(const Workspace *a, const Workspace *b) {
    return a->model == b->model && a->store == b->store && a->current == b->current;
}

double workspace_bytes_apart(const Workspace *workspace, const Workspace *other) {
    double bytes = sequence_store_bytes_apart(workspace->store, other->store);
    FOR_EACH_ROW_APART (id, &workspace->model->rows, &other->model->rows) {
        const Row *row = rows_get(&workspace->model->rows, id);
        bytes += (double)row->count * ROW_ENTRY_BYTES + row->long_bytes;
    }
    return bytes;
}

Sequences workspace_sequences(Workspace *workspace) {
    if (!workspace->listed) {
        workspace->listed = g_new(const Sequence *, workspace->count);
        for (guint s = 0; s < workspace->count; s++)
            workspace->listed[s] = workspace_sequence(workspace, s);
    }
    return (Sequences){workspace->listed, workspace->count};
}

static void put_sequence(Workspace *workspace, guint index, const Sequence *sequence) {
    g_clear_pointer(&workspace->listed, g_free);
    sequence_store_put(&workspace->store, index, sequence);
}

bool workspace_check_data(const Workspace *workspace, GError **error) {
    return workspace->count ||
           FAIL(error, "there is no sequence yet: give one with `observe`, `read` or `sample`");
}

void workspace_set_model(Workspace *workspace, Model *model) {
    model_unref(workspace->model);
    workspace->model = model;
}

bool workspace_row_is_trained(const Workspace *workspace, RowId id) {
    const Model *model = workspace->model, *after = workspace->last_round.after;
    return after && after->emits == model->emits &&
           model_state_count(after) == model_state_count(model) && rows_get(&model->rows, id) &&
           rows_get(&model->rows, id) == rows_get(&after->rows, id);
}

/* The start and the end say little of what a state stands for. */
static bool is_trained(const Workspace *workspace) {
    FOR_EACH_ROW (id, &workspace->model->rows)
        if ((id.part == PART_TRANSITION || id.part == PART_EMISSION) &&
            workspace_row_is_trained(workspace, id))
            return true;
    return false;
}

bool workspace_states_are_learned(const Workspace *workspace) {
    return !workspace->last_round.from_labels && is_trained(workspace);
}

void workspace_take_trained(Workspace *workspace, Model *model, Method method, Num pseudocount) {
    bool from_labels =
        method == LEARN_COUNTS || (workspace->last_round.from_labels && is_trained(workspace));
    forget_last_round(workspace);
    workspace->last_round = (LastRound){workspace_copy(workspace), model_ref(model), method,
                                        num_copy(pseudocount), from_labels};
    workspace_set_model(workspace, model);
}

Model *workspace_edit_model(Workspace *workspace) {
    workspace_set_model(workspace, model_copy(workspace->model));
    return workspace->model;
}

void workspace_clear_data(Workspace *workspace) {
    g_clear_pointer(&workspace->sampled_from, model_unref);
    g_clear_pointer(&workspace->store, cow_array_unref);
    g_clear_pointer(&workspace->listed, g_free);
    workspace->count = workspace->current = 0;
    workspace->observations = 0;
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

/* Leaves *list NULL if it uses a name that is gone. */
static bool renumber(IndexList **codes, const int *moved, int range) {
    g_autoptr(IndexList) old = g_steal_pointer(codes);
    g_autoptr(IndexList) result = index_list_new(old->length, range);
    for (size_t t = 0; t < old->length; t++) {
        int value = index_list_at(old, t);
        if (value == SYMBOL_MISSING)
            continue;
        if (moved[value] < 0)
            return false;
        index_list_set(result, t, moved[value]);
    }
    *codes = g_steal_pointer(&result);
    return true;
}

static bool follow(Workspace *workspace, const Names *old, const Names *names, bool labels) {
    g_autofree int *moved = find_moves(old, names);
    if (!moved)
        return true;
    bool all_fit = true;
    for (guint s = 0; s < workspace->count; s++) {
        g_autoptr(Sequence) sequence = sequence_copy(workspace_sequence(workspace, s));
        IndexList **codes = labels ? &sequence->labels : &sequence->symbols;
        if (*codes && !renumber(codes, moved, names_count(names)))
            all_fit = false;
        put_sequence(workspace, s, sequence);
    }
    g_clear_pointer(&workspace->sampled_from, model_unref);
    if (!all_fit && !labels)
        workspace_clear_data(workspace);
    return all_fit;
}

void workspace_rename_labels(Workspace *workspace, const int *renamed) {
    for (guint s = 0; s < workspace->count; s++) {
        g_autoptr(Sequence) sequence = sequence_copy(workspace_sequence(workspace, s));
        if (sequence->labels)
            renumber(&sequence->labels, renamed, model_state_count(workspace->model));
        put_sequence(workspace, s, sequence);
    }
}

bool workspace_follow_symbols(Workspace *workspace, const Model *old) {
    return follow(workspace, model_alphabet(old), model_alphabet(workspace->model), false);
}

bool workspace_follow_states(Workspace *workspace, const Model *old) {
    return follow(workspace, old->states, workspace->model->states, true);
}

static bool check_data_size(size_t sequences, size_t observations, GError **error) {
    if (sequences > MAX_SEQUENCES)
        return FAIL(error, "the data may have at most %d sequences", MAX_SEQUENCES);
    return observations <= MAX_OBSERVATIONS ||
           FAIL(error, "the data may have at most %d observations", MAX_OBSERVATIONS);
}

bool workspace_check_room(const Workspace *workspace, size_t observations, GError **error) {
    return check_data_size(workspace->count + 1, workspace->observations + observations, error);
}

bool workspace_drop_labels(Workspace *workspace) {
    bool had_labels = false;
    for (guint s = 0; s < workspace->count; s++) {
        g_autoptr(Sequence) copy = sequence_copy(workspace_sequence(workspace, s));
        had_labels |= copy->labels != NULL;
        g_clear_pointer(&copy->labels, index_list_unref);
        put_sequence(workspace, s, copy);
    }
    g_clear_pointer(&workspace->sampled_from, model_unref);
    return had_labels;
}

bool workspace_add(Workspace *workspace, const Sequence *sequence, GError **error) {
    if (sequence_length(sequence) == 0)
        return FAIL(error, "the sequence is empty: it needs at least one symbol");
    if (!workspace_check_room(workspace, sequence_length(sequence), error))
        return false;
    put_sequence(workspace, workspace->count, sequence);
    workspace->current = workspace->count++;
    workspace->observations += sequence_length(sequence);
    return true;
}

bool workspace_replace_current(Workspace *workspace, const Sequence *sequence, GError **error) {
    size_t total = workspace->observations - sequence_length(workspace_current(workspace)) +
                   sequence_length(sequence);
    if (!check_data_size(workspace->count, total, error))
        return false;
    put_sequence(workspace, workspace->current, sequence);
    workspace->observations = total;
    return true;
}

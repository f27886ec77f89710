#include "hmm/workspace/workspace.h"

#include "hmm/data/numeric_data.h"

static ScoreHistory *score_history_ref(ScoreHistory *history) {
    if (history)
        g_atomic_ref_count_inc(&history->references);
    return history;
}

/* A loop, since a million rounds would overflow the stack. */
static void score_history_unref(ScoreHistory *history) {
    while (history && g_atomic_ref_count_dec(&history->references)) {
        ScoreHistory *earlier = history->earlier;
        g_free(history);
        history = earlier;
    }
}

ScoreHistory *score_history_extend(ScoreHistory *earlier, double ln) {
    ScoreHistory *history = g_new(ScoreHistory, 1);
    *history = (ScoreHistory){.earlier = score_history_ref(earlier), .ln = ln};
    g_atomic_ref_count_init(&history->references);
    return history;
}

Workspace *workspace_new(void) {
    Workspace *workspace = g_new0(Workspace, 1);
    workspace->model = model_new();
    return workspace;
}

Workspace *workspace_copy(const Workspace *workspace) {
    Workspace *copy = g_new(Workspace, 1);
    *copy = *workspace;
    model_ref(copy->model);
    copy->data = dataset_copy(&workspace->data);
    if (copy->sampled_from)
        model_ref(copy->sampled_from);
    if (copy->randomized)
        model_ref(copy->randomized);
    if (copy->origin.model) {
        model_ref(copy->origin.model);
        copy->origin.data = g_atomic_rc_box_acquire(workspace->origin.data);
    }
    if (copy->last_round.before) {
        copy->last_round.before = workspace_copy(workspace->last_round.before);
        model_ref(copy->last_round.after);
        score_history_ref(copy->last_round.history);
    }
    copy->last_round.pseudocounts = pseudocounts_copy(workspace->last_round.pseudocounts);
    return copy;
}

static void forget_last_round(Workspace *workspace) {
    g_clear_pointer(&workspace->last_round.before, workspace_free);
    g_clear_pointer(&workspace->last_round.after, model_unref);
    g_clear_pointer(&workspace->last_round.history, score_history_unref);
    pseudocounts_clear(&workspace->last_round.pseudocounts);
}

static void forget_origin(Workspace *workspace) {
    if (workspace->origin.model)
        workspace->origin.unref(workspace->origin.data);
    g_clear_pointer(&workspace->origin.model, model_unref);
}

void workspace_free(Workspace *workspace) {
    if (!workspace)
        return;
    forget_last_round(workspace);
    model_unref(workspace->model);
    model_unref(workspace->sampled_from);
    model_unref(workspace->randomized);
    forget_origin(workspace);
    dataset_clear(&workspace->data);
    g_free(workspace);
}

bool workspace_is_same(const Workspace *a, const Workspace *b) {
    return a->model == b->model && a->data.store == b->data.store && a->current == b->current;
}

double workspace_bytes_apart(const Workspace *workspace, const Workspace *other) {
    double bytes = dataset_bytes_apart(&workspace->data, &other->data);
    if (workspace->origin.data != other->origin.data)
        bytes += workspace->origin.bytes;
    FOR_EACH_ROW_APART (id, &workspace->model->rows, &other->model->rows) {
        const Row *row = rows_get(&workspace->model->rows, id);
        bytes += (double)row->count * ROW_ENTRY_BYTES + row->long_bytes;
    }
    return bytes;
}

bool workspace_check_data(const Workspace *workspace, GError **error) {
    return workspace->data.count ||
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

void workspace_set_origin(Workspace *workspace, void *data, GDestroyNotify unref, double bytes) {
    forget_origin(workspace);
    workspace->origin = (Origin){model_ref(workspace->model), data, unref, bytes};
}

const void *workspace_row_origin(const Workspace *workspace, RowId id, GDestroyNotify unref) {
    const Model *model = workspace->model, *made = workspace->origin.model;
    if (!made || workspace->origin.unref != unref)
        return NULL;
    if (made->states != model->states || made->emits != model->emits)
        return NULL;
    const Row *row = rows_get(&model->rows, id);
    return row && row == rows_get(&made->rows, id) ? workspace->origin.data : NULL;
}

/* The start and the end say little of what a state stands for. */
static bool is_trained(const Workspace *workspace) {
    FOR_EACH_ROW (id, &workspace->model->rows)
        if ((id.part == PART_TRANSITION || id.part == PART_EMISSION) &&
            workspace_row_is_trained(workspace, id))
            return true;
    return false;
}

bool workspace_lost_names(const Workspace *workspace) {
    const Model *randomized = workspace->randomized;
    return randomized && randomized->states == workspace->model->states && is_trained(workspace);
}

void workspace_take_trained(Workspace *workspace, Model *model, Method method,
                            Pseudocounts pseudocounts) {
    /* Counting labels gives each state its own part again. */
    if (method == LEARN_COUNTS || method == LEARN_TAGGER)
        g_clear_pointer(&workspace->randomized, model_unref);
    forget_last_round(workspace);
    workspace->last_round = (LastRound){.before = workspace_copy(workspace),
                                        .after = model_ref(model),
                                        .method = method,
                                        .pseudocounts = pseudocounts_copy(pseudocounts)};
    workspace_set_model(workspace, model);
}

Model *workspace_edit_model(Workspace *workspace) {
    workspace_set_model(workspace, model_copy(workspace->model));
    return workspace->model;
}

void workspace_clear_data(Workspace *workspace) {
    g_clear_pointer(&workspace->sampled_from, model_unref);
    dataset_clear(&workspace->data);
    workspace->current = 0;
}

bool workspace_follow_symbols(Workspace *workspace) {
    g_auto(Dataset) before = dataset_copy(&workspace->data);
    bool fits = dataset_fit_model(&workspace->data, workspace->model, NULL);
    if (!fits)
        workspace_clear_data(workspace);
    else if (workspace->data.store != before.store)
        g_clear_pointer(&workspace->sampled_from, model_unref);
    return fits;
}

bool workspace_follow_states(Workspace *workspace, const Model *old) {
    g_autofree int *moved = names_moves(old->states, workspace->model->states);
    if (!moved)
        return true;
    g_clear_pointer(&workspace->sampled_from, model_unref);
    return dataset_move_labels(&workspace->data, moved, model_state_count(workspace->model));
}

bool workspace_drop_labels(Workspace *workspace) {
    bool had_labels = false;
    for (guint s = 0; s < workspace->data.count; s++) {
        g_autoptr(Sequence) copy = sequence_copy(workspace_sequence(workspace, s));
        had_labels |= copy->labels != NULL;
        sequence_drop_labels(copy);
        dataset_replace(&workspace->data, s, copy);
    }
    g_clear_pointer(&workspace->sampled_from, model_unref);
    return had_labels;
}

bool workspace_add(Workspace *workspace, const Sequence *sequence, GError **error) {
    if (!dataset_add(&workspace->data, sequence, error))
        return false;
    dataset_set_alphabet(&workspace->data, model_alphabet(workspace->model));
    workspace->current = workspace->data.count - 1;
    return true;
}

bool workspace_replace_current(Workspace *workspace, const Sequence *sequence, GError **error) {
    dataset_replace(&workspace->data, workspace->current, sequence);
    return dataset_check_length(workspace->data.observations, error);
}

#include "learn/label_counts.h"

#include "infer/path_counts.h"
#include "model/silent.h"

/* A word seen only once is the best guide to words never seen, so it counts as one of them too. */
static void count_rare_words_as_unknown(const Model *model, Counts *counts) {
    g_autoptr(Nums) totals = nums_new((size_t)model_symbol_count(model));
    RowId id = {PART_EMISSION, 0};
    for (; id.index < rows_count(&counts->rows, id.part); id.index++) {
        const Row *row = rows_get(&counts->rows, id);
        for (int e = 0; row && e < row->count; e++)
            num_add_to(&totals->at[row->indexes[e]], row->values[e]);
    }
    for (id.index = 0; id.index < rows_count(&counts->rows, id.part); id.index++) {
        const Row *row = rows_get(&counts->rows, id);
        if (!row)
            continue;
        g_autoptr(Nums) values = row_values(row);
        for (int e = 0; e < row->count; e++)
            if (row->indexes[e] != model->unknown &&
                num_compare(totals->at[row->indexes[e]], NUM_ONE) == 0)
                num_add_to(&values->at[model->unknown], NUM_ONE);
        rows_set(&counts->rows, id, row_from_values(values->at, row->width, TYPED_WHOLE));
    }
}

/* A plain chain's sequences are their own labels. */
static bool count_chain(Workspace *workspace, Counts *counts, GError **error) {
    g_autofree const IndexList **paths = g_new0(const IndexList *, workspace->data.count);
    for (guint s = 0; s < workspace->data.count; s++) {
        paths[s] = workspace_sequence(workspace, s)->symbols;
        for (size_t t = 0; t < paths[s]->length; t++)
            if (index_list_at(paths[s], t) == SYMBOL_MISSING)
                return FAIL(error,
                            "sequence %u has a ? at position %zu, which only `train` can fill in",
                            s + 1, t + 1);
    }
    *counts =
        (Counts){count_along_paths(workspace->model, workspace_sequences(workspace), paths, NULL),
                 NUM_ONE, -1};
    return true;
}

/* Labels that leave out the silent states would teach the model arcs that go round them. */
static bool check_silent_labels(const Model *model, const Sequence *sequence, guint number,
                                GError **error) {
    if (!sequence_path(sequence, model))
        return FAIL(
            error,
            "the labels of sequence %u are not a path with a state that emits for each symbol",
            number);
    g_auto(Path) path = path_of(model, sequence->labels);
    bool lists_silent = path_length(&path) > sequence_length(sequence);
    for (size_t step = 0; step <= path_length(&path) && !lists_silent; step++) {
        TrellisArc arc = path_arc(&path, step);
        Parameter move = trellis_arc_parameter(arc);
        if (rows_get(&model->rows, move.row) && num_is_zero(model_parameter(model, move)))
            return FAIL(error,
                        "the labels of sequence %u go from %s to %s, where the model has no arc. "
                        "Labels must list the silent states on the way",
                        number, trellis_state_name(model, arc.from.state),
                        trellis_state_name(model, arc.to.state));
    }
    return true;
}

static bool check_no_cycle(const Model *model, const Counts *counts, GError **error) {
    if (!model_has_silent(model))
        return true;
    g_autoptr(Model) joined = model_copy(model);
    for (RowId id = {PART_TRANSITION, 0}; id.index < model_state_count(model); id.index++) {
        if (!model_is_silent(model, id.index))
            continue;
        Row *row = row_new(model_state_count(model));
        for (int j = 0; j < row->width; j++)
            row_append(row, j,
                       num_int(!num_is_zero(model_transition(model, id.index, j)) ||
                               !num_is_zero(row_at(rows_get(&counts->rows, id), j))));
        rows_set(&joined->rows, id, row);
    }
    if (model_check_silent_cycles(joined, -1, error))
        return true;
    g_prefix_error(error, "with the moves in the labels, ");
    return false;
}

bool count_labels(Workspace *workspace, Counts *counts, GError **error) {
    const Model *model = workspace->model;
    if (!workspace_check_data(workspace, error))
        return false;
    if (model_is_chain(model) && model_first_column_emits(model))
        return count_chain(workspace, counts, error);
    for (guint s = 0; s < workspace->data.count; s++) {
        const Sequence *sequence = workspace_sequence(workspace, s);
        if (!sequence->labels)
            return FAIL(error, "sequence %u has no labels; give its path with `label`", s + 1);
        if (model_has_silent(model) && !check_silent_labels(model, sequence, s + 1, error))
            return false;
        if (!sequence_path(sequence, model))
            return FAIL(error, "sequence %u has %zu labels, but `emits %s` needs %zu", s + 1,
                        sequence->labels->length, emits_words[model->emits],
                        model_columns(model, sequence_length(sequence)));
    }
    *counts = counts_of_labels(model, workspace_sequences(workspace));
    if (model->unknown >= 0)
        count_rare_words_as_unknown(model, counts);
    return check_no_cycle(model, counts, error);
}

#include "learn/label_counts.h"

#include "infer/path_counts.h"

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
        if (!sequence_path(sequence, model))
            return FAIL(error, "sequence %u has %zu labels, but `emits %s` needs %zu", s + 1,
                        sequence->labels->length, emits_words[model->emits],
                        model_columns(model, sequence_length(sequence)));
    }
    *counts = counts_of_labels(model, workspace_sequences(workspace));
    if (model->unknown >= 0)
        count_rare_words_as_unknown(model, counts);
    return true;
}

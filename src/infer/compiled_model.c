#include "infer/compiled_model.h"

#include "infer/simd/tiling.h"

struct CompiledModel {
    Model *model;
    Arcs arcs;
    Progress *progress;
    GHashTable *exact_weights, *floating_weights; /* symbol → Vector */
    Tiling *tiling;
};

void arcs_init(Arcs *arcs, const Model *model) {
    int states = model_state_count(model);
    *arcs = (Arcs){.first_out = g_new0(size_t, (size_t)states + 1),
                   .first_in = g_new0(size_t, (size_t)states + 2)};
    for (int i = 0; i < states; i++) {
        arcs->count += (size_t)rows_get(&model->rows, (RowId){PART_TRANSITION, i})->count;
        arcs->first_out[i + 1] = arcs->count;
    }
    arcs->from = g_new0(int, arcs->count + 1);
    arcs->to = g_new0(int, arcs->count + 1);
    arcs->sources = g_new0(int, arcs->count + 1);
    for (int i = 0; i < states; i++) {
        const Row *row = rows_get(&model->rows, (RowId){PART_TRANSITION, i});
        for (int e = 0; e < row->count; e++) {
            arcs->from[arcs->first_out[i] + (size_t)e] = i;
            arcs->to[arcs->first_out[i] + (size_t)e] = row->indexes[e];
            arcs->first_in[row->indexes[e] + 2]++;
        }
    }
    /* A counting sort by target: first_in[j + 1] runs from j's start to its end. */
    for (int j = 0; j < states; j++)
        arcs->first_in[j + 2] += arcs->first_in[j + 1];
    for (size_t e = 0; e < arcs->count; e++)
        arcs->sources[arcs->first_in[arcs->to[e] + 1]++] = arcs->from[e];
}

void arcs_clear(Arcs *arcs) {
    g_free(arcs->from);
    g_free(arcs->to);
    g_free(arcs->first_out);
    g_free(arcs->first_in);
    g_free(arcs->sources);
}

double compiled_bytes(const Model *model) {
    enum { CELL = 2 * sizeof(double), ARC = 3 * sizeof(int) + CELL + CELL }; /* both ways */
    double bytes = 0;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bytes += row ? (double)row->count * (id.part == PART_TRANSITION ? ARC : CELL) : 0;
    }
    return bytes;
}

CompiledModel *compiled_new(const Model *model, Progress *progress) {
    CompiledModel *compiled = g_rc_box_new0(CompiledModel);
    compiled->model = model_ref(model);
    compiled->progress = progress;
    arcs_init(&compiled->arcs, model);
    compiled->exact_weights =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)exact_system.destroy);
    compiled->floating_weights =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)floating_system.destroy);
    return compiled;
}

CompiledModel *compiled_ref(CompiledModel *compiled) {
    return g_rc_box_acquire(compiled);
}

static void clear(gpointer data) {
    CompiledModel *compiled = data;
    g_hash_table_unref(compiled->exact_weights);
    g_hash_table_unref(compiled->floating_weights);
    g_clear_pointer(&compiled->tiling, tiling_free);
    arcs_clear(&compiled->arcs);
    model_unref(compiled->model);
}

void compiled_unref(CompiledModel *compiled) {
    g_rc_box_release_full(compiled, clear);
}

const Model *compiled_model(const CompiledModel *compiled) {
    return compiled->model;
}

const Arcs *compiled_arcs(const CompiledModel *compiled) {
    return &compiled->arcs;
}

Progress *compiled_progress(const CompiledModel *compiled) {
    return compiled->progress;
}

const Vector *compiled_weights(CompiledModel *compiled, const NumberSystem *system, int symbol) {
    GHashTable *kept =
        system == &exact_system ? compiled->exact_weights : compiled->floating_weights;
    Vector *weights = g_hash_table_lookup(kept, GINT_TO_POINTER(symbol));
    if (weights)
        return weights;
    const Arcs *arcs = &compiled->arcs;
    if (g_hash_table_size(kept) * (arcs->count + 8) > MOST_KEPT_WEIGHTS)
        g_hash_table_remove_all(kept);
    g_autoptr(Nums) values = nums_new(arcs->count);
    for (size_t e = 0; e < arcs->count; e++)
        values->at[e] = model_arc_weight(compiled->model, arcs->from[e], arcs->to[e], symbol);
    weights = system->create(values);
    g_hash_table_insert(kept, GINT_TO_POINTER(symbol), weights);
    return weights;
}

const Tiling *compiled_tiling(CompiledModel *compiled, bool with_backward) {
    if (!compiled->tiling)
        compiled->tiling = tiling_new(compiled->model, &compiled->arcs);
    if (with_backward)
        tiling_add_backward(compiled->tiling, &compiled->arcs);
    return compiled->tiling;
}

bool compiled_allows_everything(const CompiledModel *compiled) {
    const Model *model = compiled->model;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bool is_a_choice = id.part == PART_START || id.part == PART_TRANSITION;
        if (row && row->count < (is_a_choice ? 1 : row->width))
            return false;
    }
    return !model_is_chain(model);
}

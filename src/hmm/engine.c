#include "hmm/engine.h"

#include "hmm/fast/tiling.h"

struct Engine {
    Model *model;
    Arcs arcs;
    Watch *watch;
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

double engine_bytes(const Model *model) {
    enum { CELL = 2 * sizeof(double), ARC = 3 * sizeof(int) + CELL + CELL }; /* both ways */
    double bytes = 0;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bytes += row ? (double)row->count * (id.part == PART_TRANSITION ? ARC : CELL) : 0;
    }
    return bytes;
}

Engine *engine_new(const Model *model, Watch *watch) {
    Engine *engine = g_rc_box_new0(Engine);
    engine->model = model_ref(model);
    engine->watch = watch;
    arcs_init(&engine->arcs, model);
    engine->exact_weights =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)exact_system.destroy);
    engine->floating_weights =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)floating_system.destroy);
    return engine;
}

Engine *engine_ref(Engine *engine) {
    return g_rc_box_acquire(engine);
}

static void clear(gpointer data) {
    Engine *engine = data;
    g_hash_table_unref(engine->exact_weights);
    g_hash_table_unref(engine->floating_weights);
    g_clear_pointer(&engine->tiling, tiling_free);
    arcs_clear(&engine->arcs);
    model_unref(engine->model);
}

void engine_unref(Engine *engine) {
    g_rc_box_release_full(engine, clear);
}

const Model *engine_model(const Engine *engine) {
    return engine->model;
}

const Arcs *engine_arcs(const Engine *engine) {
    return &engine->arcs;
}

Watch *engine_watch(const Engine *engine) {
    return engine->watch;
}

const Vector *engine_weights(Engine *engine, const NumberSystem *system, int symbol) {
    GHashTable *kept = system == &exact_system ? engine->exact_weights : engine->floating_weights;
    Vector *weights = g_hash_table_lookup(kept, GINT_TO_POINTER(symbol));
    if (weights)
        return weights;
    const Arcs *arcs = &engine->arcs;
    if (g_hash_table_size(kept) * (arcs->count + 8) > ENGINE_KEPT_WEIGHTS)
        g_hash_table_remove_all(kept);
    g_autoptr(Nums) values = nums_new(arcs->count);
    for (size_t e = 0; e < arcs->count; e++)
        values->at[e] = model_arc_weight(engine->model, arcs->from[e], arcs->to[e], symbol);
    weights = system->create(values);
    g_hash_table_insert(kept, GINT_TO_POINTER(symbol), weights);
    return weights;
}

const Tiling *engine_tiling(Engine *engine, bool with_backward) {
    if (!engine->tiling)
        engine->tiling = tiling_new(engine->model, &engine->arcs);
    if (with_backward)
        tiling_add_backward(engine->tiling, &engine->arcs);
    return engine->tiling;
}

bool engine_allows_everything(const Engine *engine) {
    const Model *model = engine->model;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bool is_a_choice = id.part == PART_START || id.part == PART_TRANSITION;
        if (row && row->count < (is_a_choice ? 1 : row->width))
            return false;
    }
    return !model_is_chain(model);
}

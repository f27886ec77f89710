#include "hmm/infer/compiled_model.h"

#include "base/limits.h"

/* For one direction. */
typedef struct {
    size_t count;
    int *sources, *targets;
    Vector *exact_weights, *floating_weights;
} SilentLinks;

struct CompiledModel {
    Model *model;
    Arcs arcs;
    Progress *progress;
    GHashTable *exact_weights, *floating_weights; /* symbol and action → Vector; or NULL */
    SilentLinks forward, backward;
    SimdModel *simd;
};

double compiled_bytes(const Model *model) {
    enum { CELL = 2 * sizeof(double), ARC = 3 * sizeof(int) + CELL + CELL }; /* both ways */
    double bytes = 0;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        if (row)
            bytes += (double)row->count * (id.part == PART_TRANSITION ? ARC : CELL);
    }
    return bytes;
}

static SilentLinks silent_links_new(const Model *model, const Arcs *arcs, bool backward) {
    size_t most = model_has_silent(model) ? arcs->count : 0;
    SilentLinks links = {.sources = g_new(int, most), .targets = g_new(int, most)};
    int states = model_state_count(model);
    for (int k = 0; k < model->silent_count; k++) {
        int to = arcs->order[backward ? states - 1 - k : states - model->silent_count + k];
        for (size_t e = arcs->first_in[to]; e < arcs->first_in[to + 1]; e++) {
            links.sources[links.count] = backward ? to : arcs->sources[e];
            links.targets[links.count++] = backward ? arcs->sources[e] : to;
        }
    }
    return links;
}

static void silent_links_clear(SilentLinks *links) {
    g_free(links->sources);
    g_free(links->targets);
    g_clear_pointer(&links->exact_weights, exact_system.destroy);
    g_clear_pointer(&links->floating_weights, floating_system.destroy);
}

CompiledModel *compiled_new(const Model *model, Progress *progress) {
    CompiledModel *compiled = g_rc_box_new0(CompiledModel);
    compiled->model = model_ref(model);
    compiled->progress = progress;
    arcs_init(&compiled->arcs, model);
    compiled->forward = silent_links_new(model, &compiled->arcs, false);
    compiled->backward = silent_links_new(model, &compiled->arcs, true);
    return compiled;
}

CompiledModel *compiled_ref(CompiledModel *compiled) {
    return g_rc_box_acquire(compiled);
}

static void clear(gpointer data) {
    CompiledModel *compiled = data;
    g_clear_pointer(&compiled->exact_weights, g_hash_table_unref);
    g_clear_pointer(&compiled->floating_weights, g_hash_table_unref);
    g_clear_pointer(&compiled->simd, simd_free);
    silent_links_clear(&compiled->forward);
    silent_links_clear(&compiled->backward);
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

Links compiled_silent_links(const CompiledModel *compiled, SweepKind kind) {
    const SilentLinks *links = kind == SWEEP_BACKWARD ? &compiled->backward : &compiled->forward;
    return (Links){links->count, links->sources, links->targets};
}

const Vector *compiled_silent_weights(CompiledModel *compiled, const NumberSystem *system,
                                      SweepKind kind) {
    bool backward = kind == SWEEP_BACKWARD;
    SilentLinks *kept = backward ? &compiled->backward : &compiled->forward;
    Vector **weights = system->is_exact ? &kept->exact_weights : &kept->floating_weights;
    if (*weights)
        return *weights;
    Links links = compiled_silent_links(compiled, kind);
    const int *from = backward ? links.target : links.source;
    const int *to = backward ? links.source : links.target;
    g_autoptr(Nums) values = nums_new(links.count);
    for (size_t e = 0; e < links.count; e++)
        values->at[e] = num_copy(model_transition(compiled->model, from[e], to[e]));
    return *weights = system->create(values);
}

static GHashTable *kept_weights(CompiledModel *compiled, const NumberSystem *system) {
    GHashTable **kept = system->is_exact ? &compiled->exact_weights : &compiled->floating_weights;
    if (!*kept)
        *kept = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)system->destroy);
    return *kept;
}

const Vector *compiled_weights(CompiledModel *compiled, const NumberSystem *system,
                               Observation observation) {
    GHashTable *kept = kept_weights(compiled, system);
    gpointer key =
        GINT_TO_POINTER((observation.symbol + 1) * (MAX_ACTIONS + 1) + observation.action + 1);
    Vector *weights = g_hash_table_lookup(kept, key);
    if (weights && !observation.values)
        return weights;
    const Arcs *arcs = &compiled->arcs;
    if (g_hash_table_size(kept) * (arcs->count + 8) > MOST_KEPT_WEIGHTS)
        g_hash_table_remove_all(kept);
    g_autoptr(Nums) values = nums_new(arcs->count);
    for (size_t e = 0; e < arcs->count; e++)
        if (!model_is_silent(compiled->model, arcs->to[e]))
            values->at[e] =
                model_arc_weight(compiled->model, arcs->from[e], arcs->to[e], observation);
    weights = system->create(values);
    g_hash_table_insert(kept, key, weights);
    return weights;
}

SimdModel *compiled_simd(CompiledModel *compiled, const NumberSystem *system, SimdUse use) {
    if (system->is_exact || !simd_serves(compiled->model, use))
        return NULL;
    if (!compiled->simd)
        compiled->simd = simd_new(compiled->model, &compiled->arcs, compiled->progress);
    return compiled->simd;
}

bool compiled_allows_everything(const CompiledModel *compiled) {
    const Model *model = compiled->model;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bool is_a_choice = id.part == PART_START || id.part == PART_TRANSITION;
        if (row && row->count < (is_a_choice ? 1 : row->width))
            return false;
    }
    return !model_is_chain(model) && !model_is_numeric(model) && !model_has_silent(model);
}

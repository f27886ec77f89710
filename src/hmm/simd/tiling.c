#include "hmm/simd/tiling.h"

#include "hmm/simd/kernels.h"

/* Folding the emissions into the matrix shortens a step, as long as the cache can hold it. */
enum { MOST_FOLDED_WEIGHTS = 1 << 15 };

static size_t code_count(const Tiling *tiling) {
    return (size_t)model_symbol_count(tiling->model) + 1;
}

static size_t matrix_count(const Tiling *tiling) {
    return 1 + (size_t)model_action_count(tiling->model);
}

const Row *tiling_emissions(const Tiling *tiling, int emitter) {
    if (tiling->chain_rows)
        return tiling->chain_rows->pdata[model_emitter_arc(tiling->model, emitter).to];
    return rows_get(&tiling->model->rows, (RowId){PART_EMISSION, emitter});
}

static Slot state_slot(size_t state, const void *data) {
    const Tiling *tiling = data;
    return state < tiling->states ? (Slot){EXTENDED_ONE, tiling_emissions(tiling, (int)state)}
                                  : (Slot){0};
}

typedef struct {
    const Tiling *tiling;
    const TiledArcs *tiled;
    const int *targets; /* the first state of each strip's tile */
} Strips;

/* The ends of a slot among the plain strips. False if the slot is padding. */
static bool slot_ends(const Strips *strips, size_t slot, ArcEnds *ends) {
    const Tiling *tiling = strips->tiling;
    uint32_t strip = (uint32_t)slot / (uint32_t)tiling->tile;
    int source = strips->tiled->sources[strip];
    int target = strips->targets[strip] + (int)(slot - strip * tiling->tile);
    bool backward = strips->tiled == &tiling->backward;
    *ends = backward ? (ArcEnds){target, source} : (ArcEnds){source, target};
    return (size_t)MAX(source, target) < tiling->states;
}

static Slot arc_slot(size_t slot, const void *data) {
    const Strips *strips = data;
    const Tiling *tiling = strips->tiling;
    int action = (int)(slot / strips->tiled->action_width) - 1;
    ArcEnds arc;
    if (!slot_ends(strips, slot % strips->tiled->action_width, &arc))
        return (Slot){0};
    Slot result = {num_to_extended(model_move(tiling->model, arc.from, arc.to, action)), NULL};
    if (strips->tiled->emit_at == EMIT_FOLDED)
        result.emissions = tiling_emissions(tiling, model_emitter(tiling->model, arc.from, arc.to));
    return result;
}

/* A slot with no arc has the weight 0, so any density serves it. */
static uint32_t *density_slots(const Strips *strips) {
    uint32_t *slots = g_new0(uint32_t, strips->tiled->action_width);
    ArcEnds arc;
    for (size_t s = 0; s < strips->tiled->action_width; s++)
        if (slot_ends(strips, s, &arc) && model_has_arc(strips->tiling->model, arc.from, arc.to))
            slots[s] = (uint32_t)tiling_slot(strips->tiling, arc.from, arc.to, NO_ACTION);
    return slots;
}

static DensityTable *densities_of_arcs(const Tiling *tiling, const Arcs *arcs) {
    size_t slots = tiling->forward.action_width;
    int *emitters = g_new(int, slots);
    for (size_t s = 0; s < slots; s++)
        emitters[s] = NO_EMITTER;
    for (size_t e = 0; e < arcs->count; e++)
        emitters[tiling_slot(tiling, arcs->from[e], arcs->to[e], NO_ACTION)] =
            model_emitter(tiling->model, arcs->from[e], arcs->to[e]);
    return density_table_new(tiling->model, emitters, slots, whole_tiles(MAX(slots, 1)));
}

static bool has_numbers_on_arcs(const Model *model) {
    return model_is_numeric(model) && model_arcs_emit(model);
}

static EmitAt choose_emit_at(const Tiling *tiling, bool backward) {
    if (has_numbers_on_arcs(tiling->model))
        return EMIT_ON_ARCS;
    if ((tiling->is_small && !model_is_numeric(tiling->model)) ||
        (model_arcs_emit(tiling->model) && !tiling->chain_rows))
        return EMIT_FOLDED;
    return model_convention(tiling->model)->target_emits == backward ? EMIT_BEFORE : EMIT_AFTER;
}

static void tiled_init(TiledArcs *tiled, const Tiling *tiling, const Arcs *arcs) {
    bool backward = tiled == &tiling->backward;
    const size_t *first = backward ? arcs->first_out : arcs->first_in;
    const int *others = backward ? arcs->to : arcs->sources;
    size_t tiles = tiling->stride / tiling->tile;
    g_autofree int *targets = g_new(int, MIN(tiles * tiling->stride, arcs->count + TILE));
    g_autofree bool *feeds = g_new(bool, tiling->stride);
    tiled->emit_at = choose_emit_at(tiling, backward);
    tiled->first = g_new(int, tiles + 1);
    tiled->first[0] = 0;
    tiled->sources = g_new(int, MIN(tiles * tiling->stride, arcs->count + TILE));
    int count = 0;
    for (size_t k = 0; k < tiles; k++) {
        for (size_t i = 0; i < tiling->stride; i++)
            feeds[i] = tiling->is_small;
        for (size_t e = first[k * TILE]; e < first[MIN((k + 1) * TILE, tiling->states)]; e++)
            feeds[others[e]] = true;
        for (size_t i = 0; i < tiling->stride; i++)
            if (feeds[i]) {
                targets[count] = (int)k * TILE;
                tiled->sources[count++] = (int)i;
            }
        tiled->first[k + 1] = count;
    }
    tiled->action_width = (size_t)count * tiling->tile;
    Strips strips = {tiling, tiled, targets};
    weights_init(&tiled->matrix, tiled->action_width * matrix_count(tiling),
                 tiled->emit_at == EMIT_FOLDED ? code_count(tiling) : 1, arc_slot, &strips);
    if (tiled->emit_at == EMIT_ON_ARCS)
        tiled->density_slots = density_slots(&strips);
}

static void index_by_source(TiledArcs *tiled, const Tiling *tiling) {
    size_t tiles = tiling->stride / tiling->tile;
    int *first_of = tiled->first_of = g_new0(int, tiling->stride + 2);
    tiled->by_source = g_new(Strip, tiled->first[tiles]);
    /* A counting sort: first_of[i + 1] runs from i's start to its end. */
    for (int s = 0; s < tiled->first[tiles]; s++)
        first_of[tiled->sources[s] + 2]++;
    for (size_t i = 0; i < tiling->stride; i++)
        first_of[i + 2] += first_of[i + 1];
    for (size_t k = 0; k < tiles; k++)
        for (int s = tiled->first[k]; s < tiled->first[k + 1]; s++)
            tiled->by_source[first_of[tiled->sources[s] + 1]++] =
                (Strip){(uint32_t)((size_t)s * tiling->tile), (uint32_t)(k * TILE)};
}

static void tiled_clear(TiledArcs *tiled) {
    g_free(tiled->first_of);
    g_free(tiled->by_source);
    g_free(tiled->first);
    g_free(tiled->sources);
    g_free(tiled->density_slots);
    weights_clear(&tiled->matrix);
}

static GPtrArray *chain_rows(int states) {
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)row_unref);
    for (int i = 0; i < states; i++) {
        g_ptr_array_add(rows, row_new(states));
        row_append(rows->pdata[i], i, NUM_ONE);
    }
    return rows;
}

Tiling *tiling_new(const Model *model, const Arcs *arcs) {
    Tiling *tiling = g_new(Tiling, 1);
    size_t states = (size_t)model_state_count(model);
    *tiling = (Tiling){.model = model, .states = states, .tile = 2};
    while (tiling->tile < MIN(states, TILE))
        tiling->tile *= 2;
    tiling->stride = (states + tiling->tile - 1) / tiling->tile * tiling->tile;
    tiling->is_small = states <= TILE && !has_numbers_on_arcs(model) &&
                       code_count(tiling) * matrix_count(tiling) * tiling->tile * tiling->tile <=
                           MOST_FOLDED_WEIGHTS;
    tiling->kernels = kernels_for(tiling->stride);
    tiling->start = g_new(ExtendedDouble, 2 * states);
    tiling->end = tiling->start + states;
    for (size_t i = 0; i < states; i++) {
        tiling->start[i] = num_to_extended(model_start(model, (int)i));
        tiling->end[i] = num_to_extended(model_end(model, (int)i));
    }
    if (model_is_chain(model))
        tiling->chain_rows = chain_rows((int)states);
    tiled_init(&tiling->forward, tiling, arcs);
    if (has_numbers_on_arcs(model))
        tiling->densities = densities_of_arcs(tiling, arcs);
    else if (model_is_numeric(model))
        tiling->densities = density_table_of_states(model, tiling->stride);
    else if (!model_arcs_emit(model) || tiling->chain_rows)
        weights_init(&tiling->emissions, tiling->stride, code_count(tiling), state_slot, tiling);
    bool states_emit =
        tiling->forward.emit_at == EMIT_BEFORE || tiling->forward.emit_at == EMIT_AFTER;
    tiling->has_few_emitters = tiling->forward.emit_at == EMIT_AFTER && tiling->emissions.first;
    if (tiling->has_few_emitters)
        index_by_source(&tiling->forward, tiling);
    tiling->is_full = states_emit && arcs->count == states * states && !model_has_actions(model) &&
                      !tiling->forward.matrix.is_extended;
    if (!tiling->is_small && states <= 64 && states_emit) {
        tiling_add_backward(tiling, arcs);
        size_t tiles = tiling->stride / tiling->tile;
        tiling->is_compact = (size_t)tiling->backward.first[tiles] == tiles * states;
    }
    return tiling;
}

void tiling_add_backward(Tiling *tiling, const Arcs *arcs) {
    if (tiling->backward.first)
        return;
    tiled_init(&tiling->backward, tiling, arcs);
    if (tiling->has_few_emitters)
        index_by_source(&tiling->backward, tiling);
}

void tiling_free(Tiling *tiling) {
    tiled_clear(&tiling->forward);
    tiled_clear(&tiling->backward);
    weights_clear(&tiling->emissions);
    g_clear_pointer(&tiling->chain_rows, g_ptr_array_unref);
    g_clear_pointer(&tiling->densities, density_table_free);
    g_free(tiling->start);
    g_free(tiling);
}

size_t tiling_slot(const Tiling *tiling, int from, int to, int action) {
    const TiledArcs *tiled = &tiling->forward;
    int low = tiled->first[to / TILE];
    for (int count = tiled->first[to / TILE + 1] - low; count > 1; count -= count / 2)
        low += tiled->sources[low + count / 2] <= from ? count / 2 : 0;
    return (size_t)(action + 1) * tiled->action_width + (size_t)low * tiling->tile +
           (size_t)to % TILE;
}

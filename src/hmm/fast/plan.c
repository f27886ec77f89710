#include "hmm/fast/plan.h"

#include "hmm/fast/kernels.h"

/* Folding the emissions into the matrix shortens a step, as long as the cache can hold it. */
enum { MOST_FOLDED_WEIGHTS = 1 << 15 };

/* HMMLAB_LANES narrows the vectors, for tests and timings. */
static const Kernels *choose_kernels(G_GNUC_UNUSED size_t stride) {
#ifdef __x86_64__
    const char *setting = g_getenv("HMMLAB_LANES");
    size_t lanes = MIN(stride, setting ? g_ascii_strtoull(setting, NULL, 10) : TILE);
    if (lanes >= 8 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return &kernels_of_8_lanes;
    if (lanes >= 4 && __builtin_cpu_supports("avx2"))
        return &kernels_of_4_lanes;
#endif
    return &kernels_of_2_lanes;
}

static size_t code_count(const Plan *plan) {
    return (size_t)model_symbol_count(plan->model) + 1;
}

const Row *plan_emissions(const Plan *plan, int emitter) {
    if (plan->chain_rows)
        return plan->chain_rows->pdata[(size_t)emitter % plan->states];
    return rows_get(&plan->model->rows, (RowId){PART_EMISSION, emitter});
}

static Slot state_slot(size_t state, const void *data) {
    const Plan *plan = data;
    return state < plan->states ? (Slot){WIDE_ONE, plan_emissions(plan, (int)state)} : (Slot){0};
}

typedef struct {
    const Plan *plan;
    const Flow *flow;
    const int *targets; /* the first state of each strip's tile */
} Strips;

static Slot arc_slot(size_t slot, const void *data) {
    const Strips *strips = data;
    const Plan *plan = strips->plan;
    uint32_t strip = (uint32_t)slot / (uint32_t)plan->tile;
    int source = strips->flow->sources[strip];
    int target = strips->targets[strip] + (int)(slot - strip * plan->tile);
    if ((size_t)MAX(source, target) >= plan->states)
        return (Slot){0};
    bool backward = strips->flow == &plan->backward;
    int from = backward ? target : source, to = backward ? source : target;
    Slot result = {num_to_wide(model_transition(plan->model, from, to)), NULL};
    if (strips->flow->emit_at == EMIT_FOLDED)
        result.emissions = plan_emissions(plan, model_emitter(plan->model, from, to));
    return result;
}

static EmitAt choose_emit_at(const Plan *plan, bool backward) {
    Emits emits = plan->model->emits;
    if (plan->is_small || (emits == EMITS_ARC && !plan->chain_rows))
        return EMIT_FOLDED;
    return (emits == EMITS_DEPARTURE) != backward ? EMIT_BEFORE : EMIT_AFTER;
}

static void flow_init(Flow *flow, const Plan *plan, const Arcs *arcs) {
    bool backward = flow == &plan->backward;
    const size_t *first = backward ? arcs->first_out : arcs->first_in;
    const int *others = backward ? arcs->to : arcs->sources;
    size_t tiles = plan->stride / plan->tile;
    g_autofree int *targets = g_new(int, MIN(tiles * plan->stride, arcs->count + TILE));
    g_autofree bool *feeds = g_new(bool, plan->stride);
    flow->emit_at = choose_emit_at(plan, backward);
    flow->first = g_new0(int, tiles + 1);
    flow->sources = g_new(int, MIN(tiles * plan->stride, arcs->count + TILE));
    int count = 0;
    for (size_t k = 0; k < tiles; k++) {
        memset(feeds, plan->is_small, plan->stride);
        for (size_t e = first[k * TILE]; e < first[MIN((k + 1) * TILE, plan->states)]; e++)
            feeds[others[e]] = true;
        for (size_t i = 0; i < plan->stride; i++)
            if (feeds[i]) {
                targets[count] = (int)k * TILE;
                flow->sources[count++] = (int)i;
            }
        flow->first[k + 1] = count;
    }
    table_init(&flow->matrix, (size_t)count * plan->tile,
               flow->emit_at == EMIT_FOLDED ? code_count(plan) : 1, arc_slot,
               &(Strips){plan, flow, targets});
}

static void flow_clear(Flow *flow) {
    g_free(flow->first);
    g_free(flow->sources);
    table_clear(&flow->matrix);
}

static GPtrArray *chain_rows(int states) {
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)row_unref);
    for (int i = 0; i < states; i++) {
        g_ptr_array_add(rows, row_new(states));
        row_append(rows->pdata[i], i, NUM_ONE);
    }
    return rows;
}

Plan *plan_new(const Model *model, const Arcs *arcs) {
    Plan *plan = g_new0(Plan, 1);
    size_t states = (size_t)model_state_count(model);
    plan->model = model;
    plan->states = states;
    plan->tile = states <= 2 ? 2 : states <= 4 ? 4 : TILE;
    plan->stride = (states + plan->tile - 1) / plan->tile * plan->tile;
    plan->is_small =
        states <= TILE && code_count(plan) * plan->tile * plan->tile <= MOST_FOLDED_WEIGHTS;
    plan->kernels = choose_kernels(plan->stride);
    plan->start = g_new(Wide, states);
    plan->end = g_new(Wide, states);
    for (size_t i = 0; i < states; i++) {
        plan->start[i] = num_to_wide(model_start(model, (int)i));
        plan->end[i] = num_to_wide(model_end(model, (int)i));
    }
    if (model_is_chain(model))
        plan->chain_rows = chain_rows((int)states);
    if (model->emits != EMITS_ARC || plan->chain_rows)
        table_init(&plan->emissions, plan->stride, code_count(plan), state_slot, plan);
    flow_init(&plan->forward, plan, arcs);
    return plan;
}

void plan_add_backward(Plan *plan, const Arcs *arcs) {
    if (!plan->backward.first)
        flow_init(&plan->backward, plan, arcs);
}

void plan_free(Plan *plan) {
    flow_clear(&plan->forward);
    flow_clear(&plan->backward);
    table_clear(&plan->emissions);
    g_clear_pointer(&plan->chain_rows, g_ptr_array_unref);
    g_free(plan->start);
    g_free(plan->end);
    g_free(plan);
}

size_t plan_slot(const Plan *plan, int from, int to) {
    const Flow *flow = &plan->forward;
    int low = flow->first[to / TILE];
    for (int count = flow->first[to / TILE + 1] - low; count > 1; count -= count / 2)
        low += flow->sources[low + count / 2] <= from ? count / 2 : 0;
    return (size_t)low * plan->tile + (size_t)to % TILE;
}

#include "hmm/simd/silent_graph.h"

#include "hmm/simd/tiling.h"

/* Normalising a cell would double the wait for the next silent state. So values may grow along
 * this many of them, by at most 2^14 at each, which keeps them far from any bound. */
enum { MOST_UNNORMALIZED = 8 };

static bool emits(const SilentGraph *graph, int node) {
    return node < graph->start && !model_is_silent(graph->model, node);
}

/* A silent state follows straight after the states that lead to it. The processor can then fill
 * those while it waits for the silent state before. */
static int *interleaved_order(const SilentGraph *graph, const Arcs *arcs) {
    int *order = g_new(int, graph->width), count = 0;
    g_autofree bool *placed = g_new0(bool, graph->width);
    order[count++] = graph->start;
    for (int k = 0; k < graph->start; k++) {
        int state = arcs->order[k];
        if (emits(graph, state))
            continue;
        for (size_t e = arcs->first_in[state]; e < arcs->first_in[state + 1]; e++)
            if (!placed[arcs->sources[e]]) {
                order[count++] = arcs->sources[e];
                placed[arcs->sources[e]] = true;
            }
        order[count++] = state;
        placed[state] = true;
    }
    for (int state = 0; state < graph->start; state++)
        if (!placed[state])
            order[count++] = state;
    order[count] = graph->end;
    return order;
}

static Num arc_parameter(const SilentGraph *graph, int from, int to) {
    if (from == graph->start)
        return model_start(graph->model, to);
    if (to == graph->end)
        return model_end(graph->model, from);
    return model_transition(graph->model, from, to);
}

static void add_arc(const SilentGraph *graph, NodeList *list, int from, int to) {
    ExtendedDouble weight = num_to_extended(arc_parameter(graph, from, to));
    if (weight.mantissa != 0)
        list->arcs[list->arc_count++] = (NodeArc){
            2 * weight.mantissa, (double)(weight.exponent - 1), extended_to_double(weight),
            list == &graph->forward ? from : to, emits(graph, to)};
}

static void add_arcs_in(const SilentGraph *graph, NodeList *list, const Arcs *arcs, int node) {
    if (node == graph->end) {
        for (int i = 0; i < graph->start; i++)
            add_arc(graph, list, i, node);
        return;
    }
    add_arc(graph, list, graph->start, node);
    for (size_t e = arcs->first_in[node]; e < arcs->first_in[node + 1]; e++)
        add_arc(graph, list, arcs->sources[e], node);
}

static void add_arcs_out(const SilentGraph *graph, NodeList *list, const Arcs *arcs, int node) {
    if (node == graph->start) {
        for (int j = 0; j < graph->start; j++)
            add_arc(graph, list, node, j);
        return;
    }
    for (size_t e = arcs->first_out[node]; e < arcs->first_out[node + 1]; e++)
        add_arc(graph, list, node, arcs->to[e]);
    add_arc(graph, list, node, graph->end);
}

static void list_nodes(const SilentGraph *graph, NodeList *list, const Arcs *arcs,
                       const int *order) {
    bool forward = list == &graph->forward;
    list->node_count = graph->width - 1;
    list->nodes = g_new(Node, list->node_count);
    list->arcs = g_new(NodeArc, arcs->count + 2 * graph->width);
    list->first = g_new0(size_t, graph->width);
    g_autofree int *unnormalized = g_new0(int, graph->width);
    for (size_t k = 0; k < list->node_count; k++) {
        int node = order[forward ? k + 1 : list->node_count - 1 - k];
        list->first[node] = list->arc_count;
        if (forward)
            add_arcs_in(graph, list, arcs, node);
        else
            add_arcs_out(graph, list, arcs, node);
        for (size_t e = list->first[node]; e < list->arc_count && !emits(graph, node); e++)
            unnormalized[node] = MAX(unnormalized[node], unnormalized[list->arcs[e].source] + 1);
        unnormalized[node] %= MOST_UNNORMALIZED + 1;
        list->nodes[k] = (Node){node, emits(graph, node), !unnormalized[node], list->first[node],
                                list->arc_count};
    }
}

static Slot emission_slot(size_t state, const void *data) {
    const Model *model = data;
    return (Slot){EXTENDED_ONE, rows_get(&model->rows, (RowId){PART_EMISSION, (int)state})};
}

SilentGraph *silent_graph_new(const Model *model, const Arcs *arcs) {
    int states = model_state_count(model);
    SilentGraph *graph = g_new(SilentGraph, 1);
    *graph = (SilentGraph){model, states, states + 1, .width = (size_t)states + 2};
    g_autofree int *order = interleaved_order(graph, arcs);
    list_nodes(graph, &graph->forward, arcs, order);
    list_nodes(graph, &graph->backward, arcs, order);
    if (model_is_numeric(model))
        graph->densities = density_table_of_states(model, whole_tiles((size_t)states));
    else
        weights_init(&graph->emissions, (size_t)states, (size_t)model_symbol_count(model) + 1,
                     emission_slot, model);
    graph->is_extended = graph->densities || graph->emissions.is_extended;
    for (size_t e = 0; e < graph->forward.arc_count; e++)
        graph->is_extended |= graph->forward.arcs[e].plain < LEAST_WEIGHT;
    return graph;
}

static void list_clear(NodeList *list) {
    g_free(list->nodes);
    g_free(list->arcs);
    g_free(list->first);
}

void silent_graph_free(SilentGraph *graph) {
    list_clear(&graph->forward);
    list_clear(&graph->backward);
    weights_clear(&graph->emissions);
    g_clear_pointer(&graph->densities, density_table_free);
    g_free(graph);
}

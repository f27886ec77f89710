#include "hmm/model/arcs.h"

/* Gives a silent state its place, after those that lead to it. Returns its depth, from 1. */
static int place_silent(Arcs *arcs, const Model *model, int state, int *depths, int *placed) {
    if (!model_is_silent(model, state) || depths[state])
        return depths[state];
    depths[state] = 1;
    for (size_t e = arcs->first_in[state]; e < arcs->first_in[state + 1]; e++) {
        int before = place_silent(arcs, model, arcs->sources[e], depths, placed);
        depths[state] = MAX(depths[state], before + 1);
    }
    arcs->order[(*placed)++] = state;
    return depths[state];
}

static void order_states(Arcs *arcs, const Model *model) {
    int states = model_state_count(model), placed = 0;
    for (int i = 0; i < states; i++)
        if (!model_is_silent(model, i))
            arcs->order[placed++] = i;
    g_autofree int *depths = model_has_silent(model) ? g_new0(int, (guint)states) : NULL;
    for (int i = 0; depths && i < states; i++) {
        int depth = place_silent(arcs, model, i, depths, &placed);
        arcs->silent_depth = MAX(arcs->silent_depth, depth);
    }
    for (int k = 0; k < states; k++)
        arcs->places[arcs->order[k]] = k;
}

/* The states that one leads to, in order. With actions they are gathered in `room`. */
static const int *targets_of(const Model *model, int state, int *room, int *count) {
    if (!model_has_actions(model)) {
        const Row *row = model_moves(model, state, NO_ACTION);
        *count = row->count;
        return row->indexes;
    }
    memset(room, 0, (size_t)model_state_count(model) * sizeof *room);
    for (int action = NO_ACTION; action < model_action_count(model); action++) {
        const Row *row = model_moves(model, state, action);
        for (int e = 0; row && e < row->count; e++)
            room[row->indexes[e]] = 1;
    }
    *count = 0;
    for (int to = 0; to < model_state_count(model); to++)
        if (room[to])
            room[(*count)++] = to;
    return room;
}

void arcs_init(Arcs *arcs, const Model *model) {
    int states = model_state_count(model);
    /* Training does this in each round, so the arrays of each type share their memory. */
    *arcs = (Arcs){.first_out = g_new0(size_t, 2 * (size_t)states + 3)};
    arcs->first_in = arcs->first_out + states + 1;
    g_autofree int *room = g_new(int, (size_t)states + 1);
    int count = 0;
    for (int i = 0; i < states; i++) {
        targets_of(model, i, room, &count);
        arcs->count += (size_t)count;
        arcs->first_out[i + 1] = arcs->count;
    }
    arcs->from = g_new0(int, 3 * arcs->count + 2 * (size_t)states + 1);
    arcs->to = arcs->from + arcs->count;
    arcs->sources = arcs->to + arcs->count;
    arcs->order = arcs->sources + arcs->count;
    arcs->places = arcs->order + states;
    for (int i = 0; i < states; i++) {
        const int *targets = targets_of(model, i, room, &count);
        for (int e = 0; e < count; e++) {
            arcs->from[arcs->first_out[i] + (size_t)e] = i;
            arcs->to[arcs->first_out[i] + (size_t)e] = targets[e];
            arcs->first_in[targets[e] + 2]++;
        }
    }
    /* A counting sort by target: first_in[j + 1] runs from j's start to its end. */
    for (int j = 0; j < states; j++)
        arcs->first_in[j + 2] += arcs->first_in[j + 1];
    for (size_t e = 0; e < arcs->count; e++)
        arcs->sources[arcs->first_in[arcs->to[e] + 1]++] = arcs->from[e];
    order_states(arcs, model);
}

void arcs_clear(Arcs *arcs) {
    g_free(arcs->from);
    g_free(arcs->first_out);
}

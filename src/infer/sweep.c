#include "infer/sweep.h"

static const char task[] = "filling the trellis";

enum { ARCS_BETWEEN_REPORTS = 64 };

size_t sweep_columns(const Sweep *sweep) {
    return model_columns(compiled_model(sweep->compiled), sequence_length(sweep->sequence));
}

size_t sweep_mirror(const Sweep *sweep, size_t step) {
    return sweep->kind == SWEEP_BACKWARD ? sweep_columns(sweep) - 1 - step : step;
}

Vector *sweep_begin(const Sweep *sweep) {
    const Model *model = compiled_model(sweep->compiled);
    Observation observation = sequence_observation_into(sweep->sequence, model, 0);
    g_autoptr(Nums) values = nums_new((size_t)model_state_count(model));
    for (int i = 0; i < model_state_count(model); i++)
        values->at[i] = sweep->kind == SWEEP_BACKWARD ? num_copy(model_end(model, i))
                                                      : model_first_weight(model, i, observation);
    return sweep->system->create(values);
}

Vector *sweep_advance_plainly(const Sweep *sweep, const Vector *column, size_t from, size_t to) {
    const Model *model = compiled_model(sweep->compiled);
    const Arcs *arcs = compiled_arcs(sweep->compiled);
    const NumberSystem *system = sweep->system;
    bool backward = sweep->kind == SWEEP_BACKWARD;
    Links links = {arcs->count, backward ? arcs->to : arcs->from, backward ? arcs->from : arcs->to};
    Combine combine = sweep->kind == SWEEP_VITERBI ? COMBINE_MAX : COMBINE_SUM;
    size_t between_reports = ARCS_BETWEEN_REPORTS / (arcs->count + 1) + 1;

    const Vector *previous = column;
    Vector *latest = NULL, *spare = NULL;
    for (size_t step = from + 1; step <= to; step++) {
        if (step % between_reports == 0 &&
            !progress_continue(compiled_progress(sweep->compiled), task,
                               (double)step / (double)sweep_columns(sweep)))
            break;
        /* The arcs between two columns carry the observation of the later one. */
        Observation observation =
            sequence_observation_into(sweep->sequence, model, sweep_mirror(sweep, step) + backward);
        Vector *next = spare ? spare : system->blank(column);
        system->step(next, previous, compiled_weights(sweep->compiled, system, observation), links,
                     combine);
        spare = latest;
        previous = latest = next;
    }
    g_clear_pointer(&spare, system->destroy);
    return latest ? latest : system->copy(column);
}

Vector *sweep_advance(const Sweep *sweep, const Vector *column, size_t from, size_t to) {
    SimdModel *simd = compiled_simd(sweep->compiled, sweep->system);
    if (!simd)
        return sweep_advance_plainly(sweep, column, from, to);
    Vector *result = sweep->system->copy(column);
    simd_advance(simd, sweep->sequence, sweep->kind, result, sweep_mirror(sweep, from),
                 sweep_mirror(sweep, to));
    return result;
}

#include "tutor/check/faulty_sweep.h"

enum { MOST_SLIPPED_COLUMNS = 400, MOST_SLIPPED_TERMS = 20000, MOST_BITS_BY_HAND = 192 };

Num as_by_hand(Num owned) {
    g_auto(Num) x = owned;
    return num_bits(x) > MOST_BITS_BY_HAND ? num_rounded(x) : num_copy(x);
}

const char *mistake_words(Mistake mistake, const Model *model, SweepKind kind) {
    static const char *const words[MISTAKES] = {
        [MISTAKE_SUM_OR_MAX] = "take the maximum of the terms instead of their sum",
        [MISTAKE_NO_EMISSION] = "leave out the emission",
        [MISTAKE_TRANSPOSED] = "read the transition matrix transposed",
        [MISTAKE_NO_START] = "forget the start probabilities",
        [MISTAKE_NO_END] = "forget the end probabilities",
        [MISTAKE_NO_FIRST_EMISSION] = "leave out the emission in the first column",
        [MISTAKE_EARLIER_SYMBOL] = "take the emission of the wrong symbol, one too early",
        [MISTAKE_LATER_SYMBOL] = "take the emission of the wrong symbol, one too late",
        [MISTAKE_NO_TRANSITION] = "leave out the transition"};
    if (mistake == MISTAKE_WRONG_END)
        return model_convention(model)->wrong_end;
    if (mistake == MISTAKE_SUM_OR_MAX && kind == SWEEP_VITERBI)
        return "take the sum of the terms instead of their maximum";
    return words[mistake];
}

/* Where the sequence has no symbol on that side, the right one. */
static Observation mistaken_observation(const Inference *inference, Mistake mistake,
                                        size_t column) {
    size_t first = !model_first_column_emits(inference_model(inference));
    if (mistake == MISTAKE_NO_EMISSION || (mistake == MISTAKE_NO_FIRST_EMISSION && column == 0))
        return NO_OBSERVATION;
    if (mistake == MISTAKE_EARLIER_SYMBOL && column > first)
        return inference_observation(inference, column - 1);
    bool later = mistake == MISTAKE_LATER_SYMBOL && column + 1 < inference_columns(inference);
    return inference_observation(inference, column + later);
}

Num faulty_arc_weight(Inference *inference, Mistake mistake, size_t column, int from, int to) {
    const Model *model = inference_model(inference);
    int near = mistake == MISTAKE_WRONG_END ? to : from, far = from + to - near;
    int row = mistake == MISTAKE_TRANSPOSED ? to : from, entry = from + to - row;
    return num_mul(mistake == MISTAKE_NO_TRANSITION ? NUM_ONE : model_transition(model, row, entry),
                   model_emission(model, model_emitter(model, near, far),
                                  mistaken_observation(inference, mistake, column)));
}

static Num first_weight(Inference *inference, Mistake mistake, int state) {
    const Model *model = inference_model(inference);
    Observation first = model_first_column_emits(model)
                            ? mistaken_observation(inference, mistake, 0)
                            : NO_OBSERVATION;
    return num_mul(mistake == MISTAKE_NO_START ? NUM_ONE : model_start(model, state),
                   model_emission(model, state, first));
}

static Num end_weight(const Inference *inference, Mistake mistake, int state) {
    return mistake == MISTAKE_NO_END ? NUM_ONE : model_end(inference_model(inference), state);
}

Nums *faulty_terms(Inference *inference, Mistake mistake, SweepKind kind, size_t column, int state,
                   const Nums *neighbours) {
    Nums *terms = nums_new(neighbours->count);
    Sweep sweep = inference_sweep(inference, kind);
    for (int other = 0; other < (int)terms->count; other++) {
        TrellisArc arc;
        if (!term_arc(&sweep, (TrellisCell){column, state}, other, &arc))
            continue;
        terms->at[other] =
            faulty_arc_weight(inference, mistake, arc.to.column, arc.from.state, arc.to.state);
        num_mul_by(&terms->at[other], neighbours->at[other]);
    }
    return terms;
}

Num faulty_combine(Mistake mistake, SweepKind kind, const Nums *terms) {
    if ((kind == SWEEP_VITERBI) != (mistake == MISTAKE_SUM_OR_MAX))
        return num_copy(terms->at[nums_best(terms)]);
    return nums_sum(terms);
}

Num faulty_cell(Inference *inference, Mistake mistake, SweepKind kind, size_t column, int state,
                const Nums *neighbours) {
    if (!neighbours)
        return kind == SWEEP_BACKWARD ? num_copy(end_weight(inference, mistake, state))
                                      : first_weight(inference, mistake, state);
    g_autoptr(Nums) terms = faulty_terms(inference, mistake, kind, column, state, neighbours);
    return faulty_combine(mistake, kind, terms);
}

Nums *faulty_step(Inference *inference, Mistake mistake, SweepKind kind, size_t column,
                  const Nums *neighbours) {
    Nums *values = nums_new((size_t)model_state_count(inference_model(inference)));
    for (size_t i = 0; i < values->count; i++)
        values->at[i] =
            as_by_hand(faulty_cell(inference, mistake, kind, column, (int)i, neighbours));
    return values;
}

bool is_normalized(TrellisVariant variant) {
    return variant.scaling == SCALING_NORMALIZED ||
           (variant.scaling == SCALING_RABINER && variant.algorithm != ALGORITHM_BACKWARD);
}

Num faulty_factor(Inference *inference, TrellisVariant variant, size_t column, const Nums *step) {
    if (!is_normalized(variant))
        return as_by_hand(variant_step_factor(inference, variant, column));
    g_auto(Num) sum = nums_sum(step);
    return num_is_zero(sum) ? NUM_ONE : num_div(NUM_ONE, sum);
}

Nums *faulty_column_from(Inference *inference, Mistake first, Mistake mistake, SweepKind kind,
                         size_t column) {
    size_t states = (size_t)model_state_count(inference_model(inference));
    size_t last = inference_columns(inference) - 1;
    size_t steps = kind == SWEEP_BACKWARD ? last - column : column;
    if (steps > MOST_SLIPPED_COLUMNS || steps * states * states > MOST_SLIPPED_TERMS)
        return NULL;
    Nums *values = NULL;
    for (size_t step = 0; step <= steps; step++) {
        g_autoptr(Nums) neighbours = values;
        values = faulty_step(inference, step ? mistake : first, kind,
                             kind == SWEEP_BACKWARD ? last - step : step, neighbours);
    }
    return values;
}

Nums *faulty_column(Inference *inference, Mistake mistake, SweepKind kind, size_t column) {
    return faulty_column_from(inference, mistake, mistake, kind, column);
}

void faulty_finish(Inference *inference, Mistake mistake, Nums *column) {
    for (size_t i = 0; i < column->count; i++)
        num_mul_by(&column->at[i], end_weight(inference, mistake, (int)i));
}

Num faulty_joint(Inference *inference, Mistake mistake, const IndexList *path) {
    Num product = first_weight(inference, mistake, index_list_at(path, 0));
    for (size_t t = 1; t < path->length; t++) {
        g_auto(Num) weight = faulty_arc_weight(inference, mistake, t, index_list_at(path, t - 1),
                                               index_list_at(path, t));
        num_mul_by(&product, weight);
    }
    num_mul_by(&product, end_weight(inference, mistake, index_list_at(path, path->length - 1)));
    return product;
}

bool sweep_neighbour(const Inference *inference, SweepKind kind, size_t column, size_t *neighbour) {
    *neighbour = kind == SWEEP_BACKWARD ? column + 1 : column - 1;
    return *neighbour < inference_columns(inference);
}

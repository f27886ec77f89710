#include "tutor/slip.h"

enum { MOST_SLIPPED_COLUMNS = 400, MOST_SLIPPED_TERMS = 20000, MOST_BITS_BY_HAND = 192 };

Num as_by_hand(Num owned) {
    g_auto(Num) x = owned;
    return num_bits(x) > MOST_BITS_BY_HAND ? num_rounded(x) : num_copy(x);
}

const char *slip_words(Slip slip, const Model *model, SweepKind kind) {
    static const char *const wrong_ends[] = {
        [EMITS_STATE] = "take the emission from the wrong end of the arc: here it belongs to the "
                        "state that the arc enters",
        [EMITS_DEPARTURE] = "take the emission from the wrong end of the arc: here it belongs to "
                            "the state that the arc leaves",
        [EMITS_ARC] =
            "start from the wrong end of the arc, and so take the emission of its reverse"};
    static const char *const words[SLIPS] = {
        [SLIP_SUM_OR_MAX] = "take the maximum of the terms instead of their sum",
        [SLIP_NO_EMISSION] = "leave out the emission",
        [SLIP_TRANSPOSED] = "read the transition matrix transposed",
        [SLIP_NO_START] = "forget the start probabilities",
        [SLIP_NO_END] = "forget the end probabilities",
        [SLIP_NO_FIRST_EMISSION] = "leave out the emission in the first column",
        [SLIP_EARLIER_SYMBOL] = "take the emission of the wrong symbol, one too early",
        [SLIP_LATER_SYMBOL] = "take the emission of the wrong symbol, one too late",
        [SLIP_NO_TRANSITION] = "leave out the transition"};
    if (slip == SLIP_WRONG_END)
        return wrong_ends[model->emits == EMITS_ARRIVAL ? EMITS_STATE : model->emits];
    if (slip == SLIP_SUM_OR_MAX && kind == SWEEP_VITERBI)
        return "take the sum of the terms instead of their maximum";
    return words[slip];
}

/* Where the sequence has no symbol on that side, the right one. */
static int slipped_symbol(const Solver *solver, Slip slip, size_t column) {
    size_t first = !model_first_column_emits(solver_model(solver));
    if (slip == SLIP_NO_EMISSION || (slip == SLIP_NO_FIRST_EMISSION && column == 0))
        return SYMBOL_MISSING;
    if (slip == SLIP_EARLIER_SYMBOL && column > first)
        return solver_symbol(solver, column - 1);
    bool later = slip == SLIP_LATER_SYMBOL && column + 1 < solver_columns(solver);
    return solver_symbol(solver, column + later);
}

Num slip_arc_weight(Solver *solver, Slip slip, size_t column, int from, int to) {
    const Model *model = solver_model(solver);
    int near = slip == SLIP_WRONG_END ? to : from, far = from + to - near;
    int row = slip == SLIP_TRANSPOSED ? to : from, entry = from + to - row;
    return num_mul(slip == SLIP_NO_TRANSITION ? NUM_ONE : model_transition(model, row, entry),
                   model_emission(model, model_emitter(model, near, far),
                                  slipped_symbol(solver, slip, column)));
}

static Num first_weight(Solver *solver, Slip slip, int state) {
    const Model *model = solver_model(solver);
    int symbol = model_first_column_emits(model) ? slipped_symbol(solver, slip, 0) : SYMBOL_MISSING;
    return num_mul(slip == SLIP_NO_START ? NUM_ONE : model_start(model, state),
                   model_emission(model, state, symbol));
}

static Num end_weight(const Solver *solver, Slip slip, int state) {
    return slip == SLIP_NO_END ? NUM_ONE : model_end(solver_model(solver), state);
}

Nums *slip_terms(Solver *solver, Slip slip, SweepKind kind, size_t column, int state,
                 const Nums *neighbours) {
    Nums *terms = nums_new(neighbours->count);
    for (int other = 0; other < (int)terms->count; other++) {
        terms->at[other] = kind == SWEEP_BACKWARD
                               ? slip_arc_weight(solver, slip, column + 1, state, other)
                               : slip_arc_weight(solver, slip, column, other, state);
        num_mul_by(&terms->at[other], neighbours->at[other]);
    }
    return terms;
}

Num slip_combine(Slip slip, SweepKind kind, const Nums *terms) {
    if ((kind == SWEEP_VITERBI) != (slip == SLIP_SUM_OR_MAX))
        return num_copy(terms->at[nums_best(terms)]);
    return nums_sum(terms);
}

Num slip_cell(Solver *solver, Slip slip, SweepKind kind, size_t column, int state,
              const Nums *neighbours) {
    if (!neighbours)
        return kind == SWEEP_BACKWARD ? num_copy(end_weight(solver, slip, state))
                                      : first_weight(solver, slip, state);
    g_autoptr(Nums) terms = slip_terms(solver, slip, kind, column, state, neighbours);
    return slip_combine(slip, kind, terms);
}

Nums *slip_step(Solver *solver, Slip slip, SweepKind kind, size_t column, const Nums *neighbours) {
    Nums *values = nums_new((size_t)model_state_count(solver_model(solver)));
    for (size_t i = 0; i < values->count; i++)
        values->at[i] = as_by_hand(slip_cell(solver, slip, kind, column, (int)i, neighbours));
    return values;
}

bool is_normalized(Variant variant) {
    return variant.scaling == SCALING_NORMALIZED ||
           (variant.scaling == SCALING_RABINER && variant.algorithm != ALGORITHM_BACKWARD);
}

Num slip_factor(Solver *solver, Variant variant, size_t column, const Nums *step) {
    if (!is_normalized(variant))
        return as_by_hand(variant_step_factor(solver, variant, column));
    g_auto(Num) sum = nums_sum(step);
    return num_is_zero(sum) ? NUM_ONE : num_div(NUM_ONE, sum);
}

Nums *slip_column_from(Solver *solver, Slip first, Slip slip, SweepKind kind, size_t column) {
    size_t states = (size_t)model_state_count(solver_model(solver));
    size_t last = solver_columns(solver) - 1;
    size_t steps = kind == SWEEP_BACKWARD ? last - column : column;
    if (steps > MOST_SLIPPED_COLUMNS || steps * states * states > MOST_SLIPPED_TERMS)
        return NULL;
    Nums *values = NULL;
    for (size_t step = 0; step <= steps; step++) {
        g_autoptr(Nums) neighbours = values;
        values = slip_step(solver, step ? slip : first, kind,
                           kind == SWEEP_BACKWARD ? last - step : step, neighbours);
    }
    return values;
}

Nums *slip_column(Solver *solver, Slip slip, SweepKind kind, size_t column) {
    return slip_column_from(solver, slip, slip, kind, column);
}

void slip_finish(Solver *solver, Slip slip, Nums *column) {
    for (size_t i = 0; i < column->count; i++)
        num_mul_by(&column->at[i], end_weight(solver, slip, (int)i));
}

Num slip_joint(Solver *solver, Slip slip, const Codes *path) {
    Num product = first_weight(solver, slip, codes_at(path, 0));
    for (size_t t = 1; t < path->length; t++) {
        g_auto(Num) weight =
            slip_arc_weight(solver, slip, t, codes_at(path, t - 1), codes_at(path, t));
        num_mul_by(&product, weight);
    }
    num_mul_by(&product, end_weight(solver, slip, codes_at(path, path->length - 1)));
    return product;
}

bool sweep_neighbour(const Solver *solver, SweepKind kind, size_t column, size_t *neighbour) {
    *neighbour = kind == SWEEP_BACKWARD ? column + 1 : column - 1;
    return *neighbour < solver_columns(solver);
}

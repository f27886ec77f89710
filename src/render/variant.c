#include "render/variant.h"

const char *const algorithm_words[] = {"forward", "backward", "posterior", "viterbi", NULL};
const char *const scaling_words[] = {"raw", "normalized", "scaled", NULL};

SweepKind algorithm_sweep(Algorithm algorithm) {
    return algorithm == ALGORITHM_BACKWARD  ? SWEEP_BACKWARD
           : algorithm == ALGORITHM_VITERBI ? SWEEP_VITERBI
                                            : SWEEP_FORWARD;
}

Solver *algorithm_solver(Study *study, Algorithm algorithm, GError **error) {
    return (algorithm == ALGORITHM_POSTERIOR ? study_possible : study_solver)(study, JOB_TRELLIS,
                                                                              error);
}

const char *scaling_word(Scaling scaling) {
    return scaling_words[scaling == SCALING_BISHOP ? SCALING_RABINER : scaling];
}

static bool borrows_factors(Variant variant) {
    return variant.algorithm == ALGORITHM_BACKWARD && variant.scaling >= SCALING_RABINER;
}

bool variant_is_scaled(Variant variant) {
    return variant.scaling != SCALING_RAW && variant.algorithm != ALGORITHM_POSTERIOR;
}

Num variant_factor(Solver *solver, Variant variant, size_t column) {
    if (!variant_is_scaled(variant))
        return NUM_ONE;
    /* Rabiner scales β by the forward factors of this column and all later ones, and Bishop by the
     * later ones alone. */
    bool borrowed = borrows_factors(variant);
    size_t first = column + (variant.scaling == SCALING_BISHOP);
    g_auto(Num) above =
        borrowed && first ? solver_column_sum(solver, SWEEP_FORWARD, first - 1) : NUM_ONE;
    g_auto(Num) below = borrowed
                            ? solver_column_sum(solver, SWEEP_FORWARD, solver_columns(solver) - 1)
                            : solver_column_sum(solver, algorithm_sweep(variant.algorithm), column);
    return num_is_zero(below) ? NUM_ONE : num_div(above, below);
}

Num variant_step_factor(Solver *solver, Variant variant, size_t column) {
    bool backward = variant.algorithm == ALGORITHM_BACKWARD;
    g_auto(Num) factor = variant_factor(solver, variant, column);
    if (column == (backward ? solver_columns(solver) - 1 : 0))
        return num_copy(factor);
    g_auto(Num) neighbour = variant_factor(solver, variant, backward ? column + 1 : column - 1);
    return num_is_zero(neighbour) ? NUM_ONE : num_div(factor, neighbour);
}

Nums *variant_column(Solver *solver, Variant variant, size_t column) {
    if (variant.algorithm == ALGORITHM_POSTERIOR)
        return solver_gamma(solver, column);
    Nums *values = solver_column(solver, algorithm_sweep(variant.algorithm), column);
    if (variant.scaling == SCALING_RAW)
        return values;
    if (!borrows_factors(variant)) {
        nums_normalize(values);
        return values;
    }
    g_auto(Num) factor = variant_factor(solver, variant, column);
    for (size_t i = 0; i < values->count; i++)
        num_mul_by(&values->at[i], factor);
    return values;
}

Num variant_margin(Solver *solver, Variant variant, size_t column) {
    if (variant_is_scaled(variant)) {
        g_auto(Num) factor = variant_step_factor(solver, variant, column);
        bool as_factor = variant.scaling == SCALING_RABINER;
        g_auto(Num) sum = solver_column_sum(solver, algorithm_sweep(variant.algorithm), column);
        return as_factor          ? num_copy(factor)
               : num_is_zero(sum) ? NUM_ZERO
                                  : num_div(NUM_ONE, factor);
    }
    g_autoptr(Nums) values = variant_column(solver, variant, column);
    if (variant.algorithm == ALGORITHM_VITERBI)
        return num_copy(values->at[nums_best(values)]);
    /* As if the sequence began here, which in the first column it does. */
    for (size_t i = 0; variant.algorithm == ALGORITHM_BACKWARD && i < values->count; i++) {
        g_auto(Num) weight =
            model_first_weight(solver_model(solver), (int)i, solver_symbol(solver, column));
        num_mul_by(&values->at[i], weight);
    }
    return nums_sum(values);
}

const char *variant_margin_name(const Model *model, Variant variant) {
    if (variant_is_scaled(variant))
        return variant.scaling == SCALING_RABINER ? "c" SUB("t") : "divided by";
    if (variant.algorithm == ALGORITHM_BACKWARD)
        return model_first_column_emits(model) ? "weighted by start·b" : "weighted by start";
    return variant.algorithm == ALGORITHM_VITERBI ? "max" : "sum";
}

const char *variant_letter(const Model *model, Variant variant) {
    static const char *const letters[][2] = {
        {"α", "α̂"}, {"β", "β̂"}, {"γ", "γ"}, {"δ", "δ̂"}, {"σ", "σ̂"}};
    bool sigma = variant.algorithm == ALGORITHM_VITERBI && model->notation == NOTATION_LECTURE;
    return letters[variant.algorithm + sigma][variant_is_scaled(variant)];
}

const char *pointer_letter(const Model *model) {
    return model->notation == NOTATION_LECTURE ? "τ" : "ψ";
}

const char *variant_definition(Pen *pen, Variant variant) {
    const Model *model = pen->model;
    const char *seen = model_time(model, 0) == model_first_column_emits(model)
                           ? "the first t symbols"
                           : "the symbols up to t";
    const char *letter = variant_letter(model, variant);
    const char *raw = variant_letter(model, (Variant){variant.algorithm, SCALING_RAW});
    const char *meaning =
        variant.algorithm == ALGORITHM_POSTERIOR ? "P(state i at t | all the symbols)"
        : variant.algorithm == ALGORITHM_FORWARD && variant.scaling
            ? pen_printf(pen, "α" SUB("t") "(i) ÷ its sum over i = P(state i at t | %s)", seen)
        : variant.algorithm == ALGORITHM_BACKWARD && variant.scaling == SCALING_RABINER
            ? "β" SUB("t") "(i) times the forward factors c from t to the end"
        : variant.scaling == SCALING_BISHOP
            ? "β" SUB("t") "(i) times the forward factors c after t, as in Bishop's book"
        : variant.scaling ? pen_printf(pen, "%s" SUB("t") "(i) ÷ its sum over i", raw)
        : variant.algorithm == ALGORITHM_FORWARD ? pen_printf(pen, "P(%s, and state i at t)", seen)
        : variant.algorithm == ALGORITHM_BACKWARD
            ? pen_printf(pen, "P(the symbols after t%s | state i at t)",
                         model_has_end(model) ? ", then the end" : "")
            : pen_printf(pen, "P(the best path to state i at t, and %s)", seen);
    return pen_printf(
        pen, "%s" SUB("t") "(i) = %s%s", letter, meaning,
        pen_shows_logs(pen) ? pen_printf(pen, ", shown as %s%s", pen_log_prefix(pen), letter) : "");
}

const char *column_word(const Solver *solver, size_t column) {
    size_t seen = column + model_first_column_emits(solver_model(solver));
    return seen ? sequence_word(solver_sequence(solver), solver_model(solver), seen - 1) : "";
}

#include "report/trellis_variant.h"

const char *const algorithm_words[] = {"forward", "backward", "posterior", "viterbi", NULL};
const char *const scaling_words[] = {"raw", "normalized", "scaled", NULL};

SweepKind algorithm_sweep(Algorithm algorithm) {
    return algorithm == ALGORITHM_BACKWARD  ? SWEEP_BACKWARD
           : algorithm == ALGORITHM_VITERBI ? SWEEP_VITERBI
                                            : SWEEP_FORWARD;
}

Inference *algorithm_inference(Analysis *analysis, Algorithm algorithm, GError **error) {
    return (algorithm == ALGORITHM_POSTERIOR ? analysis_possible
                                             : analysis_inference)(analysis, JOB_TRELLIS, error);
}

const char *scaling_word(Scaling scaling) {
    return scaling_words[scaling == SCALING_BISHOP ? SCALING_RABINER : scaling];
}

static bool borrows_factors(TrellisVariant variant) {
    return variant.algorithm == ALGORITHM_BACKWARD && variant.scaling >= SCALING_RABINER;
}

bool variant_is_scaled(TrellisVariant variant) {
    return variant.scaling != SCALING_RAW && variant.algorithm != ALGORITHM_POSTERIOR;
}

Num variant_factor(Inference *inference, TrellisVariant variant, size_t column) {
    if (!variant_is_scaled(variant))
        return NUM_ONE;
    /* Rabiner scales β by the forward factors of this column and all later ones, and Bishop by the
     * later ones alone. */
    bool borrowed = borrows_factors(variant);
    size_t first = column + (variant.scaling == SCALING_BISHOP);
    g_auto(Num) above =
        borrowed && first ? inference_column_sum(inference, SWEEP_FORWARD, first - 1) : NUM_ONE;
    g_auto(Num) below =
        borrowed ? inference_column_sum(inference, SWEEP_FORWARD, inference_columns(inference) - 1)
                 : inference_column_sum(inference, algorithm_sweep(variant.algorithm), column);
    return num_is_zero(below) ? NUM_ONE : num_div(above, below);
}

Num variant_step_factor(Inference *inference, TrellisVariant variant, size_t column) {
    bool backward = variant.algorithm == ALGORITHM_BACKWARD;
    g_auto(Num) factor = variant_factor(inference, variant, column);
    if (column == (backward ? inference_columns(inference) - 1 : 0))
        return num_copy(factor);
    g_auto(Num) neighbour = variant_factor(inference, variant, backward ? column + 1 : column - 1);
    return num_is_zero(neighbour) ? NUM_ONE : num_div(factor, neighbour);
}

Nums *variant_column(Inference *inference, TrellisVariant variant, size_t column) {
    if (variant.algorithm == ALGORITHM_POSTERIOR)
        return inference_gamma(inference, column);
    Nums *values = inference_column(inference, algorithm_sweep(variant.algorithm), column);
    if (variant.scaling == SCALING_RAW)
        return values;
    if (!borrows_factors(variant)) {
        nums_normalize(values);
        return values;
    }
    g_auto(Num) factor = variant_factor(inference, variant, column);
    for (size_t i = 0; i < values->count; i++)
        num_mul_by(&values->at[i], factor);
    return values;
}

Num variant_margin(Inference *inference, TrellisVariant variant, size_t column) {
    if (variant_is_scaled(variant)) {
        g_auto(Num) factor = variant_step_factor(inference, variant, column);
        bool as_factor = variant.scaling == SCALING_RABINER;
        g_auto(Num) sum =
            inference_column_sum(inference, algorithm_sweep(variant.algorithm), column);
        return as_factor          ? num_copy(factor)
               : num_is_zero(sum) ? NUM_ZERO
                                  : num_div(NUM_ONE, factor);
    }
    g_autoptr(Nums) values = variant_column(inference, variant, column);
    if (variant.algorithm == ALGORITHM_VITERBI)
        return num_copy(values->at[nums_best(values)]);
    /* As if the sequence began here, which in the first column it does. */
    for (size_t i = 0; variant.algorithm == ALGORITHM_BACKWARD && i < values->count; i++) {
        g_auto(Num) weight = model_first_weight(inference_model(inference), (int)i,
                                                inference_symbol(inference, column));
        num_mul_by(&values->at[i], weight);
    }
    return nums_sum(values);
}

const char *variant_margin_name(const Model *model, TrellisVariant variant) {
    if (variant_is_scaled(variant))
        return variant.scaling == SCALING_RABINER ? "c" SUB("t") : "divided by";
    if (variant.algorithm == ALGORITHM_BACKWARD)
        return model_first_column_emits(model) ? "weighted by start·b" : "weighted by start";
    return variant.algorithm == ALGORITHM_VITERBI ? "max" : "sum";
}

const char *variant_letter(const Model *model, TrellisVariant variant) {
    static const char *const letters[][2] = {
        {"α", "α̂"}, {"β", "β̂"}, {"γ", "γ"}, {"δ", "δ̂"}, {"σ", "σ̂"}};
    bool sigma = variant.algorithm == ALGORITHM_VITERBI && model->notation == NOTATION_LECTURE;
    return letters[variant.algorithm + sigma][variant_is_scaled(variant)];
}

const char *pointer_letter(const Model *model) {
    return model->notation == NOTATION_LECTURE ? "τ" : "ψ";
}

const char *variant_definition(Formatter *fmt, TrellisVariant variant) {
    const Model *model = fmt->model;
    const char *seen = model_time(model, 0) == model_first_column_emits(model)
                           ? "the first t symbols"
                           : "the symbols up to t";
    const char *letter = variant_letter(model, variant);
    const char *raw = variant_letter(model, (TrellisVariant){variant.algorithm, SCALING_RAW});
    const char *meaning =
        variant.algorithm == ALGORITHM_POSTERIOR ? "P(state i at t | all the symbols)"
        : variant.algorithm == ALGORITHM_FORWARD && variant.scaling
            ? fmt_printf(fmt, "α" SUB("t") "(i) ÷ its sum over i = P(state i at t | %s)", seen)
        : variant.algorithm == ALGORITHM_BACKWARD && variant.scaling == SCALING_RABINER
            ? "β" SUB("t") "(i) times the forward factors c from t to the end"
        : variant.scaling == SCALING_BISHOP
            ? "β" SUB("t") "(i) times the forward factors c after t, as in Bishop's book"
        : variant.scaling ? fmt_printf(fmt, "%s" SUB("t") "(i) ÷ its sum over i", raw)
        : variant.algorithm == ALGORITHM_FORWARD ? fmt_printf(fmt, "P(%s, and state i at t)", seen)
        : variant.algorithm == ALGORITHM_BACKWARD
            ? fmt_printf(fmt, "P(the symbols after t%s | state i at t)",
                         model_has_end(model) ? ", then the end" : "")
            : fmt_printf(fmt, "P(the best path to state i at t, and %s)", seen);
    return fmt_printf(
        fmt, "%s" SUB("t") "(i) = %s%s", letter, meaning,
        fmt_shows_logs(fmt) ? fmt_printf(fmt, ", shown as %s%s", fmt_log_prefix(fmt), letter) : "");
}

const char *column_word(const Inference *inference, size_t column) {
    size_t seen = column + model_first_column_emits(inference_model(inference));
    return seen ? sequence_word(inference_sequence(inference), inference_model(inference), seen - 1)
                : "";
}

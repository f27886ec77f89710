#include "show/report/trellis_variant.h"

#include "hmm/model/columns.h"
#include "hmm/model/silent.h"

const char *const algorithm_words[] = {"forward", "backward", "posterior", "viterbi", NULL};
const char *const scaling_words[] = {"raw", "normalized", "scaled", NULL};

Inference *algorithm_inference(Analysis *analysis, Algorithm algorithm, GError **error) {
    return (algorithm == ALGORITHM_POSTERIOR ? analysis_possible
                                             : analysis_inference)(analysis, JOB_TRELLIS, error);
}

const char *scaling_word(Scaling scaling) {
    return scaling_words[scaling == SCALING_BISHOP ? SCALING_RABINER : scaling];
}

const char *variant_margin_name(const Model *model, TrellisVariant variant) {
    if (variant_is_scaled(variant))
        return variant.scaling == SCALING_RABINER ? "c" SUB("t") : "divided by";
    if (variant.algorithm == ALGORITHM_BACKWARD)
        return model_first_column_emits(model) ? "weighted by start·b" : "weighted by start";
    return variant.algorithm == ALGORITHM_VITERBI ? "max" : "sum";
}

const char *variant_letter(const Model *model, TrellisVariant variant) {
    static const char *const raw[] = {[ALGORITHM_FORWARD] = "α",
                                      [ALGORITHM_BACKWARD] = "β",
                                      [ALGORITHM_POSTERIOR] = "γ",
                                      [ALGORITHM_VITERBI] = "δ"};
    static const char *const scaled[] = {
        [ALGORITHM_FORWARD] = "α̂", [ALGORITHM_BACKWARD] = "β̂", [ALGORITHM_VITERBI] = "δ̂"};
    if (variant.algorithm == ALGORITHM_VITERBI && model->notation == NOTATION_LECTURE)
        return variant_is_scaled(variant) ? "σ̂" : "σ";
    return variant_is_scaled(variant) ? scaled[variant.algorithm] : raw[variant.algorithm];
}

const char *pointer_letter(const Model *model) {
    return model->notation == NOTATION_LECTURE ? "τ" : "ψ";
}

static const char *seen_by_t(Formatter *fmt) {
    const Model *model = fmt->model;
    if (model_is_chain(model))
        return "the states seen up to t";
    if (model_time(model, 0) == (int64_t)symbols_seen(model, 0))
        return fmt_printf(fmt, "the first t %s", observations_word(model));
    return fmt_printf(fmt, "the %s up to t", observations_word(model));
}

static const char *scaled_meaning(Formatter *fmt, TrellisVariant variant) {
    if (variant.algorithm == ALGORITHM_FORWARD)
        return fmt_printf(fmt, "α" SUB("t") "(i) ÷ its sum over i = P(state i at t | %s)",
                          seen_by_t(fmt));
    if (variant.algorithm == ALGORITHM_BACKWARD && variant.scaling == SCALING_RABINER)
        return "β" SUB("t") "(i) times the forward factors c from t to the end";
    if (variant.scaling == SCALING_BISHOP)
        return "β" SUB("t") "(i) times the forward factors c after t, as in Bishop's book";
    const char *raw = variant_letter(fmt->model, (TrellisVariant){variant.algorithm, SCALING_RAW});
    return fmt_printf(fmt, "%s" SUB("t") "(i) ÷ its sum over i", raw);
}

static const char *raw_meaning(Formatter *fmt, Algorithm algorithm) {
    const char *observations = observations_word(fmt->model);
    switch (algorithm) {
    case ALGORITHM_FORWARD:
        return fmt_printf(fmt, "P(%s, and state i at t)", seen_by_t(fmt));
    case ALGORITHM_BACKWARD:
        return fmt_printf(fmt, "P(the %s after t%s | state i at t)", observations,
                          model_has_end(fmt->model) ? ", then the end" : "");
    case ALGORITHM_POSTERIOR:
        return fmt_printf(fmt, "P(state i at t | all the %s)", observations);
    default:
        return fmt_printf(fmt, "P(the best path to state i at t, and %s)", seen_by_t(fmt));
    }
}

const char *variant_definition(Formatter *fmt, TrellisVariant variant) {
    const char *letter = variant_letter(fmt->model, variant);
    const char *meaning = variant_is_scaled(variant) ? scaled_meaning(fmt, variant)
                                                     : raw_meaning(fmt, variant.algorithm);
    const char *definition = fmt_printf(fmt, "%s" SUB("t") "(i) = %s", letter, meaning);
    if (!fmt_shows_logs(fmt))
        return definition;
    return fmt_printf(fmt, "%s, as %s%s", definition, fmt_log_prefix(fmt), letter);
}

const char *describe_silent(Formatter *fmt, TrellisVariant variant) {
    g_autoptr(Names) silent = model_silent_names(fmt->model);
    bool sums = variant.scaling != SCALING_RAW || variant.algorithm == ALGORITHM_FORWARD ||
                variant.algorithm == ALGORITHM_POSTERIOR;
    return fmt_printf(fmt, "A silent state (%s) is entered with no symbol, so t stays the same.%s",
                      fmt_keep(fmt, names_sample(silent)),
                      sums ? " Sums are over the states that emit." : "");
}

const char *describe_beam(Formatter *fmt, Inference *inference) {
    TrellisCell lost = inference_lost_cell(inference);
    if (lost.state == STATE_NONE)
        return "No path is better, so the beam lost nothing.";
    g_auto(Num) best = inference_best_probability(inference_without_beam(inference));
    return fmt_printf(
        fmt, "The best path of all, with P %s, was lost at t = %s, where %s was pruned.",
        fmt_equals(fmt, best), fmt_time(fmt, lost.column), model_state(fmt->model, lost.state));
}

const char *column_word(const Inference *inference, size_t column) {
    size_t seen = symbols_seen(inference_model(inference), column);
    return seen && column < inference_columns(inference)
               ? sequence_word(inference_sequence(inference), inference_model(inference), seen - 1)
               : "";
}

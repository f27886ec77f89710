#include "draw/trellis/snapshot.h"

bool snapshot_is_filled(const TrellisSnapshot *snapshot, size_t column, int state) {
    size_t step = snapshot->variant.algorithm == ALGORITHM_BACKWARD
                      ? inference_columns(snapshot->inference) - 1 - column
                      : column;
    return step * (size_t)model_state_count(snapshot->fmt->model) + (size_t)state <
           snapshot->filled;
}

static bool passes(const Path *path, size_t first_step, TrellisCell cell) {
    size_t step = path_find(path, cell);
    return step >= first_step && step < path_length(path);
}

TextStyle snapshot_style(const TrellisSnapshot *snapshot, size_t column, int state) {
    TrellisCell cell = {column, state};
    g_auto(Path) own = snapshot->own ? path_of(snapshot->fmt->model, snapshot->own) : (Path){0};
    if (snapshot->own && passes(&own, 0, cell))
        return STYLE_SECOND;
    if (snapshot->has_focus && column == snapshot->column && state == snapshot->state)
        return STYLE_FOCUS;
    if (snapshot->best && passes(snapshot->best, snapshot->traced_from, cell))
        return STYLE_GOOD;
    return snapshot_is_filled(snapshot, column, state) ? STYLE_PLAIN : STYLE_DIM;
}

Nums *snapshot_column_before(const TrellisSnapshot *snapshot, size_t column) {
    if (!snapshot->before || column >= inference_columns(snapshot->before))
        return NULL;
    return variant_column(snapshot->before, snapshot->variant, column);
}

bool snapshot_differs(const TrellisSnapshot *snapshot, const Nums *before, const Nums *now,
                      int state) {
    return snapshot->before && (!before || num_rank(before->at[state], now->at[state]) != 0);
}

const char *snapshot_margin_name(const TrellisSnapshot *snapshot) {
    TrellisVariant variant = snapshot->variant;
    if (variant.algorithm == ALGORITHM_BACKWARD && variant.scaling == SCALING_RAW)
        return model_first_column_emits(snapshot->fmt->model) ? "Σπbβ" : "Σπβ";
    bool divided = variant.scaling == SCALING_NORMALIZED && variant_is_scaled(variant);
    return divided ? "÷" : variant_margin_name(snapshot->fmt->model, variant);
}

const char *snapshot_margin(const TrellisSnapshot *snapshot, size_t column, int width) {
    Formatter *fmt = snapshot->fmt;
    bool is_factor = variant_is_scaled(snapshot->variant);
    g_auto(Num) margin = variant_margin(snapshot->inference, snapshot->variant, column);
    return fmt_fitted(fmt, margin, is_factor ? fmt->plain : fmt->style, width);
}

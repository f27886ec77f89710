#include "render/scene.h"

bool scene_is_filled(const Scene *scene, size_t column, int state) {
    size_t step = scene->variant.algorithm == ALGORITHM_BACKWARD
                      ? solver_columns(scene->solver) - 1 - column
                      : column;
    return step * (size_t)model_state_count(scene->pen->model) + (size_t)state < scene->filled;
}

Ink scene_ink(const Scene *scene, size_t column, int state) {
    if (scene->own && column < scene->own->length && codes_at(scene->own, column) == state)
        return INK_SECOND;
    if (scene->has_focus && column == scene->column && state == scene->state)
        return INK_FOCUS;
    if (scene->best && column >= scene->traced_from && codes_at(scene->best, column) == state)
        return INK_GOOD;
    return scene_is_filled(scene, column, state) ? INK_PLAIN : INK_DIM;
}

Nums *scene_column_before(const Scene *scene, size_t column) {
    if (!scene->before || column >= solver_columns(scene->before))
        return NULL;
    return variant_column(scene->before, scene->variant, column);
}

bool scene_differs(const Scene *scene, const Nums *before, const Nums *now, int state) {
    return scene->before && (!before || num_rank(before->at[state], now->at[state]) != 0);
}

const char *scene_margin_name(const Scene *scene) {
    Variant variant = scene->variant;
    if (variant.algorithm == ALGORITHM_BACKWARD && variant.scaling == SCALING_RAW)
        return model_first_column_emits(scene->pen->model) ? "Σπbβ" : "Σπβ";
    bool divided = variant.scaling == SCALING_NORMALIZED && variant_is_scaled(variant);
    return divided ? "÷" : variant_margin_name(scene->pen->model, variant);
}

const char *scene_margin(const Scene *scene, size_t column, int width) {
    Pen *pen = scene->pen;
    bool is_factor = variant_is_scaled(scene->variant);
    g_auto(Num) margin = variant_margin(scene->solver, scene->variant, column);
    return pen_fitted(pen, margin, is_factor ? pen->plain : pen->style, width);
}

#include "hmm/paths.h"
#include "render/derive.h"

static const char *list_factors(Pen *pen, const Sequence *sequence, const Codes *path, bool named) {
    const Model *model = pen->model;
    bool whole = !sequence || path->length == model_columns(model, sequence_length(sequence));
    Series series = series_begin(path->length + (whole && model_has_end(model)), "  ·  ");
    for (size_t column = 0; column < series.count; column++) {
        if (!series_wants(&series))
            continue;
        Parameter factors[2];
        const char *texts[2] = {"", NULL};
        for (int k = path_factors(model, sequence, path, column, factors); k-- > 0;)
            texts[k] = named ? pen_parameter_name(pen, factors[k]) : pen_parameter(pen, factors[k]);
        series_add(&series, texts[1] ? pen_printf(pen, "%s·%s", texts[0], texts[1]) : texts[0]);
    }
    return series_end(&series, pen);
}

Derivation derive_path(Pen *pen, const Sequence *sequence, const Codes *path, Num probability) {
    enum { MOST_STATES_NAMED = 12 };
    Derivation derivation = {.head = pen_printf(pen, sequence ? "P(%s, symbols)" : "P(%s)",
                                                pen_path(pen, path, MOST_STATES_NAMED))};
    derivation_add(&derivation, list_factors(pen, sequence, path, true));
    derivation_add(&derivation, list_factors(pen, sequence, path, false));
    derivation_add(&derivation, pen_plain_result(pen, probability));
    derivation.meaning = sequence ? "the chance of taking this path and seeing the symbols on it"
                                  : "the chance of taking this path, whatever is seen";
    return derivation;
}

const char *describe_impossible_path(Pen *pen, const Sequence *sequence, const Codes *path) {
    size_t column = 0;
    Parameter factor;
    if (!path_find_zero(pen->model, sequence, path, &column, &factor))
        return NULL;
    return pen_printf(pen, "%s is 0, at t = %s", pen_parameter_name(pen, factor),
                      pen_time(pen, MIN(column, path->length - 1)));
}

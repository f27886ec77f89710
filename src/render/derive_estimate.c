#include "render/derive.h"

/* What is counted above and below the line. */
static const char *ratio_in_words(Pen *pen, const Estimate *estimate, Parameter parameter) {
    const Model *model = estimate->model;
    const char *entry = names_at(model_entry_names(model, parameter.row.part), parameter.entry);
    int states = model_state_count(model), owner = parameter.row.index;
    const char *state = model_state(model, owner % states);
    const char *leaving = model_has_end(model) && !model_is_frozen(model, (RowId){PART_END, 0})
                              ? "visits to"
                              : "moves out of";
    switch (parameter.row.part) {
    case PART_START:
        return pen_printf(pen, "starts in %s ÷ sequences", entry);
    case PART_TRANSITION:
        return pen_printf(pen, "moves from %s to %s ÷ %s %s", state, entry, leaving, state);
    case PART_END:
        return pen_printf(pen, "stops in %s ÷ visits to %s", entry, entry);
    default:
        if (model->emits == EMITS_ARC)
            state = pen_printf(pen, "%s → %s", model_state(model, owner / states), state);
        return pen_printf(pen, "times %s emits %s ÷ times %s emits anything", state, entry, state);
    }
}

Derivation derive_estimate(Pen *pen, const Estimate *estimate, const Model *after,
                           Parameter parameter) {
    static const char *const counted[] = {[LEARN_BAUM_WELCH] = "expected over all paths",
                                          [LEARN_VITERBI] = "counted along the best paths",
                                          [LEARN_COUNTS] = "counted along the labels"};
    Derivation derivation = {.head = pen_parameter_name(pen, parameter)};
    g_auto(Denominator) below = estimate_denominator(estimate, estimate_row_of(parameter));
    const Row *old = rows_get(&estimate->model->rows, parameter.row);
    const char *value = pen_plain_result(pen, model_parameter(after, parameter));
    if (below.fate != ROW_LEARNED || (old && model_is_frozen(estimate->model, parameter.row))) {
        derivation_add(&derivation, value);
        derivation.meaning = below.fate != ROW_UNUSED ? "as it was, because its row is frozen"
                             : old                    ? "as it was, because its row has no counts"
                                                      : "an even share, as its row has no counts";
        return derivation;
    }
    Num count = row_at(rows_get(&estimate->counts->rows, parameter.row), parameter.entry);
    g_auto(Num) added = num_mul(estimate->pseudocount, num_int(below.entries));
    g_auto(Num) counted_total = num_sub(below.total, added);
    const char *above = pen_plain(pen, count), *total = pen_plain(pen, counted_total);
    if (!num_is_zero(added)) {
        const char *pseudocount = pen_plain(pen, estimate->pseudocount);
        if (estimate_smooths(estimate, parameter))
            above = pen_printf(pen, "(%s + %s)", above, pseudocount);
        total = pen_printf(pen, "(%s + %d · %s)", total, below.entries, pseudocount);
    }
    const char *rest = num_compare(below.share, NUM_ONE) == 0
                           ? ""
                           : pen_printf(pen, " · %s", pen_plain(pen, below.share));
    derivation_add(&derivation, pen_printf(pen, "%s%s", ratio_in_words(pen, estimate, parameter),
                                           *rest ? " · (1 − end)" : ""));
    derivation_add(&derivation, pen_printf(pen, "%s ÷ %s%s", above, total, rest));
    derivation_add(&derivation, value);
    derivation.meaning = pen_printf(
        pen, "a ratio of counts, %s%s", counted[estimate->method],
        old ? pen_printf(pen, "; it was %s", pen_entry(pen, old, row_at(old, parameter.entry)))
            : "");
    return derivation;
}

#include "infer/terms.h"

bool term_arc(const Sweep *sweep, TrellisCell cell, int other, TrellisArc *arc) {
    if (sweep->kind == SWEEP_BACKWARD) {
        *arc = (TrellisArc){cell, {cell.column + 1, other}};
        return arc->to.column < sweep_columns(sweep);
    }
    *arc = (TrellisArc){{cell.column - 1, other}, cell};
    return cell.column > 0;
}

Num term_weight(const Model *model, const Sequence *sequence, TrellisArc arc) {
    return model_arc_weight(model, arc.from.state, arc.to.state,
                            sequence_observation_into(sequence, model, arc.to.column));
}

static void mark_best(Terms *terms) {
    Num largest = NUM_ZERO;
    FOR_EACH_TERM (term, terms)
        if (num_compare(term->product, largest) > 0)
            largest = term->product;
    for (size_t k = 0; k < terms->count; k++) {
        terms->at[k].best = num_rank(terms->at[k].product, largest) == 0;
        if (terms->at[k].best && !terms->best_count++)
            terms->winner = (int)k;
    }
}

static void add_term(Terms *terms, Trellis *trellis, TrellisCell cell, int other) {
    const Sweep *sweep = trellis_sweep(trellis);
    Term term = {0};
    if (!term_arc(sweep, cell, other, &term.arc))
        return;
    term.source = term_source(sweep->kind, term.arc);
    term.value = trellis_cell(trellis, term.source.column, other);
    term.product = term_weight(compiled_model(sweep->compiled), sweep->sequence, term.arc);
    num_mul_by(&term.product, term.value);
    terms->at[terms->count++] = term;
}

Terms *terms_new(Trellis *trellis, TrellisCell cell) {
    const Sweep *sweep = trellis_sweep(trellis);
    const Arcs *arcs = compiled_arcs(sweep->compiled);
    bool backward = sweep->kind == SWEEP_BACKWARD;
    const size_t *first = (backward ? arcs->first_out : arcs->first_in) + cell.state;
    const int *others = backward ? arcs->to : arcs->sources;

    Terms *terms = g_malloc0(sizeof(Terms) + (first[1] - first[0]) * sizeof(Term));
    terms->winner = -1;
    for (size_t e = first[0]; e < first[1]; e++)
        add_term(terms, trellis, cell, others[e]);
    if (sweep->kind == SWEEP_VITERBI)
        mark_best(terms);
    return terms;
}

void terms_free(Terms *terms) {
    for (size_t k = 0; k < terms->count; k++) {
        num_clear(&terms->at[k].value);
        num_clear(&terms->at[k].product);
    }
    g_free(terms);
}

#include "listing.h"

Listing listing_begin(const Model *model, const Sequence *sequence) {
    return (Listing){
        model, sequence, (int)sequence_length(sequence) + (model->emits != EMITS_STATE), {-1}};
}

bool listing_next(Listing *listing) {
    for (int t = 0; t < listing->columns; t++) {
        if (++listing->state[t] < model_state_count(listing->model))
            return true;
        listing->state[t] = 0;
    }
    return false;
}

static int factors_of(const Listing *listing, int t, Parameter factors[2]) {
    const Model *model = listing->model;
    int from = listing->state[MAX(t - 1, 0)];
    if (t == listing->columns) {
        factors[0] = (Parameter){{PART_END, 0}, from};
        return 1;
    }
    int to = listing->state[t];
    factors[0] = (Parameter){{t ? PART_TRANSITION : PART_START, t ? from : 0}, to};
    int position = model->emits == EMITS_STATE ? t : t - 1;
    if (position < 0)
        return 1;
    const int emitters[] = {[EMITS_STATE] = to,
                            [EMITS_ARRIVAL] = to,
                            [EMITS_DEPARTURE] = from,
                            [EMITS_ARC] = from * model_state_count(model) + to};
    factors[1] = (Parameter){{PART_EMISSION, emitters[model->emits]},
                             index_list_at(listing->sequence->symbols, (size_t)position)};
    return factors[1].entry == SYMBOL_MISSING ? 1 : 2;
}

Num listing_product(const Listing *listing, int first, int last) {
    Num product = NUM_ONE;
    for (int t = first; t <= last; t++) {
        Parameter factors[2];
        for (int k = factors_of(listing, t, factors); k-- > 0;) {
            const Row *row = rows_get(&listing->model->rows, factors[k].row);
            if (row || factors[k].row.part != PART_END)
                num_mul_by(&product, row_at(row, factors[k].entry));
        }
    }
    return product;
}

Num listing_joint(const Listing *listing) {
    return listing_product(listing, 0, listing->columns);
}

int listing_uses(const Listing *listing, Parameter parameter) {
    int uses = 0;
    for (int t = 0; t <= listing->columns; t++) {
        Parameter factors[2];
        for (int k = factors_of(listing, t, factors); k-- > 0;)
            uses += factors[k].row.part == parameter.row.part &&
                    factors[k].row.index == parameter.row.index &&
                    factors[k].entry == parameter.entry;
    }
    return uses;
}

Num listing_likelihood(const Model *model, const Sequence *sequence) {
    Num total = NUM_ZERO;
    for (Listing path = listing_begin(model, sequence); listing_next(&path);) {
        g_auto(Num) joint = listing_joint(&path);
        num_add_to(&total, joint);
    }
    return total;
}

#include "hmm/learn/reestimate.h"

#include "hmm/learn/reestimate_densities.h"
#include "hmm/model/model_size.h"
#include "hmm/model/silent.h"
#include "hmm/model/ties.h"
#include "hmm/model/validate.h"

static const RowId end_id = {PART_END, 0};

void denominator_clear(Denominator *denominator) {
    num_clear(&denominator->total);
    num_clear(&denominator->share);
}

RowId reestimate_row_of(Parameter parameter) {
    return parameter.row.part == PART_END ? (RowId){PART_TRANSITION, parameter.entry}
                                          : parameter.row;
}

/* Counting labels forgets the model's zeros. But with silent states, or on pairs, the arcs are its
 * design. */
static bool smooths_whole_row(const Reestimation *reestimation, RowId id) {
    return reestimation->method == LEARN_COUNTS &&
           (id.part == PART_EMISSION ||
            !(model_has_silent(reestimation->model) ||
              (id.part != PART_END && model_groups_are_ties(reestimation->model))));
}

bool reestimate_smooths(const Reestimation *reestimation, Parameter parameter) {
    const Model *model = reestimation->model;
    if (smooths_whole_row(reestimation, parameter.row) ||
        !num_is_zero(model_parameter(model, parameter)))
        return true;
    return reestimation->method == LEARN_COUNTS &&
           (!num_is_zero(
                row_at(rows_get(&reestimation->counts->rows, parameter.row), parameter.entry)) ||
            (!rows_get(&model->rows, parameter.row) && model_may_fill(model, parameter)));
}

/* A row with just the entries that take a pseudocount; NULL if all do. */
static Row *smoothed_entries(const Reestimation *reestimation, RowId id) {
    const Row *old = rows_get(&reestimation->model->rows, id);
    if (smooths_whole_row(reestimation, id))
        return NULL;
    if (old && (reestimation->method != LEARN_COUNTS || model_groups_are_ties(reestimation->model)))
        return row_ref(old);
    Row *row = row_new(names_count(model_entry_names(reestimation->model, id.part)));
    for (int entry = 0; entry < row->width; entry++)
        if (reestimate_smooths(reestimation, (Parameter){id, entry}))
            row_append(row, entry, NUM_ONE);
    return row;
}

/* With actions, several rows of a state share its `end`, which therefore stays. */
static bool learns_end(const Model *model, RowId id) {
    return id.part == PART_TRANSITION && model_has_end(model) && !model_is_frozen(model, end_id) &&
           !model_has_actions(model);
}

/* Pseudocounts do not apply to numbers. */
static Denominator density_denominator(const Reestimation *reestimation, RowId id) {
    const Model *model = reestimation->model;
    const Row *sums = rows_get(&reestimation->counts->rows, id);
    Denominator denominator = {ROW_UNUSED, num_copy(density_sum(sums, 0, SUM_WEIGHTS)), 0, NUM_ONE};
    for (int c = 0; c < model->channels.count; c++)
        if (density_has_counts(sums, c))
            denominator.fate = ROW_LEARNED;
    if (rows_get(&model->rows, id) && model_is_frozen(model, id))
        denominator.fate = ROW_FROZEN;
    return denominator;
}

Denominator reestimate_denominator(const Reestimation *reestimation, RowId id) {
    const Model *model = reestimation->model;
    if (model_row_has_densities(model, id))
        return density_denominator(reestimation, id);
    const Row *old = rows_get(&model->rows, id);
    Denominator denominator = {.total = row_sum(rows_get(&reestimation->counts->rows, id)),
                               .share = NUM_ONE};
    g_autoptr(Row) smoothed = smoothed_entries(reestimation, id);
    denominator.entries =
        smoothed ? smoothed->count : names_count(model_entry_names(model, id.part));
    if (learns_end(model, id)) {
        num_add_to(&denominator.total,
                   row_at(rows_get(&reestimation->counts->rows, end_id), id.index));
        if (reestimate_smooths(reestimation, (Parameter){end_id, id.index}))
            denominator.entries++;
    } else if (id.part == PART_TRANSITION && model_has_end(model)) {
        g_auto(Num) rest = num_sub(NUM_ONE, model_end(model, transition_row_state(model, id)));
        denominator.share = factor_within_size(rest, pow(model_state_count(model), 2));
    }
    num_add_product(&denominator.total, pseudocount_for(reestimation->pseudocounts, id.part),
                    num_int(denominator.entries));
    denominator.fate = num_is_zero(denominator.total) ? ROW_UNUSED : ROW_LEARNED;
    if (old && model_is_frozen(model, id))
        denominator.fate = ROW_FROZEN;
    return denominator;
}

/* (count + pseudocount) / total, of the share that the row has. */
static Num ratio(Num count, Num pseudocount, const Denominator *denominator) {
    /* Training can square a dying parameter in each round, which would overflow its exponent. */
    enum { LEAST_EXPONENT = -(1 << 24) };
    Num value = num_add(count, pseudocount);
    num_div_by(&value, denominator->total);
    if (!num_is_same(denominator->share, NUM_ONE))
        num_mul_by(&value, denominator->share);
    if (!num_is_exact(value) && value.scale < LEAST_EXPONENT)
        value.scale = LEAST_EXPONENT;
    return value;
}

static Row *learned_row(const Reestimation *reestimation, RowId id,
                        const Denominator *denominator) {
    const Row *old = rows_get(&reestimation->model->rows, id);
    const Row *counts = rows_get(&reestimation->counts->rows, id);
    Row *row = row_new(names_count(model_entry_names(reestimation->model, id.part)));
    Num pseudocount = pseudocount_for(reestimation->pseudocounts, id.part);
    /* The entries that can come out above 0; NULL is all of them. */
    g_autoptr(Row) smoothed = smoothed_entries(reestimation, id);
    const Row *live = num_is_zero(pseudocount) ? counts : smoothed;
    int live_count = num_is_zero(pseudocount) ? 0 : row->width;
    if (live)
        live_count = live->count;
    g_auto(Num) unseen = ratio(NUM_ZERO, pseudocount, denominator);
    for (int e = 0, seen = 0; e < live_count; e++) {
        int entry = live ? live->indexes[e] : e;
        if (counts && seen < counts->count && counts->indexes[seen] == entry) {
            g_auto(Num) value = ratio(counts->values[seen++], pseudocount, denominator);
            row_append(row, entry, value);
        } else {
            row_append(row, entry, unseen);
        }
    }
    row->typed = old && old->typed == TYPED_DECIMAL ? TYPED_DECIMAL : TYPED_FRACTION;
    return row;
}

static Row *uniform_row(const Model *model, RowId id) {
    int width = names_count(model_entry_names(model, id.part));
    bool stops = id.part == PART_TRANSITION && model_has_end(model);
    g_auto(Num) each =
        num_sub(NUM_ONE, stops ? model_end(model, transition_row_state(model, id)) : NUM_ZERO);
    int count = 0;
    for (int entry = 0; entry < width; entry++)
        if (model_may_fill(model, (Parameter){id, entry}))
            count++;
    num_div_by(&each, num_int(count));
    Row *row = row_new(width);
    for (int entry = 0; entry < width; entry++)
        if (model_may_fill(model, (Parameter){id, entry}))
            row_append(row, entry, each);
    row->typed = TYPED_FRACTION;
    return row;
}

double reestimate_size(const Reestimation *reestimation) {
    const Model *model = reestimation->model;
    if (reestimation->method != LEARN_COUNTS)
        return (double)model_parameter_count(model);
    bool keeps_arcs = model_groups_are_ties(model);
    double size = 0;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *counts = rows_get(&reestimation->counts->rows, id),
                  *old = rows_get(&model->rows, id);
        if (model_row_is_repeat(model, id) || !model_needs_row(model, id))
            continue;
        if (num_is_zero(pseudocount_for(reestimation->pseudocounts, id.part)) && (counts || old))
            size += counts ? counts->count : old->count;
        else
            size += keeps_arcs && old && id.part != PART_EMISSION
                        ? old->count
                        : names_count(model_entry_names(model, id.part));
    }
    return size;
}

/* With these, b(i,k) gives back the count that it came from. */
static Row *emission_totals(const Reestimation *reestimation) {
    const Model *model = reestimation->model;
    if (!names_count(model->symbols) || model_arcs_emit(model) || model_has_silent(model))
        return NULL;
    g_autoptr(Nums) totals = nums_new((size_t)model_state_count(model));
    for (RowId id = {PART_EMISSION, 0}; id.index < model_state_count(model); id.index++) {
        if (model_row_is_repeat(model, id)) {
            totals->at[id.index] = num_copy(totals->at[model_first_tied(model, id).index]);
            continue;
        }
        g_auto(Denominator) denominator = reestimate_denominator(reestimation, id);
        if (denominator.fate == ROW_FROZEN)
            return NULL;
        totals->at[id.index] = num_copy(denominator.total);
    }
    return row_from_values(totals->at, (int)totals->count, TYPED_DECIMAL);
}

static void keep_start_stationary(const Reestimation *reestimation, Model *model) {
    g_autofree double *totals = g_new(double, model_state_count(model));
    for (int i = 0; i < model_state_count(model); i++) {
        g_auto(Denominator) below =
            reestimate_denominator(reestimation, (RowId){PART_TRANSITION, i});
        totals[i] = below.fate == ROW_LEARNED ? num_to_double(below.total) : NAN;
    }
    reestimate_stationary(reestimation->model,
                          rows_get(&reestimation->counts->rows, (RowId){PART_START, 0}), totals,
                          reestimation->method == LEARN_COUNTS, model);
}

/* Which transitions serve which actions is as it was before the round. Labels may also show moves
 * that had no action, and so no row. */
static bool is_estimated(const Reestimation *reestimation, const Model *model, RowId id) {
    if (id.part == PART_TRANSITION)
        return model_needs_row(reestimation->model, id) ||
               rows_get(&reestimation->counts->rows, id);
    return model_needs_row(model, id) && !model_row_is_repeat(model, id);
}

Model *reestimate_model(const Reestimation *wanted, GArray *unused) {
    double size = reestimate_size(wanted);
    g_auto(Pseudocounts) pseudocounts = {factor_within_size(wanted->pseudocounts.transition, size),
                                         factor_within_size(wanted->pseudocounts.emission, size)};
    const Reestimation *reestimation =
        &(Reestimation){wanted->model, wanted->counts, wanted->method, pseudocounts};
    Model *model = model_copy(reestimation->model);
    model->names_from_data = false;
    if (wanted->method == LEARN_COUNTS && !model_is_numeric(model))
        model_set_counted(model, emission_totals(reestimation));
    double floors[MAX_CHANNELS];
    density_floors(wanted->model, &wanted->counts->rows, floors);
    const Row *old_end = rows_get(&reestimation->model->rows, end_id);
    g_autoptr(Nums) ends = old_end ? row_values(old_end) : NULL;
    FOR_EACH_ROW (id, &model->rows) {
        if (id.part == PART_END || !is_estimated(wanted, model, id))
            continue;
        g_auto(Denominator) denominator = reestimate_denominator(reestimation, id);
        if (denominator.fate == ROW_UNUSED && unused)
            g_array_append_val(unused, id);
        if (denominator.fate == ROW_UNUSED && !rows_get(&model->rows, id) &&
            !model_row_has_densities(model, id))
            model_set_row(model, id, uniform_row(model, id));
        if (denominator.fate != ROW_LEARNED)
            continue;
        model_set_row(model, id,
                      model_row_has_densities(model, id)
                          ? reestimate_densities(wanted->model, id.index,
                                                 rows_get(&wanted->counts->rows, id), floors)
                          : learned_row(reestimation, id, &denominator));
        if (!ends || !learns_end(model, id))
            continue;
        bool smooths = reestimate_smooths(reestimation, (Parameter){end_id, id.index});
        num_replace(&ends->at[id.index],
                    ratio(row_at(rows_get(&reestimation->counts->rows, end_id), id.index),
                          smooths ? pseudocounts.transition : NUM_ZERO, &denominator));
    }
    if (ends)
        rows_set(&model->rows, end_id, row_from_values(ends->at, (int)ends->count, old_end->typed));
    if (wanted->model->stationary_start && !model_has_end(model))
        keep_start_stationary(reestimation, model);
    return model;
}

double reestimate_ln_prior(const Model *model, Pseudocounts pseudocounts) {
    double sum = 0;
    FOR_EACH_ROW (id, &model->rows) {
        double pseudocount = num_to_double(pseudocount_for(pseudocounts, id.part));
        bool has_prior = pseudocount > 0 && !model_row_has_densities(model, id) &&
                         !model_row_is_repeat(model, id) &&
                         !(id.part == PART_START && model->stationary_start);
        const Row *row = has_prior ? rows_get(&model->rows, id) : NULL;
        for (int e = 0; row && e < row->count; e++)
            sum += pseudocount * num_ln(row->values[e]);
    }
    return sum;
}

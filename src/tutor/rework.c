#include "tutor/rework.h"

#include "tutor/slip.h"

Column column_new(size_t column, size_t states) {
    return (Column){column, nums_new(states), nums_new(states), nums_new(states), nums_new(states)};
}

void column_clear(Column *column) {
    Nums **lists[] = {&column->values, &column->low, &column->high, &column->spoilt};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++)
        g_clear_pointer(lists[l], nums_free);
}

MarkKind rework_judge_raw(Solver *solver, SweepKind kind, size_t column, int state,
                          const Column *before, const Figure *cell) {
    g_auto(Num) spoilt = slip_cell(solver, SLIP_NONE, kind, column, state, before->spoilt);
    bool follows = !num_is_zero(spoilt);
    g_auto(Num) low =
        slip_cell(solver, SLIP_NONE, kind, column, state, follows ? before->low : before->values);
    g_auto(Num) high =
        slip_cell(solver, SLIP_NONE, kind, column, state, follows ? before->high : before->values);
    return !figure_overlaps(cell, low, high) ? MARK_WRONG : follows ? MARK_FOLLOWS : MARK_DRIFTED;
}

static bool sums_to(const Column *cells, const Figure *figure) {
    g_auto(Num) low = nums_sum(cells->low), high = nums_sum(cells->high);
    return figure_overlaps(figure, low, high);
}

static bool has_spoilt_cell(const Column *cells) {
    return !num_is_zero(cells->spoilt->at[nums_best(cells->spoilt)]);
}

MarkKind rework_judge_sum(const Column *cells, const Nums *truth, const Figure *sum) {
    g_auto(Num) true_sum = nums_sum(truth);
    return figure_matches(sum, true_sum)    ? MARK_RIGHT
           : figure_is_rough(sum, true_sum) ? MARK_ROUGH
           : !sums_to(cells, sum)           ? MARK_WRONG
           : has_spoilt_cell(cells)         ? MARK_FOLLOWS
                                            : MARK_DRIFTED;
}

/* `before` is NULL where the sweep starts. */
static Column step_from(Solver *solver, SweepKind kind, size_t column, const Column *before) {
    const Column none = {0}, *from = before ? before : &none;
    Nums *values = slip_step(solver, SLIP_NONE, kind, column, from->values);
    return (Column){column, values, slip_step(solver, SLIP_NONE, kind, column, from->low),
                    slip_step(solver, SLIP_NONE, kind, column, from->high),
                    before ? slip_step(solver, SLIP_NONE, kind, column, before->spoilt)
                           : nums_new(values->count)};
}

/* Books give a factor either way up. This turns it the way that is nearer to `truth`. */
static Figure factor_like(const Figure *given, Num truth) {
    if (num_sign(given->low) <= 0 ||
        (num_compare(given->value, NUM_ONE) < 0) == (num_compare(truth, NUM_ONE) < 0))
        return figure_copy(given);
    return (Figure){num_div(NUM_ONE, given->value), num_div(NUM_ONE, given->high),
                    num_div(NUM_ONE, given->low), NUM_ZERO};
}

/* Bishop's step to column t takes the factor of t + 1, but his tables list that of t beside it. */
static bool is_forward_factor(Solver *solver, Variant variant, size_t column,
                              const Figure *margin) {
    if (variant.scaling != SCALING_BISHOP)
        return false;
    g_auto(Num) truth =
        variant_step_factor(solver, (Variant){ALGORITHM_FORWARD, SCALING_RABINER}, column);
    g_auto(Figure) given = factor_like(margin, truth);
    return figure_matches(&given, truth);
}

Rework rework_new(Solver *solver, Variant variant, size_t column, const Column *before,
                  const Figure *margin) {
    Rework rework = {.variant = variant};
    SweepKind kind = algorithm_sweep(variant.algorithm);
    size_t neighbour = 0;
    if (before || !sweep_neighbour(solver, kind, column, &neighbour)) {
        rework.step = step_from(solver, kind, column, before);
        rework.due = (Figure){slip_factor(solver, variant, column, rework.step.values),
                              slip_factor(solver, variant, column, rework.step.high),
                              slip_factor(solver, variant, column, rework.step.low), NUM_ZERO};
    }
    if (margin && !is_forward_factor(solver, variant, column, margin)) {
        g_auto(Num) truth = variant_step_factor(solver, variant, column);
        rework.given = factor_like(margin, truth);
        rework.is_given_wrong = !figure_matches(&rework.given, truth);
    }
    return rework;
}

void rework_clear(Rework *rework) {
    column_clear(&rework->step);
    figure_clear(&rework->due);
    figure_clear(&rework->given);
}

static bool scales_to(const Column *step, int state, const Figure *factor, const Figure *cell) {
    g_auto(Num) low = num_mul(step->low->at[state], factor->low);
    g_auto(Num) high = num_mul(step->high->at[state], factor->high);
    return figure_overlaps(cell, low, high);
}

MarkKind rework_judge_cell(const Rework *rework, int state, const Figure *cell) {
    const Column *step = &rework->step;
    if (!step->values)
        return MARK_WRONG;
    /* One wrong term spoils a column's sum, and with it every share. */
    bool is_spoilt = is_normalized(rework->variant) ? has_spoilt_cell(step)
                                                    : !num_is_zero(step->spoilt->at[state]);
    if (scales_to(step, state, &rework->due, cell))
        return is_spoilt ? MARK_FOLLOWS : MARK_DRIFTED;
    /* A right factor in full is the one that is due, so only its rounded form is left to try. */
    Figure as_written = {.low = rework->given.value, .high = rework->given.value};
    if (num_is_zero(rework->given.value) ||
        !scales_to(step, state, rework->is_given_wrong ? &rework->given : &as_written, cell))
        return MARK_WRONG;
    return is_spoilt || rework->is_given_wrong ? MARK_FOLLOWS : MARK_DRIFTED;
}

MarkKind rework_judge_factor(const Rework *rework, const Column *cells, bool have_new_error) {
    if (!rework->is_given_wrong)
        return MARK_RIGHT;
    if (!is_normalized(rework->variant))
        return MARK_WRONG;
    if (rework->step.values && figure_overlaps(&rework->given, rework->due.low, rework->due.high))
        return has_spoilt_cell(&rework->step) ? MARK_FOLLOWS : MARK_DRIFTED;
    /* A factor that makes wrong cells sum to 1 has come from the same wrong terms. */
    return have_new_error && sums_to(cells, &(Figure){.low = NUM_ONE, .high = NUM_ONE})
               ? MARK_FOLLOWS
               : MARK_WRONG;
}

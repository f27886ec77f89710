#include "tutor/answer_path.h"

#include "base/text.h"
#include "hmm/paths.h"
#include "render/trellis_table.h"
#include "tutor/slip.h"

bool is_among_best(const Nums *values, int index) {
    return num_rank(values->at[index], values->at[nums_best(values)]) == 0;
}

typedef enum { BY_DELTA, BY_ALPHA, BY_GAMMA, BY_NEXT_STEP } Rule;

static Nums *choices(Solver *solver, Rule rule, const Codes *path, size_t column) {
    if (rule == BY_GAMMA)
        return solver_gamma(solver, column);
    if (rule != BY_NEXT_STEP || column == 0)
        return solver_column(solver, rule == BY_DELTA ? SWEEP_VITERBI : SWEEP_FORWARD, column);
    Nums *weights = nums_new((size_t)model_state_count(solver_model(solver)));
    for (size_t j = 0; j < weights->count; j++)
        weights->at[j] =
            slip_arc_weight(solver, SLIP_NONE, column, codes_at(path, column - 1), (int)j);
    return weights;
}

/* Whether the path takes a best choice in each column, one column at a time. */
static bool picks_by(Solver *solver, Rule rule, const Codes *path) {
    for (size_t column = 0; column < path->length; column++) {
        g_autoptr(Nums) values = choices(solver, rule, path, column);
        if (!is_among_best(values, codes_at(path, column)))
            return false;
    }
    return true;
}

static bool is_best_path(Solver *solver, const Codes *path) {
    const Model *model = solver_model(solver);
    bool exact = solver_system(solver) == &exact_system;
    g_auto(Num) given = path_probability(model, solver_sequence(solver), path, exact);
    g_auto(Num) best =
        path_probability(model, solver_sequence(solver), solver_best_path(solver), exact);
    return num_rank(given, best) >= 0;
}

static const char *slipped_best_path(Solver *solver, Pen *pen, const Codes *path) {
    static const Slip slips[] = {SLIP_NO_END, SLIP_NO_START, SLIP_TRANSPOSED, SLIP_WRONG_END};
    for (size_t s = 0; s < G_N_ELEMENTS(slips); s++) {
        g_autoptr(Nums) last = slip_column(solver, slips[s], SWEEP_VITERBI, path->length - 1);
        if (!last)
            break;
        slip_finish(solver, slips[s], last);
        g_auto(Num) given = slip_joint(solver, slips[s], path);
        if (!num_is_zero(given) && num_rank(given, last->at[nums_best(last)]) == 0)
            return pen_printf(pen, "That is the path you get if you %s.",
                              slip_words(slips[s], pen->model, SWEEP_VITERBI));
    }
    return NULL;
}

static const char *why_not_best(Solver *solver, Pen *pen, const Codes *path) {
    g_autoptr(Codes) reversed = codes_new(0, 0);
    for (size_t t = path->length; t-- > 0;)
        codes_append(reversed, codes_at(path, t));
    if (picks_by(solver, BY_DELTA, path))
        return "That takes the maximum of each column. The backtrace takes the largest cell of the "
               "last column only, and from there follows the back-pointers.";
    if (picks_by(solver, BY_GAMMA, path))
        return "That is the posterior path, the likeliest state of each column on its own.";
    if (picks_by(solver, BY_NEXT_STEP, path))
        return "That is the greedy path, which takes the best next step and never looks ahead.";
    if (is_best_path(solver, reversed))
        return "Check the order: the backtrace finds the last state first.";
    const char *slipped = slipped_best_path(solver, pen, path);
    const char *zero = describe_impossible_path(pen, solver_sequence(solver), path);
    return slipped ? slipped
           : zero  ? pen_printf(pen, "That path is impossible: %s.", zero)
                   : "That path is possible, but another is likelier.";
}

bool lacks_arc(const Solver *solver, int from, int to) {
    return from >= 0 && to >= 0 && num_is_zero(model_transition(solver_model(solver), from, to));
}

const char *describe_no_arc(Pen *pen, int from, int to) {
    return pen_printf(pen, "No arc leads from %s to %s.", model_state(pen->model, from),
                      model_state(pen->model, to));
}

static void judge_pointer(Solver *solver, Pen *pen, const Reference *r, int given,
                          Verdict *verdict) {
    g_autoptr(Nums) before = solver_column(solver, SWEEP_VITERBI, r->column - 1);
    bool no_arc = lacks_arc(solver, given, r->i);
    /* Where every term is 0 they all tie, but only an arc can be pointed along. */
    for (Slip slip = no_arc ? SLIP_NONE + 1 : SLIP_NONE; slip < SLIPS; slip++) {
        g_autoptr(Nums) terms = slip_terms(solver, slip, SWEEP_VITERBI, r->column, r->i, before);
        if (!is_among_best(terms, given) || (slip && num_is_zero(terms->at[given])))
            continue;
        verdict->correct = slip == SLIP_NONE;
        if (slip)
            verdict->why = pen_printf(pen, "That is what you get if you %s.",
                                      slip_words(slip, pen->model, SWEEP_VITERBI));
        break;
    }
    if (!verdict->correct && is_among_best(before, given) && !num_is_zero(before->at[given]))
        verdict->why = "That is the maximum of the column before. The back-pointer goes to the "
                       "largest term, once the weight of each arc is multiplied in.";
    if (no_arc)
        verdict->why = pen_printf(pen, "%s%s%s", describe_no_arc(pen, given, r->i),
                                  *verdict->why ? " " : "", verdict->why);
}

void answer_judge_path(Study *study, Pen *pen, const Reference *reference, const Codes *truth,
                       const Codes *given, Verdict *verdict) {
    verdict->correct = codes_equal(truth, given);
    if (given->length != truth->length)
        verdict->why = pen_printf(pen, "That has %zu state%s, and the answer has %zu.",
                                  given->length, plural(given->length), truth->length);
    Solver *solver = reference ? study_solver(study, JOB_TRELLIS, NULL) : NULL;
    if (verdict->correct || given->length != truth->length || !solver)
        return;
    if (reference->quantity == Q_PSI) {
        judge_pointer(solver, pen, reference, codes_at(given, 0), verdict);
    } else if (reference->quantity == Q_BEST_PATH) {
        verdict->correct = is_best_path(solver, given);
        verdict->why = verdict->correct ? "" : why_not_best(solver, pen, given);
    } else if (reference->quantity == Q_GREEDY_PATH) {
        verdict->correct = picks_by(solver, BY_NEXT_STEP, given);
    } else if (reference->quantity == Q_POSTERIOR_PATH) {
        verdict->correct = picks_by(solver, BY_GAMMA, given);
        verdict->why = is_best_path(solver, given) ? "That is Viterbi's path, the best as a whole."
                       : picks_by(solver, BY_ALPHA, given)
                           ? "That takes the maximum of each column of α, and leaves out β."
                           : "";
    }
    if (verdict->correct)
        verdict->why = "It ties with the one that hmmlab shows.";
}

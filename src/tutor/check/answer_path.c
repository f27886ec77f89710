#include "tutor/check/answer_path.h"

#include "base/text.h"
#include "hmm/infer/paths.h"
#include "hmm/model/silent.h"
#include "show/report/trellis_table.h"
#include "tutor/check/faulty_sweep.h"
#include "tutor/check/figures.h"

bool is_among_best(const Nums *values, int index) {
    return num_rank(values->at[index], values->at[nums_best(values)]) == 0;
}

typedef enum { BY_DELTA, BY_ALPHA, BY_GAMMA, BY_NEXT_STEP } ChoiceRule;

static Nums *choices(Inference *inference, ChoiceRule rule, TrellisArc arc) {
    size_t column = arc.to.column;
    if (rule == BY_GAMMA)
        return inference_gamma(inference, column);
    if (rule == BY_DELTA)
        return inference_column(inference, SWEEP_VITERBI, column);
    if (rule == BY_ALPHA)
        return inference_column(inference, SWEEP_FORWARD, column);
    Nums *weights = nums_new((size_t)model_state_count(inference_model(inference)));
    for (arc.to.state = 0; arc.to.state < (int)weights->count; arc.to.state++)
        weights->at[arc.to.state] = inference_arc_weight(inference, arc);
    return weights;
}

/* Whether the path takes a best choice for each symbol, one column at a time. */
static bool picks_by(Inference *inference, ChoiceRule rule, const IndexList *path) {
    const Model *model = inference_model(inference);
    if (rule == BY_NEXT_STEP && model_has_silent(model)) {
        g_autoptr(IndexList) greedy = path_greedy(inference);
        return index_list_equal(path, greedy);
    }
    g_auto(Path) cells = path_of(model, path);
    for (size_t step = 0; step < path->length; step++) {
        TrellisArc arc = path_arc(&cells, step);
        if (model_is_silent(model, arc.to.state))
            continue;
        g_autoptr(Nums) values = choices(inference, rule, arc);
        drop_silent(model, values);
        if (!is_among_best(values, arc.to.state))
            return false;
    }
    return true;
}

static bool is_best_path(Inference *inference, const IndexList *path) {
    const Model *model = inference_model(inference);
    bool exact = inference_is_exact(inference);
    g_auto(Num) given = path_probability(model, inference_sequence(inference), path, exact);
    g_auto(Num) best = path_probability(model, inference_sequence(inference),
                                        inference_best_path(inference), exact);
    return num_rank(given, best) >= 0;
}

static const char *faulty_best_path(Inference *inference, Formatter *fmt, const IndexList *path) {
    static const Mistake mistakes[] = {MISTAKE_NO_END, MISTAKE_NO_START, MISTAKE_TRANSPOSED,
                                       MISTAKE_WRONG_END};
    for (size_t s = 0; s < G_N_ELEMENTS(mistakes); s++) {
        g_autoptr(Nums) last =
            faulty_column(inference, mistakes[s], SWEEP_VITERBI, inference_columns(inference) - 1);
        if (!last)
            break;
        faulty_finish(inference, mistakes[s], last);
        g_auto(Num) given = faulty_joint(inference, mistakes[s], path);
        if (!num_is_zero(given) && num_rank(given, last->at[nums_best(last)]) == 0)
            return fmt_printf(fmt, "That is the path you get if you %s.",
                              mistake_words(mistakes[s], fmt->model, SWEEP_VITERBI));
    }
    return NULL;
}

/* A sentence with a space before it, or "". */
static const char *where_backtrace_strays(Inference *inference, Formatter *fmt,
                                          const IndexList *path) {
    const IndexList *best = inference_best_path(inference);
    if (model_has_silent(fmt->model))
        return "";
    size_t column = path->length - 1;
    if (index_list_at(path, column) != index_list_at(best, column))
        return " Look again at the last column: the backtrace starts from the state that ends "
               "best.";
    while (index_list_at(path, column - 1) == index_list_at(best, column - 1))
        column--;
    const char *state = model_state(fmt->model, index_list_at(path, column));
    return fmt_printf(fmt, " It is right from t = %s on, so look again at the back-pointer %s.",
                      fmt_time(fmt, column),
                      fmt_cell_name(fmt, pointer_letter(fmt->model), column, state));
}

static const char *why_not_best(Inference *inference, Formatter *fmt, const IndexList *path,
                                bool has_delta) {
    g_autoptr(IndexList) reversed = index_list_new(0, 0);
    for (size_t t = path->length; t-- > 0;)
        index_list_append(reversed, index_list_at(path, t));
    g_autoptr(IndexList) own = path_emitters(fmt->model, path),
                         best = path_emitters(fmt->model, inference_best_path(inference));
    if (index_list_equal(own, best))
        return "The states that emit are right. A path also lists each silent state that it passes "
               "through, in its place.";
    if (picks_by(inference, BY_DELTA, path))
        return "That takes the maximum of each column. The backtrace takes the largest cell of the "
               "last column only, and from there follows the back-pointers.";
    if (picks_by(inference, BY_GAMMA, path))
        return "That is the posterior path, the likeliest state of each column on its own.";
    if (picks_by(inference, BY_NEXT_STEP, path))
        return "That is the greedy path, which takes the best next step and never looks ahead.";
    if (is_best_path(inference, reversed))
        return "Check the order: the backtrace finds the last state first.";
    const char *faulty = has_delta ? NULL : faulty_best_path(inference, fmt, path);
    if (faulty)
        return faulty;
    const char *zero = describe_impossible_path(fmt, inference_sequence(inference), path);
    if (zero)
        return fmt_printf(fmt, "That path is impossible: %s.", zero);
    return fmt_printf(fmt, "That path is possible, but another is likelier.%s",
                      where_backtrace_strays(inference, fmt, path));
}

static const char *why_not_posterior(Inference *inference, Formatter *fmt, const IndexList *path) {
    if (is_best_path(inference, path))
        return "That is Viterbi's path, the best as a whole.";
    if (picks_by(inference, BY_ALPHA, path))
        return "That takes the maximum of each column of α, and leaves out β.";
    if (model_has_silent(fmt->model))
        return "";
    size_t wrong_columns = 0, first_wrong = 0;
    for (size_t t = path->length; t-- > 0;) {
        g_autoptr(Nums) gamma = inference_gamma(inference, t);
        if (!is_among_best(gamma, index_list_at(path, t))) {
            wrong_columns++;
            first_wrong = t;
        }
    }
    if (wrong_columns == 0)
        return "";
    if (wrong_columns == path->length)
        return "In every column, another state has a larger γ. Check which state the values are "
               "for, and take the largest.";
    return fmt_printf(fmt, "At t = %s, another state has a larger γ.", fmt_time(fmt, first_wrong));
}

bool names_the_start(const Model *model, const char *text) {
    return model_has_silent(model) &&
           g_regex_match_simple("^\\s*(start|begin)\\s*$", text, G_REGEX_CASELESS, 0);
}

bool lacks_arc(const Inference *inference, int from, int to) {
    return from >= 0 && to >= 0 &&
           num_is_zero(model_transition(inference_model(inference), from, to));
}

const char *describe_no_arc(Formatter *fmt, int from, int to) {
    return fmt_printf(fmt, "No arc leads from %s to %s.", model_state(fmt->model, from),
                      model_state(fmt->model, to));
}

static void judge_pointer(Inference *inference, Formatter *fmt, const Reference *r, int given,
                          bool has_delta, Verdict *verdict) {
    bool stays = model_is_silent(fmt->model, r->i);
    size_t source = stays ? r->column : r->column - 1;
    g_autoptr(Nums) before = inference_column(inference, SWEEP_VITERBI, source);
    bool no_arc = lacks_arc(inference, given, r->i);
    /* Where every term is 0 they all tie, but only an arc can be pointed along. */
    for (Mistake mistake = no_arc ? MISTAKE_NONE + 1 : MISTAKE_NONE; mistake < MISTAKES;
         mistake++) {
        g_autoptr(Nums) terms = faulty_terms(inference, mistake, SWEEP_VITERBI,
                                             (TrellisCell){r->column, r->i}, (Sources){0});
        int index = faulty_term_index(terms, given);
        if (!is_among_best(terms, index) ||
            ((mistake || given < 0) && num_is_zero(terms->at[index])))
            continue;
        verdict->correct = mistake == MISTAKE_NONE;
        if (mistake && !has_delta)
            verdict->why = fmt_printf(fmt, "That is what you get if you %s.",
                                      mistake_words(mistake, fmt->model, SWEEP_VITERBI));
        break;
    }
    if (!verdict->correct && !stays && given >= 0 && is_among_best(before, given) &&
        !num_is_zero(before->at[given]))
        verdict->why = "That is the maximum of the column before. The back-pointer goes to the "
                       "largest term, once the weight of each arc is multiplied in.";
    if (!verdict->correct && !*verdict->why && !no_arc)
        verdict->why = "The back-pointer names the state whose arc gives the largest term.";
    if (no_arc)
        verdict->why = fmt_printf(fmt, "%s%s%s", describe_no_arc(fmt, given, r->i),
                                  *verdict->why ? " " : "", verdict->why);
}

/* Whether the student has the right δ for a pointer's cell, or for the path's last one. No mistake
 * in working those out can then be the cause. */
static bool is_delta_given(Analysis *analysis, Inference *inference, const Asked *asked,
                           const Reference *reference) {
    if (asked->shows_cells)
        return true;
    if (!asked->shown)
        return false;
    bool is_pointer = reference->quantity == Q_PSI;
    size_t column = is_pointer ? reference->column : inference_columns(inference) - 1;
    g_autoptr(Nums) delta = inference_column(inference, SWEEP_VITERBI, column);
    size_t state = is_pointer ? (size_t)reference->i : nums_best(delta);
    g_autoptr(Figures) figures = figures_in(analysis, asked->shown);
    return figures_find(figures, delta->at[state]);
}

void answer_judge_path(Analysis *analysis, Formatter *fmt, const Asked *asked,
                       const Reference *reference, const IndexList *truth, const IndexList *given,
                       Verdict *verdict) {
    verdict->correct = index_list_equal(truth, given);
    /* Paths through silent states differ in length, but not in how many of their states emit. */
    bool may_vary = model_has_silent(fmt->model) && reference && reference->quantity != Q_PSI &&
                    reference->quantity != Q_POSTERIOR_PATH;
    size_t has = given->length, needs = truth->length;
    if (may_vary) {
        has = path_columns(fmt->model, given) - 1;
        needs = path_columns(fmt->model, truth) - 1;
    }
    if (has != needs)
        verdict->why = fmt_printf(fmt, "That has %zu state%s%s, and the answer has %zu.", has,
                                  plural(has), may_vary ? " besides the silent ones" : "", needs);
    Inference *inference = reference ? analysis_inference(analysis, JOB_TRELLIS, NULL) : NULL;
    if (verdict->correct || has != needs || !inference)
        return;
    if (reference->quantity != Q_PSI &&
        (index_list_at(given, 0) < 0 ||
         path_columns(fmt->model, given) != inference_columns(inference)))
        return;
    if (reference->quantity == Q_PSI) {
        judge_pointer(inference, fmt, reference, index_list_at(given, 0),
                      is_delta_given(analysis, inference, asked, reference), verdict);
    } else if (reference->quantity == Q_BEST_PATH) {
        verdict->correct = is_best_path(inference, given);
        if (!verdict->correct)
            verdict->why = why_not_best(inference, fmt, given,
                                        is_delta_given(analysis, inference, asked, reference));
    } else if (reference->quantity == Q_GREEDY_PATH) {
        verdict->correct = picks_by(inference, BY_NEXT_STEP, given);
    } else if (reference->quantity == Q_FILTER_PATH) {
        verdict->correct = picks_by(inference, BY_ALPHA, given);
    } else if (reference->quantity == Q_POSTERIOR_PATH) {
        verdict->correct = picks_by(inference, BY_GAMMA, given);
        verdict->why = why_not_posterior(inference, fmt, given);
    }
    if (verdict->correct)
        verdict->why = "It ties with the one that hmmlab shows.";
}

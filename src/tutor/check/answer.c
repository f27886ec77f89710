#include "tutor/check/answer.h"

#include "base/scan.h"
#include "base/text.h"
#include "lang/expr/expression.h"
#include "show/explain/explain.h"
#include "tutor/check/answer_path.h"
#include "tutor/check/quantity_mentions.h"
#include "tutor/check/right_method.h"
#include "tutor/check/step_mistakes.h"
#include "tutor/check/typed_working.h"

enum { LONGEST_EXPLAINED = 5000 };

static const char *hint_in_words(Quantity quantity) {
    static const char *const hints[CORE_QUANTITIES] = {
        [Q_START] = "`show` lists the model.",
        [Q_TRANSITION] = "a(i,j) is in row i of the transitions, under j. `show` lists the model.",
        [Q_EMISSION] = "A row of emissions has an entry for each symbol. `show` lists the model.",
        [Q_END] = "`show` lists the model.",
        [Q_PSI] = "Multiply each cell of the column before by its arc. Which product is largest?",
        [Q_BEST_PATH] = "Follow the back-pointers from the state that ends best, then reverse.",
        [Q_POSTERIOR_PATH] = "In each column, take the state with the largest α·β.",
        [Q_FILTER_PATH] = "In each column, take the state with the largest α.",
        [Q_GREEDY_PATH] = "Take the best first state, then always the heaviest arc out.",
        [Q_POSSIBLE_PATHS] = "Count the paths in which no factor is 0."};
    return quantity < CORE_QUANTITIES ? hints[quantity] : NULL;
}

/* The first line of the explanation, which is the formula with no numbers put in. */
static const char *hint_for(Analysis *analysis, Formatter *fmt, const Reference *reference) {
    if (reference->quantity == Q_PSI && model_is_silent(fmt->model, reference->i))
        return "Multiply each cell of this same column by its arc. Which product is largest?";
    const char *words = hint_in_words(reference->quantity);
    if (words)
        return words;
    g_autoptr(Report) report = report_new(fmt->model, fmt->numbers, (OutputTarget){0});
    bool is_cell = *quantity_info(reference->quantity)->arguments == 't';
    if (is_cell || analysis->workspace->data.observations <= LONGEST_EXPLAINED)
        report_explanation(report, analysis, reference, NULL);
    for (guint b = 0; b < report->blocks->len; b++) {
        const Derivation *derivation = &g_array_index(report->blocks, ReportBlock, b).derivation;
        if (derivation->count > 1 && !strstr(derivation->steps[0], MARK_NUMBER))
            return fmt_printf(fmt, "%s = %s", derivation->head, derivation->steps[0]);
        if (derivation->meaning)
            return fmt_printf(fmt, "It is %s.", derivation->meaning);
    }
    return fmt_printf(fmt, "%s is %s.", fmt_keep(fmt, quantity_usage(reference->quantity)),
                      quantity_info(reference->quantity)->meaning);
}

const char *answer_hint(Analysis *analysis, Formatter *fmt, const char *expression) {
    g_auto(Reference) reference = {0};
    return reference_parse(analysis, expression, &reference, NULL)
               ? hint_for(analysis, fmt, &reference)
               : "";
}

static bool is_mentioned(const Reference *wanted, const GArray *mentions) {
    for (guint n = 0; n < mentions->len; n++)
        if (reference_equal(&g_array_index(mentions, Mention, n).reference, wanted))
            return true;
    return false;
}

/* Call it once the answer has been read, which limits the work of finding what it names. */
static bool check_is_worked(Analysis *analysis, const Mention *asked, guint count,
                            const char *answer, const Verdict *verdict, GError **error) {
    g_autoptr(GArray) named = mentions_find(analysis, answer_conclusion(answer));
    for (guint n = 0; n < count; n++)
        if (!is_mentioned(&asked[n].reference, named))
            return true;
    if (!count)
        return true;
    return FAIL(error, "%s only names what is asked for; work out its value",
                verdict->correct ? "that is right, but it" : "that");
}

static bool is_minus_infinity(const char *answer) {
    static const char *const spellings[] = {"-∞", "−∞", "-inf", "-infinity", "ln(0)", NULL};
    Scanner scanner = {answer};
    return scan_among(&scanner, spellings) >= 0 && scan_done(&scanner);
}

#define ROUND_LATE "Round only at the end, or keep four significant digits on the way."

static void name_mistakes(Analysis *analysis, Formatter *fmt, const WorkingStep *working,
                          const StudentNumber *written, Verdict *verdict) {
    g_autoptr(GArray) suspects = mistakes_in_step(analysis, fmt, working, written);
    if (!suspects->len && follows_by_rounding_early(working, written)) {
        verdict->cause = CAUSE_EARLY_ROUNDING;
        verdict->why = "That is what it gives if you round on the way. " ROUND_LATE;
        return;
    }
    const char *named = fmt_suspects(fmt, suspects);
    const char *why = mistakes_after_rounding(fmt, named, written, working->value);
    if (why != named && mistakes_in_rounding(written, working->value))
        verdict->cause = CAUSE_WRITING;
    else if (why != named || suspects->len == 1)
        verdict->cause = CAUSE_NAMED;
    if (!why && working->is_quantity && !model_is_numeric(analysis_model(analysis)))
        why = mistakes_in_range(working->reference.quantity, written, working->value);
    if (why)
        verdict->why = why;
}

/* For a number that is not the truth, rightly rounded. */
static void judge_inexact(Analysis *analysis, Formatter *fmt, const Asked *asked, Num truth,
                          const char *answer, const StudentNumber *written, Verdict *verdict) {
    g_autoptr(Figures) figures = figures_in(analysis, asked->shown);
    g_autoptr(WorkingStep) working = working_step_new(analysis, fmt, asked, figures, truth);
    MethodUsed method = method_as_typed(analysis, working, figures, answer, written);
    if (method == METHOD_FROM_FIGURES || follows_from_figures(working, figures, written)) {
        verdict->correct = true;
    } else if (method == METHOD_ROUNDED_EARLY) {
        verdict->cause = CAUSE_EARLY_ROUNDING;
        verdict->why = "Only rounding has put the last digits off. " ROUND_LATE;
    } else if (lacks_percent_sign(written, truth)) {
        verdict->cause = CAUSE_WRITING;
        verdict->why = "If that is a percentage, write % after it.";
    } else if (is_mended_by_brackets(analysis, answer, '/', truth)) {
        verdict->cause = CAUSE_WRITING;
        verdict->why = "Your method is right, but a sum needs brackets, since / is done before +.";
    } else if (is_mended_by_brackets(analysis, answer, '*', truth)) {
        verdict->cause = CAUSE_NAMED;
        verdict->why = "Your working gives a factor to only one term. Every term needs it, so "
                       "repeat it or use brackets.";
    } else {
        name_mistakes(analysis, fmt, working, written, verdict);
        /* A mistake may give the same value by chance, so the working is better evidence. */
        g_autofree char *typed = NULL;
        if (verdict->cause == CAUSE_NAMED &&
            misplaced_number(analysis, working, answer, &typed, &(guint){0}))
            verdict->cause = CAUSE_UNCLEAR;
    }
    if (verdict->correct || verdict->cause == CAUSE_EARLY_ROUNDING ||
        student_number_is_rough(written, truth) ||
        !begins_with_right_working(analysis, answer, truth))
        return;
    verdict->why =
        "Your working is right as far as the first =. The slip is in the arithmetic after it.";
    if (verdict->cause == CAUSE_UNCLEAR)
        verdict->cause = CAUSE_NAMED;
}

static bool judge_number(Analysis *analysis, Formatter *fmt, const Asked *asked, Num truth,
                         const char *answer, Verdict *verdict, GError **error) {
    g_auto(StudentNumber) written = {0};
    g_autofree char *arithmetic = answer_read_arithmetic(analysis, answer, truth, &written, error);
    if (!arithmetic)
        return false;
    if (student_number_matches(&written, truth))
        verdict->correct = true;
    else if (num_is_finite(truth))
        judge_inexact(analysis, fmt, asked, truth, arithmetic, &written, verdict);
    return true;
}

/* A decimal or a fraction, unless a state is so named. */
static bool is_value(const Model *model, const char *answer) {
    g_autofree char *text = g_strstrip(g_strdup(answer));
    return text_matches(text, "\\A\\d*[./]\\d+\\z") && names_find(model->states, text) < 0;
}

/* `reference` is NULL unless the question is one quantity. */
static bool judge(Analysis *analysis, Formatter *fmt, const Asked *asked,
                  const Reference *reference, const Value *truth, const char *answer,
                  Verdict *verdict, GError **error) {
    *verdict = (Verdict){.why = "", .hint = ""};
    if (reference && reference->quantity == Q_PSI && is_value(analysis_model(analysis), answer)) {
        verdict->cause = CAUSE_NAMED;
        verdict->why =
            "That is a value. A back-pointer is a state: the one whose arc gave the largest term.";
    } else if (truth->path) {
        g_autoptr(IndexList) given =
            answer_read_path(analysis, answer, truth->path->length == 1, error);
        if (!given)
            return false;
        answer_judge_path(analysis, fmt, asked, reference, truth->path, given, verdict);
    } else if (is_minus_infinity(answer)) {
        verdict->correct = !num_is_finite(truth->number);
    } else if (!judge_number(analysis, fmt, asked, truth->number, answer, verdict, error)) {
        return false;
    }
    if (!verdict->correct && reference && verdict->cause != CAUSE_EARLY_ROUNDING)
        verdict->hint = hint_for(analysis, fmt, reference);
    return true;
}

bool answer_check(Analysis *analysis, Formatter *fmt, const Asked *asked, const char *answer,
                  Verdict *verdict, GError **error) {
    g_auto(Value) truth = {0};
    if (asked->reference) {
        Mention whole = {.reference = *asked->reference};
        return reference_value(analysis, asked->reference, &truth, error) &&
               judge(analysis, fmt, asked, asked->reference, &truth, answer, verdict, error) &&
               check_is_worked(analysis, &whole, 1, answer, verdict, error);
    }
    if (!expression_evaluate(analysis, asked->expression, &truth, error))
        return false;
    g_auto(Reference) reference = {0};
    bool is_quantity = reference_parse(analysis, asked->expression, &reference, NULL);
    if (!judge(analysis, fmt, asked, is_quantity ? &reference : NULL, &truth, answer, verdict,
               error))
        return false;
    if (asked->may_be_named)
        return true;
    g_autoptr(GArray) named = mentions_find(analysis, asked->expression);
    return check_is_worked(analysis, (Mention *)(void *)named->data, named->len, answer, verdict,
                           error);
}

bool answer_check_expression(Analysis *analysis, Formatter *fmt, const char *expression,
                             const char *answer, bool is_set, Verdict *verdict, GError **error) {
    Asked asked = {.expression = expression, .may_be_named = !is_set};
    return answer_check(analysis, fmt, &asked, answer, verdict, error);
}

static const char *lead_of(const Verdict *verdict) {
    if (verdict->cause == CAUSE_EARLY_ROUNDING)
        return "Your method is right.";
    if (verdict->correct)
        return "Right.";
    return verdict->cause == CAUSE_WRITING ? "Nearly." : "Not right.";
}

const char *fmt_verdict(Formatter *fmt, const Verdict *verdict) {
    if (!*verdict->why)
        return lead_of(verdict);
    return fmt_printf(fmt, "%s %s", lead_of(verdict), verdict->why);
}

void report_verdict(Report *report, const Verdict *verdict) {
    const char *why = verdict->why, *said = fmt_verdict(&report->fmt, verdict);
    if (verdict->cause == CAUSE_EARLY_ROUNDING)
        why = said;
    else if (!*why)
        why = verdict->correct ? "That is right." : "No usual mistake gives that answer.";
    report_field_bool(report, "correct", verdict->correct);
    report_field_text(report, "why", why);
    if (*verdict->hint) {
        report_field_text(report, "hint", verdict->hint);
        said = fmt_printf(&report->fmt, "%s\nHint: %s", said, verdict->hint);
    }
    if (report->target.format != FORMAT_JSON)
        report_say(report, "%s", said);
}

#include "tutor/lesson/question.h"

#include "base/text.h"
#include "lang/define/statement.h"
#include "lang/expr/expression.h"
#include "tutor/check/quantity_mentions.h"
#include "tutor/check/working.h"
#include "tutor/lesson/choice.h"
#include "tutor/lesson/prose.h"

Question *question_new(QuestionForm form, const char *words) {
    Question *question = g_new0(Question, 1);
    question->form = form;
    question->words = words;
    question->choices = g_array_new(FALSE, FALSE, sizeof(QuestionChoice));
    question->hints = g_ptr_array_new();
    question->context = g_ptr_array_new();
    return question;
}

static char *kept(GStringChunk *strings, const char *text) {
    return text ? g_string_chunk_insert(strings, text) : NULL;
}

Question *question_copy(const Question *question, GStringChunk *strings) {
    Question *copy = question_new(question->form, kept(strings, question->words));
    copy->answer = kept(strings, question->answer);
    copy->working = kept(strings, question->working);
    copy->table = question->table;
    copy->points = question->points;
    for (guint c = 0; c < question->choices->len; c++) {
        const QuestionChoice *from = question_choice(question, c);
        QuestionChoice choice = {kept(strings, from->text), kept(strings, from->reply),
                                 from->right};
        g_array_append_val(copy->choices, choice);
    }
    for (guint h = 0; h < question->hints->len; h++)
        g_ptr_array_add(copy->hints, kept(strings, question->hints->pdata[h]));
    for (guint c = 0; c < question->context->len; c++)
        g_ptr_array_add(copy->context, kept(strings, question->context->pdata[c]));
    return copy;
}

void question_free(Question *question) {
    g_array_unref(question->choices);
    g_ptr_array_unref(question->hints);
    g_ptr_array_unref(question->context);
    g_free(question);
}

/* A question with an answer keeps its foreseen wrong answers among the choices. */
static guint letter_count(const Question *question) {
    return question->answer ? 0 : question->choices->len;
}

static bool check_expressions(Analysis *analysis, Formatter *fmt, const Question *question,
                              GError **error) {
    if (!fmt_answer(fmt, analysis, question->answer, error) ||
        (question->working && !fmt_answer(fmt, analysis, question->working, error)))
        return false;
    if (question->working && !expressions_agree(analysis, question->answer, question->working))
        return FAIL(error, "the `Working:` does not come to the `Answer:`");
    for (guint c = 0; c < question->choices->len; c++) {
        Verdict verdict;
        if (!answer_check_expression(analysis, fmt, question->answer,
                                     question_choice(question, c)->text, false, &verdict, error))
            return false;
        if (verdict.correct)
            return FAIL(error, "`Wrong: %s` is a right answer", question_choice(question, c)->text);
    }
    return true;
}

bool question_check(Analysis *analysis, Formatter *fmt, const Question *question, GError **error) {
    if (!lesson_fill(analysis, fmt, question->words, error))
        return false;
    if (question->answer && !check_expressions(analysis, fmt, question, error))
        return false;
    for (guint c = 0; c < question->choices->len; c++) {
        const QuestionChoice *choice = question_choice(question, c);
        if (!lesson_fill(analysis, fmt, choice->text, error))
            return false;
        if (choice->reply && !lesson_fill(analysis, fmt, choice->reply, error))
            return false;
    }
    for (guint h = 0; h < question->hints->len; h++)
        if (!lesson_fill(analysis, fmt, question->hints->pdata[h], error))
            return false;
    return true;
}

bool question_show(Report *report, Analysis *analysis, const Question *question, GError **error) {
    Formatter *fmt = &report->fmt;
    if (!question_check(analysis, fmt, question, error))
        return false;
    report_heading(report, "%s", lesson_fill(analysis, fmt, question->words, NULL));
    for (guint c = 0; c < letter_count(question); c++) {
        const char *letter = fmt_printf(fmt, "%c", 'a' + (int)c);
        const char *text = lesson_fill(analysis, fmt, question_choice(question, c)->text, NULL);
        report_offer(report, fmt_printf(fmt, "  %s)", letter), text, letter);
    }
    return true;
}

bool question_show_solution(Report *report, Analysis *analysis, const Question *question,
                            GError **error) {
    Formatter *fmt = &report->fmt;
    for (guint c = 0; c < letter_count(question); c++) {
        const QuestionChoice *choice = question_choice(question, c);
        if (choice->right)
            report_say(
                report, "The answer is %c. %s", 'a' + (int)c,
                lesson_fill(analysis, fmt, choice->reply ? choice->reply : choice->text, NULL));
    }
    if (!question->answer)
        return true;
    const char *answer = fmt_answer(fmt, analysis, question->answer, error);
    if (!answer)
        return false;
    report_say(report, "The answer is %s.", answer);
    report_working(report, analysis, question->answer, question->working);
    return true;
}

static GPtrArray *texts_of_choices(Analysis *analysis, Formatter *fmt, const Question *question) {
    GPtrArray *texts = g_ptr_array_new();
    for (guint c = 0; c < letter_count(question); c++) {
        const char *text = lesson_fill(analysis, fmt, question_choice(question, c)->text, NULL);
        g_ptr_array_add(texts, (gpointer)(text ? text : ""));
    }
    return texts;
}

bool question_has_choice_with(Analysis *analysis, const Question *question, const char *line,
                              bool only_at_start) {
    g_auto(Formatter) fmt = {0};
    fmt_init(&fmt, analysis_model(analysis), (NumberSettings){0}, false);
    g_autoptr(GPtrArray) choices = texts_of_choices(analysis, &fmt, question);
    return line_is_in_choice(choices, line, only_at_start);
}

Asked question_as_asked(Analysis *analysis, Formatter *fmt, const Question *question,
                        const char *also_shown) {
    g_autoptr(GString) shown = g_string_new(also_shown);
    for (guint c = 0; c <= question->context->len; c++) {
        const char *prose =
            c < question->context->len ? question->context->pdata[c] : question->words;
        const char *filled = lesson_fill(analysis, fmt, prose, NULL);
        if (filled)
            g_string_append_printf(shown, "\n%s", filled);
    }
    return (Asked){.expression = question->answer,
                   .working = question->working,
                   .shown = fmt_printf(fmt, "%s", shown->str)};
}

/* Whether the line gives the number or the path that a `Wrong:` foresees. */
static bool is_foreseen(Analysis *analysis, Formatter *fmt, const char *wrong, const char *line,
                        const char *shown) {
    g_autoptr(IndexList) path = path_parse(analysis_model(analysis), wrong, NULL);
    g_autoptr(IndexList) given =
        path ? answer_read_path(analysis, line, path->length == 1, NULL) : NULL;
    if (given && index_list_equal(path, given))
        return true;
    Asked asked = {.expression = wrong, .shown = shown, .may_be_named = true};
    Verdict verdict;
    return answer_check(analysis, fmt, &asked, line, &verdict, NULL) && verdict.correct;
}

static Verdict verdict_of_choice(Analysis *analysis, Formatter *fmt, const QuestionChoice *choice) {
    const char *reply = choice->reply ? lesson_fill(analysis, fmt, choice->reply, NULL) : "";
    return (Verdict){.correct = choice->right, .why = reply, .hint = "", .cause = CAUSE_NAMED};
}

bool question_judge_beside(Analysis *analysis, Formatter *fmt, const Question *question,
                           const char *also_shown, const char *line, Verdict *verdict,
                           GError **error) {
    if (!question->answer) {
        g_autoptr(GPtrArray) choices = texts_of_choices(analysis, fmt, question);
        int chosen = 0;
        if (!choice_read(choices, question->words, line, &chosen, error))
            return false;
        *verdict = verdict_of_choice(analysis, fmt, question_choice(question, (guint)chosen));
        return true;
    }
    Asked asked = question_as_asked(analysis, fmt, question, also_shown);
    if (!answer_check(analysis, fmt, &asked, line, verdict, error))
        return false;
    for (guint c = 0; c < question->choices->len && !verdict->correct; c++) {
        const QuestionChoice *wrong = question_choice(question, c);
        if (is_foreseen(analysis, fmt, wrong->text, line, asked.shown)) {
            *verdict = verdict_of_choice(analysis, fmt, wrong);
            break;
        }
    }
    return true;
}

bool question_judge(Analysis *analysis, Formatter *fmt, const Question *question, const char *line,
                    Verdict *verdict, GError **error) {
    return question_judge_beside(analysis, fmt, question, NULL, line, verdict, error);
}

const char *question_hint(Analysis *analysis, Formatter *fmt, const Question *question,
                          guint turn) {
    if (turn < question->hints->len)
        return lesson_fill(analysis, fmt, question->hints->pdata[turn], NULL);
    if (turn > question->hints->len || !question->answer)
        return "";
    g_auto(Reference) asked = {0};
    /* The usual hint, to look at the model, would give a trained parameter away. */
    if (reference_parse(analysis, question->answer, &asked, NULL) && asked.quantity <= Q_END &&
        workspace_row_is_trained(analysis->workspace, reference_parameter(fmt->model, &asked).row))
        return "It is its count, over the sum of the counts in its row.";
    if (!question->working)
        return answer_hint(analysis, fmt, question->answer);
    /* A working in bare numbers would be the answer itself. */
    g_autoptr(GArray) mentions = mentions_find(analysis, question->working);
    return mentions->len
               ? fmt_printf(fmt, "It is %s.", fmt_formula(fmt, analysis, question->working))
               : "";
}

bool looks_like_answer(const Model *model, const char *line) {
    Scanner scanner = {line};
    g_free(statement_keyword(&scanner));
    g_autoptr(IndexList) path = path_parse(model, line, NULL);
    return *scanner.at == '(' || path || text_matches(line, "(?i)\\A *about +[\\d.]");
}

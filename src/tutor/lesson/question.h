/* A question, as lessons, practice, exams, sheets and GIFT all have it, and judging one answer. */
#pragma once

#include "show/report/trellis_variant.h"
#include "tutor/check/answer.h"

enum { POINTS_FOR_QUESTION = 2 }; /* a table has 1 for each cell and each back-pointer */

typedef enum {
    QUESTION_VALUE, /* a number or a path */
    QUESTION_CHOICE,
    QUESTION_TABLE, /* a whole trellis */
    QUESTION_BY_HAND,
} QuestionForm;

typedef struct {
    const char *text, *reply; /* the reply may be NULL */
    bool right;
} QuestionChoice;

/* How a trellis is written. All zeros is plain α. */
typedef struct {
    TrellisVariant variant;
    double log_base; /* 0 unless the cells are logarithms */
} TableStyle;

/* Its strings belong to the lesson or the exercise that it is in. */
typedef struct {
    QuestionForm form;
    const char *words;  /* prose, as lesson_fill takes it; a stock table has none */
    const char *answer; /* of a value: an expression. Otherwise NULL */
    /* May be NULL. An equal expression in earlier answers and parameters: it is shown as the
     * method, and follows a student's own answers through. Most quantities have a usual one. */
    const char *working;
    GArray *choices; /* for a value, wrong answers as expressions, each with its reply */
    GPtrArray *hints;
    GPtrArray *context; /* prose that is shown with it, whose figures a student may work from */
    TableStyle table;
    double points; /* 0 for the usual number */
} Question;

Question *question_new(QuestionForm form, const char *words);
/* The copy's strings are put in `strings`. */
Question *question_copy(const Question *question, GStringChunk *strings);
void question_free(Question *question);

static inline const QuestionChoice *question_choice(const Question *question, guint index) {
    return &g_array_index(question->choices, QuestionChoice, index);
}

/* False if any of its text or its expressions is faulty. */
bool question_check(Analysis *analysis, Formatter *fmt, const Question *question, GError **error);

/* The question and its choices, after question_check. */
bool question_show(Report *report, Analysis *analysis, const Question *question, GError **error);

/* The answer, and its working. */
bool question_show_solution(Report *report, Analysis *analysis, const Question *question,
                            GError **error);

/* For a value or a choice. False if the line cannot be read as an answer. */
bool question_judge(Analysis *analysis, Formatter *fmt, const Question *question, const char *line,
                    Verdict *verdict, GError **error);

/* The same, on a screen that has more figures to work from. `also_shown` may be NULL. */
bool question_judge_beside(Analysis *analysis, Formatter *fmt, const Question *question,
                           const char *also_shown, const char *line, Verdict *verdict,
                           GError **error);
/* Of a value. It borrows from the question and the formatter. */
Asked question_as_asked(Analysis *analysis, Formatter *fmt, const Question *question,
                        const char *also_shown);

/* Such a line is an answer, even if its first word names a command. */
bool question_has_choice_with(Analysis *analysis, const Question *question, const char *line,
                              bool only_at_start);

/* The author's hints in turn, from 0, and then the formula. After those, "". */
const char *question_hint(Analysis *analysis, Formatter *fmt, const Question *question, guint turn);

/* Whether a line typed at a question is an answer, though its first word names a command: a state
 * may be called `start`, and start(1)*2 and "about 0.4" are numbers. */
bool looks_like_answer(const Model *model, const char *line);

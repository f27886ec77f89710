/* Putting and marking the question on a lesson's page. */
#pragma once

#include "tutor/check/answer.h"
#include "tutor/lesson/lesson.h"

/* The question and its choices. False if any of its text or its expressions is faulty. */
bool report_question(Report *report, Analysis *analysis, const LessonPage *page, GError **error);

/* The answer, and its working. */
bool report_solution(Report *report, Analysis *analysis, const LessonPage *page, GError **error);

/* False if the line cannot be read as an answer. */
bool question_judge(Analysis *analysis, Formatter *fmt, const LessonPage *page, const char *line,
                    Verdict *verdict, GError **error);

/* The author's hints in turn, from 0, and then the formula. After those, "". */
const char *question_hint(Analysis *analysis, Formatter *fmt, const LessonPage *page, guint turn);

/* Whether a line typed at a question is an answer, though its first word names a command: a state
 * may be called `start`, and start(1)*2 is a number. */
bool looks_like_answer(const Model *model, const char *line);

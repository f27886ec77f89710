/* Marks an answer, and says what went wrong with it. */
#pragma once

#include "lang/expr/quantity.h"
#include "show/document/report.h"
#include "tutor/check/answer_read.h"
#include "tutor/check/verdict.h"

/* False if the answer cannot be read, or only names what is asked for. */
bool answer_check(Analysis *analysis, Formatter *fmt, const Asked *asked, const char *answer,
                  Verdict *verdict, GError **error);

/* The same where nothing was shown. Unless it `is_set` to a student, the answer may name anything.
 */
bool answer_check_expression(Analysis *analysis, Formatter *fmt, const char *expression,
                             const char *answer, bool is_set, Verdict *verdict, GError **error);

/* A Verdict's hint, before there is any answer. */
const char *answer_hint(Analysis *analysis, Formatter *fmt, const char *expression);

/* "Not right.", or the like, and why. */
const char *fmt_verdict(Formatter *fmt, const Verdict *verdict);
void report_verdict(Report *report, const Verdict *verdict);

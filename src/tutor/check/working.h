/* The working behind an answer: an expression that equals it, in the quantities that come before.
 */
#pragma once

#include "lang/expr/formula.h"
#include "show/document/report.h"

/* P(sequence) from the first column of β, as an expression. NULL if there is no sequence. */
char *likelihood_from_beta(Analysis *analysis);

/* Whether both expressions have a value, and it is the same. */
bool expressions_agree(Analysis *analysis, const char *a, const char *b);

/* Whether books write it in a way of their own, as they write α. */
bool quantity_has_sign(Quantity quantity);

/* An expression as a book would set it: α₁(2) · β₁(2). */
const char *fmt_formula(Formatter *fmt, Analysis *analysis, const char *expression);

/* Shows how `answer` comes about: by `working`, or if that is NULL by its own explanation. */
void report_working(Report *report, Analysis *analysis, const char *answer, const char *working);

/* The number or the path. */
const char *fmt_answer(Formatter *fmt, Analysis *analysis, const char *expression, GError **error);

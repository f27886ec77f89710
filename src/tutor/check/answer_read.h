/* Reads an answer in the ways that people write one. */
#pragma once

#include "lang/expr/quantity.h"
#include "tutor/check/student_number.h"

/* What follows the last '=', so that "alpha(2,3) = 53/432" is an answer. */
const char *answer_conclusion(const char *answer);

/* With "8" for "eight", and "2/3" for "about two thirds". */
char *numbers_in_digits(const char *text);

IndexList *answer_read_path(Analysis *analysis, const char *answer, bool is_one_state,
                            GError **error);

/* Where it can be read in two ways, as 1 1/2 can, the one that gives `truth` counts. */
bool answer_read_number(Analysis *analysis, const char *answer, Num truth, StudentNumber *written,
                        GError **error);
/* The same, but it returns the answer as it was read, with every sign and bracket; or NULL. */
char *answer_read_arithmetic(Analysis *analysis, const char *answer, Num truth,
                             StudentNumber *written, GError **error);

/* Reads a path if `truth` is one, and otherwise a number. On paper, an answer that names a
 * quantity has not been worked out. */
bool answer_read_on_paper(Analysis *analysis, const Value *truth, const char *answer,
                          StudentNumber *number, IndexList **path, GError **error);

/* Whether the line is `hint`, or words such as "I don't know". */
bool asks_for_hint(const char *line);

/* Reads the arithmetic that a student typed, so that nobody is asked for what they have written. */
#pragma once

#include "tutor/check/working_step.h"

/* If the arithmetic is right but for one number, the part of the working that belongs in its place.
 * `typed` is then that number as it was written, and is the caller's. If it was written more than
 * once, `place` says which of the numbers is meant, from 1; it is otherwise 0. NULL if not so. */
const WorkingStep *misplaced_number(Analysis *analysis, const WorkingStep *working,
                                    const char *answer, char **typed, guint *place);

/* Whether the arithmetic has more in it than the part can have: it is a sum where a product is
 * asked for, or it works out a number that is read from the model. */
bool is_more_than_part(const WorkingStep *part, const char *answer);

/* Whether the answer is "working = result", with a sum or product that comes to the truth. */
bool begins_with_right_working(Analysis *analysis, const char *answer, Num truth);

/* How the numbers of an answer compare with those of the right working. */
typedef struct {
    bool is_arithmetic;        /* and not one number */
    const WorkingStep *unused; /* the first part that it lacks, or NULL */
    guint unused_count;
    const char *strays; /* its numbers that are no part, as a list, or NULL */
    guint stray_count;
} NumbersUsed;

NumbersUsed numbers_used(Analysis *analysis, Formatter *fmt, const WorkingStep *working,
                         const char *answer);

/* Whether the arithmetic comes to the truth with brackets round each side of one `sign`, * or /. */
bool is_mended_by_brackets(Analysis *analysis, const char *answer, char sign, Num truth);

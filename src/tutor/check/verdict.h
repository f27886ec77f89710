/* What is asked of a student, and what is said of one answer. */
#pragma once

#include "lang/expr/quantity.h"

typedef struct {
    const char *expression;     /* gives the answer; NULL if the reference does */
    const Reference *reference; /* NULL if the expression does */
    const char *working;        /* an equal expression that shows the method, or NULL */
    const char *shown;          /* text on the screen, whose figures may be worked from; or NULL */
    bool shows_cells;           /* the cells that it is made from are on the screen too */
    bool may_be_named;          /* an answer may just name the quantity, as it may in `check` */
} Asked;

/* What is known of why an answer is not correct. */
typedef enum {
    CAUSE_UNCLEAR,        /* no usual mistake gives it, or several do */
    CAUSE_NAMED,          /* `why` says what it is */
    CAUSE_WRITING,        /* it is nearly right, but lacks digits, brackets or a % */
    CAUSE_EARLY_ROUNDING, /* the method is right */
} Cause;

/* Both strings are markup that the formatter owns, and neither gives the answer away. */
typedef struct {
    bool correct;
    const char *why;  /* names a mistake only if it gives this very answer; "" if none does */
    const char *hint; /* how to work it out; "" for a right answer, or if there is none */
    Cause cause;
} Verdict;

/* The work done on long exact numbers. Each step is estimated from their sizes before it is taken,
 * so that a refusal comes quickly, and is the same on every machine. */
#pragma once

#include "base/error.h"
#include "num/num.h"

typedef struct {
    double work;     /* in multiplications of machine words */
    bool is_patient; /* the user has asked for exact arithmetic */
} Effort;

bool effort_is_spent(const Effort *effort);

/* Each adds to the effort, and fails once that is too much. `sign` is one of + - * / */
bool effort_to_operate(Effort *effort, char sign, Num left, Num right, GError **error);
/* For a power of this size. */
bool effort_to_make(Effort *effort, double bits, GError **error);
bool effort_to_reduce(Effort *effort, Num x, GError **error);
/* For a literal, which is never so long that it cannot be counted afterwards. */
bool effort_to_read(Effort *effort, Num x, GError **error);

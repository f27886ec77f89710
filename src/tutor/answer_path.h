/* Marks a path or a back-pointer, where any that ties with the best is right. */
#pragma once

#include "tutor/answer.h"

/* Sets `correct` and `why`. `reference` is NULL if `truth` is not one quantity. */
void answer_judge_path(Study *study, Pen *pen, const Reference *reference, const Codes *truth,
                       const Codes *given, Verdict *verdict);

/* Whether no value is larger than this one. */
bool is_among_best(const Nums *values, int index);

/* Whether both are states, and no arc joins them. */
bool lacks_arc(const Solver *solver, int from, int to);
const char *describe_no_arc(Pen *pen, int from, int to);

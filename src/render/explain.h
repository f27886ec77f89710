/* `explain`: the formula of a quantity, the numbers put in, the result, and its meaning. */
#pragma once

#include "expr/quantity.h"
#include "render/report.h"

bool report_explanation(Report *report, Study *study, const Reference *reference, GError **error);

/* The expected count behind a parameter, as a sum over the columns of the current sequence. */
Derivation derive_count(Pen *pen, Solver *solver, Parameter parameter, Num count);

/* `explain`: the formula of a quantity, the numbers put in, the result, and its meaning. */
#pragma once

#include "expr/quantity.h"
#include "render/report.h"

bool report_explanation(Report *report, Study *study, const Reference *reference, GError **error);

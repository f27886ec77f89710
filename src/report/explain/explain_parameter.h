/* Where a parameter comes from: its author, an alignment, or the last round of training. */
#pragma once

#include "document/report.h"
#include "expr/quantity.h"

/* `value` is what the reference gives. */
bool explain_parameter(Report *report, Analysis *analysis, const Reference *reference, Num value,
                       GError **error);

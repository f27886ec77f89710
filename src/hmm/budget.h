/* What a model's numbers take, against the limits. A short literal can be a long number: 1e-9999
 * takes 4 kB. */
#pragma once

#include "hmm/model.h"

typedef struct {
    double parameters; /* that are not 0 */
    double long_bytes; /* in numbers that need memory of their own */
} Budget;

Budget budget_of_model(const Model *model);
/* Against the limits alone. */
bool budget_check(Budget budget, GError **error);
/* For numbers that are yet to be made: against the limits, and the memory that is free. */
bool budget_check_ahead(Budget budget, GError **error);

/* `factor`, which is rounded if this many exact multiples of it would be too long. */
Num budget_factor(Num factor, double multiples);

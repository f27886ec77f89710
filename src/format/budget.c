#include "format/budget.h"

#include "base/limits.h"

enum { LARGE_NUMBER_OVERHEAD = 100 };

bool budget_spend(double *bytes_so_far, Num value, GError **error) {
    if (value.kind == NUM_BIG)
        *bytes_so_far += LARGE_NUMBER_OVERHEAD + (double)num_bits(value) / 8;
    return *bytes_so_far <= MAX_LONG_NUMBER_BYTES ||
           FAIL(error, "the exact numbers would take over %d MB; write fewer digits",
                MAX_LONG_NUMBER_BYTES / 1000000);
}

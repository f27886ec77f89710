#include "hmm/budget.h"

#include "base/limits.h"
#include "base/memory.h"

Budget budget_of_model(const Model *model) {
    return (Budget){model->rows.totals.entries, model->rows.totals.long_bytes};
}

bool budget_check(Budget budget, GError **error) {
    if (budget.parameters > MAX_PARAMETERS)
        return FAIL(error, "a model may have at most %d parameters that are not 0", MAX_PARAMETERS);
    return budget.long_bytes <= MAX_LONG_NUMBER_BYTES ||
           FAIL(error, "the model's exact numbers would take over %d MB; give them fewer digits",
                MAX_LONG_NUMBER_BYTES / 1000000);
}

bool budget_check_ahead(Budget budget, GError **error) {
    return budget_check(budget, error) &&
           memory_check(budget.parameters * ROW_ENTRY_BYTES + budget.long_bytes, error);
}

Num budget_factor(Num factor, double multiples) {
    /* Multiples of a short factor fit in a word. Each long one takes a gcd to reduce. */
    enum { SHORT_BITS = 30, MOST_BITS_REDUCED = 400000000 };
    double bits = (double)num_bits(factor);
    bool fits = bits <= SHORT_BITS || (multiples * bits <= MOST_BITS_REDUCED &&
                                       multiples * num_long_bytes(bits) <= MAX_LONG_NUMBER_BYTES);
    return fits ? num_copy(factor) : num_rounded(factor);
}

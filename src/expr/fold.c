#include "expr/fold.h"

#include "expr/operators.h"

/* Shorter numbers are simply taken from left to right. */
enum { LONG_BITS = 4096 };

void fold_clear(Fold *fold) {
    while (fold->count)
        num_clear(&fold->partials[--fold->count]);
}

static Num *last_of(Fold *fold) {
    return &fold->partials[fold->count - 1];
}

static bool merge_last_two(Fold *fold, Effort *effort, GError **error) {
    g_auto(Num) last = *last_of(fold);
    fold->count--;
    return operate(fold->sign, last_of(fold), last, effort, error);
}

bool fold_finish(Fold *fold, Effort *effort, GError **error) {
    while (fold->count > 1)
        if (!merge_last_two(fold, effort, error))
            return false;
    return true;
}

bool fold_extend(Fold *fold, char sign, Num term, Effort *effort, GError **error) {
    /* With rounding, the order matters. */
    if (!num_is_exact(term) && !fold_finish(fold, effort, error))
        return false;
    if (num_is_exact(term) && fold->count < MOST_PARTIALS &&
        num_bits(*last_of(fold)) > MAX(2 * num_bits(term), LONG_BITS))
        fold->partials[fold->count++] = num_int(fold->sign == '*');
    bool ok = operate(sign, last_of(fold), term, effort, error);
    while (ok && fold->count > 1 && 2 * num_bits(*last_of(fold)) >= num_bits(last_of(fold)[-1]))
        ok = merge_last_two(fold, effort, error);
    return ok;
}

/* A sum or a product of many terms. Long exact terms meet others of like length, as in a binary
 * counter, so that the work does not grow with the square of their count. */
#pragma once

#include "expr/effort.h"

enum { MOST_PARTIALS = 32 };

typedef struct {
    char sign;                   /* + or * */
    int count;                   /* from 1 */
    Num partials[MOST_PARTIALS]; /* each under half as long as the one before */
} Fold;

void fold_clear(Fold *fold);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fold, fold_clear)

/* `sign` is the fold's own, or its opposite. */
bool fold_extend(Fold *fold, char sign, Num term, Effort *effort, GError **error);
/* Leaves the whole in the first partial. */
bool fold_finish(Fold *fold, Effort *effort, GError **error);

/* Expected counts as they are added up: a sum for each parameter that is not 0. */
#pragma once

#include "hmm/model.h"

typedef struct {
    const Model *model;
    Row **rows[PART_COUNT]; /* each made when first used, with the entries of the model's row */
} Tally;

Tally tally_new(const Model *model);

/* The sums of a row, in the order of its entries. `end` has one for every state. */
Row *tally_row(Tally *tally, RowId id);

/* Ignores a missing symbol, and the emissions of a plain chain. */
void tally_add(Tally *tally, Part part, int index, int entry, Num amount);

/* Frees the tally. */
Rows tally_finish(Tally *tally);

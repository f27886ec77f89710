/* The recurrence as it comes out with one of the usual mistakes in it. */
#pragma once

#include "render/variant.h"

typedef enum {
    SLIP_NONE,
    SLIP_SUM_OR_MAX, /* the one for the other */
    SLIP_NO_EMISSION,
    SLIP_WRONG_END,
    SLIP_TRANSPOSED,
    SLIP_NO_START,
    SLIP_NO_END,
    SLIP_NO_FIRST_EMISSION,
    SLIP_EARLIER_SYMBOL,
    SLIP_LATER_SYMBOL,
    SLIP_NO_TRANSITION,
    SLIPS
} Slip;

/* Rounds a long fraction: nobody works with those, and they would be slow. */
Num as_by_hand(Num owned);

/* What the student did, to follow "if you". */
const char *slip_words(Slip slip, const Model *model, SweepKind kind);

/* The weight of the arc from → to that enters `column`. */
Num slip_arc_weight(Solver *solver, Slip slip, size_t column, int from, int to);

/* The terms behind a cell, one for each state of the `neighbours`' column. */
Nums *slip_terms(Solver *solver, Slip slip, SweepKind kind, size_t column, int state,
                 const Nums *neighbours);
/* Their sum or their maximum. */
Num slip_combine(Slip slip, SweepKind kind, const Nums *terms);
/* `neighbours` is NULL in the column that the sweep starts from. */
Num slip_cell(Solver *solver, Slip slip, SweepKind kind, size_t column, int state,
              const Nums *neighbours);
/* The same for every state. */
Nums *slip_step(Solver *solver, Slip slip, SweepKind kind, size_t column, const Nums *neighbours);
/* What a scaled table multiplies such a step by. */
Num slip_factor(Solver *solver, Variant variant, size_t column, const Nums *step);
/* Whether a table's factors are its own sums, as all are but those of Rabiner's and Bishop's β. */
bool is_normalized(Variant variant);

/* A column, with the slip made at every step on the way to it. NULL if that is too much work. */
Nums *slip_column(Solver *solver, Slip slip, SweepKind kind, size_t column);
/* The same, but with `first` for the slip in the column that the sweep starts from. */
Nums *slip_column_from(Solver *solver, Slip first, Slip slip, SweepKind kind, size_t column);
/* A column of α or δ times `end`. */
void slip_finish(Solver *solver, Slip slip, Nums *column);
/* P(path, sequence) */
Num slip_joint(Solver *solver, Slip slip, const Codes *path);

/* The column that a sweep fills just before this one. False if there is none. */
bool sweep_neighbour(const Solver *solver, SweepKind kind, size_t column, size_t *neighbour);

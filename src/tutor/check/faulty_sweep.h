/* The recurrence as it comes out with one of the usual mistakes in it. */
#pragma once

#include "report/trellis_variant.h"

typedef enum {
    MISTAKE_NONE,
    MISTAKE_SUM_OR_MAX, /* the one for the other */
    MISTAKE_NO_EMISSION,
    MISTAKE_WRONG_END,
    MISTAKE_TRANSPOSED,
    MISTAKE_NO_START,
    MISTAKE_NO_END,
    MISTAKE_NO_FIRST_EMISSION,
    MISTAKE_EARLIER_SYMBOL,
    MISTAKE_LATER_SYMBOL,
    MISTAKE_NO_TRANSITION,
    MISTAKES
} Mistake;

/* Rounds a long fraction: nobody works with those, and they would be slow. */
Num as_by_hand(Num owned);

/* What the student did, to follow "if you". */
const char *mistake_words(Mistake mistake, const Model *model, SweepKind kind);

/* The weight of the arc from → to that enters `column`. */
Num faulty_arc_weight(Inference *inference, Mistake mistake, size_t column, int from, int to);

/* The terms behind a cell, one for each state of the `neighbours`' column. */
Nums *faulty_terms(Inference *inference, Mistake mistake, SweepKind kind, size_t column, int state,
                   const Nums *neighbours);
/* Their sum or their maximum. */
Num faulty_combine(Mistake mistake, SweepKind kind, const Nums *terms);
/* `neighbours` is NULL in the column that the sweep starts from. */
Num faulty_cell(Inference *inference, Mistake mistake, SweepKind kind, size_t column, int state,
                const Nums *neighbours);
/* The same for every state. */
Nums *faulty_step(Inference *inference, Mistake mistake, SweepKind kind, size_t column,
                  const Nums *neighbours);
/* What a scaled table multiplies such a step by. */
Num faulty_factor(Inference *inference, TrellisVariant variant, size_t column, const Nums *step);
/* Whether a table's factors are its own sums, as all are but those of Rabiner's and Bishop's β. */
bool is_normalized(TrellisVariant variant);

/* A column, with the mistake made at every step on the way to it. NULL if that is too much work. */
Nums *faulty_column(Inference *inference, Mistake mistake, SweepKind kind, size_t column);
/* The same, but with `first` for the mistake in the column that the sweep starts from. */
Nums *faulty_column_from(Inference *inference, Mistake first, Mistake mistake, SweepKind kind,
                         size_t column);
/* A column of α or δ times `end`. */
void faulty_finish(Inference *inference, Mistake mistake, Nums *column);
/* P(path, sequence) */
Num faulty_joint(Inference *inference, Mistake mistake, const IndexList *path);

/* The column that a sweep fills just before this one. False if there is none. */
bool sweep_neighbour(const Inference *inference, SweepKind kind, size_t column, size_t *neighbour);

/* The M step: each new parameter is a ratio of counts. */
#pragma once

#include "hmm/counts.h"
#include "hmm/problem.h"

typedef struct {
    const Model *model; /* before the round */
    const Counts *counts;
    Method method;
    Num pseudocount;
} Estimate;

typedef enum { ROW_LEARNED, ROW_FROZEN, ROW_UNUSED } RowFate;

/* What a row's ratios share. The entries of `end` belong to the states' transition rows. */
typedef struct {
    RowFate fate;
    Num total;   /* the denominator, pseudocounts included */
    int entries; /* how many take a pseudocount */
    Num share;   /* the ratios sum to this: 1, less a frozen `end` */
} Denominator;

void denominator_clear(Denominator *denominator);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Denominator, denominator_clear)

/* The row whose denominator a parameter uses. */
RowId estimate_row_of(Parameter parameter);
Denominator estimate_denominator(const Estimate *estimate, RowId id);
/* Counting from labels smooths every entry. Otherwise zeros stay zero. */
bool estimate_smooths(const Estimate *estimate, Parameter parameter);

/* How many parameters a round estimates, at most. */
double estimate_size(const Model *model, Method method);

/* The new model. A frozen row stays, as does one with no counts; if that was never defined, it
 * becomes uniform. `unused`, which may be NULL, gets the RowIds with no counts. */
Model *estimate_model(const Estimate *wanted, GArray *unused);

/* ln of the prior that pseudocounts stand for, up to a constant. Training raises its sum with the
 * log-likelihood. */
double estimate_ln_prior(const Model *model, Num pseudocount);

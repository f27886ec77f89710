/* How a number of the trellis comes about. Each is recomputed from its neighbours on demand. */
#pragma once

#include "hmm/estimate.h"
#include "render/report.h"
#include "render/series.h"
#include "render/variant.h"

enum { ALL_TERMS = -1 };

/* With only the first `terms_shown` terms worked out, and then no result; or ALL_TERMS. */
Derivation derive_cell(Pen *pen, Solver *solver, Variant variant, size_t column, int state,
                       int terms_shown);
Derivation derive_xi(Pen *pen, Solver *solver, size_t column, int from, int to);
/* The likelihood from the last column of α or the first of β, or the best probability from δ. */
Derivation derive_total(Pen *pen, Solver *solver, Algorithm algorithm);
/* P(path, sequence), or P(path) if `sequence` is NULL. The path may stop short of the end. */
Derivation derive_path(Pen *pen, const Sequence *sequence, const Codes *path, Num probability);
/* The expected count behind a parameter, as a sum over the columns of the current sequence. */
Derivation derive_count(Pen *pen, Solver *solver, Parameter parameter, Num count);
/* A parameter of `after` as a ratio of counts. */
Derivation derive_estimate(Pen *pen, const Estimate *estimate, const Model *after,
                           Parameter parameter);

/* "0 + 1/48 + 11/108" or "max{0, 1/48, 2/27}" for a table; NULL if there is nothing to work out. */
const char *cell_terms(Pen *pen, Solver *solver, Variant variant, size_t column, int state);

/* How `end` leads from the last column of α or δ to the result; NULL if it has no such part. */
const char *describe_end(Pen *pen, Solver *solver, Algorithm algorithm);
/* "ψ₂(3) = 3", and the tie if there is one. */
const char *describe_pointer(Pen *pen, Solver *solver, size_t column, int state);
/* "a(X,Z) is 0, at t = 2", if something makes the path impossible; otherwise NULL. */
const char *describe_impossible_path(Pen *pen, const Sequence *sequence, const Codes *path);

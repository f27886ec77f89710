/* The answers for one model and one sequence, each computed when first asked for.
 * Columns count from 0. */
#pragma once

#include "hmm/trellis.h"

typedef struct Solver Solver;

Solver *solver_new(Engine *engine, const Sequence *sequence, const NumberSystem *system);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

Engine *solver_engine(const Solver *solver);
const Model *solver_model(const Solver *solver);
const Sequence *solver_sequence(const Solver *solver);
const NumberSystem *solver_system(const Solver *solver);
size_t solver_columns(const Solver *solver);
/* See sequence_symbol_into. */
int solver_symbol(const Solver *solver, size_t column);

/* α, β or δ */
Num solver_cell(Solver *solver, SweepKind kind, size_t column, int state);
Nums *solver_column(Solver *solver, SweepKind kind, size_t column);
Num solver_column_sum(Solver *solver, SweepKind kind, size_t column);
/* The last column of α or δ, times `end`. */
Nums *solver_final_terms(Solver *solver, SweepKind kind);

Num solver_likelihood(Solver *solver);
bool solver_is_possible(Solver *solver);
Num solver_best_probability(Solver *solver);

/* One term of the sum or maximum behind a cell. */
typedef struct {
    int other;     /* the state in the neighbouring column */
    int from, to;  /* the arc */
    Num neighbour; /* that state's cell */
    Num product;   /* times the arc's weight */
    bool best;     /* no other term is larger */
} Term;

typedef struct {
    size_t count;
    int symbol; /* on the arcs */
    int winner; /* the first best term; -1 if there are no terms */
    int best_count;
    Term at[];
} Terms;

/* A term for each arc that exists; none in the column that the sweep starts from. */
Terms *solver_terms(Solver *solver, SweepKind kind, size_t column, int state);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)

/* ψ: the first of the best predecessors, or -1 if there are none. */
int solver_pointer(Solver *solver, size_t column, int state);

/* These two need a sequence that is possible. */
Nums *solver_gamma(Solver *solver, size_t column);
Num solver_xi(Solver *solver, size_t column, int from, int to);

/* The mean of γ over each of `bins` parts of some columns, as bins × states doubles. Bin b begins
 * at column first + b · count / bins, and there are no more bins than columns. */
double *solver_gamma_means(Solver *solver, size_t first, size_t count, size_t bins);

/* Borrowed. For an impossible sequence they hold states that mean nothing. Once either is known,
 * so are its probability and solver_is_possible, so ask for the path first. */
const Codes *solver_best_path(Solver *solver);
const Codes *solver_posterior_path(Solver *solver);

/* Poisson and normal emissions, laid out for the vector kernels. Their weights are worked out for
 * a block of positions at a time, and then serve as rows of emissions. */
#pragma once

#include "hmm/model/numeric.h"
#include "hmm/simd/cells.h"

/* For each slot, log₂ of a normal density is constant − (slope · (x − mean))², and that of a
 * Poisson probability is constant + slope · x − log₂ x!. */
typedef struct {
    double *mean, *slope, *constant;
    double *centre; /* of the sums for the M step; at first the mean */
} ChannelTerms;

enum { NO_EMITTER = -1, TABLED_COUNTS = 1024 };

/* A row has a slot for each state, or with `emits arc` for each weight of the forward matrix. */
typedef struct {
    const Model *model;
    size_t slots, stride, channels;
    int *emitters;                 /* of each slot */
    const double *log_factorials;  /* of the first TABLED_COUNTS */
    const struct Kernels *kernels; /* for few slots these are wider than the sweep's */
    double *padding;               /* 0 for each slot, and −∞ for the rest of the stride */
    ChannelTerms terms[];
} DensityTable;

/* It takes over `emitters`. The stride is whole tiles, unless there are no more slots than one has.
 */
DensityTable *density_table_new(const Model *model, int *emitters, size_t slots, size_t stride);
DensityTable *density_table_of_states(const Model *model, size_t stride);
void density_table_free(DensityTable *table);

/* The kernels add up γ, γ(x−c) and γ(x−c)² about a centre c, in a row of slots each. */
enum { ABOUT_WEIGHTS, ABOUT_DEVIATIONS, ABOUT_SQUARES, SUMS_ABOUT };

/* log₂ of a slot's probability of a count that is too large for the terms above. */
double density_table_large(const DensityTable *table, size_t channel, size_t slot, double x);

/* Each row is divided by a power of two that brings its largest weight near 1. */
typedef struct {
    const double *values; /* from the first position on; NULL if all are missing */
    size_t count, capacity;
    Cells rows;
    int64_t *offsets; /* entry t adds up those powers' exponents for the rows before t */
    bool is_extended; /* some weight is too small for the plain kernels */
    bool has_shifts;  /* some shift in `rows` is not 0, perhaps from earlier positions */
    void *memory;
} DensityBlock;

/* Moves a block, which starts zero-filled. False if it is there already, and so still filled. */
bool density_block_place(DensityBlock *block, const DensityTable *table, const double *values,
                         size_t count);
void density_block_clear(DensityBlock *block);

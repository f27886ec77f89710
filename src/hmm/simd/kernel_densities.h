/* The weights of counts and measurements, and the sums that re-estimate their distributions. */
#pragma once

#include "hmm/simd/pack.h"

/* Adding this to a number under 2^51 leaves the nearest whole number in the low bits. */
#define ROUNDER 0x1.8p52

INLINE Lanes lanes_at(const double *values) {
    Lanes x;
    memcpy(&x, values, sizeof x);
    return x;
}

INLINE void lanes_add(double *sums, Lanes x) {
    x += lanes_at(sums);
    memcpy(sums, &x, sizeof x);
}

/* 2^f for f within ±1/2, by Taylor's series, whose terms are paired to shorten the wait. */
INLINE Lanes exp2_of_fraction(Lanes f) {
    Lanes x = f * G_LN2, x2 = x * x, x4 = x2 * x2;
    Lanes low = (1 + x) + x2 * (1.0 / 2 + x * (1.0 / 6));
    Lanes middle = (1.0 / 24 + x * (1.0 / 120)) + x2 * (1.0 / 720 + x * (1.0 / 5040));
    Lanes high = (1.0 / 40320 + x * (1.0 / 362880)) + x2 * (1.0 / 3628800 + x * (1.0 / 39916800));
    return low + x4 * (middle + x4 * (high + x4 * (1.0 / 479001600)));
}

INLINE void add_log_densities(const DensityTable *table, size_t channel, double x, double *row) {
    ChannelTerms terms = table->terms[channel];
    if (table->model->channels.distribution[channel] == DISTRIBUTION_NORMAL) {
        for (size_t j = 0; j < table->slots; j += LANES) {
            Lanes z = (x - lanes_at(terms.mean + j)) * lanes_at(terms.slope + j);
            lanes_add(row + j, lanes_at(terms.constant + j) - z * z);
        }
    } else if (x < TABLED_COUNTS) {
        double log_factorial = table->log_factorials[(int)x];
        for (size_t j = 0; j < table->slots; j += LANES)
            lanes_add(row + j,
                      lanes_at(terms.constant + j) + x * lanes_at(terms.slope + j) - log_factorial);
    } else {
        for (size_t j = 0; j < table->slots; j++)
            row[j] += density_table_large(table, channel, j, x);
    }
}

/* The logarithms go where the shifts will be. */
INLINE void fill_logarithms(const DensityTable *table, DensityBlock *block) {
    for (size_t t = 0; t < block->count; t++) {
        double *row = block->rows.shifts + t * table->stride;
        Lanes largest = spread(LEAST_LN_DENSITY / G_LN2);
        for (size_t j = 0; j < table->slots; j += LANES)
            memcpy(row + j, table->padding + j, sizeof(Lanes));
        for (size_t c = 0; block->values && c < table->channels; c++) {
            double x = block->values[t * table->channels + c];
            if (!isnan(x))
                add_log_densities(table, c, x, row);
        }
        for (size_t j = 0; j < table->slots; j += LANES)
            largest = lanes_max(largest, lanes_at(row + j));
        int64_t offset = block->offsets[t] + (int64_t)largest_lane(largest);
        block->offsets[t + 1] = MAX(offset, 2 * EXTENDED_LEAST_EXPONENT);
    }
}

/* 2^(logarithm − offset). The shift is 0 unless the weight is too small for the plain kernels. */
INLINE Pack weight_of(Lanes logarithm, Lanes offset) {
    const Lanes least_plain = spread(ilogb(LEAST_WEIGHT) + 1);
    Mask counts = logarithm >= LEAST_LN_DENSITY / G_LN2;
    Lanes y = (Lanes)(counts & (Mask)(logarithm - offset));
    Lanes whole = y + ROUNDER - ROUNDER, kept = lanes_max(whole, least_plain);
    Lanes power = (Lanes)((Bits)(kept + (ROUNDER + 1023)) << 52);
    return (Pack){(Lanes)(counts & (Mask)(exp2_of_fraction(y - whole) * power)), whole - kept};
}

/* A vector holds neighbouring slots of one position. */
INLINE void fill_by_slots(const DensityTable *table, DensityBlock *block) {
    const size_t slots = table->slots, stride = table->stride;
    const DensityBlock own = *block;
    Bits any_shift = {0};
    fill_logarithms(table, block);
    for (size_t t = 0; t < own.count; t++) {
        Lanes offset = spread((double)(own.offsets[t + 1] - own.offsets[t]));
        for (size_t j = t * stride; j < t * stride + slots; j += LANES) {
            Pack weight = weight_of(lanes_at(own.rows.shifts + j), offset);
            any_shift |= (Bits)weight.shift;
            store(own.rows, j, weight, true);
        }
    }
    block->is_extended = SIGNS(any_shift);
}

/* One channel's values from position t on. Those past the end are missing. */
INLINE Lanes values_from(const DensityTable *table, const DensityBlock *block, size_t channel,
                         size_t t) {
    if (table->channels == 1 && t + LANES <= block->count)
        return lanes_at(block->values + t);
    Lanes x = spread(NAN);
    for (size_t k = 0; k < LANES && t + k < block->count; k++)
        x[k] = block->values[(t + k) * table->channels + channel];
    return x;
}

/* The logarithms of those counts that are past the table, and 0 for the rest. */
static TARGET Lanes large_counts(const DensityTable *table, size_t channel, size_t slot, Lanes x) {
    Lanes logarithms = spread(0);
    for (int k = 0; k < LANES; k++)
        if (x[k] >= TABLED_COUNTS)
            logarithms[k] = density_table_large(table, channel, slot, x[k]);
    return logarithms;
}

/* Adds to each slot's logarithms those of one channel at several positions. */
INLINE void add_channel(const DensityTable *table, size_t channel, Lanes x, size_t slots,
                        Lanes *logarithms) {
    ChannelTerms terms = table->terms[channel];
    Mask is_seen = x <= INFINITY;
    if (table->model->channels.distribution[channel] == DISTRIBUTION_NORMAL) {
        UNROLLED for (size_t i = 0; i < slots; i++) {
            Lanes z = (x - terms.mean[i]) * terms.slope[i];
            logarithms[i] += (Lanes)(is_seen & (Mask)(terms.constant[i] - z * z));
        }
        return;
    }
    Mask is_tabled = x < (double)TABLED_COUNTS;
    Lanes counts = (Lanes)(is_tabled & (Mask)x), log_factorials = spread(0);
    UNROLLED for (int k = 0; k < LANES; k++) {
        log_factorials[k] = table->log_factorials[(int)counts[k]];
    }
    UNROLLED for (size_t i = 0; i < slots; i++) {
        Lanes own = terms.constant[i] + counts * terms.slope[i] - log_factorials;
        logarithms[i] += (Lanes)(is_tabled & (Mask)own);
    }
    if (G_LIKELY(!SIGNS(is_seen & ~is_tabled)))
        return;
    UNROLLED for (size_t i = 0; i < slots; i++) {
        logarithms[i] += large_counts(table, channel, i, x);
    }
}

INLINE void scatter(double *first, size_t stride, Lanes x) {
    UNROLLED for (size_t k = 0; k < LANES; k++) {
        first[k * stride] = x[k];
    }
}

/* Few slots would leave lanes idle, so here a vector holds one slot at neighbouring positions. */
INLINE void fill_by_positions(const DensityTable *table, DensityBlock *block, size_t slots) {
    const size_t stride = table->stride;
    const DensityBlock own = *block;
    if (own.has_shifts)
        memset(own.rows.shifts, 0, (own.capacity + TILE) * stride * sizeof(double));
    bool any_shift = false;
    int64_t total = 0;
    for (size_t t = 0; t < own.count; t += LANES) {
        Lanes logarithms[TILE], largest = spread(LEAST_LN_DENSITY / G_LN2);
        UNROLLED for (size_t i = 0; i < TILE; i++) {
            logarithms[i] = spread(0);
        }
        for (size_t c = 0; own.values && c < table->channels; c++)
            add_channel(table, c, values_from(table, &own, c, t), slots, logarithms);
        UNROLLED for (size_t i = 0; i < slots; i++) {
            largest = lanes_max(largest, logarithms[i]);
        }
        Mask exponents = __builtin_convertvector(largest, Mask);
        UNROLLED for (size_t k = 0; k < LANES; k++) {
            total += exponents[k];
            own.offsets[t + k + 1] = total;
        }
        total = MAX(total, 2 * EXTENDED_LEAST_EXPONENT);
        UNROLLED for (size_t i = 0; i < slots; i++) {
            Pack weight = weight_of(logarithms[i], __builtin_convertvector(exponents, Lanes));
            scatter(own.rows.values + t * stride + i, stride, weight.value);
            if (G_LIKELY(!SIGNS(weight.shift)))
                continue;
            scatter(own.rows.shifts + t * stride + i, stride, weight.shift);
            any_shift = true;
        }
    }
    block->is_extended = any_shift;
    block->has_shifts = any_shift;
}

/* The commonest sizes are compiled apart, which keeps their logarithms in registers. */
static TARGET void fill_densities(const DensityTable *table, DensityBlock *block) {
    if (table->slots == 2)
        fill_by_positions(table, block, 2);
    else if (table->slots == 3)
        fill_by_positions(table, block, 3);
    else if (table->slots == 4)
        fill_by_positions(table, block, 4);
    else if (table->slots <= TILE)
        fill_by_positions(table, block, table->slots);
    else
        fill_by_slots(table, block);
}

/* Adds γ, γ(x−c) and γ(x−c)² of the slots from j on, over `count` positions, to a row of sums each.
 */
INLINE void add_moments(const DensityTable *table, const double *values, const Lanes *gammas,
                        size_t count, size_t j, double *sums) {
    size_t stride = table->stride, channels = table->channels;
    for (size_t c = 0; c < channels; c++) {
        Lanes centre = lanes_at(table->terms[c].centre + j);
        Lanes weights = spread(0), deviations = spread(0), squares = spread(0);
        UNROLLED for (size_t k = 0; k < count; k++) {
            double x = values[k * channels + c];
            if (G_UNLIKELY(isnan(x)))
                continue;
            Lanes deviation = x - centre;
            weights += gammas[k];
            deviations += gammas[k] * deviation;
            squares += gammas[k] * deviation * deviation;
        }
        double *rows = sums + c * SUMS_ABOUT * stride + j;
        lanes_add(rows + ABOUT_WEIGHTS * stride, weights);
        lanes_add(rows + ABOUT_DEVIATIONS * stride, deviations);
        lanes_add(rows + ABOUT_SQUARES * stride, squares);
    }
}

/* One number: an exact fraction, or a rounded value. Rounding spreads to every result.
 *
 * Nums are passed by value and never change. Arguments are borrowed. A returned Num is the
 * caller's: hold it in a g_auto(Num). Those from num_int, num_ratio and num_of_* hold no memory,
 * nor does a zero-filled Num, which is an exact 0. */
#pragma once

#include "hmm/num/extended_double.h"

#include <glib.h>
#include <gmp.h>
#include <stdbool.h>

typedef struct BigFraction BigFraction;

enum { NUM_SMALL, NUM_BIG, NUM_ROUNDED };

typedef struct {
    union {
        int64_t numerator;
        BigFraction *big;
        double mantissa;
    };
    int64_t scale : 61; /* small: the denominator less one; rounded: the power of two */
    int64_t kind : 3;
} Num;

#define NUM_ZERO ((Num){.numerator = 0})
#define NUM_ONE ((Num){.numerator = 1})

/* Rounded values this close, relative to their size, count as equal: rounding must not break a
 * tie. */
#define NUM_TIE_TOLERANCE 0x1p-36

/* Both take magnitudes under 2^60, and a denominator above 0. */
Num num_int(int64_t value);
Num num_ratio(int64_t numerator, int64_t denominator);
/* digits / 10^places, where `places` is not negative. It may hold memory. */
Num num_decimal(uint64_t digits, int places);

/* Rounded, except for 0: an ExtendedDouble cannot underflow, so its 0 is a true one. */
static inline Num num_of_extended(ExtendedDouble value) {
    if (value.mantissa == 0)
        return NUM_ZERO;
    return (Num){.mantissa = value.mantissa, .scale = value.exponent, .kind = NUM_ROUNDED};
}
static inline Num num_of_double(double value) {
    return num_of_extended(extended_make(value, 0));
}

/* Large fractions are reduced only when shown, which keeps a shared denominator cheap. */
Num num_fraction(mpz_srcptr numerator, mpz_srcptr denominator);
Num num_fraction_in_lowest_terms(mpz_srcptr numerator, mpz_srcptr denominator);
/* Without copying: the integers, of which the denominator is positive, must not change until
 * release(lender) is called. All the fractions of one lender have the same denominator. */
Num num_fraction_lent(mpz_srcptr numerator, mpz_srcptr denominator, gpointer lender,
                      GDestroyNotify release);
Num num_reduced(Num x);
/* The parts of an exact value, as they stand. */
void num_parts(Num x, mpz_ptr numerator, mpz_ptr denominator);
/* Their size; 0 for a rounded value. */
size_t num_bits(Num x);
/* About the memory that a value holds, and that an exact one of many bits would. */
double num_held_bytes(Num x);
double num_long_bytes(double bits);
/* Of an exact value that is not 0; negative if they are in the denominator. */
int64_t num_factors_of_two(Num x);

void big_ref(BigFraction *big);
void big_unref(BigFraction *big);

static inline Num num_copy(Num x) {
    if (x.kind == NUM_BIG)
        big_ref(x.big);
    return x;
}
/* Frees *x and stores `owned` there. */
static inline void num_replace(Num *x, Num owned) {
    if (x->kind == NUM_BIG)
        big_unref(x->big);
    *x = owned;
}
static inline void num_clear(Num *x) {
    num_replace(x, NUM_ZERO);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Num, num_clear)

static inline bool num_is_exact(Num x) {
    return x.kind != NUM_ROUNDED;
}
static inline bool num_is_zero(Num x) {
    return x.kind == NUM_ROUNDED ? x.mantissa == 0 : x.kind == NUM_SMALL && x.numerator == 0;
}
/* True only if they are equal; false proves nothing. */
static inline bool num_is_same(Num a, Num b) {
    return a.numerator == b.numerator && a.scale == b.scale && a.kind == b.kind;
}
/* The logarithm of 0 is the one infinite value. It can be shown, but not computed with. */
static inline bool num_is_finite(Num x) {
    return x.kind != NUM_ROUNDED || isfinite(x.mantissa);
}
int num_sign(Num x);
bool num_to_int(Num x, int64_t *whole);
ExtendedDouble exact_to_extended(Num exact);
static inline ExtendedDouble num_to_extended(Num x) {
    return num_is_exact(x) ? exact_to_extended(x) : (ExtendedDouble){x.mantissa, x.scale};
}
static inline double num_to_double(Num x) {
    return extended_to_double(num_to_extended(x));
}
Num num_rounded(Num x);

Num num_add(Num a, Num b);
Num num_sum(const Num *terms, size_t count);
Num num_sub(Num a, Num b);
Num num_mul(Num a, Num b);
Num num_div(Num a, Num nonzero);
Num num_negate(Num x);
Num num_pow(Num base, int64_t exponent);
void num_add_to(Num *sum, Num x);
void num_add_product(Num *sum, Num a, Num b);
void num_mul_by(Num *product, Num x);
void num_div_by(Num *quotient, Num nonzero);

/* Of a value that is not negative. `base` is 2, 10, or 0 for e. Exact where the result is whole. */
Num num_log(Num x, int base);
double num_ln(Num x);

int num_compare(Num a, Num b);
/* Like num_compare, but 0 within NUM_TIE_TOLERANCE if either is rounded. */
int num_rank(Num a, Num b);

/* A list of Nums that owns them. It starts full of zeros. */
typedef struct {
    size_t count;
    Num at[];
} Nums;

Nums *nums_new(size_t count);
Nums *nums_copy(const Nums *nums);
void nums_free(Nums *nums);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nums, nums_free)
Num nums_sum(const Nums *nums);
Num nums_product(const Nums *nums);
/* The first of the largest, by num_rank. */
size_t nums_best(const Nums *nums);
/* Divides by the sum, unless that is 0. */
void nums_normalize(Nums *nums);
/* A divisor of 0 leaves them as they are. */
void nums_divide(Nums *nums, Num divisor);
/* The size of the common denominator of exact values, or something over `enough`. */
double nums_denominator_bits(const Num *values, size_t count, double enough);

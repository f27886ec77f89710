/* Making, copying and converting Nums. */
#include "hmm/num/num_internal.h"

BigFraction *big_new(void) {
    BigFraction *big = g_atomic_rc_box_new0(BigFraction);
    mpz_inits(big->numerator, big->denominator, NULL);
    return big;
}

static void big_clear(gpointer data) {
    BigFraction *big = data;
    if (big->lender)
        big->release(big->lender);
    else
        mpz_clears(big->numerator, big->denominator, NULL);
}

void big_ref(BigFraction *big) {
    (void)g_atomic_rc_box_acquire(big);
}

void big_unref(BigFraction *big) {
    g_atomic_rc_box_release_full(big, big_clear);
}

static void big_reduce(BigFraction *big) {
    mpz_t common;
    mpz_init(common);
    mpz_gcd(common, big->numerator, big->denominator);
    mpz_divexact(big->numerator, big->numerator, common);
    mpz_divexact(big->denominator, big->denominator, common);
    mpz_clear(common);
    big->in_lowest_terms = true;
}

Num big_finish(BigFraction *big) {
    if (mpz_sgn(big->denominator) < 0) {
        mpz_neg(big->numerator, big->numerator);
        mpz_neg(big->denominator, big->denominator);
    }
    size_t shorter = MIN(mpz_size(big->numerator), mpz_size(big->denominator));
    if (!big->in_lowest_terms &&
        (shorter == 0 || mpz_size(big->denominator) <= CHEAP_TO_REDUCE_LIMBS))
        big_reduce(big);
    if (mpz_sizeinbase(big->numerator, 2) > SMALL_BITS ||
        mpz_sizeinbase(big->denominator, 2) > SMALL_BITS)
        return (Num){.big = big, .kind = NUM_BIG};
    Num small = {.numerator = mpz_get_si(big->numerator),
                 .scale = mpz_get_si(big->denominator) - 1};
    big_unref(big);
    return small;
}

static Num from_parts(mpz_srcptr numerator, mpz_srcptr denominator, bool in_lowest_terms) {
    BigFraction *big = big_new();
    mpz_set(big->numerator, numerator);
    mpz_set(big->denominator, denominator);
    big->in_lowest_terms = in_lowest_terms;
    return big_finish(big);
}

Num num_fraction(mpz_srcptr numerator, mpz_srcptr denominator) {
    return from_parts(numerator, denominator, false);
}

Num num_fraction_in_lowest_terms(mpz_srcptr numerator, mpz_srcptr denominator) {
    return from_parts(numerator, denominator, true);
}

Num num_fraction_lent(mpz_srcptr numerator, mpz_srcptr denominator, gpointer lender,
                      GDestroyNotify release) {
    if (mpz_sgn(numerator) == 0 || mpz_size(denominator) <= CHEAP_TO_REDUCE_LIMBS) {
        Num copy = num_fraction(numerator, denominator);
        release(lender);
        return copy;
    }
    BigFraction *big = g_atomic_rc_box_new(BigFraction);
    *big = (BigFraction){{*numerator}, {*denominator}, false, lender, release};
    return (Num){.big = big, .kind = NUM_BIG};
}

Num num_int(int64_t value) {
    return (Num){.numerator = value};
}

Num num_ratio(int64_t numerator, int64_t denominator) {
    if (numerator == 0)
        return NUM_ZERO;
    if (denominator == 1)
        return num_int(numerator);
    mp_limb_t magnitude = (mp_limb_t)labs(numerator);
    int64_t common = (int64_t)mpn_gcd_1(&magnitude, 1, (mp_limb_t)denominator);
    return (Num){.numerator = numerator / common, .scale = denominator / common - 1};
}

Num num_decimal(uint64_t digits, int places) {
    if (digits == 0)
        return NUM_ZERO;
    int twos = MIN(places, __builtin_ctzll(digits)), fives = places;
    for (digits >>= twos; fives && digits % 5 == 0; fives--)
        digits /= 5;
    twos = places - twos;
    if (digits >> SMALL_BITS == 0 && twos + fives * log2(5) < SMALL_BITS) {
        int64_t denominator = INT64_C(1) << twos;
        while (fives--)
            denominator *= 5;
        return (Num){.numerator = (int64_t)digits, .scale = denominator - 1};
    }
    BigFraction *big = big_new();
    mpz_set_ui(big->numerator, digits);
    mpz_ui_pow_ui(big->denominator, 5, (unsigned long)fives);
    mpz_mul_2exp(big->denominator, big->denominator, (mp_bitcnt_t)twos);
    big->in_lowest_terms = true;
    return big_finish(big);
}

Num num_reduced(Num x) {
    if (x.kind != NUM_BIG || x.big->in_lowest_terms)
        return num_copy(x);
    BigFraction *big = big_new();
    num_parts(x, big->numerator, big->denominator);
    big_reduce(big);
    return big_finish(big);
}

void num_parts(Num x, mpz_ptr numerator, mpz_ptr denominator) {
    Parts parts;
    parts_of(x, &parts);
    mpz_set(numerator, parts.numerator);
    mpz_set(denominator, parts.denominator);
}

size_t num_bits(Num x) {
    if (!num_is_exact(x))
        return 0;
    Parts parts;
    parts_of(x, &parts);
    return MAX(mpz_sizeinbase(parts.numerator, 2), mpz_sizeinbase(parts.denominator, 2));
}

double num_long_bytes(double bits) {
    enum { OVERHEAD = 100 };
    return OVERHEAD + bits / 8;
}

double num_held_bytes(Num x) {
    return x.kind == NUM_BIG ? num_long_bytes((double)num_bits(x)) : 0;
}

int64_t num_factors_of_two(Num x) {
    Parts parts;
    parts_of(x, &parts);
    return (int64_t)mpz_scan1(parts.numerator, 0) - (int64_t)mpz_scan1(parts.denominator, 0);
}

int num_sign(Num x) {
    if (x.kind == NUM_BIG)
        return mpz_sgn(x.big->numerator);
    if (x.kind == NUM_ROUNDED)
        return compare_values(x.mantissa, 0);
    return compare_values((double)x.numerator, 0);
}

bool num_to_int(Num x, int64_t *whole) {
    /* Spares a long fraction its gcd. */
    if (x.kind == NUM_BIG && !mpz_divisible_p(x.big->numerator, x.big->denominator))
        return false;
    g_auto(Num) reduced = num_reduced(x);
    if (reduced.kind != NUM_SMALL || small_denominator(reduced) != 1)
        return false;
    *whole = reduced.numerator;
    return true;
}

/* The first 64 bits of a magnitude that is not 0, and the power of two that they leave out. */
static uint64_t leading_bits(mpz_srcptr x, int64_t *exponent) {
    mp_size_t size = (mp_size_t)mpz_size(x);
    uint64_t high = mpz_getlimbn(x, size - 1), low = size > 1 ? mpz_getlimbn(x, size - 2) : 0;
    int zeros = __builtin_clzll(high);
    *exponent = (size - 1) * 64 - zeros;
    return zeros ? high << zeros | low >> (64 - zeros) : high;
}

/* GMP's own conversions truncate. This one rounds, so that 17 saved digits give back a double. */
static ExtendedDouble quotient_to_extended(mpz_srcptr numerator, mpz_srcptr denominator) {
    if (mpz_sgn(numerator) == 0)
        return (ExtendedDouble){0};
    int64_t above, below;
    uint64_t top = leading_bits(numerator, &above), bottom = leading_bits(denominator, &below);
    mp_limb_t shifted[2] = {top << 63, top >> 1}, quotient[2];
    bool is_inexact = mpn_divrem_1(quotient, 0, shifted, 2, bottom) != 0;
    return extended_make((double)(quotient[0] | is_inexact) * mpz_sgn(numerator),
                         above - below - 63);
}

ExtendedDouble exact_to_extended(Num exact) {
    if (exact.kind == NUM_SMALL && (labs(exact.numerator) | small_denominator(exact)) >> 53 == 0)
        return extended_make((double)exact.numerator / (double)small_denominator(exact), 0);
    Parts parts;
    parts_of(exact, &parts);
    return quotient_to_extended(parts.numerator, parts.denominator);
}

Num num_rounded(Num x) {
    return num_is_exact(x) ? num_of_extended(num_to_extended(x)) : x;
}

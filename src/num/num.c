#include "num/num.h"

#include <stdlib.h>

struct BigFraction {
    mpz_t numerator, denominator;
    bool in_lowest_terms;
};

enum { SMALL_BITS = 60, CHEAP_TO_REDUCE_LIMBS = 3 };

G_STATIC_ASSERT(sizeof(long) == sizeof(int64_t) && sizeof(mp_limb_t) == sizeof(int64_t));

static int64_t small_denominator(Num x) {
    return (int64_t)x.scale + 1;
}

static bool fits_small(int64_t value) {
    return value > -(INT64_C(1) << SMALL_BITS) && value < INT64_C(1) << SMALL_BITS;
}

/* Either kind of exact value as GMP integers, without allocating. */
typedef struct {
    mpz_srcptr numerator, denominator;
    mpz_t integers[2];
    mp_limb_t limbs[2];
} Parts;

static void parts_of(Num x, Parts *parts) {
    if (x.kind == NUM_BIG) {
        parts->numerator = x.big->numerator;
        parts->denominator = x.big->denominator;
        return;
    }
    parts->limbs[0] = (mp_limb_t)labs(x.numerator);
    parts->limbs[1] = (mp_limb_t)small_denominator(x);
    parts->numerator = mpz_roinit_n(parts->integers[0], &parts->limbs[0], num_sign(x));
    parts->denominator = mpz_roinit_n(parts->integers[1], &parts->limbs[1], 1);
}

static BigFraction *big_new(void) {
    BigFraction *big = g_atomic_rc_box_new0(BigFraction);
    mpz_inits(big->numerator, big->denominator, NULL);
    return big;
}

static void big_clear(gpointer data) {
    BigFraction *big = data;
    mpz_clears(big->numerator, big->denominator, NULL);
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

static Num big_finish(BigFraction *big) {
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
    g_atomic_rc_box_release_full(big, big_clear);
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

static Num rounded(Wide value) {
    return (Num){.mantissa = value.mantissa, .scale = value.exponent, .kind = NUM_ROUNDED};
}

Num num_of_wide(Wide value) {
    return value.mantissa == 0 ? NUM_ZERO : rounded(value);
}

Num num_of_double(double value) {
    return num_of_wide(wide_make(value, 0));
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

Num num_copy(Num x) {
    if (x.kind == NUM_BIG)
        x.big = g_atomic_rc_box_acquire(x.big);
    return x;
}

void num_clear(Num *x) {
    num_replace(x, NUM_ZERO);
}

void num_replace(Num *x, Num owned) {
    if (x->kind == NUM_BIG)
        g_atomic_rc_box_release_full(x->big, big_clear);
    *x = owned;
}

int num_sign(Num x) {
    if (x.kind == NUM_BIG)
        return mpz_sgn(x.big->numerator);
    if (x.kind == NUM_ROUNDED)
        return (x.mantissa > 0) - (x.mantissa < 0);
    return (x.numerator > 0) - (x.numerator < 0);
}

bool num_to_int(Num x, int64_t *whole) {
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
static Wide quotient_to_wide(mpz_srcptr numerator, mpz_srcptr denominator) {
    if (mpz_sgn(numerator) == 0)
        return (Wide){0};
    int64_t above, below;
    uint64_t top = leading_bits(numerator, &above), bottom = leading_bits(denominator, &below);
    mp_limb_t shifted[2] = {top << 63, top >> 1}, quotient[2];
    bool is_inexact = mpn_divrem_1(quotient, 0, shifted, 2, bottom) != 0;
    return wide_make((double)(quotient[0] | is_inexact) * mpz_sgn(numerator), above - below - 63);
}

Wide num_to_wide(Num x) {
    if (x.kind == NUM_ROUNDED)
        return (Wide){x.mantissa, x.scale};
    if (x.kind == NUM_SMALL && (labs(x.numerator) | small_denominator(x)) >> 53 == 0)
        return wide_make((double)x.numerator / (double)small_denominator(x), 0);
    Parts parts;
    parts_of(x, &parts);
    return quotient_to_wide(parts.numerator, parts.denominator);
}

double num_to_double(Num x) {
    return wide_to_double(num_to_wide(x));
}

Num num_rounded(Num x) {
    return num_is_exact(x) ? num_of_wide(num_to_wide(x)) : x;
}

/* Puts both over their least common denominator, then adds or divides the numerators. The gcd is
 * quick, because the denominators that meet here share nearly all their factors. */
static Num combine_numerators(Num a, Num b, bool divide) {
    Parts x, y;
    parts_of(a, &x);
    parts_of(b, &y);
    BigFraction *big = big_new();
    mpz_t x_factor, y_factor;
    mpz_inits(x_factor, y_factor, NULL);
    mpz_gcd(y_factor, x.denominator, y.denominator);
    mpz_divexact(x_factor, y.denominator, y_factor);
    mpz_divexact(y_factor, x.denominator, y_factor);
    mpz_mul(big->numerator, x.numerator, x_factor);
    if (divide) {
        mpz_mul(big->denominator, y.numerator, y_factor);
    } else {
        mpz_addmul(big->numerator, y.numerator, y_factor);
        mpz_mul(big->denominator, x.denominator, x_factor);
    }
    mpz_clears(x_factor, y_factor, NULL);
    return big_finish(big);
}

static bool small_product(int64_t a, int64_t b, int64_t *product) {
    return !__builtin_mul_overflow(a, b, product) && fits_small(*product);
}

static bool both_small(Num a, Num b) {
    return a.kind == NUM_SMALL && b.kind == NUM_SMALL;
}

static bool is_exact_zero(Num x) {
    return x.kind == NUM_SMALL && x.numerator == 0;
}

Num num_add(Num a, Num b) {
    if (is_exact_zero(a) || is_exact_zero(b))
        return num_copy(is_exact_zero(a) ? b : a);
    if (!num_is_exact(a) || !num_is_exact(b))
        return rounded(wide_add(num_to_wide(a), num_to_wide(b)));
    int64_t left, right, denominator;
    if (both_small(a, b) && small_product(a.numerator, small_denominator(b), &left) &&
        small_product(b.numerator, small_denominator(a), &right) && fits_small(left + right) &&
        small_product(small_denominator(a), small_denominator(b), &denominator))
        return num_ratio(left + right, denominator);
    return combine_numerators(a, b, false);
}

/* The entries of a row soon stop adding factors to their common denominator, so a sum that is
 * reduced only at the end needs hardly any gcds. */
static void add_unreduced(BigFraction *sum, Num x, mpz_ptr factor, mpz_ptr rest) {
    Parts parts;
    parts_of(x, &parts);
    mpz_tdiv_qr(factor, rest, sum->denominator, parts.denominator);
    if (mpz_sgn(rest) != 0) {
        mpz_gcd(rest, rest, parts.denominator);
        mpz_divexact(factor, sum->denominator, rest);
        mpz_divexact(rest, parts.denominator, rest);
        mpz_mul(sum->numerator, sum->numerator, rest);
        mpz_mul(sum->denominator, sum->denominator, rest);
    }
    mpz_addmul(sum->numerator, parts.numerator, factor);
}

/* Adds the first terms, for as long as one small fraction can hold them. Returns how many. */
static size_t add_small_terms(const Num *terms, size_t count, Num *sum) {
    int64_t numerator = 0, denominator = 1, scaled;
    size_t k = 0;
    for (; k < count && terms[k].kind == NUM_SMALL; k++) {
        int64_t own = small_denominator(terms[k]), grown = numerator, common = denominator;
        if (denominator % own != 0) {
            int64_t missing = small_denominator(num_ratio(denominator, own));
            if (!small_product(numerator, missing, &grown) ||
                !small_product(denominator, missing, &common))
                break;
        }
        if (!small_product(terms[k].numerator, common / own, &scaled) ||
            !fits_small(grown + scaled))
            break;
        numerator = grown + scaled;
        denominator = common;
    }
    *sum = num_ratio(numerator, denominator);
    return k;
}

Num num_sum(const Num *terms, size_t count) {
    Num small;
    size_t k = add_small_terms(terms, count, &small);
    if (k == count)
        return small;
    if (!num_is_exact(terms[k])) {
        Wide sum = num_to_wide(small);
        for (; k < count; k++)
            sum = wide_add(sum, num_to_wide(terms[k]));
        return rounded(sum);
    }
    BigFraction *big = big_new();
    num_parts(small, big->numerator, big->denominator);
    mpz_t factor, rest;
    mpz_inits(factor, rest, NULL);
    for (; k < count && num_is_exact(terms[k]); k++)
        add_unreduced(big, terms[k], factor, rest);
    mpz_clears(factor, rest, NULL);
    g_auto(Num) exact = big_finish(big);
    return num_add(exact, num_sum(terms + k, count - k));
}

Num num_negate(Num x) {
    return num_mul(x, num_int(-1));
}

Num num_sub(Num a, Num b) {
    g_auto(Num) negated = num_negate(b);
    return num_add(a, negated);
}

Num num_mul(Num a, Num b) {
    if (is_exact_zero(a) || is_exact_zero(b))
        return NUM_ZERO;
    if (!num_is_exact(a) || !num_is_exact(b))
        return rounded(wide_mul(num_to_wide(a), num_to_wide(b)));
    int64_t numerator, denominator;
    if (both_small(a, b) && small_product(a.numerator, b.numerator, &numerator) &&
        small_product(small_denominator(a), small_denominator(b), &denominator))
        return num_ratio(numerator, denominator);
    Parts x, y;
    parts_of(a, &x);
    parts_of(b, &y);
    BigFraction *big = big_new();
    mpz_mul(big->numerator, x.numerator, y.numerator);
    mpz_mul(big->denominator, x.denominator, y.denominator);
    return big_finish(big);
}

Num num_div(Num a, Num nonzero) {
    g_assert(!num_is_zero(nonzero));
    if (is_exact_zero(a))
        return NUM_ZERO;
    if (!num_is_exact(a) || !num_is_exact(nonzero))
        return rounded(wide_div(num_to_wide(a), num_to_wide(nonzero)));
    if (!both_small(a, nonzero))
        return combine_numerators(a, nonzero, true);
    return num_mul(a, (Num){.numerator = small_denominator(nonzero) * num_sign(nonzero),
                            .scale = labs(nonzero.numerator) - 1});
}

Num num_pow(Num base, int64_t exponent) {
    g_auto(Num) square = exponent < 0 ? num_div(NUM_ONE, base) : num_copy(base);
    Num power = NUM_ONE;
    for (int64_t rest = labs(exponent); rest; rest /= 2) {
        if (rest % 2)
            num_mul_by(&power, square);
        if (rest > 1)
            num_mul_by(&square, square);
    }
    return power;
}

void num_add_to(Num *sum, Num x) {
    num_replace(sum, num_add(*sum, x));
}

void num_add_product(Num *sum, Num a, Num b) {
    g_auto(Num) product = num_mul(a, b);
    num_add_to(sum, product);
}

void num_mul_by(Num *product, Num x) {
    num_replace(product, num_mul(*product, x));
}

void num_div_by(Num *quotient, Num nonzero) {
    num_replace(quotient, num_div(*quotient, nonzero));
}

double num_ln(Num x) {
    Wide value = num_to_wide(x);
    if (value.exponent != 0 && value.exponent != 1)
        return log(value.mantissa) + (double)value.exponent * G_LN2;
    /* Near 1, rounding x first would lose the digits that matter. */
    g_auto(Num) excess = num_sub(x, NUM_ONE);
    return log1p(num_to_double(excess));
}

Num num_log(Num x, int base) {
    if (num_is_zero(x))
        return rounded((Wide){-INFINITY, 0});
    double logarithm = num_ln(x) / (base ? log(base) : 1);
    double whole = base ? round(logarithm) : 0;
    if (num_is_exact(x) && fabs(logarithm - whole) < 1e-6) {
        g_auto(Num) power = num_pow(num_int(base), (int64_t)whole);
        if (num_compare(power, x) == 0)
            return num_int((int64_t)whole);
    }
    return rounded(wide_make(logarithm, 0));
}

static bool wide_close(Wide a, Wide b) {
    if (a.mantissa == 0 || b.mantissa == 0)
        return a.mantissa == b.mantissa;
    return labs(a.exponent - b.exponent) <= 1 &&
           fabs(wide_to_double(wide_div(a, b)) - 1) <= NUM_TIE_TOLERANCE;
}

int num_compare(Num a, Num b) {
    if (!num_is_finite(a) || !num_is_finite(b))
        return num_is_finite(a) - num_is_finite(b);
    Wide x = num_to_wide(a), y = num_to_wide(b);
    if (!num_is_exact(a) || !num_is_exact(b) || !wide_close(x, y))
        return wide_compare(x, y);
    g_auto(Num) difference = num_sub(a, b);
    return num_sign(difference);
}

int num_rank(Num a, Num b) {
    bool any_rounded = !num_is_exact(a) || !num_is_exact(b);
    return any_rounded && wide_close(num_to_wide(a), num_to_wide(b)) ? 0 : num_compare(a, b);
}

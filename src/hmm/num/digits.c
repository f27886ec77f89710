#include "hmm/num/digits.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

void append_integer(GString *out, mpz_srcptr value) {
    size_t start = out->len;
    g_string_set_size(out, start + mpz_sizeinbase(value, 10) + 1);
    mpz_get_str(out->str + start, 10, value);
    g_string_truncate(out, start + strlen(out->str + start));
}

void write_digits(char *text, uint64_t value, int count) {
    for (text[count] = '\0'; count--; value /= 10)
        text[count] = (char)('0' + value % 10);
}

/* |x| / 10^*exponent, which is from 1/2 to 10. The power of two becomes 10^(e·log10 2), with the
 * constant in pieces whose products with e stay exact. */
static long double over_power_of_ten(ExtendedDouble x, int64_t *exponent) {
    long double high = (long double)x.exponent * 0x1.344135p-2L;
    long double low = (long double)x.exponent * 0x1.3ef3fde623e2566bp-31L;
    *exponent = (int64_t)floor((double)(high + low));
    long double twos = (high - (long double)*exponent + low) * 0x1.a934f0979a3715fcp+1L;
    return fabs(x.mantissa) * exp2l(twos);
}

/* The digits, far sooner than printf or long division gives them. False where the relative `error`
 * of x leaves doubt: they might be all its digits, or be followed by just a half. */
static bool guess_digits(ExtendedDouble x, double error, int count, Decimal *decimal) {
    if (count > DOUBLE_DIGITS)
        return false;
    int64_t exponent = 0;
    long double magnitude = over_power_of_ten(x, &exponent);
    uint64_t limit = 1;
    for (int k = 0; k < count; k++)
        limit *= 10;
    if (magnitude < 1) {
        magnitude *= 10;
        exponent--;
    }
    uint64_t first_place = limit / 10;
    long double scaled = magnitude * (long double)first_place;
    uint64_t whole = (uint64_t)(scaled + 0.5L);
    long double dropped = fabsl(scaled - (long double)whole);
    /* The constants above have 64 bits, even where a long double has more. */
    long double epsilon = MAX(LDBL_EPSILON, 0x1p-63L);
    long double doubt = scaled * (error + 32 * epsilon);
    if (dropped < doubt || dropped > 0.5L - doubt || whole >= limit)
        return false;
    *decimal = (Decimal){g_malloc((gsize)count + 1), exponent, false};
    write_digits(decimal->digits, whole, count);
    return true;
}

/* Sets `whole` to |x| · 10^shift, rounded down, and says whether nothing was dropped. */
static bool scale_exactly(mpz_ptr whole, mpz_ptr top, mpz_ptr bottom, int64_t shift) {
    mpz_ui_pow_ui(whole, 10, (unsigned long)labs(shift));
    mpz_ptr scaled = shift >= 0 ? top : bottom;
    mpz_mul(scaled, scaled, whole);
    mpz_tdiv_qr(whole, top, top, bottom);
    return mpz_sgn(top) == 0;
}

/* The same from the leading bits of a long fraction. False if the product is too near a whole
 * number for those to tell. */
static bool scale_roughly(mpz_ptr whole, mpz_srcptr top, mpz_srcptr bottom, int64_t shift,
                          mp_bitcnt_t precision) {
    mpf_t value, factor;
    mpf_init2(value, precision);
    mpf_init2(factor, precision);
    mpf_set_z(value, top);
    mpf_set_z(factor, bottom);
    mpf_div(value, value, factor);
    mpf_set_ui(factor, 10);
    mpf_pow_ui(factor, factor, (unsigned long)labs(shift));
    (shift >= 0 ? mpf_mul : mpf_div)(value, value, factor);
    mpz_set_f(whole, value);
    mpf_floor(factor, value);
    mpf_sub(value, value, factor);
    double dropped = mpf_get_d(value);
    mpf_clears(value, factor, NULL);
    return dropped > 1e-9 && dropped < 1 - 1e-9;
}

/* Halves round up, as a student expects. */
static Decimal exact_digits(Num x, int count) {
    Decimal decimal;
    if (guess_digits(num_to_extended(x), 1e-14, count, &decimal))
        return decimal;
    mpz_t top, bottom, whole;
    mpz_inits(top, bottom, whole, NULL);
    num_parts(x, top, bottom);
    mpz_abs(top, top);
    /* Scale to a few digits more than are wanted; the sizes alone cannot tell just how many. */
    int64_t shift =
        count + 3 + (int64_t)mpz_sizeinbase(bottom, 10) - (int64_t)mpz_sizeinbase(top, 10);
    mp_bitcnt_t precision = 4 * (mp_bitcnt_t)count + 128;
    bool is_settled =
        num_bits(x) > 8 * precision && scale_roughly(whole, top, bottom, shift, precision);
    bool is_whole = !is_settled && scale_exactly(whole, top, bottom, shift);
    GString *digits = g_string_sized_new((gsize)count + 8);
    append_integer(digits, whole);
    mpz_clears(top, bottom, whole, NULL);
    const char *rest = digits->str + count;
    decimal = (Decimal){.exponent = (int64_t)digits->len - 1 - shift,
                        .exact = is_whole && !rest[strspn(rest, "0")]};
    if (*rest >= '5') {
        int at = count - 1;
        while (at >= 0 && digits->str[at] == '9')
            digits->str[at--] = '0';
        if (at >= 0) {
            digits->str[at]++;
        } else {
            digits->str[0] = '1';
            decimal.exponent++;
        }
    }
    decimal.digits = g_string_free(g_string_truncate(digits, (gsize)count), FALSE);
    return decimal;
}

static Decimal rounded_digits(ExtendedDouble x, int count) {
    Decimal decimal;
    if (guess_digits(x, 0, count, &decimal))
        return decimal;
    int64_t exponent = 0;
    long double magnitude =
        labs(x.exponent) > 1000 ? over_power_of_ten(x, &exponent) : fabs(extended_to_double(x));
    /* printf rounds a half to the even digit, and a student expects it to go up. */
    if (count < DBL_DIG)
        magnitude = nextafterl(magnitude, INFINITY);
    char text[48];
    count = MIN(count, DOUBLE_DIGITS);
    snprintf(text, sizeof text, "%#.*Le", count - 1, magnitude);
    text[1] = text[0];
    return (Decimal){g_strndup(text + 1, (gsize)count),
                     exponent + strtoll(text + count + 2, NULL, 10), false};
}

Decimal digits_of(Num x, int count) {
    return num_is_exact(x) ? exact_digits(x, count) : rounded_digits(num_to_extended(x), count);
}

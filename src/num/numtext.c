#include "num/numtext.h"

#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_DIGITS = 17, TRUSTED_DIGITS = 15, SMALLEST_PLAIN_EXPONENT = -5, LARGEST_PLAIN = 20 };
enum { QUICK_DIGITS = 12 };

/* d.ddd × 10^exponent */
typedef struct {
    char *digits;
    int64_t exponent;
    bool exact;
} Decimal;

static void append_integer(GString *out, mpz_srcptr value) {
    size_t start = out->len;
    g_string_set_size(out, start + mpz_sizeinbase(value, 10) + 1);
    mpz_get_str(out->str + start, 10, value);
    g_string_truncate(out, start + strlen(out->str + start));
}

/* Sets `whole` to |x| · 10^shift, rounded down, and says whether nothing was dropped. */
static bool scale_exactly(mpz_ptr whole, mpz_ptr top, mpz_ptr bottom, int64_t shift) {
    mpz_ui_pow_ui(whole, 10, (unsigned long)labs(shift));
    mpz_mul(shift >= 0 ? top : bottom, shift >= 0 ? top : bottom, whole);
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
    Decimal decimal = {.exponent = (int64_t)digits->len - 1 - shift,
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

static void write_digits(char *text, uint64_t value, int count) {
    for (text[count] = '\0'; count--; value /= 10)
        text[count] = (char)('0' + value % 10);
}

/* |x| / 10^*exponent, which is from 1/2 to 10. The power of two becomes 10^(e·log10 2), with the
 * constant in pieces whose products with e stay exact. */
static double over_power_of_ten(Wide x, int64_t *exponent) {
    long double high = (long double)x.exponent * 0x1.344135p-2L;
    long double low = (long double)x.exponent * 0x1.3ef3fde623e2566bp-31L;
    *exponent = (int64_t)floor((double)(high + low));
    long double twos = (high - (long double)*exponent + low) * 0x1.a934f0979a3715fcp+1L;
    double power = exp2((double)twos), correction = (double)(twos - (double)twos) * G_LN2;
    return (double)((long double)fabs(x.mantissa) * power * (1.0L + correction));
}

static Decimal rounded_digits(Wide x, int count) {
    int64_t exponent = 0;
    double magnitude = over_power_of_ten(x, &exponent);
    count = MIN(count, DOUBLE_DIGITS);
    /* printf is slow. It is needed only for many digits, or where rounding is in doubt. */
    if (count <= QUICK_DIGITS) {
        double least = 1;
        for (int k = 1; k < count; k++)
            least *= 10;
        double scaled = magnitude * least * (magnitude < 1 ? 10 : 1);
        uint64_t whole = (uint64_t)(scaled + 0.5);
        if (fabs(scaled - (double)whole) < 0.49 && (double)whole < least * 10) {
            Decimal decimal = {g_malloc((gsize)count + 1), exponent - (magnitude < 1), false};
            write_digits(decimal.digits, whole, count);
            return decimal;
        }
    }
    if (labs(x.exponent) <= 1000) {
        exponent = 0;
        magnitude = fabs(wide_to_double(x));
    }
    char text[48];
    snprintf(text, sizeof text, "%#.*e", count - 1, magnitude);
    text[1] = text[0];
    return (Decimal){g_strndup(text + 1, (gsize)count),
                     exponent + strtoll(text + count + 2, NULL, 10), false};
}

static Decimal digits_of(Num x, int count) {
    return num_is_exact(x) ? exact_digits(x, count) : rounded_digits(num_to_wide(x), count);
}

static void append_zeros(GString *out, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        g_string_append_c(out, '0');
}

static void append_exponent(GString *out, int64_t exponent) {
    char text[24];
    int count = 1;
    for (int64_t rest = labs(exponent); rest >= 10; rest /= 10)
        count++;
    write_digits(text, (uint64_t)labs(exponent), count);
    g_string_append(g_string_append(out, exponent < 0 ? "e-" : "e"), text);
}

static void append_digits(GString *out, Decimal decimal, bool negative, bool always_plain) {
    int64_t count = (int64_t)strlen(decimal.digits);
    while (decimal.exact && count > 1 && decimal.digits[count - 1] == '0')
        count--;
    bool scientific = !always_plain && (decimal.exponent < SMALLEST_PLAIN_EXPONENT ||
                                        decimal.exponent > (decimal.exact ? LARGEST_PLAIN : count));
    int64_t before_point = scientific ? 1 : decimal.exponent + 1;
    if (negative)
        g_string_append_c(out, '-');
    if (before_point <= 0) {
        g_string_append(out, "0.");
        append_zeros(out, -before_point);
        g_string_append_len(out, decimal.digits, count);
    } else {
        g_string_append_len(out, decimal.digits, MIN(before_point, count));
        append_zeros(out, before_point - count);
        if (count > before_point)
            g_string_append_len(g_string_append_c(out, '.'), decimal.digits + before_point,
                                count - before_point);
    }
    if (scientific)
        append_exponent(out, decimal.exponent);
    g_free(decimal.digits);
}

static int64_t leading_exponent(Num x) {
    Wide value = num_to_wide(x);
    return (int64_t)floor(log10(fabs(value.mantissa)) + (double)value.exponent * log10(2) + 1e-13);
}

static int digits_to_keep(Num x, NumStyle style, bool *to_places) {
    int64_t before_point = leading_exponent(x) + 1;
    int64_t count = style.digits;
    *to_places = style.places && before_point + style.places > 0 && before_point < TRUSTED_DIGITS;
    if (*to_places)
        count = before_point + style.places;
    else if (before_point > 0 && before_point < TRUSTED_DIGITS)
        count = style.strict ? MAX(count, before_point) : MIN(count + before_point, TRUSTED_DIGITS);
    return (int)count;
}

static void append_decimal(GString *out, Num x, NumStyle style) {
    bool to_places = false;
    int count = digits_to_keep(x, style, &to_places);
    Decimal decimal = {0};
    if (num_is_exact(x) && !style.strict && !style.places && style.longest > count)
        decimal = exact_digits(x, style.longest);
    if (!decimal.exact) {
        g_free(decimal.digits);
        decimal = digits_of(x, count);
    }
    if (!decimal.exact)
        g_string_append(out, "≈");
    append_digits(out, decimal, num_sign(x) < 0, to_places);
}

/* Whether a large fraction might reduce to `bits`. Euclid's algorithm finds a short one in few
 * steps, which spares a whole gcd on each cell of a long table. */
static bool may_reduce_to(Num x, double bits) {
    mpz_t a, b, quotient;
    mpz_inits(a, b, quotient, NULL);
    num_parts(x, a, b);
    double previous = 1, denominator = 0;
    while (mpz_sgn(b) != 0 && denominator < exp2(bits)) {
        mpz_tdiv_qr(quotient, a, a, b);
        mpz_swap(a, b);
        double next = fabs(mpz_get_d(quotient)) * denominator + previous;
        previous = denominator;
        denominator = next;
    }
    bool ended = mpz_sgn(b) == 0;
    mpz_clears(a, b, quotient, NULL);
    return ended;
}

static bool append_fraction(GString *out, Num x, int longest) {
    double bits = longest * log2(10);
    if (longest && (double)num_bits(x) > bits &&
        (labs(leading_exponent(x)) > longest || (bits < 1000 && !may_reduce_to(x, bits))))
        return false;
    g_auto(Num) reduced = num_reduced(x);
    mpz_t numerator, denominator;
    mpz_inits(numerator, denominator, NULL);
    num_parts(reduced, numerator, denominator);
    size_t start = out->len;
    append_integer(out, numerator);
    if (mpz_cmp_ui(denominator, 1) != 0)
        append_integer(g_string_append_c(out, '/'), denominator);
    mpz_clears(numerator, denominator, NULL);
    if (!longest || out->len - start <= (size_t)longest + 1)
        return true;
    g_string_truncate(out, start);
    return false;
}

int form_log_base(NumForm form) {
    return form == FORM_LOG2 ? 2 : form == FORM_LOG10 ? 10 : 0;
}

void num_append(GString *out, Num x, NumStyle style) {
    bool as_log = style.form >= FORM_LN && num_sign(x) >= 0;
    g_auto(Num) shown = as_log ? num_log(x, form_log_base(style.form)) : num_copy(x);
    if (!num_is_finite(shown))
        g_string_append(out, "-∞");
    else if (num_is_zero(shown))
        g_string_append(out, num_is_exact(shown) ? "0" : "≈0");
    else if (style.form != FORM_FRACTION || !num_is_exact(shown) ||
             !append_fraction(out, shown, style.longest))
        append_decimal(out, shown, style);
}

char *num_text(Num x, NumStyle style) {
    GString *text = g_string_new(NULL);
    num_append(text, x, style);
    return g_string_free(text, FALSE);
}

char *num_brief(Num x, NumForm form) {
    return num_text(x, (NumStyle){.form = form, .longest = 16, .digits = 10, .strict = false});
}

char *num_data(Num x) {
    if (!num_is_finite(x) || num_is_zero(x))
        return g_strdup(num_is_zero(x) ? "0" : "-inf");
    GString *text = g_string_new(NULL);
    if (num_is_exact(x))
        append_fraction(text, x, 0);
    else
        append_digits(text, digits_of(x, DOUBLE_DIGITS), num_sign(x) < 0, false);
    return g_string_free(text, FALSE);
}

char *num_exact_decimal(Num x, int places) {
    if (!num_is_exact(x))
        return NULL;
    if (num_is_zero(x))
        return g_strdup("0");
    /* A decimal that ends has no more places than its denominator has bits. */
    Decimal decimal = exact_digits(x, 2 * (int)num_bits(x));
    if (!decimal.exact) {
        g_free(decimal.digits);
        return NULL;
    }
    GString *text = g_string_new(NULL);
    append_digits(text, decimal, num_sign(x) < 0, places > 0);
    const char *point = strchr(text->str, '.');
    if (point && places)
        append_zeros(text, places - (int64_t)strlen(point + 1));
    return g_string_free(text, FALSE);
}

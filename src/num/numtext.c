#include "num/numtext.h"

#include <stdio.h>
#include <stdlib.h>

enum { DOUBLE_DIGITS = 17, TRUSTED_DIGITS = 15, SMALLEST_PLAIN_EXPONENT = -5, LARGEST_PLAIN = 20 };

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

/* Halves round up, as a student expects. */
static Decimal exact_digits(Num x, int count) {
    mpz_t top, bottom, power, quotient;
    mpz_inits(top, bottom, power, quotient, NULL);
    num_parts(x, top, bottom);
    mpz_abs(top, top);
    /* Scale to a few digits more than are wanted; the sizes alone cannot tell just how many. */
    int64_t shift =
        count + 3 + (int64_t)mpz_sizeinbase(bottom, 10) - (int64_t)mpz_sizeinbase(top, 10);
    mpz_ui_pow_ui(power, 10, (unsigned long)labs(shift));
    mpz_mul(shift >= 0 ? top : bottom, shift >= 0 ? top : bottom, power);
    mpz_tdiv_qr(quotient, top, top, bottom);
    GString *digits = g_string_new(NULL);
    append_integer(digits, quotient);
    const char *rest = digits->str + count;
    Decimal decimal = {.exponent = (int64_t)digits->len - 1 - shift,
                       .exact = mpz_sgn(top) == 0 && !rest[strspn(rest, "0")]};
    mpz_clears(top, bottom, power, quotient, NULL);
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

static Decimal rounded_digits(Wide x, int count) {
    int64_t shifted = 0;
    long double magnitude = fabs(wide_to_double(x));
    if (labs(x.exponent) > 1000) {
        /* 2^e = 10^(e·log10 2), with the constant in pieces whose products with e stay exact. */
        long double high = (long double)x.exponent * 0x1.344135p-2L;
        long double low = (long double)x.exponent * 0x1.3ef3fde623e2566bp-31L;
        shifted = (int64_t)floorl(high + low);
        magnitude = fabs(x.mantissa) * powl(10, high - (long double)shifted + low);
    }
    char text[48];
    count = MIN(count, DOUBLE_DIGITS);
    snprintf(text, sizeof text, "%#.*e", count - 1, (double)magnitude);
    text[1] = text[0];
    return (Decimal){g_strndup(text + 1, (gsize)count),
                     shifted + g_ascii_strtoll(text + count + 2, NULL, 10), false};
}

static Decimal digits_of(Num x, int count) {
    return num_is_exact(x) ? exact_digits(x, count) : rounded_digits(num_to_wide(x), count);
}

static void append_zeros(GString *out, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        g_string_append_c(out, '0');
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
        g_string_append_printf(out, "e%" G_GINT64_FORMAT, decimal.exponent);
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

#include "tutor/marker.h"

#include "base/text.h"
#include "tutor/replace.h"

static void figure_free(gpointer figure) {
    if (figure)
        figure_clear(figure);
    g_free(figure);
}

void marker_init(Marker *marker, Study *study, Solver *solver) {
    g_autoptr(Problem) nothing = problem_new();
    *marker =
        (Marker){.study = study,
                 .solver = solver,
                 .empty = study_new(nothing, ARITHMETIC_AUTO, study->watch),
                 .figures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, figure_free)};
}

void marker_clear(Marker *marker) {
    g_clear_pointer(&marker->empty, study_free);
    g_clear_pointer(&marker->figures, g_hash_table_unref);
}

bool marker_check_effort(const Marker *marker, const char *name, GError **error) {
    return !effort_is_spent(&marker->effort) ||
           FAIL(error, "the numbers in %s come to too many digits to be worked out", name);
}

bool looks_like_date(const char *text) {
    return g_regex_match_simple(
        "^(\\d\\d?-\\pL{3}|\\pL{3}-\\d\\d?|\\d\\d?([/.])\\d\\d?\\2(19|20)\\d\\d|"
        "\\d{4}-\\d\\d-\\d\\d)\\b",
        text, 0, 0);
}

/* A cell such as 1e-9999 is rounded, so that the cells take no more memory than their file. */
static void fit_to_text(Figure *figure, const char *text) {
    enum { SPARE_BITS = 256, BITS_FOR_CHARACTER = 8 };
    Num *parts[] = {&figure->value, &figure->low, &figure->high, &figure->unit};
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++)
        if (num_bits(*parts[p]) > SPARE_BITS + BITS_FOR_CHARACTER * strlen(text))
            num_replace(parts[p], num_rounded(*parts[p]));
}

/* A cell that is left as "ln (x)", where x may be any working. */
static bool read_logarithm(Marker *marker, const char *text, Figure *figure) {
    static const char *const names[] = {"ln", "log2", "log10", NULL};
    static const int bases[] = {0, 2, 10};
    const char *open = text + strcspn(text, "(");
    g_autofree char *name = g_strchomp(g_strndup(text, (gsize)(open - text)));
    int function = text_index(name, names);
    if (function < 0 || !*open || !g_str_has_suffix(text, ")") || strchr(text, '='))
        return false;
    g_autofree char *argument = g_strndup(open + 1, strlen(open) - 2);
    g_auto(Figure) x = {0};
    if (!figure_parse(marker->empty, argument, &marker->effort, &x, NULL) || num_sign(x.low) < 0)
        return false;
    Num *parts[] = {&x.value, &x.low, &x.high};
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++)
        num_replace(parts[p], num_is_zero(*parts[p])
                                  ? num_of_double(-1e99)
                                  : num_log(num_rounded(*parts[p]), bases[function]));
    num_clear(&x.unit);
    figure_take(figure, &x);
    return true;
}

static bool read_text(Marker *marker, const char *text, Figure *figure) {
    if (effort_is_spent(&marker->effort))
        return false;
    /* "t=2" is a label, and so is "N". */
    if (g_unichar_isalpha(g_utf8_get_char(text)) && !g_str_has_prefix(text, "max") &&
        !strstr(text, ")=") && !strstr(text, ") ="))
        return read_logarithm(marker, text, figure);
    bool may_be_date = strchr(text, '-') || strchr(text, '/') != strrchr(text, '/');
    if (may_be_date && looks_like_date(text))
        return false;
    /* For the logarithm of 0. */
    static const char *const infinities[] = {"∞", "Inf", "inf"};
    g_autoptr(GString) finite = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(infinities); i++)
        replace_all(finite, infinities[i], "1e99");
    return figure_parse(marker->empty, finite->str, &marker->effort, figure, NULL);
}

const Figure *marker_read(Marker *marker, const char *text) {
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(marker->figures, text, NULL, &found))
        return found;
    Figure *figure = g_new0(Figure, 1);
    if (read_text(marker, text, figure))
        fit_to_text(figure, text);
    else
        g_clear_pointer(&figure, figure_free);
    g_hash_table_insert(marker->figures, g_strdup(text), figure);
    return figure;
}

static Num power(double base, Num exponent) {
    const double most_bits = 1e9;
    double bits = MIN(num_to_double(exponent) * log2(base), most_bits);
    if (bits < -most_bits)
        return NUM_ZERO;
    g_auto(Num) whole = num_pow(num_of_double(2), (int64_t)floor(bits));
    return num_mul(whole, num_of_double(exp2(bits - floor(bits))));
}

bool marker_read_probability(Marker *marker, const char *text, double log_base, Figure *cell) {
    const Figure *figure = marker_read(marker, text);
    if (!figure)
        return false;
    *cell = log_base ? (Figure){power(log_base, figure->value), power(log_base, figure->low),
                                power(log_base, figure->high), NUM_ZERO}
                     : figure_copy(figure);
    return true;
}

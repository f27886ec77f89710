#include "tutor/grade/cell_reader.h"

#include "base/text.h"
#include "tutor/check/replace.h"

static void student_number_free(gpointer written) {
    if (written)
        student_number_clear(written);
    g_free(written);
}

void cell_reader_init(CellReader *reader, Analysis *analysis, Inference *inference) {
    g_autoptr(Workspace) nothing = workspace_new();
    *reader = (CellReader){
        .analysis = analysis,
        .inference = inference,
        .empty = analysis_new(nothing, ARITHMETIC_AUTO, analysis->progress),
        .numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, student_number_free)};
}

void cell_reader_clear(CellReader *reader) {
    g_clear_pointer(&reader->empty, analysis_free);
    g_clear_pointer(&reader->numbers, g_hash_table_unref);
}

bool cell_reader_check_work(const CellReader *reader, const char *name, GError **error) {
    return !work_limit_is_spent(&reader->work_limit) ||
           FAIL(error, "the numbers in %s come to too many digits to be worked out", name);
}

bool looks_like_date(const char *text) {
    return g_regex_match_simple(
        "^(\\d\\d?-\\pL{3}|\\pL{3}-\\d\\d?|\\d\\d?([/.])\\d\\d?\\2(19|20)\\d\\d|"
        "\\d{4}-\\d\\d-\\d\\d)\\b",
        text, 0, 0);
}

/* A cell such as 1e-9999 is rounded, so that the cells take no more memory than their file. */
static void fit_to_text(StudentNumber *written, const char *text) {
    enum { SPARE_BITS = 256, BITS_FOR_CHARACTER = 8 };
    Num *parts[] = {&written->value, &written->low, &written->high, &written->unit};
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++)
        if (num_bits(*parts[p]) > SPARE_BITS + BITS_FOR_CHARACTER * strlen(text))
            num_replace(parts[p], num_rounded(*parts[p]));
}

/* A cell that is left as "ln (x)", where x may be any working. */
static bool read_logarithm(CellReader *reader, const char *text, StudentNumber *written) {
    static const char *const names[] = {"ln", "log2", "log10", NULL};
    static const int bases[] = {0, 2, 10};
    const char *open = text + strcspn(text, "(");
    g_autofree char *name = g_strchomp(g_strndup(text, (gsize)(open - text)));
    int function = text_index(name, names);
    if (function < 0 || !*open || !g_str_has_suffix(text, ")") || strchr(text, '='))
        return false;
    g_autofree char *argument = g_strndup(open + 1, strlen(open) - 2);
    g_auto(StudentNumber) x = {0};
    if (!student_number_parse(reader->empty, argument, &reader->work_limit, &x, NULL) ||
        num_sign(x.low) < 0)
        return false;
    Num *parts[] = {&x.value, &x.low, &x.high};
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++)
        num_replace(parts[p], num_is_zero(*parts[p])
                                  ? num_of_double(-1e99)
                                  : num_log(num_rounded(*parts[p]), bases[function]));
    num_clear(&x.unit);
    student_number_take(written, &x);
    return true;
}

static bool read_text(CellReader *reader, const char *text, StudentNumber *written) {
    if (work_limit_is_spent(&reader->work_limit))
        return false;
    /* "t=2" is a label, and so is "N". */
    if (g_unichar_isalpha(g_utf8_get_char(text)) && !g_str_has_prefix(text, "max") &&
        !strstr(text, ")=") && !strstr(text, ") ="))
        return read_logarithm(reader, text, written);
    bool may_be_date = strchr(text, '-') || strchr(text, '/') != strrchr(text, '/');
    if (may_be_date && looks_like_date(text))
        return false;
    /* For the logarithm of 0. */
    static const char *const infinities[] = {"∞", "Inf", "inf"};
    g_autoptr(GString) finite = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(infinities); i++)
        replace_all(finite, infinities[i], "1e99");
    return student_number_parse(reader->empty, finite->str, &reader->work_limit, written, NULL);
}

const StudentNumber *cell_reader_number(CellReader *reader, const char *text) {
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(reader->numbers, text, NULL, &found))
        return found;
    StudentNumber *written = g_new0(StudentNumber, 1);
    if (read_text(reader, text, written))
        fit_to_text(written, text);
    else
        g_clear_pointer(&written, student_number_free);
    g_hash_table_insert(reader->numbers, g_strdup(text), written);
    return written;
}

static Num power(double base, Num exponent) {
    const double most_bits = 1e9;
    double bits = MIN(num_to_double(exponent) * log2(base), most_bits);
    if (bits < -most_bits)
        return NUM_ZERO;
    g_auto(Num) whole = num_pow(num_of_double(2), (int64_t)floor(bits));
    return num_mul(whole, num_of_double(exp2(bits - floor(bits))));
}

bool cell_reader_probability(CellReader *reader, const char *text, double log_base,
                             StudentNumber *cell) {
    const StudentNumber *written = cell_reader_number(reader, text);
    if (!written)
        return false;
    *cell = log_base
                ? (StudentNumber){power(log_base, written->value), power(log_base, written->low),
                                  power(log_base, written->high), NUM_ZERO}
                : student_number_copy(written);
    return true;
}

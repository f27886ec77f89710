#include "render/pen.h"

#include "base/limits.h"

enum { USUAL_DIGITS = 4, LONGEST_FRACTION = 24, LONGEST_DECIMAL = 10, DATA_DIGITS = 15 };
enum { USUAL_ROOM = 56, LONGEST_WHOLE_DECIMAL = 20 };

static NumStyle style_for(const Pen *pen, NumForm form) {
    Numbers numbers = pen->numbers;
    NumStyle style = {form, form == FORM_FRACTION ? LONGEST_FRACTION : LONGEST_DECIMAL,
                      numbers.digits ? numbers.digits : USUAL_DIGITS, numbers.places,
                      numbers.digits != 0};
    if (pen->for_programs && !numbers.digits) {
        style.digits = DATA_DIGITS;
        style.longest = MAX_DIGITS;
    }
    if (form == FORM_FRACTION && (numbers.chosen ? numbers.form == form : pen->for_programs))
        style.longest = 0;
    return style;
}

void pen_use_model(Pen *pen, const Model *model) {
    model_ref(model);
    model_unref(pen->model);
    pen->model = (Model *)model;
    NumForm typed =
        model_prefers_decimals(model) || pen->numbers.places ? FORM_DECIMAL : FORM_FRACTION;
    pen->style = style_for(pen, pen->numbers.chosen ? pen->numbers.form : typed);
    pen->plain = pen_shows_logs(pen) ? style_for(pen, typed) : pen->style;
}

void pen_init(Pen *pen, const Model *model, Numbers numbers, bool for_programs) {
    *pen = (Pen){.numbers = numbers,
                 .for_programs = for_programs,
                 .room = USUAL_ROOM,
                 .strings = g_string_chunk_new(4096),
                 .scratch = g_string_new(NULL)};
    pen_use_model(pen, model);
}

void pen_forget(Pen *pen) {
    g_string_chunk_clear(pen->strings);
}

void pen_clear(Pen *pen) {
    if (!pen->strings)
        return;
    model_unref(pen->model);
    g_string_chunk_free(pen->strings);
    g_string_free(pen->scratch, TRUE);
    *pen = (Pen){0};
}

const char *pen_keep(Pen *pen, char *owned) {
    g_autofree char *text = owned;
    return g_string_chunk_insert(pen->strings, text);
}

const char *pen_printf(Pen *pen, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return pen_keep(pen, text);
}

static const char *keep_scratch(Pen *pen) {
    return g_string_chunk_insert_len(pen->strings, pen->scratch->str, (gssize)pen->scratch->len);
}

const char *pen_styled(Pen *pen, Num x, NumStyle style) {
    num_append(g_string_assign(pen->scratch, MARK_NUMBER), x, style);
    g_string_append_c(pen->scratch, *MARK_NUMBER_END);
    return keep_scratch(pen);
}

const char *pen_number(Pen *pen, Num x) {
    return pen_styled(pen, x, pen->style);
}

const char *pen_take(Pen *pen, Num owned) {
    g_auto(Num) x = owned;
    return pen_number(pen, x);
}

const char *pen_plain(Pen *pen, Num x) {
    return pen_styled(pen, x, pen->plain);
}

static const char *with_relation(Pen *pen, const char *number) {
    if (g_str_has_prefix(number, MARK_NUMBER "≈"))
        return pen_printf(pen, "≈ " MARK_NUMBER "%s", number + strlen(MARK_NUMBER "≈"));
    return pen_printf(pen, "= %s", number);
}

static const char *with_decimal(Pen *pen, Num x, NumStyle style) {
    const char *number = pen_styled(pen, x, style);
    if (pen->for_programs || !strchr(number, '/'))
        return number;
    style.form = FORM_DECIMAL;
    style.longest = USUAL_DIGITS + 2;
    double size = fabs(num_to_double(x));
    if (!style.strict && size >= 0.01 && size < 0.1)
        style.digits--; /* so that a column of them ends at the same place */
    return pen_printf(pen, "%s %s", number, with_relation(pen, pen_styled(pen, x, style)));
}

const char *pen_result(Pen *pen, Num x) {
    return with_decimal(pen, x, pen->style);
}

const char *pen_plain_result(Pen *pen, Num x) {
    return with_decimal(pen, x, pen->plain);
}

const char *pen_in_full(Pen *pen, Num x) {
    const char *usual = pen_plain_result(pen, x);
    NumStyle style = pen->plain;
    if (!num_is_exact(x) || !g_str_has_prefix(usual, MARK_NUMBER "≈") || style.strict ||
        style.places)
        return usual;
    style.longest = style.form == FORM_FRACTION ? pen->room : MIN(pen->room, LONGEST_WHOLE_DECIMAL);
    const char *whole = pen_styled(pen, x, style);
    return strstr(whole, "≈") ? usual : pen_printf(pen, "%s %s", whole, with_relation(pen, usual));
}

/* 0.000094 is shorter as 9.4e-5. */
static const char *with_exponent(Pen *pen, const char *text) {
    const char *point = strstr(text, "0.000");
    if (!point || g_ascii_isdigit(point[-1]) || !point[2 + strspn(point + 2, "0") + 1])
        return text;
    int zeros = (int)strspn(point + 2, "0");
    const char *digits = point + 2 + zeros;
    int count = (int)strcspn(digits, MARK_NUMBER_END);
    return pen_printf(pen, "%.*s%c%s%.*se-%d" MARK_NUMBER_END, (int)(point - text), text, *digits,
                      count > 1 ? "." : "", count - 1, digits + 1, zeros + 1);
}

const char *pen_fitted(Pen *pen, Num x, NumStyle style, int width) {
    style.longest = style.longest ? MIN(style.longest, MAX(width - 1, 1)) : MAX(width - 1, 1);
    for (int digits = MIN(style.digits, width);; digits--) {
        const char *text = pen_styled(pen, x, style);
        if (markup_width(text, false) > width)
            text = with_exponent(pen, text);
        if (markup_width(text, false) <= width || digits < 2)
            return text;
        style =
            (NumStyle){style.form == FORM_FRACTION ? FORM_DECIMAL : style.form, 0, digits, 0, true};
    }
}

const char *pen_equals(Pen *pen, Num x) {
    return with_relation(pen, pen_plain_result(pen, x));
}

const char *pen_ln(Pen *pen, Num x) {
    return pen_styled(pen, x, style_for(pen, FORM_LN));
}

const char *pen_percent(Pen *pen, double share) {
    /* Neither end of the scale may be reached by rounding. */
    double tenths = share <= 0 || share >= 1 ? share * 1000 : CLAMP(round(share * 1000), 1, 999);
    return pen_printf(pen, "%s%g%%", fabs(tenths - share * 1000) > 1e-9 ? "≈" : "", tenths / 10);
}

const char *pen_count(Pen *pen, Num count) {
    return pen_styled(pen, count,
                      (NumStyle){FORM_FRACTION, pen->for_programs ? 0 : 15, USUAL_DIGITS, 0, true});
}

const char *pen_entry(Pen *pen, const Row *row, Num value) {
    if (!row || (pen->numbers.chosen && !pen_shows_logs(pen)) || pen->numbers.places)
        return pen_plain(pen, value);
    return pen_styled(pen, value,
                      style_for(pen, row->typed == TYPED_DECIMAL ? FORM_DECIMAL : FORM_FRACTION));
}

const char *pen_parameter(Pen *pen, Parameter parameter) {
    if (parameter.row.part == PART_EMISSION && model_is_chain(pen->model))
        return pen_plain(pen, model_emission(pen->model, parameter.row.index, parameter.entry));
    const Row *row = rows_get(&pen->model->rows, parameter.row);
    return pen_entry(pen, row, row_at(row, parameter.entry));
}

bool pen_shows_logs(const Pen *pen) {
    return pen->style.form >= FORM_LN;
}

const char *pen_log_prefix(const Pen *pen) {
    static const char *const prefixes[] = {"", "", "ln ", "log2 ", "log10 "};
    return prefixes[pen->style.form];
}

const char *pen_time(Pen *pen, size_t column) {
    char label[32];
    g_snprintf(label, sizeof label, "%" G_GINT64_FORMAT, model_time(pen->model, column));
    return g_string_chunk_insert(pen->strings, label);
}

const char *pen_cell_name(Pen *pen, const char *letter, size_t column, const char *state) {
    return pen_printf(pen, "%s" SUB("%s") "(%s)", letter, pen_time(pen, column), state);
}

const char *pen_parameter_name(Pen *pen, Parameter parameter) {
    const Model *model = pen->model;
    if (parameter.row.part == PART_EMISSION && model_is_chain(model))
        return pen_printf(pen, "[%s is %s]",
                          model_state(model, parameter.row.index % model_state_count(model)),
                          model_state(model, parameter.entry));
    return pen_keep(pen, model_parameter_name(model, parameter));
}

/* Of a path if `sequence` is NULL. */
static const char *names_between(Pen *pen, const Sequence *sequence, const Codes *path, size_t from,
                                 size_t to, size_t most) {
    g_string_truncate(pen->scratch, 0);
    for (size_t t = from; t < to; t++) {
        if (t > from)
            g_string_append_c(pen->scratch, ' ');
        if (to - from > most && t == from + most - most / 3) {
            g_string_append(pen->scratch, "…");
            t = to - most / 3 - 1;
        } else {
            g_string_append(pen->scratch, sequence ? sequence_word(sequence, pen->model, t)
                                                   : model_state(pen->model, codes_at(path, t)));
        }
    }
    return keep_scratch(pen);
}

const char *pen_path(Pen *pen, const Codes *path, size_t most) {
    return names_between(pen, NULL, path, 0, path->length, most);
}

const char *pen_symbols(Pen *pen, const Sequence *sequence, size_t from, size_t to, size_t most) {
    return names_between(pen, sequence, NULL, from, to, most);
}

const char *pen_title(Pen *pen, const char *what, const Sequence *sequence) {
    enum { MOST_SYMBOLS = 10 };
    const char *title = pen->model->title;
    const char *head = title ? pen_printf(pen, "%s · %s", title, what) : what;
    if (!sequence)
        return pen_printf(pen, "%s", head);
    size_t length = sequence_length(sequence);
    if (length > MOST_SYMBOLS)
        return pen_printf(pen, "%s · %zu symbols", head, length);
    return pen_printf(pen, "%s · %s", head, pen_symbols(pen, sequence, 0, length, MOST_SYMBOLS));
}

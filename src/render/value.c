#include "render/value.h"

enum { SIGNIFICANT_DIGITS = 10, LONGEST_FRACTION = 70, LONGEST_DECIMAL = 30 };
enum { MOST_STATES_ON_A_TERMINAL = 600, MOST_PATH_BYTES = 600000000 };

static bool report_path(Report *report, const Codes *path, GError **error) {
    const Model *model = report->pen.model;
    size_t longest = 0;
    for (int i = 0; i < model_state_count(model); i++)
        longest = MAX(longest, strlen(model_state(model, i)));
    bool json = report->page.format == FORMAT_JSON;
    if (!report->page.terminal &&
        3 * path->length * (longest + (json ? 4 : 1)) > 2 * (size_t)MOST_PATH_BYTES)
        return FAIL(
            error, "a path of %zu states is too long to print; `decode > FILE.bed` writes its runs",
            path->length);
    if (json)
        report_field_path(report, "value", path);
    else
        report_say(report, "%s",
                   pen_path(&report->pen, path,
                            report->page.terminal ? MOST_STATES_ON_A_TERMINAL : SIZE_MAX));
    return true;
}

bool report_value(Report *report, const Value *value, bool in_full, GError **error) {
    if (value->path)
        return report_path(report, value->path, error);
    Num x = value->number;
    if (report->page.format == FORMAT_JSON) {
        report_field_number(report, "value", x);
        report_field_bool(report, "exact", num_is_exact(x));
        return true;
    }
    Pen *pen = &report->pen;
    NumStyle *style = &pen->plain;
    int64_t whole = 0;
    if (num_to_int(x, &whole))
        style->form = FORM_FRACTION;
    if (in_full && !pen->numbers.chosen && !report->page.terminal &&
        num_bits(x) > 3 * (size_t)LONGEST_DECIMAL)
        *style = (NumStyle){FORM_FRACTION, 0, style->digits, 0, style->strict};
    else if (style->longest && !pen->for_programs)
        style->longest = style->form == FORM_FRACTION ? LONGEST_FRACTION : LONGEST_DECIMAL;
    const char *text = pen_plain_result(pen, x);
    if (!style->strict && !pen->for_programs && markup_is_number(text) && strstr(text, "≈")) {
        *style = (NumStyle){FORM_DECIMAL, 0, SIGNIFICANT_DIGITS, style->places, true};
        text = pen_plain(pen, x);
    }
    if (pen_shows_logs(pen) && num_sign(x) >= 0)
        report_line(report, "%s, whose %sis %s", text, pen_log_prefix(pen), pen_number(pen, x));
    else
        report_line(report, "%s", text);
    return true;
}

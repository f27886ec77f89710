#include "render/value.h"

#include "render/export/write_paths.h"
#include "render/size.h"

enum { SIGNIFICANT_DIGITS = 10, LONGEST_FRACTION = 70, LONGEST_DECIMAL = 30 };
enum { MOST_STATES_ON_A_TERMINAL = 600 };

static bool pours_paths(const Report *report) {
    Page page = report->page;
    return page.format == FORMAT_JSON || (page.format == FORMAT_TEXT && !page.terminal);
}

static bool report_path(Report *report, const Codes *path, GError **error) {
    size_t named = report->page.terminal ? MOST_STATES_ON_A_TERMINAL : path->length;
    if (pours_paths(report))
        report_pour_path(report, path);
    else if (check_path_text(report, named, error))
        report_say(report, "%s", pen_path(&report->pen, path, named));
    else
        return false;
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

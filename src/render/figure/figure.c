#include "render/figure/figure.h"

#include "base/text.h"

enum { LONGEST_NAME = 18, LONGEST_CHOSEN_NUMBER = 30 };

bool format_is_figure(Format format) {
    return format == FORMAT_SVG || format == FORMAT_TIKZ || format == FORMAT_BEAMER ||
           format == FORMAT_LATEX;
}

bool format_takes_pictures(Format format, GError **error) {
    return format_is_figure(format) || format == FORMAT_TEXT || format == FORMAT_MARKDOWN ||
           format == FORMAT_JSON ||
           FAIL(error, "a picture can be text, svg, tikz (.tex) or beamer, and a model's also dot");
}

void report_sketch(Report *report, const Sketch *sketch) {
    report->document = g_string_new(NULL);
    if (report->page.format == FORMAT_SVG)
        write_svg(report->document, sketch);
    else
        write_tikz(report->document, sketch, report->page.format == FORMAT_BEAMER);
}

const char *figure_name(Pen *pen, const char *name) {
    return pen_keep(pen, text_shorten(name, LONGEST_NAME));
}

const char *figure_number(Pen *pen, const char *markup, Num x, int longest) {
    if (markup_width(markup, false) <= (pen->numbers.chosen ? LONGEST_CHOSEN_NUMBER : longest))
        return markup;
    int digits = MIN(pen->style.digits, LONGEST_CHOSEN_NUMBER);
    bool is_logarithm = pen_shows_logs(pen) && g_str_equal(markup, pen_number(pen, x));
    return pen_styled(
        pen, x,
        (NumStyle){is_logarithm ? pen->style.form : FORM_DECIMAL, digits, digits, 0, false});
}

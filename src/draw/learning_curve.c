#include "draw/learning_curve.h"

#include "base/text.h"
#include "document/write/drawing_output.h"
#include "draw/ticks.h"
#include "report/model_text.h"

enum { FEWEST_ROUNDS = 5, ROWS = 14, WIDEST = 80 };
enum { PLOT_WIDTH = 320, PLOT_HEIGHT = 160, MOST_POINTS = 640, MOST_DOTS = 40 };

/* What the axes span. */
typedef struct {
    const GArray *curve;
    double low, high;
    guint rounds;
} Axes;

static double ln_at(const GArray *curve, guint round) {
    return g_array_index(curve, double, round);
}

static Axes axes_of(const GArray *curve) {
    Axes axes = {curve, ln_at(curve, 0), ln_at(curve, 0), MAX(curve->len - 1, FEWEST_ROUNDS)};
    for (guint r = 0; r < curve->len; r++) {
        axes.low = fmin(axes.low, ln_at(curve, r));
        axes.high = fmax(axes.high, ln_at(curve, r));
    }
    if (axes.high - axes.low < 1e-9 * fmax(fabs(axes.low), 1))
        axes.high = axes.low + 1;
    return axes;
}

/* Both from 0 to 1, from the top left. */
static Point place_of(const Axes *axes, guint round) {
    return (Point){(double)round / axes->rounds,
                   (axes->high - ln_at(axes->curve, round)) / (axes->high - axes->low)};
}

/* With as many places as tell the marks apart. */
static const char *scale_label(Formatter *fmt, const Axes *axes, double from_top) {
    double span = axes->high - axes->low;
    int places = (int)CLAMP(1 - floor(log10(span)), 0, 10);
    return fmt_printf(fmt, "%.*f", places, axes->high - from_top * span);
}

void learning_curve_draw(Grid *grid, Rect area, Formatter *fmt, const GArray *curve, guint now) {
    Axes axes = axes_of(curve);
    const char *top = scale_label(fmt, &axes, 0), *bottom = scale_label(fmt, &axes, 1);
    int axis = area.x + MAX(MAX(text_width(top), text_width(bottom)), (int)strlen("rounds"));
    Rect plot = {axis + 1, area.y, area.x + area.width - axis - 1, area.height - 2};
    int floor_y = plot.y + plot.height;
    for (int y = plot.y; y < floor_y; y++)
        grid_put(grid, axis, y, y == plot.y || y == floor_y - 1 ? U'┤' : U'│', '|', STYLE_DIM);
    grid_put(grid, axis, floor_y, U'└', '+', STYLE_DIM);
    grid_rule(grid, plot.x, floor_y, plot.width, STYLE_DIM);
    grid_text(grid, axis - text_width(top), plot.y, top, STYLE_DIM);
    grid_text(grid, axis - text_width(bottom), floor_y - 1, bottom, STYLE_DIM);
    grid_text(grid, area.x, plot.height > 2 ? plot.y + (plot.height - 1) / 2 : floor_y, "ln P",
              STYLE_STRONG);

    double across = plot.width - 1, down = plot.height - 1;
    int digits = text_width(fmt_printf(fmt, "%u", axes.rounds));
    size_t step = tick_step(axes.rounds, (size_t)MAX(plot.width / (digits + 4), 1));
    for (size_t round = 0; round <= axes.rounds; round += step) {
        const char *label = fmt_printf(fmt, "%zu", round);
        int x = plot.x + (int)(0.5 + across * (double)round / axes.rounds);
        grid_put(grid, x, floor_y, U'┬', '+', STYLE_DIM);
        grid_text(grid, MIN(x, plot.x + plot.width - text_width(label)), floor_y + 1, label,
                  STYLE_DIM);
    }
    grid_text(grid, area.x, floor_y + 1, "rounds", STYLE_DIM);
    for (guint r = 1; r < curve->len; r++) {
        Point from = place_of(&axes, r - 1), to = place_of(&axes, r);
        grid_line(grid, plot.x + 0.5 + from.x * across, plot.y + 0.5 + from.y * down,
                  plot.x + 0.5 + to.x * across, plot.y + 0.5 + to.y * down, false,
                  r <= now ? STYLE_FOCUS : STYLE_DIM);
    }
    Point dot = place_of(&axes, now);
    grid_put(grid, plot.x + (int)(0.5 + dot.x * across), plot.y + (int)(0.5 + dot.y * down), U'●',
             'O', STYLE_FOCUS);
}

/* Returns how many steps the marks then are from top to bottom. */
static int widen_to_round_marks(Axes *axes) {
    enum { MOST_STEPS = 6 };
    double span = axes->high - axes->low, unit = pow(10, floor(log10(span)) - 1);
    double step = unit * (double)tick_step((size_t)ceil(span / unit), MOST_STEPS);
    axes->low = floor(axes->low / step) * step;
    axes->high = ceil(axes->high / step) * step;
    return (int)lround((axes->high - axes->low) / step);
}

static void draw_figure(Report *report, const GArray *curve, const char *title,
                        const char *caption) {
    static const Stroke rule = {DARK_GREY, 0.5, false};
    Formatter *fmt = &report->fmt;
    Axes axes = axes_of(curve);
    int marks = widen_to_round_marks(&axes);
    g_autoptr(Drawing) drawing = drawing_new(title);
    for (int mark = 0; mark <= marks; mark++) {
        double y = (double)PLOT_HEIGHT * mark / marks;
        drawing_line(drawing, (Point){-3, y}, (Point){PLOT_WIDTH, y},
                     mark == marks ? rule : (Stroke){LIGHT_GREY, 0.3, false});
        drawing_text(drawing, (Point){-5, y},
                     fmt_printf(fmt, MARK_NUMBER "%s" MARK_NUMBER_END,
                                scale_label(fmt, &axes, (double)mark / marks)),
                     (Font){.size = 8, .colour = DARK_GREY, .align = ALIGN_RIGHT});
    }
    drawing_line(drawing, (Point){0, 0}, (Point){0, PLOT_HEIGHT}, rule);
    for (size_t round = 0; round <= axes.rounds; round += tick_step(axes.rounds, 10)) {
        double x = PLOT_WIDTH * (double)round / axes.rounds;
        drawing_line(drawing, (Point){x, PLOT_HEIGHT}, (Point){x, PLOT_HEIGHT + 3}, rule);
        drawing_text(drawing, (Point){x, PLOT_HEIGHT + 10}, fmt_printf(fmt, "%zu", round),
                     (Font){.size = 8, .colour = DARK_GREY});
    }
    drawing_text(drawing, (Point){-5, -14}, "ln P", (Font){.size = 10, .align = ALIGN_RIGHT});
    drawing_text(drawing, (Point){PLOT_WIDTH / 2.0, PLOT_HEIGHT + 23}, "rounds",
                 (Font){.size = 10});
    size_t count = MIN(curve->len, MOST_POINTS);
    g_autofree Point *points = g_new0(Point, count);
    for (size_t k = 0; k < count; k++) {
        Point place = place_of(&axes, (guint)(k * (curve->len - 1) / MAX(count - 1, 1)));
        points[k] = (Point){place.x * PLOT_WIDTH, place.y * PLOT_HEIGHT};
        if (count <= MOST_DOTS)
            drawing_box(drawing, (Area){points[k], {4, 4}}, 2, NO_STROKE, BLUE);
    }
    drawing_lines(drawing, points, count, (Stroke){BLUE, 1.4, false}, NO_COLOUR);
    drawing_caption(drawing, fmt, caption);
    report_drawing(report, drawing);
}

static const char *ln_text(Formatter *fmt, double ln) {
    return fmt_styled(fmt, num_of_double(ln),
                      (NumStyle){FORM_DECIMAL, 0, fmt->for_programs ? 15 : 4, 0, false});
}

bool report_learning_curve(Report *report, const GArray *curve, GError **error) {
    Formatter *fmt = &report->fmt;
    Format format = report->target.format;
    const char *title = fmt_title(fmt, "training", NULL);
    guint rounds = curve->len - 1;
    if (fmt->for_programs) {
        Table *table = report_table(report, title, NULL);
        table_head(table, "round");
        table_head(table, "ln P");
        for (guint r = 0; r <= rounds; r++) {
            table_add(table, fmt_printf(fmt, "%u", r));
            table_add(table, ln_text(fmt, ln_at(curve, r)));
        }
        return true;
    }
    if (!format_takes_pictures(format, error))
        return false;
    const char *caption =
        fmt_printf(fmt, "In %u round%s, ln P went from %s to %s.", rounds, plural(rounds),
                   ln_text(fmt, ln_at(curve, 0)), ln_text(fmt, ln_at(curve, rounds)));
    if (format_is_figure(format)) {
        draw_figure(report, curve, title, caption);
        return true;
    }
    report_heading(report, "%s", title);
    int width = MIN(report->target.width, WIDEST) - 1;
    learning_curve_draw(report_picture(report, width, ROWS), (Rect){0, 0, width, ROWS}, fmt, curve,
                        rounds);
    report_say(report, "%s", caption);
    return true;
}

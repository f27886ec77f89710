#include "render/figure/plot.h"

#include "render/figure/figure.h"
#include "render/figure/strip.h"
#include "render/model_table.h"

enum { STRIP_HEIGHT = 17, USUAL_PANELS = 8 };
enum { PLOT_WIDTH = 420, MOST_BINS = 840, MOST_BARS = 60, BAND_HEIGHT = 11 };

static const Colour panel_colours[] = {BLUE, ORANGE, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9};
static const Font label_font = {.size = 9, .align = ALIGN_RIGHT};
static const Stroke frame_stroke = {DARK_GREY, 0.5, false};

typedef struct {
    Sketch *sketch;
    Pen *pen;
    const Profile *profile;
    double y; /* of what comes next */
} Plot;

/* Of a column's left edge. */
static double column_x(const Profile *profile, size_t column) {
    return PLOT_WIDTH * (double)(column - profile->first) / (double)profile->count;
}

static double bin_x(const Profile *profile, size_t bin) {
    return column_x(profile, profile_column(profile, bin));
}

static Colour state_colour(const Profile *profile, int state) {
    for (guint p = 0; p < profile->states->len; p++)
        if (profile_state(profile, p) == state)
            return panel_colours[p % G_N_ELEMENTS(panel_colours)];
    return GREY;
}

static Area band(double left, double right, double top, double height) {
    return (Area){{(left + right) / 2, top + height / 2}, {right - left, height}};
}

/* A path is drawn in steps, and so is a posterior of few columns. */
static void draw_shares(const Plot *plot, Track track, int state, double height, Colour fill,
                        Stroke stroke) {
    const Profile *profile = plot->profile;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    double floor = plot->y + height;
    bool steps = track != TRACK_POSTERIOR || profile->bins <= MOST_BARS;
    g_array_append_val(points, ((Point){0, floor}));
    for (size_t bin = 0, end = 1; bin < profile->bins; bin = end++) {
        double share = profile_share(profile, track, bin, state);
        while (steps && end < profile->bins && profile_share(profile, track, end, state) == share)
            end++;
        double left = bin_x(profile, bin), right = bin_x(profile, end), y = floor - share * height;
        if (steps || bin == 0)
            g_array_append_val(points, ((Point){left, y}));
        if (!steps)
            g_array_append_val(points, ((Point){(left + right) / 2, y}));
        if (steps || end == profile->bins)
            g_array_append_val(points, ((Point){right, y}));
    }
    g_array_append_val(points, ((Point){PLOT_WIDTH, floor}));
    const Point *outline = &g_array_index(points, Point, 0);
    sketch_lines(plot->sketch, outline, points->len, NO_STROKE, fill);
    if (stroke.width > 0)
        sketch_lines(plot->sketch, outline + 1, points->len - 2, stroke, NO_COLOUR);
}

static const char *state_name(const Plot *plot, int state) {
    return figure_name(plot->pen, model_state(plot->profile->model, state));
}

static void draw_panel(Plot *plot, int state, double height) {
    static const Font tick_font = {.size = 7, .colour = DARK_GREY, .align = ALIGN_RIGHT};
    Colour colour = state_colour(plot->profile, state);
    double top = plot->y, middle = top + height / 2;
    draw_shares(plot, TRACK_POSTERIOR, state, height, colour_tint(colour, 0.25),
                (Stroke){colour, 0.9, false});
    sketch_line(plot->sketch, (Point){0, middle}, (Point){PLOT_WIDTH, middle},
                (Stroke){GREY, 0.4, true});
    sketch_box(plot->sketch, band(0, PLOT_WIDTH, top, height), 0, frame_stroke, NO_COLOUR);
    sketch_text(plot->sketch, (Point){-3, top + 2}, "1", tick_font);
    sketch_text(plot->sketch, (Point){-3, top + height - 2}, "0", tick_font);
    sketch_text(plot->sketch, (Point){-12, middle},
                pen_printf(plot->pen, "γ" SUB("t") "(%s)", state_name(plot, state)), label_font);
    plot->y += height + 8;
}

static void draw_runs(const Plot *plot, Track track) {
    static const Font font = {.size = 7};
    const Profile *profile = plot->profile;
    for (size_t bin = 0, end = 0; bin < profile->bins; bin = end) {
        end = profile_run_end(profile, track, bin);
        int state = profile_leader(profile, track, bin);
        Area area = band(bin_x(profile, bin), bin_x(profile, end), plot->y, BAND_HEIGHT);
        sketch_box(plot->sketch, area, 0, NO_STROKE,
                   colour_tint(state_colour(profile, state), 0.45));
        if (text_extent(state_name(plot, state), font).x < area.size.x)
            sketch_text(plot->sketch, area.centre, state_name(plot, state), font);
    }
}

static void draw_path(Plot *plot, Track track, const char *name, Colour colour) {
    if (!plot->profile->shares[track])
        return;
    if (plot->profile->states->len == 1)
        draw_shares(plot, track, profile_state(plot->profile, 0), BAND_HEIGHT, colour, NO_STROKE);
    else
        draw_runs(plot, track);
    sketch_box(plot->sketch, band(0, PLOT_WIDTH, plot->y, BAND_HEIGHT), 0, frame_stroke, NO_COLOUR);
    sketch_text(plot->sketch, (Point){-12, plot->y + BAND_HEIGHT / 2.0}, name, label_font);
    plot->y += BAND_HEIGHT + 4;
}

static double column_middle(const Profile *profile, size_t column) {
    return (column_x(profile, column) + column_x(profile, column + 1)) / 2;
}

/* Only if they all fit. */
static void draw_symbols(Plot *plot) {
    static const Font font = {.size = 8};
    const Profile *profile = plot->profile;
    size_t end = profile->first + profile->count;
    if (profile->count > MOST_BARS || model_is_chain(profile->model))
        return;
    for (size_t column = profile->first; column < end; column++)
        if (text_extent(profile_symbol(profile, column), font).x * (double)profile->count >
            PLOT_WIDTH)
            return;
    for (size_t column = profile->first; column < end; column++)
        sketch_text(plot->sketch, (Point){column_middle(profile, column), plot->y},
                    profile_symbol(profile, column), font);
    sketch_text(plot->sketch, (Point){-12, plot->y}, "symbol", label_font);
    plot->y += 9;
}

static void draw_times(const Plot *plot) {
    static const Font font = {.size = 8, .colour = DARK_GREY};
    const Profile *profile = plot->profile;
    size_t end = profile->first + profile->count, most = end < 100000 ? 10 : 6;
    for (size_t column = profile_next_tick(profile, profile->first, most); column < end;
         column = profile_next_tick(profile, column + 1, most)) {
        double x = column_middle(profile, column);
        sketch_line(plot->sketch, (Point){x, plot->y - 4}, (Point){x, plot->y - 1}, frame_stroke);
        sketch_text(plot->sketch, (Point){x, plot->y + 6}, pen_time(plot->pen, column), font);
    }
    sketch_text(plot->sketch, (Point){-12, plot->y + 6}, "t", label_font);
}

static const char *caption(Pen *pen, const Profile *profile, const char *bin_name) {
    g_autoptr(GString) text = g_string_new("γ" SUB("t") "(i) = P(state i at t | all the symbols).");
    int states = model_state_count(profile->model);
    if (profile->states->len == 1)
        g_string_append_printf(text, " A path is filled in where it is in %s.",
                               model_state(profile->model, profile_state(profile, 0)));
    size_t least = profile->count / profile->bins;
    if (profile->count % profile->bins)
        g_string_append_printf(text, " Each %s is the mean of %zu or %zu columns.", bin_name, least,
                               least + 1);
    else if (least > 1)
        g_string_append_printf(text, " Each %s is the mean of %zu columns.", bin_name, least);
    if (states > 2 && (int)profile->states->len < states)
        g_string_append_printf(text, " This is %u of the %d states.", profile->states->len, states);
    return pen_printf(pen, "%s", text->str);
}

static void add_figure(Report *report, Solver *solver, Stretch stretch, const char *title,
                       const char *remark) {
    g_autoptr(Profile) profile = profile_new(solver, stretch, MOST_BINS, USUAL_PANELS);
    g_autoptr(Sketch) sketch = sketch_new(title);
    Plot plot = {sketch, &report->pen, profile, 0};
    guint panels = profile->states->len;
    for (guint p = 0; p < panels; p++)
        draw_panel(&plot, profile_state(profile, p), CLAMP(150.0 / panels, 28, 100));
    draw_symbols(&plot);
    draw_path(&plot, TRACK_DECODED, "Viterbi", BLUE);
    draw_path(&plot, TRACK_TRUE, "true", DARK_GREY);
    draw_times(&plot);
    sketch_caption(
        sketch, &report->pen,
        pen_printf(&report->pen, "%s%s", caption(&report->pen, profile, "point"), remark));
    report_sketch(report, sketch);
}

static void add_strip(Report *report, Solver *solver, Stretch stretch, const char *title,
                      const char *remark) {
    report_heading(report, "%s", title);
    Rect area = {0, 0, report->page.width, MAX(STRIP_HEIGHT, stretch.state_count + 4)};
    Grid *grid = report_picture(report, area.width, area.height);
    g_autoptr(Profile) profile = strip_draw(grid, area, solver, stretch);
    /* The last row in use starts with its label. */
    while (grid->width && grid->height && !grid_cell(grid, 0, grid->height - 1)->glyph)
        grid->height--;
    report_say(report, "%s%s", caption(&report->pen, profile, "bar"), remark);
}

bool report_plot(Report *report, Study *study, Stretch stretch, GError **error) {
    const char *matching = NULL;
    g_autoptr(Study) matched = study_with_matched_labels(study, &report->pen, &matching);
    study = matched ? matched : study;
    if (!format_takes_pictures(report->page.format, error) ||
        !study_path(study, DECODE_VITERBI, error))
        return false;
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    (format_is_figure(report->page.format) ? add_figure : add_strip)(
        report, solver, stretch, pen_title(&report->pen, "posterior", solver_sequence(solver)),
        matched && solver_sequence(solver)->labels ? pen_printf(&report->pen, " %s", matching)
                                                   : "");
    return true;
}

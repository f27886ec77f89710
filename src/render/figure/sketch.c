#include "render/figure/sketch.h"

#include "base/text.h"

#include <string.h>

enum { MARGIN = 6, NARROWEST_CAPTION = 300 };

Point point_direction(Point from, Point to) {
    double length = hypot(to.x - from.x, to.y - from.y);
    return length > 0 ? (Point){(to.x - from.x) / length, (to.y - from.y) / length} : (Point){1, 0};
}

Curve curve_straight(Point from, Point to) {
    Point step = point_along(to, from, -1);
    return (Curve){{from, point_along(from, step, 1 / 3.0), point_along(from, step, 2 / 3.0), to}};
}

Point curve_at(Curve curve, double t) {
    double s = 1 - t, weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    Point at = {0};
    for (int k = 0; k < 4; k++)
        at = point_along(at, curve.at[k], weights[k]);
    return at;
}

Colour colour_tint(Colour colour, double share) {
    Colour tint = 0;
    for (int shift = 0; shift < 24; shift += 8)
        tint |= (int)lround(255 - share * (255 - (colour >> shift & 255))) << shift;
    return tint;
}

Sketch *sketch_new(const char *title) {
    Sketch *sketch = g_new(Sketch, 1);
    *sketch = (Sketch){.title = title,
                       .shapes = g_array_new(FALSE, FALSE, sizeof(Shape)),
                       .points = g_array_new(FALSE, FALSE, sizeof(Point)),
                       .least = {INFINITY, INFINITY},
                       .most = {-INFINITY, -INFINITY}};
    return sketch;
}

void sketch_free(Sketch *sketch) {
    g_array_unref(sketch->shapes);
    g_array_unref(sketch->points);
    g_free(sketch);
}

static void include(Sketch *sketch, Point point) {
    sketch->least = (Point){MIN(sketch->least.x, point.x), MIN(sketch->least.y, point.y)};
    sketch->most = (Point){MAX(sketch->most.x, point.x), MAX(sketch->most.y, point.y)};
}

static void add_shape(Sketch *sketch, Shape shape, const Point *points, size_t count) {
    shape.stage = sketch->stage;
    shape.first = sketch->points->len;
    shape.count = (guint)count;
    g_array_append_val(sketch->shapes, shape);
    g_array_append_vals(sketch->points, points, shape.count);
    for (size_t k = 0; k < count && shape.kind != SHAPE_CURVE; k++)
        include(sketch, points[k]);
}

void sketch_lines(Sketch *sketch, const Point *points, size_t count, Stroke stroke, Colour fill) {
    add_shape(sketch, (Shape){.kind = SHAPE_LINES, .stroke = stroke, .fill = fill}, points, count);
}

void sketch_line(Sketch *sketch, Point from, Point to, Stroke stroke) {
    sketch_lines(sketch, (Point[]){from, to}, 2, stroke, NO_COLOUR);
}

void sketch_arrow(Sketch *sketch, Curve curve, Stroke stroke) {
    double length = 3.6 + 2.2 * stroke.width, half_width = 0.4 * length;
    Point tip = curve.at[3], ahead = point_direction(curve.at[2], tip), aside = {-ahead.y, ahead.x};
    Point base = point_along(tip, ahead, -length);
    curve.at[3] = point_along(tip, ahead, -0.7 * length);
    add_shape(sketch, (Shape){.kind = SHAPE_CURVE, .stroke = stroke, .fill = NO_COLOUR}, curve.at,
              4);
    for (int k = 0; k < 16; k++)
        include(sketch, curve_at(curve, k / 16.0));
    Point head[] = {tip, point_along(base, aside, half_width),
                    point_along(tip, ahead, -0.78 * length), point_along(base, aside, -half_width)};
    sketch_lines(sketch, head, G_N_ELEMENTS(head), NO_STROKE, stroke.colour);
}

void sketch_box(Sketch *sketch, Area area, double radius, Stroke stroke, Colour fill) {
    Point corners[] = {point_along(area.centre, area.size, -0.5),
                       point_along(area.centre, area.size, 0.5)};
    add_shape(sketch, (Shape){.kind = SHAPE_BOX, .stroke = stroke, .fill = fill, .radius = radius},
              corners, 2);
}

void sketch_text(Sketch *sketch, Point at, const char *markup, Font font) {
    if (!*markup)
        return;
    add_shape(sketch, (Shape){.kind = SHAPE_TEXT, .text = markup, .font = font}, &at, 1);
    Point size = text_extent(markup, font);
    at.x += font.align == ALIGN_LEFT ? size.x / 2 : font.align == ALIGN_RIGHT ? -size.x / 2 : 0;
    include(sketch, point_along(at, size, -0.5));
    include(sketch, point_along(at, size, 0.5));
}

void sketch_label(Sketch *sketch, Point at, const char *markup, Font font) {
    Point size = text_extent(markup, font);
    sketch_box(sketch, (Area){at, {size.x + 2, size.y}}, 2, NO_STROKE, WHITE);
    sketch_text(sketch, at, markup, font);
}

void sketch_caption(Sketch *sketch, Pen *pen, const char *markup) {
    Font font = {.size = 8.5, .colour = DARK_GREY, .align = ALIGN_LEFT};
    const Shape *last = &g_array_index(sketch->shapes, Shape, sketch->shapes->len - 1);
    bool follows_caption = last->kind == SHAPE_TEXT && last->font.size == font.size;
    Point at = {sketch->least.x, sketch->most.y + (follows_caption ? 7 : 16)};
    double room = MAX(sketch->most.x - sketch->least.x, NARROWEST_CAPTION);
    g_auto(GStrv) words = g_strsplit(markup, " ", -1);
    const char *line = "";
    for (char **word = words; *word; word++) {
        const char *longer = pen_printf(pen, "%s%s%s", line, *line ? " " : "", *word);
        if (*line && text_extent(longer, font).x > room) {
            sketch_text(sketch, at, line, font);
            at.y += 12;
            longer = pen_printf(pen, "%s", *word);
        }
        line = longer;
    }
    sketch_text(sketch, at, line, font);
}

bool text_is_stacked(const char *markup, Font font) {
    return font.stacked && markup_is_number(markup) && strchr(markup, '/');
}

static double glyph_ems(gunichar c) {
    if (c < ' ' || c > 0x7F)
        return c < ' ' ? 0 : char_width(c) * (char_width(c) == 2 ? 0.5 : 0.75);
    return strchr(" .,:;'|/()ijlftrI", (int)c) ? 0.34
           : strchr("mwMW%@^=+<>", (int)c)     ? 0.92
           : g_ascii_isupper(c)                ? 0.74
                                               : 0.61;
}

Point text_extent(const char *markup, Font font) {
    double ems = 0;
    for (const char *at = markup; *at; at = g_utf8_next_char(at))
        ems += glyph_ems(g_utf8_get_char(at));
    if (markup_is_number(markup) && strchr(markup, 'e'))
        ems += 1.2; /* ×10 in place of the e */
    return (Point){ems * font.size * (font.bold ? 1.1 : 1),
                   font.size * (text_is_stacked(markup, font) ? 2.2 : 1.15)};
}

Point sketch_point(const Sketch *sketch, const Shape *shape, guint index) {
    Point point = g_array_index(sketch->points, Point, shape->first + index);
    return (Point){point.x - sketch->least.x + MARGIN, point.y - sketch->least.y + MARGIN};
}

Point sketch_size(const Sketch *sketch) {
    return (Point){ceil(sketch->most.x - sketch->least.x) + 2 * MARGIN,
                   ceil(sketch->most.y - sketch->least.y) + 2 * MARGIN};
}

#include "render/figure/trellis_figure.h"

#include "hmm/diagnosis.h"
#include "render/figure/figure.h"

/* The limits keep a figure within TeX's memory and its largest length. */
enum { MOST_COLUMNS = 60, MOST_CELLS = 1200, MOST_STATES = 100, MOST_ARCS = 1500 };
enum { WIDEST_IN_TEX = 14000, MOST_SHAPES_IN_TEX = 7000, LONGEST_VALUE = 12 };
enum { MOST_USUAL_COLUMNS = 10, EXCERPT_COLUMNS = 6, MOST_ARCS_WITH_WEIGHTS = 9 };

static const Font value_font = {.size = 10, .stacked = true};
static const Font weight_font = {.size = 8, .colour = DARK_GREY};
static const Font time_font = {.size = 9, .colour = DARK_GREY};
static const Font symbol_font = {.size = 11, .bold = true};

/* Its columns count from `first`. */
typedef struct {
    Sketch *sketch;
    Pen *pen;
    Solver *solver;
    const Arcs *arcs;
    Variant variant;
    size_t first, count;
    int states;
    const char **values; /* for each column, each state's and then the margin's */
    bool with_arcs, with_weights;
    Point cell, pitch;
} Drawing;

static const char **value_at(const Drawing *drawing, size_t column, int row) {
    return &drawing->values[column * (size_t)(drawing->states + 1) + (size_t)row];
}

static Point cell_centre(const Drawing *drawing, size_t column, int row) {
    return (Point){(double)column * drawing->pitch.x, row * drawing->pitch.y};
}

static bool is_backward(const Drawing *drawing) {
    return drawing->variant.algorithm == ALGORITHM_BACKWARD;
}

static bool is_viterbi(const Drawing *drawing) {
    return drawing->variant.algorithm == ALGORITHM_VITERBI;
}

static bool has_margin(const Drawing *drawing) {
    return variant_is_scaled(drawing->variant) || drawing->variant.algorithm == ALGORITHM_FORWARD;
}

static int stage_of(const Drawing *drawing, size_t column) {
    return (int)(is_backward(drawing) ? drawing->count - column : column + 1);
}

static const char *number_text(const Drawing *drawing, Num x) {
    return figure_number(drawing->pen, pen_number(drawing->pen, x), x, LONGEST_VALUE);
}

static Num arc_weight(const Drawing *drawing, size_t into, size_t arc) {
    return model_arc_weight(drawing->pen->model, drawing->arcs->from[arc], drawing->arcs->to[arc],
                            solver_symbol(drawing->solver, drawing->first + into));
}

static const char *symbol_into(const Drawing *drawing, size_t column) {
    return figure_name(drawing->pen, column_word(drawing->solver, drawing->first + column));
}

static void measure(Drawing *drawing) {
    Point cell = {26, 14};
    double widest_weight = 0, widest_symbol = 0;
    for (size_t c = 0; c < drawing->count; c++) {
        size_t column = drawing->first + c;
        g_autoptr(Nums) values = variant_column(drawing->solver, drawing->variant, column);
        g_auto(Num) margin = variant_margin(drawing->solver, drawing->variant, column);
        for (int i = 0; i < drawing->states + has_margin(drawing); i++) {
            *value_at(drawing, c, i) =
                number_text(drawing, i < drawing->states ? values->at[i] : margin);
            Point size = text_extent(*value_at(drawing, c, i), value_font);
            cell = (Point){MAX(cell.x, size.x), MAX(cell.y, size.y)};
        }
        for (size_t arc = 0; c && drawing->with_weights && arc < drawing->arcs->count; arc++) {
            g_auto(Num) weight = arc_weight(drawing, c, arc);
            widest_weight =
                MAX(widest_weight, text_extent(number_text(drawing, weight), weight_font).x);
        }
        widest_symbol = MAX(widest_symbol, text_extent(symbol_into(drawing, c), symbol_font).x);
    }
    drawing->cell = (Point){cell.x + 8, cell.y + 7};
    double gap = MAX(MIN(30 + 5 * drawing->states, 80), 34 + 2.2 * widest_weight);
    drawing->pitch = (Point){MAX(drawing->cell.x + gap, widest_symbol + 10),
                             drawing->cell.y + (drawing->with_weights ? 28 : 14)};
}

static void draw_headings(const Drawing *drawing) {
    Pen *pen = drawing->pen;
    double top = -drawing->cell.y / 2, left = -drawing->cell.x / 2 - 10;
    bool on_arcs = !model_first_column_emits(pen->model);
    for (size_t c = 0; c < drawing->count; c++) {
        double x = cell_centre(drawing, c, 0).x;
        sketch_text(drawing->sketch, (Point){x, top - (on_arcs ? 14 : 28)},
                    pen_printf(pen, "t = %s", pen_time(pen, drawing->first + c)), time_font);
        if (c || !on_arcs)
            sketch_text(drawing->sketch, (Point){x - on_arcs * drawing->pitch.x / 2, top - 14},
                        symbol_into(drawing, c), symbol_font);
    }
    for (int i = 0; i < drawing->states; i++)
        sketch_text(drawing->sketch, (Point){left, cell_centre(drawing, 0, i).y},
                    figure_name(pen, model_state(pen->model, i)),
                    (Font){.size = 11, .align = ALIGN_RIGHT});
    if (has_margin(drawing))
        sketch_text(drawing->sketch, (Point){left, cell_centre(drawing, 0, drawing->states).y - 12},
                    pen_printf(pen, "%s%s", pen_log_prefix(pen),
                               variant_margin_name(pen->model, drawing->variant)),
                    (Font){.size = 9, .colour = DARK_GREY, .align = ALIGN_RIGHT});
}

/* The arcs of a cell fan out along its side, so that their heads stay apart. */
static Curve arc_curve(const Drawing *drawing, size_t into, int from, int to, bool reversed) {
    double lean = (to - from) * drawing->cell.y * 0.42 / MAX(drawing->states - 1, 2);
    Point side = {drawing->cell.x / 2 + 0.5, lean};
    Point tail = point_along(cell_centre(drawing, into - 1, from), side, 1);
    Point head = point_along(cell_centre(drawing, into, to), side, -1);
    return reversed ? curve_straight(head, tail) : curve_straight(tail, head);
}

/* On slides, each arc is faint until the sweep comes to it. */
static void draw_arcs(const Drawing *drawing, size_t into) {
    for (size_t arc = 0; drawing->with_arcs && arc < drawing->arcs->count; arc++) {
        g_auto(Num) weight = arc_weight(drawing, into, arc);
        Curve curve = arc_curve(drawing, into, drawing->arcs->from[arc], drawing->arcs->to[arc],
                                is_backward(drawing));
        bool is_zero = num_is_zero(weight);
        drawing->sketch->stage = 0;
        if (!is_zero || drawing->with_weights)
            sketch_line(drawing->sketch, curve.at[0], curve.at[3],
                        (Stroke){LIGHT_GREY, is_zero ? 0.4 : 0.6, is_zero});
        drawing->sketch->stage = stage_of(drawing, into - is_backward(drawing));
        if (!is_zero && !is_viterbi(drawing))
            sketch_arrow(drawing->sketch, curve, (Stroke){DARK_GREY, 0.5, false});
    }
}

/* Returns whether any are tied. */
static bool draw_pointers(const Drawing *drawing, size_t into) {
    bool tied = false;
    drawing->sketch->stage = stage_of(drawing, into);
    for (int i = 0; i < drawing->states; i++) {
        g_autoptr(Terms) terms =
            solver_terms(drawing->solver, SWEEP_VITERBI, drawing->first + into, i);
        for (int k = 0; k < (int)terms->count; k++) {
            const Term *term = &terms->at[k];
            bool wins = k == terms->winner;
            if (!term->best || num_is_zero(term->product) || !(wins || drawing->with_arcs))
                continue;
            tied |= !wins;
            sketch_arrow(drawing->sketch, arc_curve(drawing, into, term->other, i, true),
                         (Stroke){BLUE, 0.9, !wins});
        }
    }
    return tied;
}

/* Near where the arrows start, before they cross. */
static void draw_weights(const Drawing *drawing, size_t into) {
    drawing->sketch->stage = 0;
    for (size_t arc = 0; drawing->with_weights && arc < drawing->arcs->count; arc++) {
        g_auto(Num) weight = arc_weight(drawing, into, arc);
        int from = drawing->arcs->from[arc], to = drawing->arcs->to[arc];
        Curve curve =
            arc_curve(drawing, into, from, to, is_viterbi(drawing) || is_backward(drawing));
        if (!num_is_zero(weight))
            sketch_label(drawing->sketch,
                         curve_at(curve, from == to && drawing->states < 3 ? 0.5 : 0.3),
                         number_text(drawing, weight), weight_font);
    }
}

static void draw_cell(const Drawing *drawing, size_t column, int state, Stroke stroke, Colour fill,
                      Colour ink) {
    Point centre = cell_centre(drawing, column, state);
    Font font = value_font;
    font.colour = ink;
    sketch_box(drawing->sketch, (Area){centre, drawing->cell}, 5, stroke, fill);
    sketch_text(drawing->sketch, centre, *value_at(drawing, column, state), font);
}

static void draw_column(const Drawing *drawing, size_t c, bool overlays) {
    drawing->sketch->stage = 0;
    for (int i = 0; overlays && i < drawing->states; i++)
        sketch_box(drawing->sketch, (Area){cell_centre(drawing, c, i), drawing->cell}, 5,
                   (Stroke){GREY, 0.5, true}, NO_COLOUR);
    drawing->sketch->stage = stage_of(drawing, c);
    g_autoptr(Nums) values = variant_column(drawing->solver, drawing->variant, drawing->first + c);
    for (int i = 0; i < drawing->states; i++) {
        bool is_zero = num_is_zero(values->at[i]);
        bool is_share = drawing->variant.algorithm == ALGORITHM_POSTERIOR;
        double shade = is_share ? 0.4 * num_to_double(values->at[i]) : is_zero ? 0 : 0.07;
        draw_cell(drawing, c, i, (Stroke){is_zero ? GREY : BLACK, 0.6, false},
                  colour_tint(BLUE, shade), is_zero ? GREY : BLACK);
    }
    if (has_margin(drawing))
        sketch_text(drawing->sketch,
                    point_along(cell_centre(drawing, c, drawing->states), (Point){0, -12}, 1),
                    *value_at(drawing, c, drawing->states),
                    (Font){.size = 9, .colour = DARK_GREY, .stacked = true});
}

static void draw_best_path(const Drawing *drawing, const Codes *path) {
    drawing->sketch->stage = (int)drawing->count + 1;
    for (size_t c = 0; c < drawing->count; c++) {
        int state = codes_at(path, drawing->first + c);
        draw_cell(drawing, c, state, (Stroke){ORANGE, 1.6, false}, colour_tint(ORANGE, 0.14),
                  BLACK);
        if (c)
            sketch_arrow(drawing->sketch,
                         arc_curve(drawing, c, codes_at(path, drawing->first + c - 1), state, true),
                         (Stroke){ORANGE, 2, false});
    }
}

static const char *weights_meaning(const Drawing *drawing) {
    if (!drawing->with_arcs)
        return "There are too many arcs to draw them all.";
    return drawing->with_weights
               ? pen_printf(drawing->pen, "Each arc carries %sa·b for its symbol.",
                            pen_shows_logs(drawing->pen) ? pen_printf(drawing->pen, "the %sof ",
                                                                      pen_log_prefix(drawing->pen))
                                                         : "")
               : "";
}

static void draw_captions(const Drawing *drawing, bool tied) {
    Pen *pen = drawing->pen;
    Sketch *sketch = drawing->sketch;
    size_t columns = solver_columns(drawing->solver);
    sketch->stage = 0;
    sketch_caption(sketch, pen,
                   pen_printf(pen, "%s. %s%s%s", variant_definition(pen, drawing->variant),
                              is_viterbi(drawing) ? "Arrows are back-pointers. " : "",
                              tied ? "A dashed one is a tie. " : "", weights_meaning(drawing)));
    if (drawing->count < columns)
        sketch_caption(sketch, pen,
                       pen_printf(pen, "This is t = %s to %s, of %zu columns.",
                                  pen_time(pen, drawing->first),
                                  pen_time(pen, drawing->first + drawing->count - 1), columns));
    sketch->stage = (int)drawing->count + is_viterbi(drawing);
    if (!solver_is_possible(drawing->solver)) {
        sketch_caption(sketch, pen,
                       pen_printf(pen, "P(sequence) = 0: %s.",
                                  pen_keep(pen, diagnose_impossible(drawing->solver))));
        return;
    }
    g_auto(Num) total =
        (is_viterbi(drawing) ? solver_best_probability : solver_likelihood)(drawing->solver);
    pen->plain.longest = 2 * LONGEST_VALUE; /* a caption has no room for every digit */
    const char *end = describe_end(pen, drawing->solver, drawing->variant.algorithm);
    if (end)
        sketch_caption(sketch, pen, end);
    sketch_caption(sketch, pen,
                   pen_printf(pen, "%s%s %s.",
                              is_viterbi(drawing) ? "The best path is thick. P(best path, sequence)"
                                                  : "P(sequence)",
                              model_has_end(pen->model) ? ", with the end," : "",
                              pen_equals(pen, total)));
}

static void draw(Drawing *drawing, bool overlays) {
    bool tied = false;
    measure(drawing);
    draw_headings(drawing);
    for (size_t c = 1; c < drawing->count; c++) {
        draw_arcs(drawing, c);
        tied |= is_viterbi(drawing) && draw_pointers(drawing, c);
    }
    for (size_t c = 0; c < drawing->count; c++)
        draw_column(drawing, c, overlays);
    if (is_viterbi(drawing) && solver_is_possible(drawing->solver))
        draw_best_path(drawing, solver_best_path(drawing->solver));
    for (size_t c = 1; c < drawing->count; c++)
        draw_weights(drawing, c);
    draw_captions(drawing, tied);
}

static bool choose_columns(const Model *model, size_t columns, TableOptions options, size_t *count,
                           GError **error) {
    size_t states = (size_t)model_state_count(model), rest = columns - options.first;
    if (states > MOST_STATES)
        return FAIL(error, "a figure has room for %d states, and this model has %zu", MOST_STATES,
                    states);
    size_t most = MIN(MOST_COLUMNS, MOST_CELLS / states);
    *count = options.count                               ? options.count
             : options.all || rest <= MOST_USUAL_COLUMNS ? rest
                                                         : EXCERPT_COLUMNS;
    return *count <= most ||
           FAIL(error, "a figure has room for %zu columns, not %zu; choose some with `from T to T`",
                most, *count);
}

bool report_trellis_figure(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                           GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    Pen *pen = &report->pen;
    size_t count = 0;
    if (!solver || !choose_columns(pen->model, solver_columns(solver), options, &count, error) ||
        !algorithm_solver(study, algorithm, error))
        return false;
    int states = model_state_count(pen->model);
    g_autoptr(Sketch) sketch =
        sketch_new(pen_title(pen, algorithm_words[algorithm], solver_sequence(solver)));
    g_autofree const char **values = g_new0(const char *, count *(size_t)(states + 1));
    const Arcs *arcs = engine_arcs(solver_engine(solver));
    bool with_arcs = arcs->count * (count - 1) <= MOST_ARCS;
    Drawing drawing = {
        .sketch = sketch,
        .pen = pen,
        .solver = solver,
        .arcs = arcs,
        .variant = {algorithm, options.scaling},
        .first = options.first,
        .count = count,
        .states = states,
        .values = values,
        .with_arcs = with_arcs,
        .with_weights = with_arcs && count > 1 &&
                        (options.terms == TERMS_SHOWN ||
                         (options.terms == TERMS_IF_THEY_FIT && algorithm != ALGORITHM_POSTERIOR &&
                          arcs->count <= MOST_ARCS_WITH_WEIGHTS))};
    draw(&drawing, report->page.format == FORMAT_BEAMER);
    if (report->page.format != FORMAT_SVG &&
        (sketch_size(sketch).x > WIDEST_IN_TEX || sketch->shapes->len > MOST_SHAPES_IN_TEX))
        return FAIL(error,
                    "this figure is too large for TeX; choose fewer columns with `from T to T`");
    report_sketch(report, sketch);
    return true;
}

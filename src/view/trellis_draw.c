/* The trellis view's screen: a title, the lattice, a panel that derives the focus, and the keys. */
#include "hmm/diagnosis.h"
#include "hmm/paths.h"
#include "view/model_panel.h"
#include "view/panel.h"
#include "view/time_down.h"
#include "view/trellis_state.h"

enum {
    PANEL_HEIGHT = 5,
    LEAST_LATTICE_HEIGHT = 3,
    FRAME_ROWS = 4,
    MOST_STATES_NAMED = 24,
    FEWEST_STATES_NAMED = 3,
    RESULT_MARGIN = 44,
    MOST_TERMS_IN_FULL = 4
};

static Scene scene_of(TrellisView *view, Pen *pen) {
    const Place *place = view_place(view);
    Scene scene = {pen,
                   view->solver,
                   view->variant,
                   place->filled,
                   place->column,
                   place->state,
                   .has_focus = !place->epilogue || place->inspecting,
                   .terms = place->terms && !place->inspecting ? place->terms : ALL_TERMS,
                   .xi_to = place->xi_to};
    if (place->epilogue && view->variant.algorithm == ALGORITHM_VITERBI &&
        solver_is_possible(view->solver)) {
        scene.best = solver_best_path(view->solver);
        scene.traced_from = solver_columns(view->solver) - place->epilogue;
    }
    if (view->studies->len > 1)
        scene.before =
            study_solver(view->studies->pdata[view->studies->len - 2], JOB_TRELLIS, NULL);
    if (view->own_path) {
        scene.own = view->own_path;
        scene.has_focus = false;
        scene.column = scene.own->length - 1;
        scene.state = codes_at(scene.own, scene.column);
    }
    return scene;
}

static void draw_heading(TrellisView *view, Grid *grid, const Scene *scene) {
    Pen *pen = scene->pen;
    bool scaled = variant_is_scaled(view->variant);
    const char *what =
        pen_printf(pen, "%s%s%s", algorithm_words[view->variant.algorithm], scaled ? ", " : "",
                   scaled ? scaling_words[view->variant.scaling] : "");
    const char *phase = view->screen.delay_ms     ? "playing · "
                        : view->mode == MODE_QUIZ ? "quiz · "
                        : scene->best             ? "backtrace · "
                                                  : "";
    draw_title(grid, pen_title(pen, what, solver_sequence(view->solver)),
               pen_printf(pen, "%s%s · t = %s of %s", phase,
                          arithmetic_label(pen, solver_system(view->solver) == &exact_system),
                          pen_time(pen, scene->column),
                          pen_time(pen, solver_columns(view->solver) - 1)));
}

static void draw_own_path(Grid *grid, Rect area, const Scene *scene) {
    Pen *pen = scene->pen;
    Solver *solver = scene->solver;
    const Sequence *sequence = solver_sequence(solver);
    bool whole = scene->own->length == solver_columns(solver);
    g_auto(Num) own =
        path_probability(pen->model, sequence, scene->own, solver_system(solver) == &exact_system);
    g_auto(Num) best =
        whole ? solver_best_probability(solver)
              : variant_margin(solver, (Variant){ALGORITHM_VITERBI, SCALING_RAW}, scene->column);
    Derivation derivation = derive_path(pen, sequence, scene->own, own);
    derivation.head = whole ? "your path" : "so far";
    derivation.meaning = NULL;
    const char *verdict = NULL;
    if (num_is_zero(own)) {
        verdict =
            pen_printf(pen, "Impossible: %s.", describe_impossible_path(pen, sequence, scene->own));
    } else if (num_rank(own, best) == 0) {
        verdict = whole ? "No path is better."
                        : "No path is better up to here, but a later symbol may change that.";
    } else {
        g_auto(Num) ratio = num_div(best, own);
        verdict = pen_printf(pen, "The best path %s %s, which is %s times as much.",
                             whole ? "has" : "up to here has", pen_plain(pen, best),
                             pen_fitted(pen, ratio, (NumStyle){FORM_DECIMAL, 0, 3, 0, true}, 12));
    }
    draw_derivation(grid, area, derivation, verdict);
}

static const char *best_path_line(const Grid *grid, int width, const Scene *scene) {
    for (size_t most = MOST_STATES_NAMED;; most--) {
        const char *line =
            pen_printf(scene->pen, "Best path: %s", pen_path(scene->pen, scene->best, most));
        if (most == FEWEST_STATES_NAMED || grid_text_width(grid, line) <= width)
            return line;
    }
}

static void draw_backtrace(Grid *grid, Rect area, const Scene *scene) {
    Pen *pen = scene->pen;
    size_t column = scene->column;
    const char *state = model_state(pen->model, scene->state);
    if (column + 1 == scene->best->length) {
        Derivation total = derive_total(pen, scene->solver, ALGORITHM_VITERBI);
        total.meaning = NULL;
        draw_derivation(grid, area, total,
                        pen_printf(pen, "So the best path ends in state %s.%s", state,
                                   column ? " Space follows its back-pointers." : ""));
        return;
    }
    const char *text = pen_printf(
        pen, "The back-pointer is %s. So at t = %s the best path is in state %s.",
        describe_pointer(pen, scene->solver, column + 1, codes_at(scene->best, column + 1)),
        pen_time(pen, column), state);
    int used = grid_paragraph(grid, area, text, INK_PLAIN) + 1;
    g_auto(Num) best = solver_best_probability(scene->solver);
    if (column == 0)
        grid_paragraph(grid, (Rect){area.x, area.y + used, area.width, area.height - used},
                       pen_printf(pen, "%s\nP(best path, sequence) %s",
                                  best_path_line(grid, area.width, scene), pen_equals(pen, best)),
                       INK_GOOD);
}

static const char *why_impossible(const Scene *scene) {
    return pen_printf(scene->pen, "The sequence is impossible: %s.",
                      pen_keep(scene->pen, diagnose_impossible(scene->solver)));
}

static void draw_cell_panel(Grid *grid, Rect area, const Scene *scene, bool with_terms) {
    Pen *pen = scene->pen;
    Solver *solver = scene->solver;
    if (scene->xi_to >= 0) {
        draw_derivation(grid, area,
                        derive_xi(pen, solver, scene->column, scene->state, scene->xi_to), NULL);
        return;
    }
    bool done = scene->terms == ALL_TERMS;
    Algorithm algorithm = scene->variant.algorithm;
    g_auto(Num) sum = solver_column_sum(solver, SWEEP_FORWARD,
                                        algorithm == ALGORITHM_FORWARD ? scene->column : 0);
    const char *extra =
        !done                                                ? NULL
        : algorithm == ALGORITHM_FORWARD && num_is_zero(sum) ? why_impossible(scene)
        : algorithm == ALGORITHM_VITERBI && scene->column
            ? describe_pointer(pen, solver, scene->column, scene->state)
        : algorithm == ALGORITHM_POSTERIOR && scene->column + 1 < solver_columns(solver)
            ? "α comes from the left, β from the right. Arcs out carry ξ; x derives one."
            : NULL;
    Derivation derivation =
        derive_cell(pen, solver, scene->variant, scene->column, scene->state, scene->terms);
    if (done && !extra && solver_system(solver) == &exact_system &&
        pen->plain.form == FORM_FRACTION &&
        g_str_has_prefix(derivation.steps[derivation.count - 1], MARK_NUMBER "≈"))
        extra = "v shows the whole fraction";
    if (done && !with_terms && derivation.count > 2) {
        derivation.steps[1] = derivation.steps[derivation.count - 1];
        derivation.count = 2;
    }
    draw_derivation(grid, area, derivation, extra);
}

static void draw_question(const TrellisView *view, Grid *grid, Rect area, const Scene *scene) {
    Derivation derivation = derive_cell(scene->pen, scene->solver, scene->variant, scene->column,
                                        scene->state, ALL_TERMS);
    derivation.count = MIN(derivation.count - 1, 1);
    derivation.meaning = NULL;
    draw_derivation(grid, (Rect){area.x, area.y, area.width, 1}, derivation, NULL);
    if (!view->message)
        grid_paragraph(grid, (Rect){area.x, area.y + 2, area.width, area.height - 2},
                       "Type its value, as a fraction, a decimal or a sum. Enter alone gives a "
                       "hint, and then the answer. Esc ends the quiz.",
                       INK_DIM);
}

static void draw_panel(TrellisView *view, Grid *grid, Rect area, const Scene *scene) {
    if (view->mode == MODE_QUIZ)
        draw_question(view, grid, area, scene);
    else if (view->mode == MODE_EDIT)
        grid_paragraph(grid, area,
                       "Edit the row and press Enter; up and down pick another. Or Ctrl-U, and "
                       "give one entry, as in a(i,j) = 0.9: the rest of its row then shrinks or "
                       "grows to fit. Esc cancels.",
                       INK_DIM);
    else if (scene->own)
        draw_own_path(grid, area, scene);
    else if (scene->has_focus)
        draw_cell_panel(grid, area, scene, !view->hides_terms);
    else if (scene->best)
        draw_backtrace(grid, area, scene);
    else
        draw_derivation(grid, area, derive_total(scene->pen, view->solver, view->variant.algorithm),
                        solver_is_possible(view->solver) ? NULL : why_impossible(scene));
}

static void draw_footer(const TrellisView *view, Grid *grid, Rect panel, const Scene *scene) {
    Pen *pen = scene->pen;
    bool typing = view->mode >= MODE_QUIZ;
    if (typing) {
        const char *cell = pen_cell_name(pen, variant_letter(pen->model, scene->variant),
                                         scene->column, model_state(pen->model, scene->state));
        field_draw(&view->field, grid,
                   view->mode == MODE_QUIZ   ? pen_printf(pen, "%s = ", cell)
                   : view->mode == MODE_JUMP ? "jump to t = "
                                             : "edit: ");
    } else if (!view->message) {
        draw_key_hints(grid, view->mode == MODE_TRACE ? trace_keys : trellis_keys);
    }
    if (!view->message)
        return;
    /* While the bottom row is for typing, a message takes the panel's lower part. */
    int y = typing ? panel.y + MIN(2, panel.height - 1) : grid->height - 1;
    Rect area = {1, y, grid->width - 2, typing ? grid->height - 1 - y : 1};
    grid_erase(grid, area);
    grid_paragraph(grid, area, view->message, view->message_ink);
}

static void draw_every_digit(Grid *grid, const Scene *scene) {
    Pen *pen = scene->pen;
    g_autoptr(Nums) values = variant_column(scene->solver, scene->variant, scene->column);
    Num value = values->at[scene->state];
    NumStyle style = {FORM_FRACTION, 0, 15, 0, true};
    draw_title(grid,
               pen_cell_name(pen, variant_letter(pen->model, scene->variant), scene->column,
                             model_state(pen->model, scene->state)),
               "any key goes back");
    grid_paragraph(
        grid, (Rect){1, 2, grid->width - 2, grid->height - 2},
        scene_is_filled(scene, scene->column, scene->state) ? pen_styled(pen, value, style) : "?",
        INK_PLAIN);
}

void view_draw(Screen *screen, Grid *grid) {
    TrellisView *view = (TrellisView *)screen;
    if (view->mode == MODE_HELP) {
        draw_key_help(grid, trellis_keys);
        return;
    }
    int room = grid->height - FRAME_ROWS;
    if (!window_is_usable(grid, room - LEAST_LATTICE_HEIGHT))
        return;
    const Model *model = solver_model(view->solver);
    g_auto(Pen) pen = {0};
    pen_init(&pen, model, view->numbers, false);
    if (pen.plain.form == FORM_DECIMAL && model_state_count(model) > MOST_TERMS_IN_FULL)
        pen.plain.longest = MIN(pen.plain.longest, pen.plain.digits);
    pen.room = 2 * grid->width - RESULT_MARGIN;
    Scene scene = scene_of(view, &pen);
    if (view->mode == MODE_VALUE) {
        draw_every_digit(grid, &scene);
        return;
    }

    int panel = CLAMP(room - LEAST_LATTICE_HEIGHT, 1, room >= 36 ? 2 * PANEL_HEIGHT : PANEL_HEIGHT);
    int matrices =
        view->shows_model ? CLAMP((room - panel) / 2, 0, model_panel_height(model) + 1) : 0;
    int wanted = view->time_down ? 1 + 2 * (int)MIN(solver_columns(view->solver), G_MAXINT16)
                                 : lattice_best_height(model);
    int height = MIN(room - panel - matrices, wanted);
    int top = 2 + (room - panel - matrices - height) / 3;
    g_autoptr(Grid) lattice = grid_new(grid->width, height, grid->ascii);
    if (view->time_down)
        time_down_draw(lattice, &scene, !view->hides_terms, &view->scroll);
    else
        lattice_draw(lattice, &scene, &view->scroll);
    grid_paste(grid, 0, top, lattice);
    draw_heading(view, grid, &scene);
    if (view->time_down || view->variant.scaling != SCALING_RAW)
        grid_text_within(grid, 1, 1, grid->width - 2, variant_definition(&pen, view->variant),
                         INK_DIM);
    draw_model_panel(grid, (Rect){1, top + height + 1, grid->width - 2, matrices - 1}, &scene);
    Rect area = {1, top + height + 1 + matrices, grid->width - 2, 0};
    area.height = grid->height - 1 - area.y;
    draw_panel(view, grid, area, &scene);
    draw_footer(view, grid, area, &scene);
}

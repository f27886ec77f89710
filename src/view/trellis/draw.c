/* The trellis view's screen: a title, the trellis, a panel that derives the focus, and the keys. */
#include "infer/paths.h"
#include "infer/why_impossible.h"
#include "view/derivation_panel.h"
#include "view/trellis/model_panel.h"
#include "view/trellis/state.h"
#include "view/trellis/table_view.h"

enum {
    PANEL_HEIGHT = 5,
    LEAST_TRELLIS_GRID_HEIGHT = 3,
    FRAME_ROWS = 4,
    MOST_STATES_NAMED = 24,
    FEWEST_STATES_NAMED = 3,
    RESULT_MARGIN = 44,
    MOST_TERMS_IN_FULL = 4
};

static TrellisSnapshot snapshot_of(TrellisView *view, Formatter *fmt) {
    const TrellisCursor *cursor = view_cursor(view);
    TrellisSnapshot snapshot = {fmt,
                                view->inference,
                                view->variant,
                                cursor->filled,
                                cursor->column,
                                cursor->state,
                                .has_focus = !cursor->final_steps || cursor->inspecting,
                                .terms = cursor->terms && !cursor->inspecting ? cursor->terms
                                                                              : ALL_TERMS,
                                .xi_to = cursor->xi_to};
    if (cursor->final_steps && view->variant.algorithm == ALGORITHM_VITERBI &&
        inference_is_possible(view->inference)) {
        snapshot.best = inference_best_cells(view->inference);
        snapshot.traced_from = path_length(snapshot.best) - cursor->final_steps;
    }
    if (view->analyses->len > 1)
        snapshot.before =
            analysis_inference(view->analyses->pdata[view->analyses->len - 2], JOB_TRELLIS, NULL);
    if (view->own_path) {
        snapshot.own = view->own_path;
        snapshot.has_focus = false;
        snapshot.column = snapshot.own->length - 1;
        snapshot.state = index_list_at(snapshot.own, snapshot.column);
    }
    return snapshot;
}

static void draw_heading(TrellisView *view, Grid *grid, const TrellisSnapshot *snapshot) {
    Formatter *fmt = snapshot->fmt;
    bool scaled = variant_is_scaled(view->variant);
    const char *what =
        fmt_printf(fmt, "%s%s%s", algorithm_words[view->variant.algorithm], scaled ? ", " : "",
                   scaled ? scaling_words[view->variant.scaling] : "");
    const char *phase = view->screen.delay_ms     ? "playing · "
                        : view->mode == MODE_QUIZ ? "quiz · "
                        : snapshot->best          ? "backtrace · "
                                                  : "";
    draw_title(grid, fmt_title(fmt, what, inference_sequence(view->inference)),
               fmt_printf(fmt, "%s%s · t = %s of %s", phase,
                          arithmetic_label(fmt, inference_is_exact(view->inference)),
                          fmt_time(fmt, snapshot->column),
                          fmt_time(fmt, inference_columns(view->inference) - 1)));
}

static void draw_own_path(Grid *grid, Rect area, const TrellisSnapshot *snapshot) {
    Formatter *fmt = snapshot->fmt;
    Inference *inference = snapshot->inference;
    const Sequence *sequence = inference_sequence(inference);
    bool whole = snapshot->own->length == inference_columns(inference);
    g_auto(Num) own =
        path_probability(fmt->model, sequence, snapshot->own, inference_is_exact(inference));
    g_auto(Num) best =
        whole ? inference_best_probability(inference)
              : variant_margin(inference, (TrellisVariant){ALGORITHM_VITERBI, SCALING_RAW},
                               snapshot->column);
    Derivation derivation = derive_path(fmt, sequence, snapshot->own, own);
    derivation.head = whole ? "your path" : "so far";
    derivation.meaning = NULL;
    const char *verdict = NULL;
    if (num_is_zero(own)) {
        verdict = fmt_printf(fmt, "Impossible: %s.",
                             describe_impossible_path(fmt, sequence, snapshot->own));
    } else if (num_rank(own, best) == 0) {
        verdict = whole ? "No path is better."
                        : "No path is better up to here, but a later symbol may change that.";
    } else {
        g_auto(Num) ratio = num_div(best, own);
        verdict = fmt_printf(fmt, "The best path %s %s, which is %s times as much.",
                             whole ? "has" : "up to here has", fmt_plain(fmt, best),
                             fmt_fitted(fmt, ratio, (NumStyle){FORM_DECIMAL, 0, 3, 0, true}, 12));
    }
    draw_derivation(grid, area, derivation, verdict);
}

static const char *best_path_line(const Grid *grid, int width, const TrellisSnapshot *snapshot) {
    for (size_t most = MOST_STATES_NAMED;; most--) {
        const char *line = fmt_printf(snapshot->fmt, "Best path: %s",
                                      fmt_path(snapshot->fmt, snapshot->best->states, most));
        if (most == FEWEST_STATES_NAMED || grid_text_width(grid, line) <= width)
            return line;
    }
}

static void draw_backtrace(Grid *grid, Rect area, const TrellisSnapshot *snapshot) {
    Formatter *fmt = snapshot->fmt;
    size_t column = snapshot->column;
    const char *state = model_state(fmt->model, snapshot->state);
    size_t step = snapshot->traced_from;
    TrellisCell later = path_arc(snapshot->best, step + 1).to;
    if (later.state == STATE_END) {
        Derivation total = derive_total(fmt, snapshot->inference, ALGORITHM_VITERBI);
        total.meaning = NULL;
        draw_derivation(grid, area, total,
                        fmt_printf(fmt, "So the best path ends in state %s.%s", state,
                                   step ? " Space follows its back-pointers." : ""));
        return;
    }
    const char *text =
        fmt_printf(fmt, "The back-pointer is %s. So at t = %s the best path is in state %s.",
                   describe_pointer(fmt, snapshot->inference, later.column, later.state),
                   fmt_time(fmt, column), state);
    int used = grid_paragraph(grid, area, text, STYLE_PLAIN) + 1;
    g_auto(Num) best = inference_best_probability(snapshot->inference);
    if (step == 0)
        grid_paragraph(grid, (Rect){area.x, area.y + used, area.width, area.height - used},
                       fmt_printf(fmt, "%s\nP(best path, sequence) %s",
                                  best_path_line(grid, area.width, snapshot),
                                  fmt_equals(fmt, best)),
                       STYLE_GOOD);
}

static const char *describe_impossible(const TrellisSnapshot *snapshot) {
    return fmt_printf(snapshot->fmt, "The sequence is impossible: %s.",
                      fmt_keep(snapshot->fmt, why_impossible(snapshot->inference)));
}

static void draw_cell_panel(Grid *grid, Rect area, const TrellisSnapshot *snapshot,
                            bool with_terms) {
    Formatter *fmt = snapshot->fmt;
    Inference *inference = snapshot->inference;
    if (snapshot->xi_to >= 0) {
        draw_derivation(
            grid, area,
            derive_xi(fmt, inference, snapshot->column, snapshot->state, snapshot->xi_to), NULL);
        return;
    }
    bool done = snapshot->terms == ALL_TERMS;
    Algorithm algorithm = snapshot->variant.algorithm;
    g_auto(Num) sum = inference_column_sum(inference, SWEEP_FORWARD,
                                           algorithm == ALGORITHM_FORWARD ? snapshot->column : 0);
    const char *extra =
        !done                                                ? NULL
        : algorithm == ALGORITHM_FORWARD && num_is_zero(sum) ? describe_impossible(snapshot)
        : algorithm == ALGORITHM_VITERBI && snapshot->column
            ? describe_pointer(fmt, inference, snapshot->column, snapshot->state)
        : algorithm == ALGORITHM_POSTERIOR && snapshot->column + 1 < inference_columns(inference)
            ? "α comes from the left, β from the right. Arcs out carry ξ; x derives one."
            : NULL;
    Derivation derivation = derive_cell(fmt, inference, snapshot->variant, snapshot->column,
                                        snapshot->state, snapshot->terms);
    if (done && !extra && inference_is_exact(inference) && fmt->plain.form == FORM_FRACTION &&
        g_str_has_prefix(derivation.steps[derivation.count - 1], MARK_NUMBER "≈"))
        extra = "v shows the whole fraction";
    if (done && !with_terms && derivation.count > 2) {
        derivation.steps[1] = derivation.steps[derivation.count - 1];
        derivation.count = 2;
    }
    draw_derivation(grid, area, derivation, extra);
}

static void draw_question(const TrellisView *view, Grid *grid, Rect area,
                          const TrellisSnapshot *snapshot) {
    Derivation derivation = derive_cell(snapshot->fmt, snapshot->inference, snapshot->variant,
                                        snapshot->column, snapshot->state, ALL_TERMS);
    derivation.count = MIN(derivation.count - 1, 1);
    derivation.meaning = NULL;
    draw_derivation(grid, (Rect){area.x, area.y, area.width, 1}, derivation, NULL);
    if (!view->message)
        grid_paragraph(grid, (Rect){area.x, area.y + 2, area.width, area.height - 2},
                       "Type its value, as a fraction, a decimal or a sum. Enter alone gives a "
                       "hint, and then the answer. Esc ends the quiz.",
                       STYLE_DIM);
}

static void draw_panel(TrellisView *view, Grid *grid, Rect area, const TrellisSnapshot *snapshot) {
    if (view->mode == MODE_QUIZ)
        draw_question(view, grid, area, snapshot);
    else if (view->mode == MODE_EDIT)
        grid_paragraph(grid, area,
                       "Edit the row and press Enter; up and down pick another. Or Ctrl-U, and "
                       "give one entry, as in a(i,j) = 0.9: the rest of its row then shrinks or "
                       "grows to fit. Esc cancels.",
                       STYLE_DIM);
    else if (snapshot->own)
        draw_own_path(grid, area, snapshot);
    else if (snapshot->has_focus)
        draw_cell_panel(grid, area, snapshot, !view->hides_terms);
    else if (snapshot->best)
        draw_backtrace(grid, area, snapshot);
    else
        draw_derivation(
            grid, area, derive_total(snapshot->fmt, view->inference, view->variant.algorithm),
            inference_is_possible(view->inference) ? NULL : describe_impossible(snapshot));
}

static void draw_footer(const TrellisView *view, Grid *grid, Rect panel,
                        const TrellisSnapshot *snapshot) {
    Formatter *fmt = snapshot->fmt;
    bool typing = view->mode >= MODE_QUIZ;
    if (typing) {
        const char *cell =
            fmt_cell_name(fmt, variant_letter(fmt->model, snapshot->variant), snapshot->column,
                          model_state(fmt->model, snapshot->state));
        input_line_draw(&view->input, grid,
                        view->mode == MODE_QUIZ   ? fmt_printf(fmt, "%s = ", cell)
                        : view->mode == MODE_JUMP ? "jump to t = "
                                                  : "edit: ");
    } else if (!view->message) {
        draw_key_hints(grid, view->mode == MODE_WALK ? walk_keys : trellis_keys);
    }
    if (!view->message)
        return;
    /* While the bottom row is for typing, a message takes the panel's lower part. */
    int y = typing ? panel.y + MIN(2, panel.height - 1) : grid->height - 1;
    Rect area = {1, y, grid->width - 2, typing ? grid->height - 1 - y : 1};
    grid_erase(grid, area);
    grid_paragraph(grid, area, view->message, view->message_style);
}

static void draw_every_digit(Grid *grid, const TrellisSnapshot *snapshot) {
    Formatter *fmt = snapshot->fmt;
    g_autoptr(Nums) values =
        variant_column(snapshot->inference, snapshot->variant, snapshot->column);
    Num value = values->at[snapshot->state];
    NumStyle style = {FORM_FRACTION, 0, 15, 0, true};
    draw_title(grid,
               fmt_cell_name(fmt, variant_letter(fmt->model, snapshot->variant), snapshot->column,
                             model_state(fmt->model, snapshot->state)),
               "any key goes back");
    grid_paragraph(grid, (Rect){1, 2, grid->width - 2, grid->height - 2},
                   snapshot_is_filled(snapshot, snapshot->column, snapshot->state)
                       ? fmt_styled(fmt, value, style)
                       : "?",
                   STYLE_PLAIN);
}

void view_draw(Screen *screen, Grid *grid) {
    TrellisView *view = (TrellisView *)screen;
    if (view->mode == MODE_HELP) {
        draw_key_help(grid, trellis_keys);
        return;
    }
    int room = grid->height - FRAME_ROWS;
    if (!window_is_usable(grid, room - LEAST_TRELLIS_GRID_HEIGHT))
        return;
    const Model *model = inference_model(view->inference);
    g_auto(Formatter) fmt = {0};
    fmt_init(&fmt, model, view->numbers, false);
    if (fmt.plain.form == FORM_DECIMAL && model_state_count(model) > MOST_TERMS_IN_FULL)
        fmt.plain.longest = MIN(fmt.plain.longest, fmt.plain.digits);
    fmt.room = 2 * grid->width - RESULT_MARGIN;
    TrellisSnapshot snapshot = snapshot_of(view, &fmt);
    if (view->mode == MODE_VALUE) {
        draw_every_digit(grid, &snapshot);
        return;
    }

    int panel =
        CLAMP(room - LEAST_TRELLIS_GRID_HEIGHT, 1, room >= 36 ? 2 * PANEL_HEIGHT : PANEL_HEIGHT);
    int matrices =
        view->shows_model ? CLAMP((room - panel) / 2, 0, model_panel_height(model) + 1) : 0;
    int wanted = view->time_down ? 1 + 2 * (int)MIN(inference_columns(view->inference), G_MAXINT16)
                                 : trellis_grid_best_height(model);
    int height = MIN(room - panel - matrices, wanted);
    int top = 2 + (room - panel - matrices - height) / 3;
    g_autoptr(Grid) layout = grid_new(grid->width, height, grid->ascii);
    if (view->time_down)
        table_view_draw(layout, &snapshot, !view->hides_terms, &view->scroll);
    else
        trellis_grid_draw(layout, &snapshot, &view->scroll);
    grid_paste(grid, 0, top, layout);
    draw_heading(view, grid, &snapshot);
    if (view->time_down || view->variant.scaling != SCALING_RAW)
        grid_text_within(grid, 1, 1, grid->width - 2, variant_definition(&fmt, view->variant),
                         STYLE_DIM);
    draw_model_panel(grid, (Rect){1, top + height + 1, grid->width - 2, matrices - 1}, &snapshot);
    Rect area = {1, top + height + 1 + matrices, grid->width - 2, 0};
    area.height = grid->height - 1 - area.y;
    draw_panel(view, grid, area, &snapshot);
    draw_footer(view, grid, area, &snapshot);
}

/* The training view's screen: the stages, a sheet of numbers, a derivation, and two small plots. */
#include "render/figure/strip.h"
#include "view/panel.h"
#include "view/train_state.h"

enum { PANEL_HEIGHT = 5, PLOT_HEIGHT = 5, TALLEST_PLOT = 10, FRAME_ROWS = 5, LEAST_SHEET = 3 };

static void draw_stages(const TrainView *view, Grid *grid) {
    static const char *const names[STAGES] = {"α and β", "γ and ξ", "expected counts",
                                              "new parameters"};
    int x = 1;
    for (Stage stage = 0; stage < STAGES; stage++) {
        g_autofree char *tab =
            g_strdup_printf(stage == view->stage ? "[%d %s]" : " %d %s ", stage + 1, names[stage]);
        x = grid_text(grid, x, 1, tab, stage == view->stage ? INK_FOCUS : INK_DIM) + 1;
    }
}

static void draw_learning_curve(const TrainView *view, Pen *pen, Grid *grid, Rect area) {
    enum { FEWEST_ROUNDS_PLOTTED = 10 };
    const GArray *scores = view->training->scores;
    guint known = scores->len;
    g_autofree double *ln = g_new0(double, known);
    for (guint r = 0; r < known; r++)
        ln[r] = num_ln(g_array_index(scores, Score, r).probability);
    double low = ln[0], high = ln[0];
    for (guint r = 0; r < known; r++) {
        low = MIN(low, ln[r]);
        high = MAX(high, ln[r]);
    }
    grid_text_within(
        grid, area.x, area.y, area.width,
        pen_printf(pen, "ln P by round, now %s", pen_ln(pen, view->counts.probability)), INK_DIM);
    Rect plot = {area.x, area.y + 1, area.width, area.height - 1};
    double across = (plot.width - 1.0) / MAX(known - 1, FEWEST_ROUNDS_PLOTTED),
           up = high > low ? (plot.height - 1) / (high - low) : 0;
    double left = plot.x + 0.5, bottom = plot.y + plot.height - 0.5;
    for (guint r = 1; r < known; r++)
        grid_line(grid, left + (r - 1) * across, bottom - (ln[r - 1] - low) * up, left + r * across,
                  bottom - (ln[r] - low) * up, false, r <= view->round ? INK_STRONG : INK_DIM);
    grid_put(grid, (int)(left + view->round * across), (int)(bottom - (ln[view->round] - low) * up),
             U'●', 'O', INK_FOCUS);
}

/* Of the state that the cursor's row is about. */
static void draw_posterior(TrainView *view, Grid *grid, Rect area) {
    size_t row = sheet_cursor(view)->row;
    int owner = view->stage < STAGE_COUNTS ? (int)row
                                           : g_array_index(view->parameter_rows, RowId, row).index;
    int state = owner % model_state_count(study_model(view->study));
    profile_free(strip_draw(grid, area, study_solver(view->study, JOB_COUNTS, NULL),
                            (Stretch){.states = &state, .state_count = 1}));
}

void train_view_draw(Screen *screen, Grid *grid) {
    TrainView *view = (TrainView *)screen;
    if (view->shows_help) {
        draw_key_help(grid, train_keys);
        return;
    }
    int room = grid->height - FRAME_ROWS;
    if (!window_is_usable(grid, room - LEAST_SHEET))
        return;
    g_auto(Pen) pen = {0};
    pen_init(&pen, study_model(view->study), view->numbers, false);
    const Problem *problem = view->study->problem;
    draw_title(grid,
               pen_title(&pen, "Baum-Welch", problem->count == 1 ? problem_current(problem) : NULL),
               pen_printf(&pen, "%s%s · round %u", screen->delay_ms ? "playing · " : "",
                          arithmetic_label(&pen, num_is_exact(view->counts.probability)),
                          view->round + 1));
    draw_stages(view, grid);

    int panel = MIN(room - LEAST_SHEET, PANEL_HEIGHT);
    int spare = room - panel - (int)MIN(view->parameter_rows->len, G_MAXINT16) - 2;
    int plots =
        room - panel - LEAST_SHEET < PLOT_HEIGHT ? 0 : CLAMP(spare, PLOT_HEIGHT, TALLEST_PLOT);
    int sheet = MIN(room - panel - plots, sheet_height(view));
    sheet_draw(view, &pen, grid, (Rect){0, 3, grid->width, sheet});
    int plots_top = grid->height - 1 - plots;
    draw_derivation(grid, (Rect){1, 4 + sheet, grid->width - 2, plots_top - 4 - sheet},
                    sheet_derivation(view, &pen), NULL);
    if (plots) {
        int half = grid->width * 2 / 5 + 2;
        draw_learning_curve(view, &pen, grid, (Rect){1, plots_top, half - 4, plots});
        draw_posterior(view, grid, (Rect){half, plots_top, grid->width - half - 1, plots});
    }
    if (view->message)
        grid_text_within(grid, 1, grid->height - 1, grid->width - 2, view->message, INK_BAD);
    else
        draw_key_hints(grid, train_keys);
}

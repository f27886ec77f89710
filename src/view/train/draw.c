/* The training view's screen: the steps, a table of numbers, a derivation, and two small plots. */
#include "draw/posterior_bars.h"
#include "report/model_text.h"
#include "view/derivation_panel.h"
#include "view/train/state.h"

enum {
    PANEL_HEIGHT = 5,
    PLOT_HEIGHT = 5,
    TALLEST_PLOT = 10,
    FRAME_ROWS = 5,
    LEAST_ROUND_TABLE = 3
};

static void draw_steps(const TrainView *view, Grid *grid) {
    static const char *const names[ROUND_STEPS] = {"α and β", "γ and ξ", "expected counts",
                                                   "new parameters"};
    int x = 1;
    for (RoundStep step = 0; step < ROUND_STEPS; step++) {
        g_autofree char *tab =
            g_strdup_printf(step == view->step ? "[%d %s]" : " %d %s ", step + 1, names[step]);
        x = grid_text(grid, x, 1, tab, step == view->step ? STYLE_FOCUS : STYLE_DIM) + 1;
    }
}

static void draw_learning_curve(const TrainView *view, Formatter *fmt, Grid *grid, Rect area) {
    enum { FEWEST_ROUNDS_PLOTTED = 10 };
    const GArray *scores = view->training->scores;
    guint known = scores->len;
    g_autofree double *ln = g_new0(double, known);
    for (guint r = 0; r < known; r++)
        ln[r] = num_ln(g_array_index(scores, RoundScore, r).probability);
    double low = ln[0], high = ln[0];
    for (guint r = 0; r < known; r++) {
        low = MIN(low, ln[r]);
        high = MAX(high, ln[r]);
    }
    grid_text_within(
        grid, area.x, area.y, area.width,
        fmt_printf(fmt, "ln P by round, now %s", fmt_ln(fmt, view->counts.probability)), STYLE_DIM);
    Rect plot = {area.x, area.y + 1, area.width, area.height - 1};
    double across = (plot.width - 1.0) / MAX(known - 1, FEWEST_ROUNDS_PLOTTED),
           up = high > low ? (plot.height - 1) / (high - low) : 0;
    double left = plot.x + 0.5, bottom = plot.y + plot.height - 0.5;
    for (guint r = 1; r < known; r++)
        grid_line(grid, left + (r - 1) * across, bottom - (ln[r - 1] - low) * up, left + r * across,
                  bottom - (ln[r] - low) * up, false, r <= view->round ? STYLE_STRONG : STYLE_DIM);
    grid_put(grid, (int)(left + view->round * across), (int)(bottom - (ln[view->round] - low) * up),
             U'●', 'O', STYLE_FOCUS);
}

/* Of the state that the cursor's row is about. */
static void draw_posterior(TrainView *view, Grid *grid, Rect area) {
    size_t row = round_table_cursor(view)->row;
    int owner = view->step < ROUND_COUNTS ? (int)row
                                          : g_array_index(view->parameter_rows, RowId, row).index;
    int state = owner % model_state_count(analysis_model(view->analysis));
    posterior_bins_free(posterior_bars_draw(grid, area,
                                            analysis_inference(view->analysis, JOB_COUNTS, NULL),
                                            (ColumnRange){.states = &state, .state_count = 1}));
}

void train_view_draw(Screen *screen, Grid *grid) {
    TrainView *view = (TrainView *)screen;
    if (view->shows_help) {
        draw_key_help(grid, train_keys);
        return;
    }
    int room = grid->height - FRAME_ROWS;
    if (!window_is_usable(grid, room - LEAST_ROUND_TABLE))
        return;
    g_auto(Formatter) fmt = {0};
    fmt_init(&fmt, analysis_model(view->analysis), view->numbers, false);
    const Workspace *workspace = view->analysis->workspace;
    draw_title(grid,
               fmt_title(&fmt, "Baum-Welch",
                         workspace->data.count == 1 ? workspace_current(workspace) : NULL),
               fmt_printf(&fmt, "%s%s · round %u", screen->delay_ms ? "playing · " : "",
                          arithmetic_label(&fmt, num_is_exact(view->counts.probability), false),
                          view->round + 1));
    draw_steps(view, grid);

    int panel = MIN(room - LEAST_ROUND_TABLE, PANEL_HEIGHT);
    int spare = room - panel - (int)MIN(view->parameter_rows->len, G_MAXINT16) - 2;
    int plots = room - panel - LEAST_ROUND_TABLE < PLOT_HEIGHT
                    ? 0
                    : CLAMP(spare, PLOT_HEIGHT, TALLEST_PLOT);
    int round_table = MIN(room - panel - plots, round_table_height(view));
    round_table_draw(view, &fmt, grid, (Rect){0, 3, grid->width, round_table});
    int plots_top = grid->height - 1 - plots;
    draw_derivation(grid, (Rect){1, 4 + round_table, grid->width - 2, plots_top - 4 - round_table},
                    round_table_derivation(view, &fmt), NULL);
    if (plots) {
        int half = grid->width * 2 / 5 + 2;
        draw_learning_curve(view, &fmt, grid, (Rect){1, plots_top, half - 4, plots});
        draw_posterior(view, grid, (Rect){half, plots_top, grid->width - half - 1, plots});
    }
    if (view->message)
        grid_text_within(grid, 1, grid->height - 1, grid->width - 2, view->message, STYLE_BAD);
    else
        draw_key_hints(grid, train_keys);
}

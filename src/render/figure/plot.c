#include "render/figure/plot.h"

#include "render/figure/strip.h"

enum { STRIP_HEIGHT = 17 };

static void trim_blank_rows(Grid *grid) {
    while (grid->height > 0 && !grid_cell(grid, 0, grid->height - 1)->glyph)
        grid->height--;
}

bool report_plot(Report *report, Study *study, Stretch stretch, GError **error) {
    if (!study_path(study, DECODE_VITERBI, error))
        return false;
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    report_heading(report, "%s", pen_title(&report->pen, "posterior", solver_sequence(solver)));
    Grid *grid =
        report_picture(report, report->page.width, MAX(STRIP_HEIGHT, stretch.state_count + 4));
    g_autoptr(Profile) profile =
        strip_draw(grid, (Rect){0, 0, grid->width, grid->height}, solver, stretch);
    trim_blank_rows(grid);
    return true;
}

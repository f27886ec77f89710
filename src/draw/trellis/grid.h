/* The trellis as a picture in character cells: for the view, and for `draw trellis`. */
#pragma once

#include "draw/trellis/snapshot.h"
#include "report/trellis_table.h"

/* Fills the whole grid. Returns how many columns are in sight. */
size_t trellis_grid_draw(Grid *grid, const TrellisSnapshot *snapshot, Scroll *scroll);
/* The height that it can put to good use, and the least that shows every state. */
int trellis_grid_best_height(const Model *model);
int trellis_grid_least_height(const Model *model);

/* The whole trellis, in as many strips as the page needs. */
bool report_trellis_grid(Report *report, Analysis *analysis, Algorithm algorithm,
                         TableOptions options, GError **error);

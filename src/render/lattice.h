/* The trellis as a picture in character cells: for the view, and for `draw trellis`. */
#pragma once

#include "render/scene.h"
#include "render/trellis_table.h"

/* Fills the whole grid. Returns how many columns are in sight. */
size_t lattice_draw(Grid *grid, const Scene *scene, Scroll *scroll);
/* The height that it can put to good use, and the least that shows every state. */
int lattice_best_height(const Model *model);
int lattice_least_height(const Model *model);

/* The whole trellis, in as many strips as the page needs. */
bool report_lattice(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                    GError **error);

/* The posterior along the sequence as bars on a Grid, with the decoded and true paths beneath. */
#pragma once

#include "render/figure/profile.h"
#include "render/grid.h"

/* Draws into as much of `area` as it needs, from the top; five rows are enough. The sequence must
 * be possible. Returns what it drew, for a caption; free that. */
Profile *strip_draw(Grid *grid, Rect area, Solver *solver, Stretch stretch);

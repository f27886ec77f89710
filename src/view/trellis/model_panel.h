/* The model's matrices, with the parameters that the focus uses lit. */
#pragma once

#include "draw/trellis/snapshot.h"

int model_panel_height(const Model *model);
void draw_model_panel(Grid *grid, Rect area, const TrellisSnapshot *snapshot);

/* The trellis as a figure: values, arcs, back-pointers and the best path, a stage to a column. */
#pragma once

#include "render/trellis_table.h"

bool report_trellis_figure(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                           GError **error);

/* `plot`: the posterior along the current sequence, with the decoded and true paths beneath. */
#pragma once

#include "document/report.h"
#include "draw/posterior_bins.h"
#include "workspace/analysis.h"

enum { MOST_STATES_PLOTTED = 16 };

bool report_plot(Report *report, Analysis *analysis, ColumnRange range, GError **error);

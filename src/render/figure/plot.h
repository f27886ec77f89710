/* `plot`: the posterior along the current sequence, with the decoded and true paths beneath. */
#pragma once

#include "hmm/study.h"
#include "render/figure/profile.h"
#include "render/report.h"

enum { MOST_STATES_PLOTTED = 16 };

bool report_plot(Report *report, Study *study, Stretch stretch, GError **error);

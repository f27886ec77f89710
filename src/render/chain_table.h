/* Tables of where the chain goes: the next steps, and the long run. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"

bool report_prediction(Report *report, Study *study, size_t steps, bool all, GError **error);
bool report_stationary(Report *report, Study *study, GError **error);

/* Says so if study_rescaled changes any row. */
void report_rescaling(Report *report, Study *study);

/* A small model in one table, so that it fits on a screen with a question about it. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"

bool report_summary(Report *report, Study *study, GError **error);

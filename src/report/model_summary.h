/* A small model in one table, so that it fits on a screen with a question about it. */
#pragma once

#include "document/report.h"
#include "workspace/analysis.h"

bool report_summary(Report *report, Analysis *analysis, GError **error);

/* The Viterbi, posterior, greedy and filter paths side by side. */
#pragma once

#include "hmm/workspace/analysis.h"
#include "show/document/report.h"

bool report_decoders(Report *report, Analysis *analysis, GError **error);

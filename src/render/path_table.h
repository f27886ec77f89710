/* Tables of whole paths. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"

enum { MOST_PATHS = 200000 };

bool report_all_paths(Report *report, Study *study, bool all, GError **error);
bool report_best_paths(Report *report, Study *study, size_t wanted, bool all, GError **error);
/* The Viterbi, posterior and greedy paths side by side. */
bool report_decoders(Report *report, Study *study, GError **error);

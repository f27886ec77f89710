/* Tables of whole paths. */
#pragma once

#include "hmm/workspace/analysis.h"
#include "show/document/report.h"

enum { MOST_PATHS = 200000, LONGEST_SHORT_PATH = 12 };

bool report_all_paths(Report *report, Analysis *analysis, bool all, GError **error);
bool report_best_paths(Report *report, Analysis *analysis, size_t wanted, bool all, GError **error);
/* A line of its symbols, and one of the path that made them. */
void report_sample(Report *report, const Sequence *sequence);

/* Fails if a path of that length is too long to write. */
bool path_table_check(const Report *report, size_t length, GError **error);
/* `headings` ends with NULL. */
Table *path_table_begin(Report *report, const Inference *inference, const char *what,
                        const char *definition, const char *const *headings);
/* Cut in the middle, if it is too long for a terminal. */
const char *path_table_text(Report *report, const IndexList *path);

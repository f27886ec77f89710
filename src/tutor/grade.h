/* `grade`: a student's whole table, marked cell by cell. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"

enum { MAX_GRADED_BYTES = 2000000, MAX_GRADED_CELLS = 10000, MAX_GRADED_STATES = 100 };

/* `algorithm` is an Algorithm, or -1 if the file is to decide. */
bool report_grade(Report *report, Study *study, const char *text, const char *name, int algorithm,
                  GError **error);

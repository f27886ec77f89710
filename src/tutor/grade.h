/* `grade`: a student's whole table, marked cell by cell. */
#pragma once

#include "hmm/study.h"
#include "render/report.h"
#include "tutor/survey.h"

enum { MAX_GRADED_BYTES = 2000000, MAX_GRADED_CELLS = 10000, MAX_GRADED_STATES = 100 };

bool report_grade(Report *report, Study *study, const char *text, const char *name, Wanted wanted,
                  GError **error);

/* `grade`: a student's whole table, marked cell by cell. */
#pragma once

#include "document/report.h"
#include "tutor/grade/table_location.h"
#include "workspace/analysis.h"

enum { MAX_GRADED_BYTES = 2000000, MAX_GRADED_CELLS = 10000, MAX_GRADED_STATES = 100 };

bool report_grade(Report *report, Analysis *analysis, const char *text, const char *name,
                  Wanted wanted, GError **error);

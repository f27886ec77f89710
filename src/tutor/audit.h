/* Accounts for all that a student wrote and that has no mark. */
#pragma once

#include "render/report.h"
#include "tutor/survey.h"

/* Says what went unmarked. False, with the line and the cause, if that puts the marks in doubt.
 * `missing` counts the cells of rows that were not found. */
bool audit_marks(Pen *pen, const Paper *paper, const Survey *survey, const GArray *marks,
                 size_t missing, const char **remark, GError **error);

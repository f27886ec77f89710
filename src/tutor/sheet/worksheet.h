/* Exercises on paper. */
#pragma once

#include "document/report.h"
#include "tutor/exercise/exercise.h"

/* The problems from `spec` on with blank tables, or their worked key, as a whole document. */
GString *worksheet_write(ExerciseSpec spec, guint count, bool key, OutputTarget target,
                         GError **error);
/* Whether a file's text is a key that worksheet_write made. */
bool worksheet_is_key(const char *text);

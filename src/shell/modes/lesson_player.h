/* A lesson or practice at the real prompt. The student's own model comes back when it ends. */
#pragma once

#include "shell/session.h"
#include "tutor/exercise/exercise.h"
#include "tutor/lesson/lesson.h"

enum { SCREEN_LINES = 21 }; /* what 24 leave, besides the prompt and a reminder of the keys */

/* Takes over the lesson. Progress is kept under `name`. */
bool play_lesson(Session *session, Lesson *lesson, const char *name, guint page, GError **error);

/* One problem of the series after another, until the student leaves. If it `leans`, the student's
 * record chooses each kind. */
bool play_practice(Session *session, ExerciseSpec spec, bool leans, GError **error);

/* A lesson or practice at the real prompt. The student's own model comes back when it ends. */
#pragma once

#include "shell/session.h"
#include "tutor/exercise.h"
#include "tutor/lesson.h"

enum { SCREEN_LINES = 21 }; /* what 24 leave, besides the prompt and a reminder of the keys */

/* Takes over the lesson. Progress is kept under `name`. */
bool classroom_open_lesson(Session *session, Lesson *lesson, const char *name, guint scene,
                           GError **error);

/* One problem of the series after another, until the student leaves. */
bool classroom_open_practice(Session *session, Drill drill, GError **error);

/* The next built-in lesson that is not finished, or NULL. `after` may be NULL. */
char *classroom_next_lesson(const char *after);

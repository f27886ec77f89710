/* Plays a whole lesson beforehand, in a restricted session of its own, and keeps what each scene
 * showed. So nothing that a student does can change an answer, and going back costs nothing. */
#pragma once

#include "shell/session.h"
#include "tutor/lesson.h"

/* One scene as it was played. Its strings are output, ready for the page. */
typedef struct {
    char *text;    /* up to and including the question or the task */
    char *outcome; /* the task's result, or the question's answer */
    bool opens_view;
    Session *state; /* as it stood for the question or the task */
} Take;

typedef struct Stage Stage;

/* Takes over the lesson. It starts with nothing loaded, unless it `inherits` from the user. */
Stage *stage_new(Lesson *lesson, const Session *user, Page page, bool inherits, GError **error);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

const Lesson *stage_lesson(const Stage *stage);
const Take *stage_take(const Stage *stage, guint scene);

/* Runs a scene's task again, for another host. */
bool stage_perform(const Stage *stage, guint scene, Host *host, GError **error);
/* The view that the task opens, as new, or NULL. It must not outlive the stage. */
Screen *stage_view(Stage *stage, guint scene);

size_t count_lines(const char *text);

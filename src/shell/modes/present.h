/* Plays a lesson, or a script of commands, to a class. */
#pragma once

#include "shell/command.h"
#include "tutor/lesson/lesson.h"

/* A page for each command, with the comments before it as its text. */
Lesson *lesson_of_script(char *script, const char *source, GError **error);

/* Takes over the lesson. With no terminal for it, the slides are written out in turn. */
bool present(Call *call, Lesson *lesson, GError **error);

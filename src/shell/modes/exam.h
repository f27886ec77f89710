/* `practice exam`: whole problems and questions on concepts, with no marks until the end. */
#pragma once

#include "shell/session.h"
#include "tutor/exercise/exercise.h"

/* If the spec names a kind, every problem is of that kind. */
bool begin_exam(Session *session, ExerciseSpec spec, GError **error);

/* For a command that would take over the prompt. */
bool check_not_in_exam(const Session *session, GError **error);

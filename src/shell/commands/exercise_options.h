/* The words that choose problems, after `practice` and `worksheet`. */
#pragma once

#include "shell/command.h"
#include "tutor/exercise/exercise.h"

#define EXERCISE_WORDS "@topic easy medium hard seed"

ExerciseSpec usual_exercise(const Session *session);

/* Takes what it knows, in any order. A bare number, from 1 to `most`, is `what`. */
bool scan_exercise(Call *call, ExerciseSpec *spec, const char *what, gint64 most, gint64 *number,
                   GError **error);

/* Fails if any word is left, and lists those that are known. */
bool end_exercise(Call *call, const char *more_words, GError **error);

/* An exercise as a lesson, to be answered at the prompt. */
#pragma once

#include "tutor/exercise/exercise.h"
#include "tutor/lesson/lesson.h"

/* A question for each cell that is worth asking, and then the rest. */
Lesson *exercise_as_lesson(const Exercise *exercise);

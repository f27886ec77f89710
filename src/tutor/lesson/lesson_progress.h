/* How far the student has got in each lesson. */
#pragma once

#include "base/error.h"

typedef struct {
    guint page; /* where to resume, from 0 */
    bool finished;
} LessonPlace;

typedef struct {
    GKeyFile *file;
    bool is_newer; /* written by a later hmmlab, so neither read nor replaced */
} LessonProgress;

void lesson_progress_clear(LessonProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LessonProgress, lesson_progress_clear)

/* False, leaving it empty, if the bytes are damaged. */
bool lesson_progress_parse(LessonProgress *progress, const char *bytes, size_t length);

/* Both fill in all they can, and set `warning` if the user should be told something. */
void lesson_progress_load(LessonProgress *progress, GError **warning);
/* Changes one lesson's place, whatever other running copies record. A lesson stays finished. */
void lesson_progress_record(const char *lesson, LessonPlace place, GError **warning);

LessonPlace lesson_progress_place(const LessonProgress *progress, const char *lesson);
/* The lesson last recorded, or NULL. */
char *lesson_progress_latest(const LessonProgress *progress);

/* How far the student has got in each lesson. */
#pragma once

#include "base/error.h"

typedef struct {
    guint scene; /* where to resume, from 0 */
    bool finished;
} Place;

typedef struct {
    GKeyFile *file;
    bool is_newer; /* written by a later hmmlab, so neither read nor replaced */
} Progress;

void progress_clear(Progress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Progress, progress_clear)

/* False, leaving it empty, if the bytes are damaged. */
bool progress_parse(Progress *progress, const char *bytes, size_t length);

/* Both fill in all they can, and set `warning` if the user should be told something. */
void progress_load(Progress *progress, GError **warning);
/* Changes one lesson's place, whatever other running copies record. A lesson stays finished. */
void progress_record(const char *lesson, Place place, GError **warning);

Place progress_place(const Progress *progress, const char *lesson);
/* The lesson last recorded, or NULL. */
char *progress_latest(const Progress *progress);

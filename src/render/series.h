/* Joins terms, leaving out the middle of a long list. */
#pragma once

#include "render/pen.h"

typedef struct {
    GString *text;
    const char *between;
    size_t count, index;
} Series;

Series series_begin(size_t count, const char *between);
/* Whether the next term will be shown. If not, skip series_add for it. */
bool series_wants(Series *series);
void series_add(Series *series, const char *term);
const char *series_end(Series *series, Pen *pen);

#include "render/series.h"

enum { LONGEST_SERIES = 8, SERIES_HEAD = 5, SERIES_TAIL = 2 };

Series series_begin(size_t count, const char *between) {
    return (Series){g_string_new(NULL), between, count, 0};
}

bool series_wants(Series *series) {
    size_t index = series->index++;
    if (series->count > LONGEST_SERIES && index == SERIES_HEAD)
        series_add(series, "…");
    return series->count <= LONGEST_SERIES || index < SERIES_HEAD ||
           index + SERIES_TAIL >= series->count;
}

void series_add(Series *series, const char *term) {
    g_string_append_printf(series->text, "%s%s", series->text->len ? series->between : "", term);
}

const char *series_end(Series *series, Pen *pen) {
    return pen_keep(pen, g_string_free(series->text, FALSE));
}

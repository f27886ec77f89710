/* Text cut into rows of fields, in one of the ways that people write tables. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Besides real separators. */
enum {
    SPLIT_ALIGNED = 'A', /* by where the text stands, so a cell may be empty or hold spaces */
    SPLIT_SPACES = ' ',  /* at spaces, except those within a sum */
};

typedef struct {
    GPtrArray *rows; /* each a GPtrArray of strings; blank rows and rules are left out */
    size_t width;    /* of the longest */
} Sheet;

Sheet *sheet_split(const char *text, char separator);
/* NULL if it would be far larger than the original. */
Sheet *sheet_transposed(const Sheet *sheet);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* "" where there is none. */
const char *sheet_field(const Sheet *sheet, size_t row, gint64 field);

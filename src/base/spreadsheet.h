/* The cells of a table in CSV, TSV or columns between spaces. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

/* An answer that the user may give, where otherwise the file decides. */
typedef enum { TRI_AUTO, TRI_YES, TRI_NO } TriState;

typedef struct {
    guint start;
    int count; /* without the empty cells at its end */
    guint line;
    guint empty_before; /* records of nothing but separators, just above it */
    bool blank_before;
} SpreadsheetRow;

/* It has no blank rows and no comments. */
typedef struct {
    const char *name;
    GStringChunk *storage;
    GPtrArray *cells;
    GArray *all_rows;
    SpreadsheetRow next;        /* being built */
    const SpreadsheetRow *rows; /* a reader may narrow these two, to leave out a title */
    int height;
    int width;         /* of the widest row */
    int margin;        /* columns at the left that are empty throughout, and so left out */
    guint empty_after; /* records of nothing but separators, below the last row */
} Spreadsheet;

/* The first of `candidates` that divides most lines, or else a space. */
char spreadsheet_separator(const char *text, const char *candidates);

/* `text` begins on `line` of the file. With a space as separator, any run of white space is one. */
Spreadsheet *spreadsheet_parse(const char *text, char separator, const char *name, size_t line,
                               Progress *progress, GError **error);
/* Or else build one: add each row's cells and end it, and then finish the sheet. */
Spreadsheet *spreadsheet_new(const char *name);
void spreadsheet_add_cell(Spreadsheet *sheet, const char *text, size_t length);
void spreadsheet_end_row(Spreadsheet *sheet, size_t line);
bool spreadsheet_finish(Spreadsheet *sheet, GError **error);

void spreadsheet_free(Spreadsheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spreadsheet, spreadsheet_free)

static inline int spreadsheet_count(const Spreadsheet *sheet, int row) {
    return MAX(sheet->rows[row].count - sheet->margin, 0);
}
/* Empty outside the row. */
static inline const char *spreadsheet_cell(const Spreadsheet *sheet, int row, int column) {
    if (column < 0 || column >= spreadsheet_count(sheet, row))
        return "";
    return sheet->cells->pdata[sheet->rows[row].start + (guint)(sheet->margin + column)];
}
static inline void spreadsheet_drop_first_row(Spreadsheet *sheet) {
    sheet->rows++;
    sheet->height--;
}

/* Whether a spreadsheet program would run this text, also after any ' before it were removed. */
bool spreadsheet_is_formula(const char *text);

/* Puts a row's place before an error that is set. Returns false. */
bool spreadsheet_error_at(const Spreadsheet *sheet, int row, GError **error);

#include "base/spreadsheet.h"

#include "base/limits.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

Spreadsheet *spreadsheet_new(const char *name) {
    Spreadsheet *sheet = g_new(Spreadsheet, 1);
    *sheet = (Spreadsheet){.name = name,
                           .storage = g_string_chunk_new(1 << 16),
                           .cells = g_ptr_array_new(),
                           .all_rows = g_array_new(FALSE, FALSE, sizeof(SpreadsheetRow)),
                           .margin = G_MAXINT};
    return sheet;
}

void spreadsheet_add_cell(Spreadsheet *sheet, const char *text, size_t length) {
    char *cell = length ? g_string_chunk_insert_len(sheet->storage, text, (gssize)length) : NULL;
    g_ptr_array_add(sheet->cells, cell && *g_strstrip(cell) ? cell : (char *)"");
    if (!cell || !*cell)
        return;
    sheet->next.count = (int)(sheet->cells->len - sheet->next.start);
    sheet->margin = MIN(sheet->margin, sheet->next.count - 1);
}

static void keep_row(Spreadsheet *sheet, size_t line) {
    sheet->next.line = (guint)line;
    g_array_append_val(sheet->all_rows, sheet->next);
    sheet->width = MAX(sheet->width, sheet->next.count);
    sheet->next = (SpreadsheetRow){.start = sheet->cells->len};
}

void spreadsheet_end_row(Spreadsheet *sheet, size_t line) {
    SpreadsheetRow *row = &sheet->next;
    if (row->count) {
        keep_row(sheet, line);
        return;
    }
    bool has_separator = sheet->cells->len - row->start > 1;
    row->empty_before += has_separator;
    row->blank_before |= !has_separator;
    row->start = sheet->cells->len;
}

bool spreadsheet_finish(Spreadsheet *sheet, GError **error) {
    if (sheet->width == 0)
        return FAIL(error, "%s holds no table", sheet->name);
    sheet->rows = &g_array_index(sheet->all_rows, SpreadsheetRow, 0);
    sheet->height = (int)sheet->all_rows->len;
    sheet->width -= sheet->margin;
    sheet->empty_after = sheet->next.empty_before;
    return true;
}

typedef struct {
    Spreadsheet *sheet;
    char separator;
    size_t line;         /* on which the row begins */
    bool quoted_nothing; /* the row is "", which is how pandas writes a missing value */
    bool inside_row;
} Parse;

/* A # can also be a word, or begin one such as #N/A. So a comment has a space after its #, and
 * below the first row it has no separator. Excel may add a line that names its separator, and
 * Markdown a fence. */
static bool is_comment(const char *line, char separator, bool at_top) {
    size_t hashes = strspn(line, "#");
    if (!hashes)
        return (at_top && strncmp(line, "sep=", 4) == 0) || strncmp(line, "```", 3) == 0;
    if (at_top)
        return strchr(" \n", line[hashes]);
    return line[hashes] == ' ' &&
           (separator == ' ' || !memchr(line, separator, strcspn(line, "\n")));
}

static bool divides(const char *line, const char *end, char separator) {
    bool quoted = false, seen = false;
    for (const char *at = line; at < end; at++) {
        if (seen && !g_ascii_isspace(*at))
            return true;
        quoted ^= *at == '"';
        seen |= !quoted && *at == separator;
    }
    return seen && separator != '\t';
}

char spreadsheet_separator(const char *text, const char *candidates) {
    enum { LINES_SAMPLED = 100 };
    for (const char *candidate = candidates; *candidate; candidate++) {
        int lines = 0, divided = 0;
        for (const char *line = text, *end; *line && lines < LINES_SAMPLED; line = end) {
            line += strspn(line, " \t\n");
            end = line + strcspn(line, "\n");
            bool counts = *line && !is_comment(line, *candidate, true);
            lines += counts;
            divided += counts && divides(line, end, *candidate);
        }
        if (divided && 3 * divided >= lines)
            return *candidate;
    }
    return ' ';
}

static void take_cell(void *bytes, size_t length, void *user) {
    Parse *parse = user;
    Spreadsheet *sheet = parse->sheet;
    if (!bytes && parse->separator == ' ')
        return;
    spreadsheet_add_cell(sheet, bytes, length);
    parse->quoted_nothing = bytes && sheet->cells->len == sheet->next.start + 1;
}

static void end_row(G_GNUC_UNUSED int terminator, void *user) {
    Parse *parse = user;
    (parse->quoted_nothing ? keep_row : spreadsheet_end_row)(parse->sheet, parse->line);
    parse->inside_row = parse->quoted_nothing = false;
}

static bool feed_line(struct csv_parser *parser, Parse *parse, const char *line, size_t length) {
    g_autofree char *untabbed =
        parse->separator == ' ' ? g_strdelimit(g_strndup(line, length), "\t", ' ') : NULL;
    parse->inside_row = true;
    return csv_parse(parser, untabbed ? untabbed : line, length, take_cell, end_row, parse) ==
               length &&
           csv_parse(parser, "\n", 1, take_cell, end_row, parse) == 1;
}

static bool feed(struct csv_parser *parser, Parse *parse, const char *text, size_t line,
                 Progress *progress, GError **error) {
    enum { LINES_BETWEEN_REPORTS = 64 };
    size_t total = strlen(text);
    bool ok = true;
    for (const char *at = text; ok && *at; line++) {
        size_t length = strcspn(at, "\n");
        if (!parse->inside_row)
            parse->line = line;
        if (parse->inside_row || !is_comment(at, parse->separator, !parse->sheet->all_rows->len))
            ok = feed_line(parser, parse, at, length);
        at += length + (at[length] != '\0');
        if (line % LINES_BETWEEN_REPORTS == 0 &&
            !progress_continue(progress, "reading", (double)(at - text) / (double)total))
            return FAIL(error, "interrupted");
    }
    if (ok && !parse->inside_row)
        return true;
    error_set(error, "a quotation mark is never closed");
    return error_at(error, parse->sheet->name, parse->line);
}

static bool check_size(const char *text, char separator, const char *name, GError **error) {
    size_t length = strlen(text);
    size_t cells = count_byte(text, length, '\n') + count_byte(text, length, separator) +
                   (separator == ' ' ? count_byte(text, length, '\t') : 0);
    return cells <= MAX_PARAMETERS ||
           FAIL(error, "%s has over the %d cells that a table may have", name, MAX_PARAMETERS);
}

Spreadsheet *spreadsheet_parse(const char *text, char separator, const char *name, size_t line,
                               Progress *progress, GError **error) {
    if (!check_size(text, separator, name, error))
        return NULL;
    g_autoptr(Spreadsheet) sheet = spreadsheet_new(name);
    struct csv_parser parser;
    csv_init(&parser, CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (guchar)separator);
    csv_set_blk_size(&parser, 1 << 20);
    Parse parse = {.sheet = sheet, .separator = separator};
    bool ok = feed(&parser, &parse, text, line, progress, error);
    csv_free(&parser);
    return ok && spreadsheet_finish(sheet, error) ? g_steal_pointer(&sheet) : NULL;
}

bool spreadsheet_is_formula(const char *text) {
    text += strspn(text, "'");
    if (!*text || !strchr("=+-@\t", *text) || !text[1])
        return false;
    bool is_number = *text == '-' && !text[1 + strspn(text + 1, G_CSET_DIGITS ".")];
    return !is_number;
}

void spreadsheet_free(Spreadsheet *sheet) {
    g_string_chunk_free(sheet->storage);
    g_ptr_array_unref(sheet->cells);
    g_array_unref(sheet->all_rows);
    g_free(sheet);
}

bool spreadsheet_error_at(const Spreadsheet *sheet, int row, GError **error) {
    return error_at(error, sheet->name, sheet->rows[row].line);
}

/* Data in a table: symbols down one column, or a sequence along each row. */
#include "base/text.h"
#include "io/data/data_reader.h"

#include <string.h>

enum { NO_COLUMN = -1, ROWS_SAMPLED = 1000, MOST_TITLE_ROWS = 10 };

typedef struct {
    DataReader *reader;
    Spreadsheet *sheet;
    bool has_header;
    int header_shift; /* R's write.table has no heading over its row names */
    int symbols, labels, groups;
} Columns;

/* Lines such as HTH are plain text, whatever the file is called. */
static bool is_spelled_in_symbols(const DataReader *reader) {
    for (const char *at = text_reader_head(reader->input); *at; at++)
        if (*at != '\n' && names_find(reader->builder.symbols, (char[]){*at, '\0'}) < 0)
            return false;
    return text_matches(text_reader_head(reader->input), "\\A..");
}

bool looks_like_columns(const DataReader *reader) {
    const DataOptions *options = reader->options;
    const TextReader *input = reader->input;
    bool by_name =
        text_reader_has_extension(input, ".csv") || text_reader_has_extension(input, ".tsv");
    return (by_name && !is_spelled_in_symbols(reader)) || options->symbol_column ||
           options->label_column || options->group_column || options->header ||
           text_matches(text_reader_head(input), "\\A\"[^\" \\n]*\"[,;\\t \\n]\"");
}

/* A tagger takes any word, so its symbols say nothing about which column is meant. */
static bool knows_symbols(const Columns *columns) {
    const SequenceBuilder *builder = &columns->reader->builder;
    return !builder->open_symbols && builder->workspace->model->unknown < 0;
}

static bool is_observation(const Columns *columns, int row, int column) {
    const char *cell = spreadsheet_cell(columns->sheet, row, column);
    return data_reader_find(columns->reader, cell) >= 0 ||
           data_reader_is_missing(columns->reader, cell);
}

static const char *heading(const Columns *columns, int column) {
    return spreadsheet_cell(columns->sheet, 0, column - columns->header_shift);
}

static bool is_row_of_symbols(const Columns *columns, int row) {
    for (int column = 0; column < spreadsheet_count(columns->sheet, row); column++)
        if (!is_observation(columns, row, column))
            return false;
    return *spreadsheet_cell(columns->sheet, row, 0);
}

/* Whether the first row's cell comes again further down, as a heading would not. */
static bool first_cell_recurs(const Spreadsheet *sheet, int column) {
    for (int row = 1; row < sheet->height; row++)
        if (g_str_equal(spreadsheet_cell(sheet, row, column), spreadsheet_cell(sheet, 0, column)))
            return true;
    return false;
}

/* Above a single column, a title shows by the blank row between it and the heading. */
static bool has_heading_below_gap(const Columns *columns) {
    const Spreadsheet *sheet = columns->sheet;
    for (int row = 1; row < MIN(sheet->height, MOST_TITLE_ROWS); row++) {
        if (data_reader_find(columns->reader, spreadsheet_cell(sheet, row - 1, 0)) >= 0)
            break;
        bool gap = sheet->rows[row].line > sheet->rows[row - 1].line + 1 ||
                   spreadsheet_count(sheet, row - 1) == 0;
        if (gap && !is_observation(columns, row, 0))
            return true;
    }
    return false;
}

static bool begins_with_title(const Columns *columns) {
    const Spreadsheet *sheet = columns->sheet;
    int count = spreadsheet_count(sheet, 0);
    if (sheet->height <= 2 ||
        g_strcmp0(columns->reader->options->symbol_column, spreadsheet_cell(sheet, 0, 0)) == 0)
        return false;
    if (count + 1 == sheet->width && g_str_equal(spreadsheet_cell(sheet, 1, 0), "1") &&
        g_str_equal(spreadsheet_cell(sheet, 2, 0), "2"))
        return false; /* R's write.table, whose header is one short of the numbered rows */
    if (sheet->width == 1)
        return knows_symbols(columns) && has_heading_below_gap(columns);
    return count == 0 || (count <= (sheet->width > 3 ? 2 : 1) && !is_observation(columns, 0, 0) &&
                          !first_cell_recurs(sheet, 0));
}

static bool is_number(const char *text) {
    return g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, NULL, NULL);
}

static bool find_header(Columns *columns, GError **error) {
    const Spreadsheet *sheet = columns->sheet;
    const DataOptions *options = columns->reader->options;
    const char *wanted = options->symbol_column;
    bool is_short = sheet->height > 1 && spreadsheet_count(sheet, 0) + 1 == sheet->width &&
                    spreadsheet_count(sheet, 1) == sheet->width && *spreadsheet_cell(sheet, 0, 0) &&
                    !first_cell_recurs(sheet, 0) && !is_row_of_symbols(columns, 0);
    bool recurs = false, has_symbol = false;
    for (int column = 0; column < MIN(sheet->width, ROWS_SAMPLED); column++) {
        recurs |= first_cell_recurs(sheet, column);
        has_symbol |= data_reader_find(columns->reader, spreadsheet_cell(sheet, 0, column)) >= 0;
    }
    bool named =
        (wanted && !is_number(wanted)) || (sheet->width > 1 && !*spreadsheet_cell(sheet, 0, 0));
    /* pandas heads a column 0, and data counted from 0 looks just the same. */
    bool all_numbers = sheet->width == 1 && sheet->height > 1 && !has_symbol &&
                       is_number(spreadsheet_cell(sheet, 0, 0)) &&
                       is_number(spreadsheet_cell(sheet, 1, 0));
    bool doubtful = knows_symbols(columns)
                        ? all_numbers
                        : !recurs && sheet->height > 1 && options->join != TRI_NO;
    if (options->header)
        columns->has_header = options->header == TRI_YES;
    else if (named || is_short)
        columns->has_header = true;
    else if (knows_symbols(columns) && !doubtful)
        columns->has_header = !has_symbol && !is_row_of_symbols(columns, 0);
    else if (doubtful) {
        error_set(error, "this row could be a header or data: add `header` or `noheader` to the "
                         "command");
        return spreadsheet_error_at(sheet, 0, error);
    }
    columns->header_shift = columns->has_header && is_short;
    return true;
}

static char *list_columns(const Columns *columns) {
    g_autoptr(Names) names = names_new();
    for (int column = 0; columns->has_header && column < columns->sheet->width; column++)
        if (*heading(columns, column))
            names_intern(names, heading(columns, column));
    return names_count(names) ? names_sample(names)
                              : g_strdup_printf("1 to %d", columns->sheet->width);
}

/* A heading goes before a number. */
static bool find_column(const Columns *columns, const char *name, int *found, GError **error) {
    *found = NO_COLUMN;
    for (int column = 0; name && columns->has_header && column < columns->sheet->width; column++) {
        if (!g_str_equal(heading(columns, column), name))
            continue;
        if (*found != NO_COLUMN)
            return FAIL(error, "%s has two columns called '%s'; give the number of one",
                        columns->sheet->name, name);
        *found = column;
    }
    guint64 number = 0;
    if (!name || *found != NO_COLUMN)
        return true;
    if (g_ascii_string_to_unsigned(name, 10, 1, (guint64)columns->sheet->width, &number, NULL)) {
        *found = (int)number - 1;
        return true;
    }
    g_autofree char *known = list_columns(columns);
    return FAIL(error, "%s has no column '%s'; its columns are %s", columns->sheet->name, name,
                known);
}

/* Most of its cells are symbols, so that a slip in one is reported as a slip. */
static bool could_hold_symbols(const Columns *columns, int column) {
    const Spreadsheet *sheet = columns->sheet;
    if (column == columns->labels || column == columns->groups ||
        (columns->has_header && column == 0 && sheet->width > 1 && !*heading(columns, column)))
        return false;
    int balance = 0;
    for (int row = columns->has_header; row < MIN(sheet->height, ROWS_SAMPLED); row++) {
        const char *cell = spreadsheet_cell(sheet, row, column);
        if (!data_reader_is_missing(columns->reader, cell))
            balance += !knows_symbols(columns) || is_observation(columns, row, column) ? 1 : -1;
    }
    return balance > 0 || sheet->width == 1;
}

static bool choose_symbols(Columns *columns, GError **error) {
    int fitting = 0;
    for (int column = 0; column < columns->sheet->width && fitting < 2; column++)
        if (could_hold_symbols(columns, column) && !fitting++)
            columns->symbols = column;
    if (fitting == 1)
        return true;
    g_autofree char *known = list_columns(columns);
    columns->reader->builder.met_stranger = fitting == 0;
    return FAIL(error,
                "%s column of %s could hold the symbols: add `column NAME` to the command, or "
                "`lines` if each row is a sequence. The columns are %s",
                fitting ? "more than one" : "no", columns->sheet->name, known);
}

static bool take_rows(Columns *columns, GError **error) {
    const Spreadsheet *sheet = columns->sheet;
    DataReader *reader = columns->reader;
    int first = columns->has_header && !*heading(columns, 0); /* past the row names */
    if (sheet->height > sheet->width && !reader->options->join)
        notes_add(reader->notes, "Each row was read as a sequence. If the symbols run down a "
                                 "column, add `column` and its number.");
    for (int row = columns->has_header; row < sheet->height; row++) {
        for (int column = first; column < spreadsheet_count(sheet, row); column++)
            if (!data_reader_observe(reader, spreadsheet_cell(sheet, row, column), error))
                return spreadsheet_error_at(sheet, row, error);
        if (!data_reader_pause(reader, reader->options->join != TRI_YES, error))
            return spreadsheet_error_at(sheet, row, error);
    }
    return true;
}

static bool take_cells(Columns *columns, int row, GError **error) {
    const Spreadsheet *sheet = columns->sheet;
    DataReader *reader = columns->reader;
    const char *group = spreadsheet_cell(sheet, row, columns->groups);
    if (columns->has_header &&
        spreadsheet_count(sheet, row) > spreadsheet_count(sheet, 0) + columns->header_shift)
        return FAIL(error, "this row has more cells than the header");
    if (*group && g_strcmp0(group, reader->builder.sequence->name) != 0 &&
        !data_reader_name_next(reader, group, error))
        return false;
    return (columns->labels == NO_COLUMN ||
            builder_label(&reader->builder, spreadsheet_cell(sheet, row, columns->labels),
                          error)) &&
           data_reader_observe(reader, spreadsheet_cell(sheet, row, columns->symbols), error);
}

static void note_header(const Columns *columns) {
    const DataReader *reader = columns->reader;
    const char *first = heading(columns, columns->symbols);
    g_autofree char *safe = text_printable(first);
    g_autofree char *shown = text_shorten(safe, 40);
    if (reader->options->symbol_column || reader->options->header)
        return;
    if (columns->has_header)
        notes_add(reader->notes, "Read the column '%s'.%s", shown,
                  columns->sheet->width > 2 - !!*heading(columns, 0) && columns->labels < 0
                      ? " `labels NAME` would add states, and `by NAME` split it into sequences."
                      : "");
    else if (g_str_equal(first, "0"))
        notes_add(reader->notes, "The first 0 was read as data. If it is a column's heading, as "
                                 "pandas writes it, add `header`.");
}

static bool has_a_sequence_in_each_row(const Columns *columns) {
    const Spreadsheet *sheet = columns->sheet;
    const DataOptions *options = columns->reader->options;
    if (options->symbol_column || options->label_column || options->group_column)
        return false;
    if (options->join == TRI_NO)
        return true;
    return sheet->width > 1 && !columns->has_header &&
           (sheet->height == 1 || (knows_symbols(columns) && is_row_of_symbols(columns, 0) &&
                                   is_row_of_symbols(columns, sheet->height - 1)));
}

bool read_columns(DataReader *reader, GError **error) {
    const DataOptions *options = reader->options;
    TextReader *input = reader->input;
    g_autofree char *text = text_reader_text(input, error);
    if (!text)
        return false;
    char separator = spreadsheet_separator(text, "\t;,|");
    if (separator == ' ' && !text_matches(text_reader_head(input), "\" +\"|^\"\\d+\" ") &&
        !plain_fits(reader))
        separator = ','; /* one column, whose heading may hold a space */
    g_autoptr(Spreadsheet) sheet = spreadsheet_parse(text, separator, text_reader_name(input), 1,
                                                     text_reader_progress(input), error);
    if (!sheet)
        return false;
    Columns columns = {.reader = reader, .sheet = sheet};
    for (int row = 0; row < MOST_TITLE_ROWS && begins_with_title(&columns); row++)
        spreadsheet_drop_first_row(sheet);
    if (!find_header(&columns, error))
        return false;
    if (sheet->height == columns.has_header)
        return true;
    if (has_a_sequence_in_each_row(&columns))
        return take_rows(&columns, error);
    if (!find_column(&columns, options->symbol_column, &columns.symbols, error) ||
        !find_column(&columns, options->label_column, &columns.labels, error) ||
        !find_column(&columns, options->group_column, &columns.groups, error) ||
        (columns.symbols == NO_COLUMN && !choose_symbols(&columns, error)))
        return false;
    note_header(&columns);
    guint lines = sheet->rows[sheet->height - 1].line - sheet->rows[columns.has_header].line + 1;
    if (sheet->width == 1 && lines > (guint)(sheet->height - columns.has_header))
        notes_add(reader->notes,
                  "Blank lines were passed over. For a missing observation, write NA.");
    for (int row = columns.has_header; row < sheet->height; row++)
        if (!take_cells(&columns, row, error))
            return spreadsheet_error_at(sheet, row, error);
    return true;
}

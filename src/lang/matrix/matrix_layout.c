#include "lang/matrix/matrix_layout.h"

#include "base/text.h"
#include "lang/matrix/entry.h"
#include "lang/matrix/row_loader.h"

#include <math.h>
#include <string.h>

/* From the most like a probability to the least. */
typedef enum { CELL_DECIMAL, CELL_ZERO_OR_ONE, CELL_WHOLE, CELL_TEXT } CellKind;

static CellKind kind_of(const char *cell) {
    Literal literal;
    if (!cell_parse_number(cell, &literal)) /* 18-25 is more likely a name */
        return entry_is_arithmetic(cell) && strpbrk(cell, ".*/^") ? CELL_DECIMAL : CELL_TEXT;
    g_auto(Num) value = literal.value;
    if (literal.typed != TYPED_WHOLE)
        return CELL_DECIMAL;
    return num_compare(value, NUM_ONE) > 0 ? CELL_WHOLE : CELL_ZERO_OR_ONE;
}

/* Beside probabilities, a whole number above 1 must be a name. Among counts it need not be. The
 * lower half is clear of any title and header. */
static bool holds_probabilities(const Spreadsheet *sheet) {
    enum { SAMPLED = 100 };
    bool has_decimal = false;
    for (int row = sheet->height / 2; row < MIN(sheet->height, sheet->height / 2 + SAMPLED); row++)
        for (int column = sheet->width > 1; column < MIN(sheet->width, SAMPLED); column++) {
            const char *cell = spreadsheet_cell(sheet, row, column);
            Literal literal = {0};
            bool is_large = cell_parse_number(cell, &literal) && num_to_double(literal.value) >= 2;
            num_clear(&literal.value);
            if (is_large)
                return false;
            has_decimal |= kind_of(cell) == CELL_DECIMAL;
        }
    return has_decimal;
}

/* Of the first row from `column` on, or of the first column from `row` on. */
static TriState holds_names(const Spreadsheet *sheet, int row, int column, bool down) {
    TriState answer = TRI_AUTO;
    CellKind least_name = holds_probabilities(sheet) ? CELL_WHOLE : CELL_TEXT;
    for (; down ? row < sheet->height : column < spreadsheet_count(sheet, row);
         row += down, column += !down) {
        CellKind kind = kind_of(spreadsheet_cell(sheet, row, column));
        if (kind == CELL_DECIMAL)
            return TRI_NO;
        if (kind >= least_name)
            answer = TRI_YES;
    }
    return answer;
}

static bool has_number(const Spreadsheet *sheet, int row) {
    for (int column = 0; column < spreadsheet_count(sheet, row); column++)
        if (kind_of(spreadsheet_cell(sheet, row, column)) != CELL_TEXT)
            return true;
    return false;
}

static bool is_title(const Spreadsheet *sheet) {
    int count = spreadsheet_count(sheet, 0), width = spreadsheet_count(sheet, sheet->height - 1);
    if (holds_names(sheet, 0, 0, false) != TRI_YES || !*spreadsheet_cell(sheet, 0, 0))
        return false;
    bool above_header = !has_number(sheet, 1) || !*spreadsheet_cell(sheet, 1, 0);
    bool one_short = count > 1 && count + 1 == width && holds_names(sheet, 1, 0, true) != TRI_NO;
    bool all_words = !has_number(sheet, 0) || count == 1;
    return above_header || (all_words && count != width && !one_short);
}

static void drop_titles_and_footnotes(Spreadsheet *sheet) {
    while (sheet->height > 1 && !has_number(sheet, sheet->height - 1) &&
           spreadsheet_count(sheet, sheet->height - 1) < sheet->width)
        sheet->height--;
    while (sheet->height > 1 && is_title(sheet))
        spreadsheet_drop_first_row(sheet);
}

/* Whether the cells from one on, down or across, count up from 0 or 1. */
static bool counts_up(const Spreadsheet *sheet, int row, int column, bool down) {
    int count = down ? sheet->height - row : spreadsheet_count(sheet, row) - column;
    int first = !g_str_equal(spreadsheet_cell(sheet, row, column), "0");
    for (int k = 0; k < count; k++) {
        g_autofree char *expected = g_strdup_printf("%d", first + k);
        if (!g_str_equal(spreadsheet_cell(sheet, down ? row + k : row, down ? column : column + k),
                         expected))
            return false;
    }
    return count > first;
}

/* pandas heads its columns 0, 1 and so on, which would also do as probabilities or counts. */
static TriState has_numbered_header(const Spreadsheet *sheet, int width, Part part, int states) {
    int first = kind_of(spreadsheet_cell(sheet, 0, 0)) == CELL_TEXT, columns = width - first;
    if (sheet->height == 1 || !counts_up(sheet, 0, first, false))
        return TRI_NO;
    if (part == PART_TRANSITION)
        return sheet->height == columns + 1 ? TRI_YES : TRI_NO;
    if (sheet->height == states + 1 || (part != PART_EMISSION && columns > 1))
        return TRI_YES;
    return part != PART_EMISSION && sheet->height == states ? TRI_NO : TRI_AUTO;
}

static TriState has_numbered_rows(const Spreadsheet *sheet, int first, int width, Part part,
                                  int entries) {
    int last = sheet->height - 1;
    if (first == last || !counts_up(sheet, first, 0, true))
        return TRI_NO;
    if (part == PART_TRANSITION)
        return width == sheet->height - first + 1 ? TRI_YES : TRI_NO;
    if (part != PART_EMISSION || entries)
        return part != PART_EMISSION || width == entries + 1 ? TRI_YES : TRI_NO;
    if (!g_str_equal(spreadsheet_cell(sheet, last, 0), "1"))
        return TRI_AUTO;
    /* Rows named 0 and 1: were that 1 a probability, the rest of its row would be zeros. */
    for (int column = 1; column < width; column++)
        if (strpbrk(spreadsheet_cell(sheet, last, column), "123456789"))
            return TRI_YES;
    return TRI_NO;
}

/* The last row or column is named as totals are, and holds the sum of the others. */
static bool ends_with_totals(const MatrixLayout *layout, bool down) {
    int last = (down ? layout->height : layout->width) - 1;
    if (last < 1 || !(down ? layout->has_row_names : layout->has_header) ||
        !text_matches((down ? matrix_layout_row_name : matrix_layout_column_name)(layout, last),
                      "(?i)^((row |grand )?(totals?|sums?)|all|Σ)$"))
        return false;
    for (int line = 0; line < (down ? layout->width : layout->height); line++) {
        double balance = 0, value = 0;
        for (int k = 0; k <= last; k++) {
            Literal literal = {0};
            cell_parse_number(matrix_layout_number(layout, down ? k : line, down ? line : k),
                              &literal);
            value = num_to_double(literal.value);
            num_clear(&literal.value);
            balance += k < last ? value : -value;
        }
        if (fabs(balance) > value / 20)
            return false;
    }
    return true;
}

static void drop_totals(MatrixLayout *layout) {
    bool column = ends_with_totals(layout, false);
    layout->width -= column;
    bool row = ends_with_totals(layout, true);
    layout->height -= row;
    layout->had_totals = row || column;
}

static bool check_rectangle(const MatrixLayout *layout, GError **error) {
    const Spreadsheet *sheet = layout->sheet;
    if (layout->height < 1 || layout->width < 1)
        return FAIL(error, "%s holds no matrix of numbers", sheet->name);
    int width = layout->width + layout->has_row_names;
    for (int row = 0; row < sheet->height; row++) {
        int count = spreadsheet_count(sheet, row) + (row == 0 ? layout->header_shift : 0);
        bool lacks_end =
            row == 1 && layout->has_header && layout->has_row_names; /* as a start does */
        if (count == width || (lacks_end && count + 1 == width))
            continue;
        error_set(error, "this row has %d cell%s, and that on line %u has %d", count, plural(count),
                  sheet->rows[sheet->height - 1].line, width);
        return spreadsheet_error_at(sheet, row, error);
    }
    return true;
}

bool matrix_layout_find(MatrixLayout *layout, Spreadsheet *sheet, const MatrixOptions *options,
                        const Model *model, GError **error) {
    if (!options->is_bare)
        drop_titles_and_footnotes(sheet);
    int width = spreadsheet_count(sheet, sheet->height - 1);
    bool could_head = options->header != TRI_NO && sheet->height > 1;
    bool is_short = could_head && spreadsheet_count(sheet, 0) + 1 == width &&
                    *spreadsheet_cell(sheet, 0, 0) &&
                    (options->header || holds_names(sheet, 0, 0, false) != TRI_NO) &&
                    holds_names(sheet, 1, 0, true) != TRI_NO;
    bool has_corner =
        is_short ||
        (could_head && width > 1 && !*spreadsheet_cell(sheet, 0, 0) &&
         (holds_names(sheet, 0, 1, false) != TRI_NO || holds_names(sheet, 1, 0, true) == TRI_YES));
    /* A word in the corner, with numbers beside it and below it */
    has_corner |= could_head && width > 1 && kind_of(spreadsheet_cell(sheet, 0, 0)) == CELL_TEXT &&
                  *spreadsheet_cell(sheet, 0, 0) != '#' &&
                  holds_names(sheet, 0, 1, false) == TRI_AUTO &&
                  holds_names(sheet, 1, 0, true) == TRI_AUTO;

    TriState header = options->header ? options->header
                      : has_corner    ? TRI_YES
                                      : holds_names(sheet, 0, width > 1, false);
    if (!header)
        header = has_numbered_header(sheet, width, options->part, model_state_count(model));
    if (!header) {
        error_set(error, "this row could be a header or probabilities: add `header` or `noheader` "
                         "to the command");
        return spreadsheet_error_at(sheet, 0, error);
    }
    int first = header == TRI_YES;
    TriState names = options->row_names ? options->row_names
                     : has_corner       ? TRI_YES
                     : width == 1       ? TRI_NO
                                        : holds_names(sheet, first, 0, true);
    if (!names)
        names = has_numbered_rows(sheet, first, width, options->part,
                                  names_count(model_entry_names(model, options->part)));
    if (!names)
        return FAIL(error,
                    "the first column of %s could be names or counts: add `rownames` or "
                    "`norownames` to the command",
                    sheet->name);
    bool has_row_names = names == TRI_YES;
    *layout = (MatrixLayout){.sheet = sheet,
                             .has_header = first,
                             .has_row_names = has_row_names,
                             .header_shift = is_short && has_row_names,
                             .height = sheet->height - first,
                             .width = width - has_row_names};
    if (!check_rectangle(layout, error))
        return false;
    drop_totals(layout);
    return true;
}

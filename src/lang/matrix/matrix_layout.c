#include "lang/matrix/matrix_layout.h"

#include "base/text.h"
#include "lang/matrix/row_loader.h"

#include <string.h>

/* From the most like a probability to the least. */
typedef enum { CELL_DECIMAL, CELL_ZERO_OR_ONE, CELL_WHOLE, CELL_TEXT } CellKind;

static CellKind kind_of(const char *cell) {
    Literal literal;
    if (!entry_parse(cell, &literal, NULL))
        return CELL_TEXT;
    g_auto(Num) value = literal.value;
    if (literal.typed != TYPED_WHOLE)
        return CELL_DECIMAL;
    return num_compare(value, NUM_ONE) > 0 ? CELL_WHOLE : CELL_ZERO_OR_ONE;
}

/* Of the first row from `column` on, or of the first column from `row` on. */
static TriState holds_names(const Spreadsheet *sheet, int row, int column, bool down) {
    TriState answer = TRI_AUTO;
    for (; down ? row < sheet->height : column < spreadsheet_count(sheet, row);
         row += down, column += !down) {
        CellKind kind = kind_of(spreadsheet_cell(sheet, row, column));
        if (kind == CELL_DECIMAL)
            return TRI_NO;
        if (kind >= CELL_WHOLE)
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

/* pandas heads its columns 0 and 1, which would also do as probabilities. */
static TriState counts_from_zero(const Spreadsheet *sheet, int width, Part part, int states) {
    int first = kind_of(spreadsheet_cell(sheet, 0, 0)) == CELL_TEXT, columns = width - first;
    if (sheet->height == 1 || columns > 2 || !g_str_equal(spreadsheet_cell(sheet, 0, first), "0") ||
        (columns == 2 && !g_str_equal(spreadsheet_cell(sheet, 0, first + 1), "1")))
        return TRI_NO;
    if (part == PART_TRANSITION)
        return sheet->height == columns + 1 ? TRI_YES : TRI_NO;
    if (sheet->height == states + 1 || (part != PART_EMISSION && columns == 2))
        return TRI_YES;
    return part != PART_EMISSION && sheet->height == states ? TRI_NO : TRI_AUTO;
}

/* Rows named 0 and 1: were that 1 a probability, the rest of its row would be zeros. */
static bool rows_count_from_zero(const Spreadsheet *sheet, int first, int width) {
    if (sheet->height - first != 2 || !g_str_equal(spreadsheet_cell(sheet, first, 0), "0") ||
        !g_str_equal(spreadsheet_cell(sheet, first + 1, 0), "1"))
        return false;
    for (int column = 1; column < width; column++)
        if (strpbrk(spreadsheet_cell(sheet, first + 1, column), "123456789"))
            return true;
    return false;
}

static bool check_rectangle(const MatrixLayout *layout, GError **error) {
    const Spreadsheet *sheet = layout->sheet;
    if (layout->height < 1 || layout->width < 1)
        return FAIL(error, "%s holds no matrix of numbers", sheet->name);
    int width = layout->width + layout->has_row_names;
    for (int row = 0; row < sheet->height; row++) {
        int count = spreadsheet_count(sheet, row) + (row == 0 ? layout->header_shift : 0);
        if (count == width)
            continue;
        error_set(error, "this row has %d cell%s, and that on line %u has %d", count, plural(count),
                  sheet->rows[sheet->height - 1].line, width);
        return spreadsheet_error_at(sheet, row, error);
    }
    return true;
}

bool matrix_layout_find(MatrixLayout *layout, Spreadsheet *sheet, const MatrixOptions *options,
                        int states, GError **error) {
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

    TriState header = options->header ? options->header
                      : has_corner    ? TRI_YES
                                      : holds_names(sheet, 0, width > 1, false);
    if (!header)
        header = counts_from_zero(sheet, width, options->part, states);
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
    bool has_row_names = names ? names == TRI_YES : rows_count_from_zero(sheet, first, width);
    *layout = (MatrixLayout){.sheet = sheet,
                             .has_header = first,
                             .has_row_names = has_row_names,
                             .header_shift = is_short && has_row_names,
                             .height = sheet->height - first,
                             .width = width - has_row_names};
    return check_rectangle(layout, error);
}

#include "render/table.h"

#include "render/markup.h"

#include <math.h>
#include <string.h>

/* The least that is a fair sample of a table. */
enum { SAMPLE_BYTES = 1000000 };

Table *table_new(const char *title, const char *definition) {
    Table *table = g_new0(Table, 1);
    table->title = title;
    table->definition = definition;
    table->values = g_ptr_array_new();
    table->workings = g_ptr_array_new();
    table->marks = g_array_new(FALSE, TRUE, sizeof(bool));
    table->widest = g_array_new(FALSE, FALSE, sizeof(size_t));
    return table;
}

void table_free(Table *table) {
    g_ptr_array_unref(table->values);
    g_ptr_array_unref(table->workings);
    g_array_unref(table->marks);
    g_array_unref(table->widest);
    g_free(table);
}

static void check_room(Table *table) {
    table->too_large |= table_forecast(table) > table->room;
}

void table_plan(Table *table, size_t rows) {
    table->planned_rows = rows;
    check_room(table);
}

void table_head(Table *table, const char *heading) {
    size_t bytes = strlen(heading) + TABLE_FRAME_BYTES;
    g_ptr_array_add(table->values, (gpointer)heading);
    g_array_append_val(table->widest, bytes);
    table->head_bytes += bytes;
    table->padded_row_bytes += bytes;
    table->width++;
    check_room(table);
}

void table_add(Table *table, const char *value) {
    table_add_cell(table, (TableCell){.value = value});
}

/* Padding makes a cell as long as the longest in its column, or across the page in its row. */
static void measure_cell(Table *table, size_t column, size_t bytes) {
    if (table->padded && table->across) {
        size_t before = column ? table->longest_in_row : 0;
        table->longest_in_row = MAX(before, bytes);
        table->body_bytes += (table->longest_in_row - before) * table->width;
        return;
    }
    size_t *widest = &g_array_index(table->widest, size_t, column);
    table->body_bytes += bytes;
    table->padded_row_bytes += bytes - MIN(bytes, *widest);
    *widest = MAX(*widest, bytes);
}

void table_add_cell(Table *table, TableCell cell) {
    guint index = table->values->len;
    g_ptr_array_add(table->values, (gpointer)cell.value);
    if (cell.terms) {
        g_ptr_array_set_size(table->workings, (gint)index);
        g_ptr_array_add(table->workings, (gpointer)cell.terms);
    }
    if (cell.marked)
        g_array_append_val(g_array_set_size(table->marks, index), cell.marked);
    measure_cell(table, index % table->width,
                 strlen(cell.value) + (cell.terms ? strlen(cell.terms) : 0) + TABLE_FRAME_BYTES);
    check_room(table);
}

double table_forecast(const Table *table) {
    double cells = (double)(table->values->len - table->width), body = (double)table->body_bytes;
    double rows = (double)table->planned_rows;
    if (table->padded && table->across) /* the row in hand is counted whole */
        cells = ceil(cells / (double)table->width) * (double)table->width;
    if (table->body_bytes > SAMPLE_BYTES)
        body *= MAX(1, rows * (double)table->width / cells);
    double padded = table->padded && !table->across ? rows * (double)table->padded_row_bytes : 0;
    return (double)table->head_bytes + MAX(body, padded);
}

void table_add_gap(Table *table) {
    for (size_t column = 0; column < table->width; column++)
        table_add(table, column ? "" : "…");
}

void table_drop_rows(Table *table) {
    g_ptr_array_set_size(table->values, (gint)table->width);
    table->body_bytes = 0;
}

TableCell table_cell_at(const Table *table, size_t index) {
    return (TableCell){table->values->pdata[index],
                       index < table->workings->len ? table->workings->pdata[index] : NULL,
                       index < table->marks->len && g_array_index(table->marks, bool, index)};
}

size_t table_rows(const Table *table) {
    return table->across ? table->width : table->values->len / table->width;
}

size_t table_columns(const Table *table) {
    return table->across ? table->values->len / table->width : table->width;
}

TableCell table_cell(const Table *table, size_t row, size_t column) {
    return table_cell_at(table,
                         table->across ? column * table->width + row : row * table->width + column);
}

const char *table_text(const Table *table, size_t row, size_t column, GString *scratch) {
    TableCell cell = table_cell(table, row, column);
    if (!cell.terms || table->detail == DETAIL_VALUES)
        return cell.value;
    if (table->detail == DETAIL_TERMS)
        return cell.terms;
    g_string_printf(scratch, "%s = %s", cell.terms, cell.value);
    return scratch->str;
}

int *table_widths(const Table *table, bool ascii) {
    g_autoptr(GString) scratch = g_string_new(NULL);
    size_t rows = table_rows(table), columns = table_columns(table);
    int *widths = table->sequel.widths ? g_memdup2(table->sequel.widths, columns * sizeof(int))
                                       : g_new0(int, columns);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++) {
            int width = markup_width(table_text(table, row, column, scratch), ascii);
            widths[column] = MAX(widths[column], width);
        }
    return widths;
}

static bool fits(const Table *table, int width, bool ascii) {
    g_autofree int *widths = table_widths(table, ascii);
    gint64 total = -TABLE_GUTTER;
    for (size_t column = 0; column < table_columns(table); column++)
        total += widths[column] + TABLE_GUTTER;
    return total <= width;
}

void table_choose_detail(Table *table, int width, bool ascii) {
    bool has_terms = table->workings->len > 0;
    table->detail = has_terms && table->terms != TERMS_HIDDEN ? DETAIL_BOTH : DETAIL_VALUES;
    if (table->detail == DETAIL_VALUES || table->terms == TERMS_SHOWN || fits(table, width, ascii))
        return;
    table->detail = DETAIL_TERMS;
    if (!table->terms_suffice || !fits(table, width, ascii))
        table->detail = DETAIL_VALUES;
}

#include "tutor/audit.h"

#include "base/text.h"

enum { MOST_QUOTED = 3 };

typedef struct {
    Pen *pen;
    const Paper *paper;
    const Survey *survey;
    GHashTable *marked;       /* fields, by their address */
    GHashTable *rows, *lines; /* of the sheet and of the file, that hold a marked field */
    size_t first_row, first_field, first_line;
    bool has_blanks, has_errors;
    size_t unmarked;
    GString *remark;
} Audit;

static void audit_clear(Audit *audit) {
    g_hash_table_unref(audit->marked);
    g_hash_table_unref(audit->rows);
    g_hash_table_unref(audit->lines);
    g_string_free(audit->remark, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audit, audit_clear)

static const char *quote(const Audit *audit, const char *text) {
    return pen_keep(audit->pen, quote_student(text));
}

static void remark_on(Audit *audit, const char *text, size_t line) {
    if (audit->unmarked++ < MOST_QUOTED)
        g_string_append_printf(audit->remark, "%s'%s' on line %zu", audit->remark->len ? ", " : "",
                               quote(audit, text), line);
}

/* Back-pointers count even where there is nothing to point to. */
static void find_table(Audit *audit) {
    const Layout *layout = &audit->survey->layout;
    for (guint l = 0; l < layout->lines->len; l++) {
        const Line *line = &g_array_index(layout->lines, Line, l);
        g_hash_table_add(audit->rows, GSIZE_TO_POINTER(line->row));
        audit->first_row = MIN(audit->first_row, line->row);
        for (int slot = 0; slot < 2 * layout->states; slot++) {
            int field = layout_field(layout, line, slot);
            if (field < 0)
                continue;
            size_t number = sheet_line(layout->sheet, line->row, (size_t)field);
            g_hash_table_add(audit->marked, (char *)sheet_field(layout->sheet, line->row, field));
            g_hash_table_add(audit->lines, GSIZE_TO_POINTER(number));
            audit->first_field = MIN(audit->first_field, (size_t)field);
            audit->first_line = MIN(audit->first_line, number);
        }
    }
    int margin = layout->fields[2 * (size_t)layout->states];
    if (margin >= 0 && audit->survey->across)
        g_hash_table_add(audit->lines,
                         GSIZE_TO_POINTER(sheet_line(layout->sheet, 0, (size_t)margin)));
}

/* Whether a field is part of a whole extra column, and so no sign of a row that is out of step. */
static bool is_in_column(const Audit *audit, size_t row, size_t field) {
    const Layout *layout = &audit->survey->layout;
    if (!g_hash_table_contains(audit->rows, GSIZE_TO_POINTER(row)))
        return false;
    if (layout->header >= 0 && *sheet_field(layout->sheet, (size_t)layout->header, (gint64)field))
        return true;
    for (guint l = 0; l < layout->lines->len; l++)
        if (!*sheet_field(layout->sheet, g_array_index(layout->lines, Line, l).row, (gint64)field))
            return false;
    return true;
}

/* Fields that share a line of the file with the table's cells. */
static bool audit_fields(Audit *audit, GError **error) {
    const Sheet *sheet = audit->survey->layout.sheet;
    for (size_t row = 0; row < sheet->rows->len; row++)
        for (size_t field = 0; field < ((GPtrArray *)sheet->rows->pdata[row])->len; field++) {
            const char *text = sheet_field(sheet, row, (gint64)field);
            size_t line = sheet_line(sheet, row, field);
            bool is_label =
                (row < audit->first_row || field < audit->first_field) && !has_fraction(text);
            if (is_label || !has_content(text) || g_hash_table_contains(audit->marked, text) ||
                !g_hash_table_contains(audit->lines, GSIZE_TO_POINTER(line)))
                continue;
            if ((audit->has_blanks || audit->has_errors) && !is_in_column(audit, row, field)) {
                error_set(error,
                          "'%s' is left over, so it is not clear which cell is which; give every "
                          "row the same number of cells",
                          quote(audit, text));
                return error_at(error, audit->paper->name, line);
            }
            remark_on(audit, text, line);
        }
    return true;
}

/* In a line that stops short, a wrong cell may be a right one that has slid into a gap. */
static bool check_gaps(const Audit *audit, const GArray *marks, GError **error) {
    const Layout *layout = &audit->survey->layout;
    const Sheet *sheet = layout->sheet;
    for (guint m = 0; m < marks->len && audit->has_blanks; m++) {
        const Mark *mark = &g_array_index(marks, Mark, m);
        if (mark->kind != MARK_WRONG)
            continue;
        const Line *line = &g_array_index(layout->lines, Line, 0);
        while (line->column != mark->column)
            line++;
        int field = layout_field(layout, line, mark->slot), last = 0;
        for (int i = 0; i < layout->states; i++)
            last = MAX(last, layout_field(layout, line, i));
        size_t last_row = g_array_index(layout->lines, Line, layout->lines->len - 1).row;
        bool is_short =
            audit->survey->across
                ? mark->slot / layout->states == 1 && !*sheet_field(sheet, last_row, field)
                : (int)((GPtrArray *)sheet->rows->pdata[line->row])->len <= last;
        if (is_short && !audit->paper->list) {
            error_set(error, "this line has too few cells, so it is not clear which is which; "
                             "write - for an empty one");
            return error_at(error, audit->paper->name, sheet_line(sheet, line->row, (size_t)field));
        }
    }
    return true;
}

/* Whole lines. Those above the table are its title and headings, unless they hold figures. */
static bool audit_lines(Audit *audit, GError **error) {
    const Layout *layout = &audit->survey->layout;
    size_t heading = layout->header < 0 ? 0 : sheet_line(layout->sheet, (size_t)layout->header, 0);
    g_auto(GStrv) lines = g_strsplit(audit->paper->table, "\n", -1);
    for (size_t line = 1; lines[line - 1]; line++) {
        const char *text = lines[line - 1], *written = audit->paper->lines[line - 1];
        bool is_above =
            line < audit->first_line && (audit->survey->across || !heading || line <= heading);
        if (!has_content(text) || g_hash_table_contains(audit->lines, GSIZE_TO_POINTER(line)) ||
            (is_above && !has_fraction(text)))
            continue;
        if (audit->has_blanks && strpbrk(text, "0123456789") && line > heading) {
            error_set(error, "'%s' cannot be read as a part of the table", quote(audit, written));
            return error_at(error, audit->paper->name, line);
        }
        remark_on(audit, written, line);
    }
    return true;
}

bool audit_marks(Pen *pen, const Paper *paper, const Survey *survey, const GArray *marks,
                 size_t missing, const char **remark, GError **error) {
    g_auto(Audit) audit = {.pen = pen,
                           .paper = paper,
                           .survey = survey,
                           .marked = g_hash_table_new(NULL, NULL),
                           .rows = g_hash_table_new(NULL, NULL),
                           .lines = g_hash_table_new(NULL, NULL),
                           .first_row = SIZE_MAX,
                           .first_field = SIZE_MAX,
                           .first_line = SIZE_MAX,
                           .has_blanks = missing,
                           .remark = g_string_new(NULL)};
    for (guint m = 0; m < marks->len; m++) {
        const Mark *mark = &g_array_index(marks, Mark, m);
        g_hash_table_add(audit.marked, (char *)mark->text);
        audit.has_blanks |= mark->kind == MARK_BLANK;
        audit.has_errors |= mark->kind == MARK_WRONG;
    }
    find_table(&audit);
    if (!audit_lines(&audit, error) || !audit_fields(&audit, error) ||
        !check_gaps(&audit, marks, error))
        return false;
    if (audit.unmarked > MOST_QUOTED)
        g_string_append_printf(audit.remark, ", and %zu more", audit.unmarked - MOST_QUOTED);
    *remark = audit.unmarked ? pen_printf(pen, "%s", audit.remark->str) : NULL;
    return true;
}

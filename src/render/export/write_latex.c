#include "render/export/write_latex.h"

#include "render/export/latex.h"

/* Widths are in characters. A short table may be wider than the line, because it can be scaled
 * down; one that runs over pages cannot. */
enum { WIDEST_COLUMN = 56, WIDEST_SCALED_TABLE = 125, WIDEST_PANEL = 86, BLANK_WIDTH = 15 };
enum { MOST_ROWS_ON_A_PAGE = 30 };

const char latex_report_preamble[] = "\\documentclass{article}\n"
                                     "\\usepackage{booktabs,graphicx,longtable}\n"
                                     "\\usepackage[margin=2cm]{geometry}\n";

static void append_paragraph(GString *out, const char *markup, bool strong) {
    if (!markup)
        return;
    g_string_append(out, strong ? "\\noindent{\\bfseries\\boldmath " : "\\noindent{}");
    latex_append_prose(out, markup);
    g_string_append(out, strong ? "}\\par\\nobreak\n" : "\\par\n");
}

/* The first column, and then columns first..last. */
typedef struct {
    const Table *table;
    const int *widths;
    size_t first, last;
    bool has_blanks;
} Panel;

/* A column for a student to fill in. */
static bool is_blank(const Table *table, size_t column) {
    for (size_t row = 1; row < table_rows(table); row++)
        if (*table_cell(table, row, column)->value)
            return false;
    return true;
}

static void append_row(GString *out, const Panel *panel, size_t row, GString *scratch) {
    for (size_t column = 0; column <= panel->last; column = column ? column + 1 : panel->first) {
        bool marked = table_cell(panel->table, row, column)->marked;
        g_string_append(out, column ? " & " : "");
        g_string_append(out, marked ? "{\\bfseries\\boldmath " : "");
        latex_append_markup(out, table_text(panel->table, row, column, scratch));
        g_string_append(out, marked ? "}" : "");
    }
    g_string_append(out, " \\\\\n");
}

static void append_panel(GString *out, const Panel *panel, bool is_long) {
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_string_append_printf(out, "{\\renewcommand{\\arraystretch}{%s}%%\n",
                           panel->has_blanks ? "2" : "1.35");
    g_string_append(out, is_long ? "\\small\\begin{longtable}[l]{"
                                 : "\\smallskip\\noindent" LATEX_FIT_BEGIN "\\begin{tabular}{");
    for (size_t column = 0; column <= panel->last; column = column ? column + 1 : panel->first)
        g_string_append(out, panel->widths[column] > WIDEST_COLUMN ? "p{0.6\\linewidth}"
                             : is_blank(panel->table, column)      ? "p{7.5em}"
                                                                   : "l");
    append_row(g_string_append(out, "}\n\\toprule\n"), panel, 0, scratch);
    g_string_append(out, is_long ? "\\midrule\n\\endhead\n" : "\\midrule\n");
    for (size_t row = 1; row < table_rows(panel->table); row++)
        append_row(g_string_append(out, panel->has_blanks && row > 1 ? "\\hline\n" : ""), panel,
                   row, scratch);
    g_string_append(out, is_long ? "\\bottomrule\n\\end{longtable}}\n"
                                 : "\\bottomrule\n\\end{tabular}" LATEX_FIT_END "\\par}\n");
}

static int column_room(const int *widths, size_t column) {
    return MIN(widths[column], WIDEST_COLUMN + 10) + TABLE_GUTTER;
}

static void append_table(GString *out, const Table *table) {
    append_paragraph(out, table->title, true);
    append_paragraph(out, table->definition, false);
    g_string_append(out, "\\nobreak\n");
    g_autofree int *widths = table_widths(table, false);
    size_t columns = table_columns(table), lines = 1;
    gint64 total = 0;
    Panel panel = {.table = table, .widths = widths, .first = 1};
    for (size_t column = 0; column < columns; column++) {
        if (is_blank(table, column)) {
            widths[column] = MAX(widths[column], BLANK_WIDTH);
            panel.has_blanks = true;
        }
        lines = MAX(lines, 1 + (size_t)widths[column] / WIDEST_COLUMN);
        total += column_room(widths, column);
    }
    bool is_long = table_rows(table) * (lines + panel.has_blanks) > MOST_ROWS_ON_A_PAGE;
    int widest = !is_long && total <= WIDEST_SCALED_TABLE ? WIDEST_SCALED_TABLE : WIDEST_PANEL;
    do {
        panel.last = MIN(panel.first, columns - 1);
        int room = widest - column_room(widths, 0) - column_room(widths, panel.last);
        while (panel.last + 1 < columns && column_room(widths, panel.last + 1) <= room)
            room -= column_room(widths, ++panel.last);
        append_panel(out, &panel, is_long);
        panel.first = panel.last + 1;
    } while (panel.first < columns);
}

/* Each step is a paragraph that hangs from the equals sign, so that a long one wraps. */
static void append_derivation(GString *out, const Derivation *derivation) {
    static const char rounded_number[] = MARK_NUMBER "≈";
    latex_append_markup(g_string_append(out, "{\\raggedright\\sbox0{"), derivation->head);
    g_string_append(out, " }\\dimen0=\\ifdim\\wd0>0.4\\linewidth 2em\\else\\wd0\\fi\n"
                         "\\lineskip=3pt\\lineskiplimit=3pt\n");
    for (int s = 0; s < derivation->count; s++) {
        const char *step = derivation->steps[s];
        bool rounded = markup_is_number(step) && g_str_has_prefix(step, rounded_number);
        g_autofree char *number =
            rounded ? g_strconcat(MARK_NUMBER, step + strlen(rounded_number), NULL) : NULL;
        g_string_append_printf(out, "\\noindent\\hangindent=\\dimexpr\\dimen0+1.1em\\relax%s$%s$ ",
                               s ? "\\hspace*{\\dimen0}" : "\\unhcopy0 ",
                               rounded ? "\\approx" : "=");
        latex_append_markup(out, rounded ? number : step);
        g_string_append(out, "\\par\\smallskip\n");
    }
    g_string_append(out, "}\n");
    if (derivation->meaning) {
        g_autofree char *sentence = g_strdup_printf("That is %s.", derivation->meaning);
        append_paragraph(out, sentence, false);
    }
}

void write_latex(GString *out, const Report *report) {
    for (guint b = 0; b < report->blocks->len; b++) {
        const Block *block = &g_array_index(report->blocks, Block, b);
        if (!b || block->kind != BLOCK_LINES || block[-1].kind != BLOCK_LINES)
            g_string_append(out, "\\par\\medskip\n");
        if (block->kind == BLOCK_TABLE)
            append_table(out, block->table);
        else if (block->kind == BLOCK_DERIVATION)
            append_derivation(out, &block->derivation);
        else
            append_paragraph(out, block->text, block->kind == BLOCK_HEADING);
    }
}

#include "document/excerpt.h"

#include "base/limits.h"

enum { MEGABYTE = 1000000, MOST_LATEX_BYTES = 40 * MEGABYTE, MOST_PIECE_BYTES = 100 * MEGABYTE };

size_t most_bytes(Format format) {
    return format == FORMAT_LATEX ? MOST_LATEX_BYTES : MAX_TEXT_FILE_BYTES;
}

size_t most_bytes_in_a_piece(Format format) {
    return MIN(most_bytes(format), MOST_PIECE_BYTES);
}

bool check_bytes(const Report *report, double bytes, GError **error) {
    Format format = report->target.format;
    return bytes <= (double)most_bytes(format) ||
           FAIL(error,
                "this result would be over the limit of %zu MB%s; ask for a part of it, or for "
                "shorter numbers",
                most_bytes(format) / MEGABYTE, format == FORMAT_LATEX ? " for LaTeX" : "");
}

size_t longest_state_name(const Model *model) {
    size_t longest = 0;
    for (int i = 0; i < model_state_count(model); i++)
        longest = MAX(longest, strlen(model_state(model, i)));
    return longest;
}

static bool fail_long_path(size_t length, GError **error) {
    return FAIL(error,
                "a path of %zu states is too long to print; `decode > FILE.bed` writes its runs",
                length);
}

bool check_path_text(const Report *report, size_t length, GError **error) {
    size_t bytes = length * (longest_state_name(report->fmt.model) + strlen(" "));
    return bytes <= most_bytes_in_a_piece(report->target.format) || fail_long_path(length, error);
}

bool check_path_field(const Report *report, size_t length, GError **error) {
    size_t bytes = length * (longest_state_name(report->fmt.model) + strlen("\"\", "));
    return report->target.format != FORMAT_JSON || bytes <= most_bytes(FORMAT_JSON) ||
           fail_long_path(length, error);
}

Excerpt excerpt_of(const Report *report, size_t count, bool all) {
    enum { MOST_ON_A_TERMINAL = 100, HEAD = 12, TAIL = 5 };
    bool cut = report->target.terminal && !all && count > MOST_ON_A_TERMINAL;
    return (Excerpt){count, cut ? HEAD : count, cut ? TAIL : 0};
}

bool report_excerpt(const Report *report, size_t count, size_t width, bool all, Excerpt *excerpt,
                    GError **error) {
    *excerpt = excerpt_of(report, count, all);
    double cells = (double)(excerpt->head + excerpt->tail) * (double)width;
    return cells <= MAX_TABLE_CELLS ||
           FAIL(error,
                "this table would have %.0f cells, and the limit is %d; ask for a part of it",
                cells, MAX_TABLE_CELLS);
}

size_t excerpt_next(Excerpt excerpt, size_t row, Table *table) {
    if (table->too_large)
        return excerpt.count;
    if (row + 1 != excerpt.head || !excerpt.tail)
        return row + 1;
    table_add_gap(table);
    return excerpt.count - excerpt.tail;
}

void report_excerpt_note(Report *report, Excerpt excerpt) {
    if (excerpt.tail)
        report_say(report,
                   "%zu rows are left out: add `all` to see them, or `> FILE` to keep them.",
                   excerpt.count - excerpt.head - excerpt.tail);
}

#include "render/export/output.h"

#include "base/text.h"
#include "render/write_json.h"
#include "render/write_text.h"

const char *const format_words[] = {"text", "json", "markdown", "csv", "tsv", "latex",
                                    "svg",  "tikz", "beamer",   "dot", "bed", NULL};

bool format_of_path(const char *path, Format *format, GError **error) {
    static const char *const extensions[] = {".txt", ".json", ".md",     ".csv", ".tsv", ".tex",
                                             ".svg", ".tikz", ".beamer", ".dot", ".bed", NULL};
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : ".txt", -1);
    int found = text_index(extension, extensions);
    if (found < 0) {
        g_autofree char *known = g_strjoinv(" ", (char **)extensions);
        return FAIL(error, "the extension %s names no format; these do: %s", extension, known);
    }
    *format = (Format)found;
    return true;
}

GString *report_write(Report *report, GError **error) {
    const Page *page = &report->page;
    if (report->document)
        return g_steal_pointer(&report->document);
    for (guint b = 0; b < report->blocks->len; b++) {
        Table *table = g_array_index(report->blocks, Block, b).table;
        if (table)
            table_choose_detail(table, report->pen.for_programs ? 0 : page->width, page->ascii);
    }
    if (page->format != FORMAT_TEXT && page->format != FORMAT_JSON)
        return FAIL_NULL(error, "this result cannot be written as %s", format_words[page->format]);
    GString *out = g_string_new(NULL);
    (page->format == FORMAT_JSON ? write_json : write_text)(out, report);
    return out;
}

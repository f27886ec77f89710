#include "show/write/output.h"

#include "base/text.h"
#include "show/write/csv.h"
#include "show/write/latex_markup.h"
#include "show/write/writers.h"

const char *const format_words[] = {"text", "json",   "markdown", "csv", "tsv",  "latex", "svg",
                                    "tikz", "beamer", "dot",      "bed", "gift", "fasta", NULL};

static const struct {
    const char *extensions;
    void (*write)(GString *out, const Report *report); /* or else */
    const char *used_by;                               /* the commands that write it themselves */
    bool takes_pictures;
    const char *page_break;
} formats[] = {
    [FORMAT_TEXT] = {".txt", write_text, .takes_pictures = true, .page_break = "\f"},
    [FORMAT_JSON] = {".json", write_json, .takes_pictures = true},
    [FORMAT_MARKDOWN] = {".md", write_markdown, .takes_pictures = true, .page_break = "\n---\n"},
    [FORMAT_CSV] = {".csv", .write = write_csv},
    [FORMAT_TSV] = {".tsv", .write = write_csv},
    [FORMAT_LATEX] = {".tex", write_latex, .page_break = "\\clearpage\n"},
    [FORMAT_SVG] = {".svg", .used_by = "`draw` and `plot`"},
    [FORMAT_TIKZ] = {".tikz", .used_by = "`draw` and `plot`"},
    [FORMAT_BEAMER] = {".beamer", .used_by = "`draw` and `plot`"},
    [FORMAT_DOT] = {".dot", .used_by = "`draw model`"},
    [FORMAT_BED] = {".bed", .used_by = "`decode`"},
    [FORMAT_GIFT] = {".gift", .used_by = "`worksheet`"},
    [FORMAT_FASTA] = {".fa .fasta .afa", .used_by = "`align`"},
};

bool format_of_path(const char *path, Format *format, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot : ".txt", -1);
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t f = 0; f < G_N_ELEMENTS(formats); f++) {
        g_auto(GStrv) extensions = g_strsplit(formats[f].extensions, " ", -1);
        if (g_strv_contains((const char *const *)extensions, extension)) {
            *format = (Format)f;
            return true;
        }
        g_string_append_printf(known, " %s", formats[f].extensions);
    }
    return FAIL(error, "the extension %s names no format; these do:%s. For a picture, use .svg",
                extension, known->str);
}

static bool has_picture(const Report *report) {
    for (guint b = 0; b < report->blocks->len; b++)
        if (g_array_index(report->blocks, ReportBlock, b).picture)
            return true;
    return false;
}

static void note_rounding(Formatter *fmt, Table *table) {
    static const char note[] = "≈ Decimals are rounded.";
    if (table->shares_approx || !table_share_approx(table))
        return;
    table->definition =
        table->definition ? fmt_printf(fmt, "%s\n%s", table->definition, note) : note;
}

void document_begin(GString *out, Format format) {
    if (format == FORMAT_LATEX)
        latex_begin_file(out, latex_report_preamble);
}

bool document_append(GString *out, Report *report, GError **error) {
    const OutputTarget *target = &report->target;
    void (*write)(GString *, const Report *) = formats[target->format].write;
    if (!write)
        return FAIL(error,
                    "this result cannot be written as %s, which is for %s; it can be text, json, "
                    "markdown, csv, tsv or latex",
                    format_words[target->format], formats[target->format].used_by);
    if (!formats[target->format].takes_pictures && has_picture(report))
        return FAIL(error, "this picture cannot be written as %s", format_words[target->format]);
    if (report->last_table && report->last_table->too_large)
        return check_bytes(target->format, INFINITY, error);
    for (guint b = 0; b < report->blocks->len; b++) {
        Table *table = g_array_index(report->blocks, ReportBlock, b).table;
        if (table && target->format == FORMAT_LATEX && !latex_can_hold(table, error))
            return false;
        if (table && !report->fmt.for_programs)
            note_rounding(&report->fmt, table);
        if (table)
            table_choose_detail(table, report->fmt.for_programs ? 0 : target->width, target->ascii);
    }
    if (out->len && target->format != FORMAT_JSON)
        g_string_append_c(out, '\n');
    write(out, report);
    return check_bytes(target->format, (double)out->len, error);
}

void document_break_page(GString *out, Format format) {
    if (formats[format].page_break)
        g_string_append(out, formats[format].page_break);
}

void document_end(GString *out, Format format) {
    if (format == FORMAT_LATEX)
        latex_end_file(out);
}

static bool append_whole(GString *out, Report *report, GError **error) {
    document_begin(out, report->target.format);
    if (!document_append(out, report, error))
        return false;
    document_end(out, report->target.format);
    return true;
}

GString *report_write(Report *report, GError **error) {
    if (report->document)
        return g_steal_pointer(&report->document);
    g_autoptr(GString) out = g_string_new(NULL);
    return append_whole(out, report, error) ? g_steal_pointer(&out) : NULL;
}

void stream_blocks(BufferedWriter *buffered, Report *report) {
    GError *refusal = NULL;
    if (!append_whole(buffered->text, report, &refusal)) {
        g_clear_error(&buffered->error);
        buffered->error = refusal;
    }
}

bool report_send(Report *report, Writer writer, Progress *progress, GError **error) {
    if (!report->stream.write) {
        g_autoptr(GString) whole = report_write(report, error);
        return whole && writer_write(writer, whole, error);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    BufferedWriter buffered = {text, writer, progress, NULL};
    report->stream.write(&buffered, report, report->stream.data);
    if (buffered.error) {
        g_propagate_error(error, buffered.error);
        return false;
    }
    return writer_write(writer, text, error);
}

const char *report_caution(const Report *report) {
    Format format = report->target.format;
    bool unasked = (format == FORMAT_CSV || format == FORMAT_TSV) && !report->fmt.numbers.chosen;
    return unasked && csv_has_fractions(report)
               ? "The file holds exact fractions, and a spreadsheet may take 1/3 for a date. For "
                 "one, add `decimal` or `set numbers decimal`."
               : NULL;
}

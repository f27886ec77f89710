#include "render/export/decoding_report.h"

#include "base/limits.h"
#include "base/text.h"
#include "render/derive.h"
#include "render/export/write_csv.h"
#include "render/export/write_decoding.h"
#include "render/size.h"

enum { MOST_TAGS_IN_A_ROW = 60, MOST_TAGS_ON_A_TERMINAL = 100, MOST_LINES_ON_A_TERMINAL = 12 };
enum { MOST_SYMBOLS_CHECKED = 1000000 };

typedef struct {
    Report *report;
    Pen *pen;
    const Decoding *decoding;
    size_t symbols;
    bool all;
    GPtrArray *notes; /* NULL if sentences go in the report */
} Telling;

static void tell(const Telling *telling, const char *sentence) {
    if (telling->notes)
        g_ptr_array_add(telling->notes, g_strdup(sentence));
    else
        report_say(telling->report, "%s", sentence);
}

static const char *score_text(const Telling *telling, const char *key, Score score) {
    report_field_int(telling->report, pen_printf(telling->pen, "%s_right", key),
                     (gint64)score.right);
    report_field_int(telling->report, pen_printf(telling->pen, "%s_scored", key), (gint64)score.of);
    return pen_printf(telling->pen, "%s (%zu of %zu)",
                      pen_percent(telling->pen, (double)score.right / (double)score.of),
                      score.right, score.of);
}

static void tell_accuracy(const Telling *telling) {
    Pen *pen = telling->pen;
    Accuracy accuracy = decoding_accuracy(telling->decoding);
    if (!accuracy.symbols.of)
        return;
    report_field_number(telling->report, "accuracy",
                        num_ratio((gint64)accuracy.symbols.right, (gint64)accuracy.symbols.of));
    const char *text =
        pen_printf(pen, "Accuracy: %s", score_text(telling, "symbols", accuracy.symbols));
    if (accuracy.unknown.of)
        text = pen_printf(pen, "%s; on unknown words: %s", text,
                          score_text(telling, "unknown", accuracy.unknown));
    if (accuracy.sequences.of > 1)
        text = pen_printf(pen, "%s; whole sequences: %s", text,
                          score_text(telling, "sequences", accuracy.sequences));
    tell(telling, text);
}

/* The likeliest states, each chosen alone, need not form a path. */
static void tell_if_no_path(const Telling *telling) {
    const Decoding *decoding = telling->decoding;
    if (decoding->decoder != DECODE_POSTERIOR || telling->symbols > MOST_SYMBOLS_CHECKED)
        return;
    for (size_t s = 0; s < decoding->sequences.count; s++) {
        const char *why = describe_impossible_path(telling->pen, decoding->sequences.at[s],
                                                   decoding->paths->pdata[s]);
        if (why) {
            tell(telling, pen_printf(telling->pen,
                                     "As a path, the states of sequence %zu are impossible: %s.",
                                     s + 1, why));
            return;
        }
    }
}

static const char *decoding_title(const Telling *telling) {
    const Decoding *decoding = telling->decoding;
    size_t count = decoding->sequences.count;
    return pen_title(telling->pen,
                     pen_printf(telling->pen, "%s · %s%zu symbol%s",
                                decoding->decoder == DECODE_VITERBI ? "decoded by Viterbi"
                                                                    : "decoded by the posterior",
                                count > 1 ? pen_printf(telling->pen, "%zu sequences, ", count) : "",
                                telling->symbols, plural(telling->symbols)),
                     NULL);
}

static const char *pen_size(Pen *pen, size_t count) {
    return pen_printf(pen, "%zu", count);
}

static bool add_segments(const Telling *telling, GError **error) {
    static const char *const headings[] = {"sequence", "from", "to", "length", "state"};
    Pen *pen = telling->pen;
    size_t count = 0, row = 0;
    for (Segment segment = {0}; decoding_next_segment(telling->decoding, &segment);)
        count++;
    Excerpt excerpt;
    if (!report_excerpt(telling->report, count, G_N_ELEMENTS(headings), telling->all, &excerpt,
                        error))
        return false;
    Table *table = report_table(
        telling->report, decoding_title(telling),
        pen_printf(pen, "%zu segment%s; positions count from 1, and both ends are included", count,
                   plural(count)));
    for (size_t h = 0; h < G_N_ELEMENTS(headings); h++)
        table_head(table, headings[h]);
    size_t wanted = excerpt_begin(excerpt, table);
    for (Segment segment = {0};
         wanted < count && decoding_next_segment(telling->decoding, &segment); row++) {
        if (row != wanted)
            continue;
        const char *name = telling->decoding->sequences.at[segment.sequence]->name;
        table_add(table, name ? name : pen_size(pen, segment.sequence + 1));
        table_add(table, pen_size(pen, segment.from + 1));
        table_add(table, pen_size(pen, segment.to));
        table_add(table, pen_size(pen, segment.to - segment.from));
        table_add(table, model_state(pen->model, segment.state));
        wanted = excerpt_next(excerpt, row, table);
    }
    report_excerpt_note(telling->report, excerpt);
    return true;
}

/* Returns whether any tag is wrong. It stops once the line is past `room`. */
static bool append_tags(GString *line, const Decoding *decoding, size_t s, size_t count,
                        size_t room) {
    const Model *model = decoding->model;
    const Sequence *sequence = decoding->sequences.at[s];
    bool wrong = false;
    for (size_t t = 0; t < count && line->len <= room; t++) {
        int tag = decoded_tag(decoding, s, t), label = true_tag(sequence, model, t);
        g_string_append_printf(line, "%s%s/%s", t ? " " : "", sequence_word(sequence, model, t),
                               model_state(model, tag));
        if (label >= 0 && label != tag) {
            g_string_append_printf(line, "≠%s", model_state(model, label));
            wrong = true;
        }
    }
    g_string_append(line, count < sequence_length(sequence) ? " …" : "");
    return wrong;
}

static bool fail_many_tags(const Telling *telling, GError **error) {
    return FAIL(error, "%zu tags are too many to show; `decode > FILE.txt` writes them",
                telling->symbols);
}

static bool add_tags(const Telling *telling, GError **error) {
    const Decoding *decoding = telling->decoding;
    bool cut = telling->report->page.terminal && !telling->all, wrong = false;
    report_heading(telling->report, "%s", decoding_title(telling));
    g_autoptr(GString) text = g_string_new(NULL);
    size_t shown = 0, most = cut ? MOST_TAGS_ON_A_TERMINAL : SIZE_MAX;
    size_t room = most_bytes_in_a_piece(telling->report->page.format);
    for (size_t s = 0;
         s < decoding->sequences.count && shown < most && (!cut || s < MOST_LINES_ON_A_TERMINAL);
         s++) {
        size_t count = MIN(sequence_length(decoding->sequences.at[s]), most - shown);
        wrong |=
            append_tags(g_string_append(text, text->len ? "\n" : ""), decoding, s, count, room);
        if (text->len > room)
            return fail_many_tags(telling, error);
        shown += count;
        /* TeX cannot hold a whole corpus in one paragraph. */
        if (telling->report->page.format == FORMAT_LATEX) {
            report_line(telling->report, "%s", text->str);
            room -= text->len;
            g_string_truncate(text, 0);
        }
    }
    if (text->len)
        report_say(telling->report, "%s", text->str);
    if (wrong)
        report_say(telling->report, "Where a tag is wrong, the label follows ≠.");
    if (shown < telling->symbols)
        report_say(telling->report,
                   "%zu symbols are left out: add `all` to see them, or `> FILE` to keep them.",
                   telling->symbols - shown);
    return true;
}

static bool is_for_people(const Telling *telling) {
    return !telling->notes && telling->report->page.format != FORMAT_JSON;
}

static bool wants_segments(const Telling *telling, const Problem *problem, DecodingForm form) {
    return form == DECODING_SEGMENTS || telling->report->page.format == FORMAT_BED ||
           (form == DECODING_AUTO && is_for_people(telling) &&
            telling->symbols > (size_t)MOST_TAGS_IN_A_ROW * problem->count &&
            names_are_single_characters(model_alphabet(problem->model)));
}

/* The least that they can take as data. */
static size_t least_bytes_of_tags(const Telling *telling, const Problem *problem) {
    Format format = telling->report->page.format;
    if (format != FORMAT_CSV && format != FORMAT_TSV)
        return telling->symbols * strlen(format == FORMAT_JSON ? "\"X\", " : "a/X ");
    size_t bytes = telling->symbols * strlen("1,,a,X\n");
    for (guint s = 0; s < problem->count; s++) {
        size_t length = sequence_length(problem_sequence(problem, s));
        for (size_t power = 1; power <= length; power *= 10)
            bytes += length - power + 1; /* the positions that have this digit */
    }
    return bytes;
}

/* Before the work of decoding. */
static bool check_tags_fit(const Telling *telling, const Problem *problem, GError **error) {
    if (!is_for_people(telling))
        return decoding_check_size(least_bytes_of_tags(telling, problem), true, error);
    return (telling->report->page.terminal && !telling->all) ||
           telling->symbols <= MAX_TABLE_CELLS || fail_many_tags(telling, error);
}

static bool add_result(const Telling *telling, bool as_segments, GError **error) {
    Report *report = telling->report;
    const Decoding *decoding = telling->decoding;
    Format format = report->page.format;
    if (as_segments && format != FORMAT_BED)
        return add_segments(telling, error);
    if (is_for_people(telling))
        return add_tags(telling, error);
    if (format == FORMAT_JSON)
        return append_json_paths(g_string_append(report->fields, "\"paths\": "), decoding, error);
    report->document = format == FORMAT_BED ? write_bed(decoding, error)
                       : format == FORMAT_TEXT
                           ? write_tagged_text(decoding, error)
                           : write_tag_records(decoding, csv_separator(format), error);
    return report->document;
}

bool report_decoding(Report *report, Study *study, DecodeOptions options, GPtrArray *notes,
                     GError **error) {
    Format format = report->page.format;
    if (format > FORMAT_LATEX && format != FORMAT_BED)
        return FAIL(error, "a decoding can be text, bed, csv, tsv, json, markdown or latex; "
                           "`plot` draws one");
    g_auto(Decoding) decoding = {0};
    bool takes_prose = report->page.terminal || format == FORMAT_JSON ||
                       format == FORMAT_MARKDOWN || format == FORMAT_LATEX;
    Telling telling = {.report = report,
                       .pen = &report->pen,
                       .decoding = &decoding,
                       .symbols = study->problem->observations,
                       .all = options.all,
                       .notes = takes_prose ? NULL : notes};
    bool as_segments = wants_segments(&telling, study->problem, options.form);
    if ((!as_segments && !check_tags_fit(&telling, study->problem, error)) ||
        !decoding_init(&decoding, study, options.decoder, error) ||
        !add_result(&telling, as_segments, error))
        return false;
    tell_accuracy(&telling);
    tell_if_no_path(&telling);
    return true;
}

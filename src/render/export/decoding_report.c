#include "render/export/decoding_report.h"

#include "base/limits.h"
#include "base/text.h"
#include "render/derive.h"
#include "render/export/segment_table.h"
#include "render/export/write_csv.h"
#include "render/export/write_decoding.h"
#include "render/export/write_paths.h"
#include "render/model_table.h"
#include "render/size.h"

enum { MOST_TAGS_IN_A_ROW = 60, MOST_TAGS_ON_A_TERMINAL = 100, MOST_LINES_ON_A_TERMINAL = 12 };
enum { MOST_SYMBOLS_CHECKED = 1000000 };

typedef struct {
    Report *report;
    Pen *pen;
    Decoding *decoding;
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
    if (decoding->decoder != DECODE_POSTERIOR || decoding->symbols > MOST_SYMBOLS_CHECKED)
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
                                decoding->symbols, plural(decoding->symbols)),
                     NULL);
}

/* Returns whether any tag is wrong. */
static bool append_tags(GString *line, const Decoding *decoding, size_t s, size_t count) {
    const Model *model = decoding->model;
    const Sequence *sequence = decoding->sequences.at[s];
    bool wrong = false;
    for (size_t t = 0; t < count; t++) {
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

static void add_tags(const Telling *telling) {
    const Decoding *decoding = telling->decoding;
    bool cut = telling->report->page.terminal && !telling->all, wrong = false;
    report_heading(telling->report, "%s", decoding_title(telling));
    g_autoptr(GString) text = g_string_new(NULL);
    size_t shown = 0, most = cut ? MOST_TAGS_ON_A_TERMINAL : SIZE_MAX;
    for (size_t s = 0;
         s < decoding->sequences.count && shown < most && (!cut || s < MOST_LINES_ON_A_TERMINAL);
         s++) {
        size_t count = MIN(sequence_length(decoding->sequences.at[s]), most - shown);
        wrong |= append_tags(g_string_append(text, text->len ? "\n" : ""), decoding, s, count);
        shown += count;
        /* TeX cannot hold a whole corpus in one paragraph. */
        if (telling->report->page.format == FORMAT_LATEX) {
            report_line(telling->report, "%s", text->str);
            g_string_truncate(text, 0);
        }
    }
    if (text->len)
        report_say(telling->report, "%s", text->str);
    if (wrong)
        report_say(telling->report, "Where a tag is wrong, the label follows ≠.");
    if (shown < decoding->symbols)
        report_say(telling->report,
                   "%zu symbols are left out: add `all` to see them, or `> FILE` to keep them.",
                   decoding->symbols - shown);
}

static bool is_for_people(const Telling *telling) {
    return !telling->notes && telling->report->page.format != FORMAT_JSON;
}

static bool wants_segments(const Telling *telling, const Problem *problem, DecodingForm form) {
    return form == DECODING_SEGMENTS || telling->report->page.format == FORMAT_BED ||
           (form == DECODING_AUTO && is_for_people(telling) &&
            problem->observations > (size_t)MOST_TAGS_IN_A_ROW * problem->count &&
            names_are_single_characters(model_alphabet(problem->model)));
}

/* The most that they can take, whatever the states turn out to be. */
static size_t most_bytes_of_tags(const Problem *problem) {
    size_t name = longest_state_name(problem->model), bytes = 0;
    for (guint s = 0; s < problem->count; s++) {
        const Sequence *sequence = problem_sequence(problem, s);
        size_t tag = strlen(" /") + name + (sequence->labels ? strlen("≠") + name : 0);
        for (size_t t = 0; t < sequence_length(sequence); t++)
            bytes += strlen(sequence_word(sequence, problem->model, t)) + tag;
    }
    return bytes;
}

/* For people they are one paragraph, which is held whole. */
static bool check_tags_fit(const Telling *telling, const Problem *problem, GError **error) {
    Page page = telling->report->page;
    return !is_for_people(telling) || (page.terminal && !telling->all) ||
           (problem->observations <= MAX_TABLE_CELLS &&
            most_bytes_of_tags(problem) <= most_bytes_in_a_piece(page.format)) ||
           FAIL(error, "%zu tags are too many to show; `decode > FILE.txt` writes them",
                problem->observations);
}

static void pour_data(Spout *spout, Report *report, void *data) {
    const Decoding *decoding = data;
    Format format = report->page.format;
    if (format == FORMAT_JSON)
        pour_json_paths(spout, report, decoding->paths);
    else if (format == FORMAT_BED)
        pour_bed(spout, decoding);
    else if (format == FORMAT_TEXT)
        pour_tagged_text(spout, decoding);
    else
        pour_tag_records(spout, decoding, csv_separator(format));
}

static bool add_result(const Telling *telling, bool as_segments, GError **error) {
    Report *report = telling->report;
    Format format = report->page.format;
    if (as_segments && format != FORMAT_BED)
        report_segments(report, telling->decoding, decoding_title(telling), telling->all);
    else if (is_for_people(telling))
        add_tags(telling);
    else if (format == FORMAT_TEXT && !check_tagged_text(telling->decoding, error))
        return false;
    else
        report->flow = (Flow){pour_data, decoding_ref(telling->decoding), decoding_unref};
    return true;
}

bool report_decoding(Report *report, Study *study, DecodeOptions options, GPtrArray *notes,
                     GError **error) {
    Format format = report->page.format;
    if (format > FORMAT_LATEX && format != FORMAT_BED)
        return FAIL(error, "a decoding can be text, bed, csv, tsv, json, markdown or latex; "
                           "`plot` draws one");
    bool takes_prose = report->page.terminal || format == FORMAT_JSON ||
                       format == FORMAT_MARKDOWN || format == FORMAT_LATEX;
    Telling telling = {.report = report,
                       .pen = &report->pen,
                       .all = options.all,
                       .notes = takes_prose ? NULL : notes};
    bool as_segments = wants_segments(&telling, study->problem, options.form);
    if (!as_segments && !check_tags_fit(&telling, study->problem, error))
        return false;
    const char *matching = NULL;
    g_autoptr(Study) matched = study_with_matched_labels(study, &report->pen, &matching);
    study = matched ? matched : study;
    g_autoptr(Decoding) decoding = telling.decoding = decoding_new(study, options.decoder, error);
    if (!decoding || !add_result(&telling, as_segments, error))
        return false;
    tell_accuracy(&telling);
    if (matched)
        tell(&telling, matching);
    tell_if_no_path(&telling);
    return true;
}

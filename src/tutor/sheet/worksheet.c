#include "tutor/sheet/worksheet.h"

#include "document/write/output.h"
#include "expr/expression.h"
#include "report/explain/explain.h"
#include "report/model_summary.h"
#include "report/trellis_table.h"
#include "tutor/exercise/kinds.h"

static void add_blank_table(Report *report, Inference *inference, Algorithm algorithm) {
    Formatter *fmt = &report->fmt;
    const Model *model = fmt->model;
    TrellisVariant variant = {algorithm, SCALING_RAW};
    bool points = algorithm == ALGORITHM_VITERBI;
    Table *table = report_table(report, NULL,
                                fmt_printf(fmt, "Fill in %s%s.", variant_definition(fmt, variant),
                                           points ? ", and the back-pointers ψ" : ""));
    table_head(table, "t");
    table_head(table, "symbol");
    for (int i = 0; i < model_state_count(model); i++) {
        const char *state = model_state(model, i);
        table_head(table, fmt_printf(fmt, "%s(%s)", variant_letter(model, variant), state));
        if (points)
            table_head(table, fmt_printf(fmt, "%s(%s)", pointer_letter(model), state));
    }
    for (size_t step = 0, columns = inference_columns(inference); step < columns; step++) {
        size_t column = algorithm == ALGORITHM_BACKWARD ? columns - 1 - step : step;
        int symbol = inference_observation(inference, column).symbol;
        table_add(table, fmt_time(fmt, column));
        table_add(table, symbol == SYMBOL_MISSING ? "–" : model_symbol(model, symbol));
        for (size_t c = 2; c < table->width; c++)
            table_add(table, "");
    }
}

static bool add_working(Report *report, Analysis *analysis, const char *expression,
                        GError **error) {
    g_auto(Reference) reference = {0};
    if (reference_parse(analysis, expression, &reference, NULL))
        return report_explanation(report, analysis, &reference, error);
    g_auto(Num) value = NUM_ZERO;
    if (!expression_number(analysis, expression, &value, error))
        return false;
    report_say(report, "%s %s", expression, fmt_equals(&report->fmt, value));
    return true;
}

static bool add_problem(Report *report, const Exercise *exercise, bool key, GError **error) {
    Analysis *analysis = exercise->analysis;
    report_heading(report, "Problem %u", exercise->spec.number + 1);
    for (guint g = 0; g < exercise->given->len; g++)
        report_line(report, "%s", (char *)exercise->given->pdata[g]);
    bool ok = exercise->hides_model || report_summary(report, analysis, error);
    for (guint p = 0, questions = 0; ok && p < exercise->parts->len; p++) {
        const ExercisePart *part = exercise_part(exercise, p);
        if (part->expression) {
            report_say(report, "(%c) %s", 'a' + (int)questions++, part->words);
            ok = !key || add_working(report, analysis, part->expression, error);
        } else if (key) {
            ok = report_trellis(report, analysis, part->algorithm,
                                (TableOptions){.terms = TERMS_SHOWN}, error);
        } else {
            add_blank_table(report, analysis_inference(analysis, JOB_TRELLIS, NULL),
                            part->algorithm);
        }
    }
    return ok;
}

#define TITLE "Hidden Markov models: "
#define KEY_TITLE TITLE "key to worksheet"

bool worksheet_is_key(const char *text) {
    return strstr(text, KEY_TITLE) != NULL;
}

static void add_title(Report *report, ExerciseSpec spec, bool key) {
    report_heading(report, "%s", key ? KEY_TITLE : TITLE "worksheet");
    report_say(report, "Topic: %s. Difficulty: %s. Seed: %u.", kind_topic(spec.kind),
               difficulty_words[spec.difficulty], spec.seed);
    if (!key)
        report_say(report,
                   "Give exact fractions, or decimals rounded to two or more significant digits. "
                   "A row of each model says where that state goes, and what it emits.");
}

GString *worksheet_write(ExerciseSpec spec, guint count, bool key, OutputTarget target,
                         GError **error) {
    if (target.format != FORMAT_TEXT && target.format != FORMAT_MARKDOWN &&
        target.format != FORMAT_LATEX)
        return FAIL_NULL(error, "a worksheet is Markdown (.md), LaTeX (.tex) or text (.txt)");
    g_autoptr(GString) out = g_string_new(NULL);
    document_begin(out, target.format);
    for (guint n = 0; n < count; n++, spec.number++) {
        g_autoptr(Exercise) exercise = exercise_new(spec);
        g_autoptr(Report) report =
            report_new(analysis_model(exercise->analysis), (NumberSettings){0}, target);
        if (n == 0)
            add_title(report, spec, key);
        else if (target.format == FORMAT_LATEX && !key)
            document_break_page(out, target.format);
        if (!add_problem(report, exercise, key, error) || !document_append(out, report, error))
            return NULL;
    }
    document_end(out, target.format);
    return g_steal_pointer(&out);
}

/* Exercises on paper. */
#include "expr/expression.h"
#include "render/explain.h"
#include "render/export/output.h"
#include "render/trellis_table.h"
#include "tutor/exercise.h"
#include "tutor/summary.h"

static void add_blank_table(Report *report, Solver *solver, Algorithm algorithm) {
    Pen *pen = &report->pen;
    const Model *model = pen->model;
    Variant variant = {algorithm, SCALING_RAW};
    bool points = algorithm == ALGORITHM_VITERBI;
    Table *table = report_table(report, NULL,
                                pen_printf(pen, "Fill in %s%s.", variant_definition(pen, variant),
                                           points ? ", and the back-pointers ψ" : ""));
    table_head(table, "t");
    table_head(table, "symbol");
    for (int i = 0; i < model_state_count(model); i++) {
        const char *state = model_state(model, i);
        table_head(table, pen_printf(pen, "%s(%s)", variant_letter(model, variant), state));
        if (points)
            table_head(table, pen_printf(pen, "%s(%s)", pointer_letter(model), state));
    }
    for (size_t step = 0, columns = solver_columns(solver); step < columns; step++) {
        size_t column = algorithm == ALGORITHM_BACKWARD ? columns - 1 - step : step;
        int symbol = solver_symbol(solver, column);
        table_add(table, pen_time(pen, column));
        table_add(table, symbol == SYMBOL_MISSING ? "–" : model_symbol(model, symbol));
        for (size_t c = 2; c < table->width; c++)
            table_add(table, "");
    }
}

static bool add_working(Report *report, Study *study, const char *expression, GError **error) {
    g_auto(Reference) reference = {0};
    if (reference_parse(study, expression, &reference, NULL))
        return report_explanation(report, study, &reference, error);
    g_auto(Num) value = NUM_ZERO;
    if (!expression_number(study, expression, &value, error))
        return false;
    report_say(report, "%s %s", expression, pen_equals(&report->pen, value));
    return true;
}

static bool add_problem(Report *report, const Exercise *exercise, bool key, GError **error) {
    Study *study = exercise->study;
    report_heading(report, "Problem %u", exercise->drill.number + 1);
    bool ok = report_summary(report, study, error);
    for (Algorithm algorithm = 0; ok && algorithm < ALGORITHMS; algorithm++) {
        if (exercise->tables[algorithm] && key)
            ok = report_trellis(report, study, algorithm, (TableOptions){.terms = TERMS_SHOWN},
                                error);
        else if (exercise->tables[algorithm])
            add_blank_table(report, study_solver(study, JOB_TRELLIS, NULL), algorithm);
    }
    for (guint q = 0; ok && q < exercise->questions->len; q++) {
        const Question *question = &g_array_index(exercise->questions, Question, q);
        report_say(report, "(%c) %s", 'a' + (int)q, question->words);
        ok = !key || add_working(report, study, question->expression, error);
    }
    return ok;
}

#define TITLE "Hidden Markov models: "
#define KEY_TITLE TITLE "key to worksheet"

bool worksheet_is_key(const char *text) {
    return strstr(text, KEY_TITLE) != NULL;
}

static void add_title(Report *report, Drill drill, bool key) {
    report_heading(report, "%s", key ? KEY_TITLE : TITLE "worksheet");
    report_say(report, "Topic: %s. Difficulty: %s. Seed: %u.", drill_topic_words[drill.topic],
               difficulty_words[drill.difficulty], drill.seed);
    if (!key)
        report_say(report,
                   "Give exact fractions, or decimals rounded to two or more significant digits. "
                   "A row of each model says where that state goes, and what it emits.");
}

GString *worksheet_write(Drill drill, guint count, bool key, Page page, GError **error) {
    if (page.format != FORMAT_TEXT && page.format != FORMAT_MARKDOWN && page.format != FORMAT_LATEX)
        return FAIL_NULL(error, "a worksheet is Markdown (.md), LaTeX (.tex) or text (.txt)");
    g_autoptr(GString) out = g_string_new(NULL);
    document_begin(out, page.format);
    for (guint n = 0; n < count; n++, drill.number++) {
        g_autoptr(Exercise) exercise = exercise_new(drill);
        g_autoptr(Report) report = report_new(study_model(exercise->study), (Numbers){0}, page);
        if (n == 0)
            add_title(report, drill, key);
        else if (page.format == FORMAT_LATEX && !key)
            document_break_page(out, page.format);
        if (!add_problem(report, exercise, key, error) || !document_append(out, report, error))
            return NULL;
    }
    document_end(out, page.format);
    return g_steal_pointer(&out);
}

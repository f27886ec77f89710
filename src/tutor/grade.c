#include "tutor/grade.h"

#include "base/scan.h"
#include "base/text.h"
#include "tutor/answer.h"
#include "tutor/survey.h"

enum { MOST_LINES_SHOWN = 40, MOST_ERRORS_LISTED = 10, LONGEST_QUOTE = 40 };

/* "α(X)", "ψ(X)" or "sum"; with its time if `column` is given. */
static const char *slot_name(Pen *pen, const Layout *layout, int slot, const size_t *column) {
    const Model *model = pen->model;
    int states = model_state_count(model);
    const char *margin = layout->algorithm == ALGORITHM_VITERBI ? "backtrace" : "sum";
    if (slot == 2 * states)
        return column ? pen_printf(pen, "the %s at t = %s", margin, pen_time(pen, *column))
                      : margin;
    const char *letter = slot >= states ? pointer_letter(model)
                         : layout->is_product
                             ? "αβ"
                             : variant_letter(model, (Variant){layout->algorithm, SCALING_RAW});
    const char *state = model_state(model, slot % states);
    return column ? pen_cell_name(pen, letter, *column, state)
                  : pen_printf(pen, "%s(%s)", letter, state);
}

/* "alpha(2,X)", for programs and for `explain`. */
static const char *expression_of(Pen *pen, const Layout *layout, const Mark *mark) {
    static const char *const names[] = {"alpha", "beta", "gamma", "delta"};
    int states = model_state_count(pen->model);
    if (mark->slot == 2 * states || layout->is_product)
        return slot_name(pen, layout, mark->slot, &mark->column);
    g_autoptr(GString) state = g_string_new(NULL);
    append_name(state, model_state(pen->model, mark->slot % states));
    return pen_printf(pen, "%s(%s,%s)", mark->slot < states ? names[layout->algorithm] : "psi",
                      pen_time(pen, mark->column), state->str);
}

static void add_table(Report *report, const Survey *survey, const GArray *marks) {
    static const char *const words[] = {"right", "rounding", "follows", "WRONG", "blank"};
    Pen *pen = &report->pen;
    const Layout *layout = &survey->layout;
    int slots = 2 * model_state_count(pen->model) + 1;
    Table *table = report_table(report, NULL, NULL);
    table->across = survey->across;
    table_head(table, "t");
    for (int slot = 0; slot < slots; slot++)
        if (layout->fields[slot] >= 0)
            table_head(table, slot_name(pen, layout, slot, NULL));
    for (guint l = 0; l < layout->lines->len; l++) {
        size_t column = g_array_index(layout->lines, Line, l).column;
        g_autofree const Mark **found = g_new0(const Mark *, (size_t)slots);
        for (const Mark *mark = (Mark *)(void *)marks->data, *end = mark + marks->len; mark < end;
             mark++)
            if (mark->column == column)
                found[mark->slot] = mark;
        table_add(table, pen_time(pen, column));
        for (int slot = 0; slot < slots; slot++)
            if (layout->fields[slot] >= 0)
                table_add_cell(table,
                               (TableCell){found[slot] ? words[found[slot]->kind] : "–", NULL,
                                           found[slot] && found[slot]->kind == MARK_RIGHT});
    }
}

static void list_errors(Report *report, Study *study, const Layout *layout, const GArray *marks) {
    Pen *pen = &report->pen;
    int listed = 0;
    for (guint m = 0; m < marks->len && listed < MOST_ERRORS_LISTED; m++) {
        const Mark *mark = &g_array_index(marks, Mark, m);
        if (mark->kind != MARK_WRONG)
            continue;
        const char *quoted =
            pen_keep(pen, text_shorten(pen_keep(pen, text_printable(mark->text)), LONGEST_QUOTE));
        const char *expression = expression_of(pen, layout, mark);
        const char *hint = listed ? "" : answer_hint(study, pen, expression);
        report_say(report, "%s error: %s is not %s.%s%s%s%s", listed ? "New" : "First",
                   slot_name(pen, layout, mark->slot, &mark->column), quoted, mark->why ? " " : "",
                   mark->why ? mark->why : "", *hint ? "\nHint: " : "", hint);
        if (!listed++) {
            report_field_text(report, "first_error", expression);
            report_field_text(report, "why",
                              mark->why ? mark->why : "No usual mistake gives that answer.");
        }
    }
}

static void sum_up(Report *report, const Survey *survey, const GArray *marks, size_t missing) {
    static const char *const keys[] = {"right", "rounding", "follows", "errors", "blank"};
    static const char *const phrases[] = {"right", "off only through earlier rounding",
                                          "following from an earlier error", "wrong", "blank"};
    size_t counts[MARK_KINDS] = {[MARK_BLANK] = missing};
    for (guint m = 0; m < marks->len; m++)
        counts[g_array_index(marks, Mark, m).kind]++;
    bool correct = !counts[MARK_WRONG] && !counts[MARK_FOLLOWS] && !counts[MARK_BLANK];
    report_field_bool(report, "correct", correct);
    report_field_text(report, "algorithm", algorithm_words[survey->layout.algorithm]);
    g_autoptr(GString) tally = g_string_new(NULL);
    for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
        report_field_int(report, keys[kind], (gint64)counts[kind]);
        if (counts[kind])
            g_string_append_printf(tally, "%s%zu %s", tally->len ? ", " : "", counts[kind],
                                   phrases[kind]);
    }
    if (counts[MARK_RIGHT] == marks->len + missing)
        report_say(report, "All %u cells are right.", marks->len);
    else
        report_say(report, "Of %zu cells: %s.", marks->len + missing, tally->str);
}

bool report_grade(Report *report, Study *study, const char *text, const char *name, int algorithm,
                  GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return false;
    size_t states = (size_t)model_state_count(study_model(study)), columns = solver_columns(solver);
    if (strlen(text) > MAX_GRADED_BYTES || states > MAX_GRADED_STATES ||
        states * columns > MAX_GRADED_CELLS)
        return FAIL(error, "`grade` takes up to %d MB, %d states and %d cells",
                    MAX_GRADED_BYTES / 1000000, MAX_GRADED_STATES, MAX_GRADED_CELLS);
    g_auto(Marker) marker = {0};
    marker_init(&marker, study, solver);
    g_auto(Survey) survey = {0};
    if (!survey_file(&survey, &marker, text, name, algorithm))
        return FAIL(error,
                    "%s holds no table for this model, which needs a number for each of %zu "
                    "state%s at each of %zu time%s",
                    name, states, plural(states), columns, plural(columns));
    Pen *pen = &report->pen;
    const Layout *layout = &survey.layout;
    g_autoptr(GArray) marks = marker_mark(&marker, layout, pen);
    report_heading(report, "%s",
                   pen_title(pen, pen_printf(pen, "%s, marked", algorithm_words[layout->algorithm]),
                             solver_sequence(solver)));
    if (layout->lines->len <= MOST_LINES_SHOWN)
        add_table(report, &survey, marks);
    sum_up(report, &survey, marks, states * (columns - layout->lines->len));
    list_errors(report, study, layout, marks);
    if (survey.spare)
        report_say(report, "%zu more %s%s of numbers did not fit this table, and went unmarked.",
                   survey.spare, survey.across ? "column" : "row", plural(survey.spare));
    if (!survey.is_named)
        report_say(report,
                   "The file does not say which table it is; %s fits best. To choose, write "
                   "`grade FILE ALGORITHM`.",
                   algorithm_words[layout->algorithm]);
    return true;
}

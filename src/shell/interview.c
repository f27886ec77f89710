#include "shell/interview.h"

#include "format/definition.h"
#include "format/model_file.h"
#include "hmm/soundness.h"
#include "shell/recovery.h"

typedef enum { ASK_STATES, ASK_SYMBOLS, ASK_EMITS, ASK_END, ASK_ROW, ASK_SEQUENCE } Question;

typedef struct {
    Guide guide;
    Problem *problem;
    Question question;
    RowId row;
    char *prompt;
    Recovery recovery;
} Interview;

static const char *keyword_of(const Interview *interview) {
    static const char *const keywords[] = {"states", "symbols", "emits", "end", NULL, "observe"};
    return interview->question == ASK_ROW ? part_words[interview->row.part]
                                          : keywords[interview->question];
}

static const char *row_question(Pen *pen, const Model *model, RowId id) {
    const char *entries = pen_keep(pen, names_sample(model_entry_names(model, id.part)));
    if (id.part == PART_START)
        return pen_printf(pen, "The chance of starting in each of: %s. Write 1/3, 0.25 or 25%%.",
                          entries);
    const char *owner = pen_keep(pen, model_row_name(model, id)) + strlen(part_words[id.part]) + 1;
    return pen_printf(pen,
                      id.part == PART_TRANSITION ? "The chance that %s goes to each of: %s."
                                                 : "The chance that %s emits each of: %s.",
                      owner, entries);
}

static bool ask(Interview *interview, Session *session, GError **error) {
    static const char *const questions[] = {
        [ASK_STATES] = "Name the hidden states, such as: Rain Sun. (`cancel` leaves at any point.)",
        [ASK_SYMBOLS] =
            "Name the symbols that can be seen. For a plain Markov chain, just press Enter.",
        [ASK_EMITS] = "When is a symbol emitted: state (or Enter), arrival, departure or arc?",
        [ASK_END] =
            "The chance of stopping in each state. If the model has no end, just press Enter.",
        [ASK_SEQUENCE] = "A sequence that was observed. If there is none yet, just press Enter."};
    const Model *model = interview->problem->model;
    g_autoptr(Report) report = session_report(session);
    bool is_row = interview->question == ASK_ROW;
    report_say(report, "%s",
               is_row ? row_question(&report->pen, model, interview->row)
                      : questions[interview->question]);
    g_free(interview->prompt);
    interview->prompt =
        is_row ? model_row_name(model, interview->row) : g_strdup(keyword_of(interview));
    return session_write(session, report, error);
}

static void advance(Interview *interview) {
    const Model *model = interview->problem->model;
    if (interview->question != ASK_ROW) {
        interview->question += 1 + (interview->question == ASK_SYMBOLS && model_is_chain(model));
        return;
    }
    do
        interview->row = rows_next(&model->rows, interview->row);
    while (interview->row.part < PART_COUNT && !model_needs_row(model, interview->row));
    if (interview->row.part == PART_COUNT)
        interview->question = ASK_SEQUENCE;
}

static bool apply_answer(Interview *interview, const char *answer, GError **error) {
    g_autoptr(Problem) problem = problem_copy(interview->problem);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) line = g_string_new(NULL);
    if (interview->question == ASK_ROW)
        append_row_owner(line, problem->model, interview->row);
    g_string_append_printf(line, " %s", answer);
    Definer definer = {.problem = problem, .notes = notes};
    if (!definition_apply(definition_find(keyword_of(interview)), &definer, &(Scanner){line->str},
                          error))
        return false;
    if (interview->question == ASK_ROW &&
        model_row_verdict(problem->model, interview->row) == SUM_WRONG) {
        g_auto(Num) total = model_row_total(problem->model, interview->row);
        g_autofree char *sum =
            num_brief(total, model_prefers_decimals(problem->model) ? FORM_DECIMAL : FORM_FRACTION);
        return FAIL(error, "that row sums to %s, not 1; try again", sum);
    }
    problem_free(interview->problem);
    interview->problem = g_steal_pointer(&problem);
    return true;
}

static bool take_line(Guide *guide, Session *session, const char *line, GError **error) {
    Interview *interview = (Interview *)guide;
    Scanner answer = {line};
    if (scan_keyword(&answer, "cancel") || scan_keyword(&answer, "quit")) {
        session_pop_guide(session);
        session_note(session, "No new model was made.");
        return true;
    }
    bool optional = interview->question != ASK_STATES && interview->question != ASK_ROW;
    if (!(optional && scan_done(&answer)) && !apply_answer(interview, line, error))
        return false;
    if (interview->question != ASK_SEQUENCE) {
        recovery_keep(session, &interview->recovery, interview->problem, true);
        advance(interview);
        return ask(interview, session, error);
    }
    recovery_set_aside(session);
    session_commit(session, g_steal_pointer(&interview->problem), "new");
    recovery_clear(&session->recovery);
    session->recovery = interview->recovery;
    interview->recovery = (Recovery){0};
    session_pop_guide(session);
    session_note(session, "The model is ready. Try `show`, `step forward`, or `save FILE`.");
    return true;
}

static const char *prompt(Guide *guide) {
    return ((Interview *)guide)->prompt;
}

static void destroy(Guide *guide) {
    Interview *interview = (Interview *)guide;
    problem_free(interview->problem);
    recovery_clear(&interview->recovery);
    g_free(interview->prompt);
    g_free(interview);
}

bool run_new(Call *call, GError **error) {
    if (!call_end(call, error))
        return false;
    Interview *interview = g_new0(Interview, 1);
    interview->guide = (Guide){take_line, prompt, destroy, true, NULL};
    interview->problem = problem_new();
    session_push_guide(call->session, &interview->guide);
    return ask(interview, call->session, error);
}

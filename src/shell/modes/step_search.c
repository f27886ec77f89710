#include "shell/modes/step_search.h"

#include "base/text.h"
#include "lang/define/statement.h"
#include "shell/command.h"
#include "shell/guesses.h"
#include "shell/run.h"
#include "show/report/model_table.h"
#include "tutor/check/answer.h"
#include "tutor/check/mistake_tally.h"
#include "tutor/lesson/student_record.h"

typedef struct {
    PromptMode mode;
    WrongStep *search;
    char *closing, *answer_lead;
    bool is_recorded;
} StepSearch;

static Report *new_report(Session *session) {
    session->has_written = false;
    return session_report(session);
}

/* By the time that it comes to the factors, the model has scrolled away. */
static bool ask(StepSearch *mode, Session *session, const char *lead, GError **error) {
    enum { MOST_STATES_SHOWN = 6 };
    g_autoptr(Report) report = new_report(session);
    Analysis *analysis = wrong_step_analysis(mode->search);
    const char *question = fmt_printf(&report->fmt, "%s%s", wrong_step_question(mode->search),
                                      wrong_step_gloss(mode->search));
    if (wrong_step_needs_model(mode->search) &&
        model_state_count(analysis_model(analysis)) <= MOST_STATES_SHOWN) {
        report_say(report, "%s", lead);
        fmt_use_model(&report->fmt, analysis_model(analysis));
        report_summary(report, analysis, NULL);
        report_say(report, "%s", question);
    } else {
        report_say(report, "%s\n%s", lead, question);
    }
    return session_write(session, report, error);
}

/* `reply` may be NULL. */
static bool end(StepSearch *mode, Session *session, const char *reply, GError **error) {
    g_autoptr(Report) report = new_report(session);
    if (reply)
        report_say(report, "%s", reply);
    report_say(report, "%s", mode->closing);
    session_pop_mode(session);
    return session_write(session, report, error);
}

/* A fault in the record has been told of already, when the answer was recorded. */
static void record_mistake(const char *reply) {
    g_auto(GStrv) mistakes = mistakes_named_in(reply);
    if (!*mistakes)
        return;
    StudentRecord record;
    record_open(&record, NULL);
    record_append(&record, RECORD_MISTAKES, *mistakes);
    record_close(&record, NULL);
}

static bool take_part(StepSearch *mode, Session *session, const char *line, GError **error) {
    const char *reply = wrong_step_reply(mode->search, line, error);
    if (!reply) {
        error_append(error, ". Type a number or `none`, or press Enter to stop looking");
        return false;
    }
    if (!wrong_step_is_found(mode->search))
        return ask(mode, session, reply, error);
    if (mode->is_recorded)
        record_mistake(reply);
    return end(mode, session, reply, error);
}

static bool pass_on(Session *session, const char *line, GError **error) {
    session_pop_mode(session);
    if (session->mode)
        return session->mode->take_line(session->mode, session, line, error);
    return session_run_commands(session, line, error);
}

static bool take_line(PromptMode *prompt_mode, Session *session, const char *line, GError **error) {
    static const char *const outer_words[] = {"skip", "back", "again", "restart", "leave", NULL};
    StepSearch *mode = (StepSearch *)prompt_mode;
    g_autofree char *bare = g_strstrip(g_ascii_strdown(line, -1));
    bool is_outer_word = text_index(bare, outer_words) >= 0;
    if (is_outer_word && prompt_mode->outer)
        return pass_on(session, line, error);
    if (is_outer_word || !*bare)
        return end(mode, session, NULL, error);
    if (asks_for_hint(bare) || g_str_equal(bare, "help") || g_str_equal(bare, "?")) {
        g_autoptr(Report) report = new_report(session);
        report_say(report, "Hint: %s", wrong_step_hint(mode->search));
        return session_write(session, report, error);
    }
    if (guess_line_is_question(line))
        return session_run_commands(session, line, error);
    Scanner rest = {line};
    g_autofree char *word = statement_keyword(&rest);
    const Command *command = *rest.at == '(' ? NULL : command_find(word);
    /* A command that only shows something may be needed for the answer. */
    if (command && command->flags & COMMAND_WRITES && !strchr(line, ';'))
        return session_run_commands(session, line, error);
    if (command || *bare == '#')
        return pass_on(session, line, error);
    if (!wrong_step_is_new_try(mode->search, line))
        return take_part(mode, session, line, error);
    g_autofree char *answer = g_strconcat(mode->answer_lead, line, NULL);
    return pass_on(session, answer, error);
}

static const char *prompt(G_GNUC_UNUSED PromptMode *mode) {
    return "your working";
}

static void destroy(PromptMode *prompt_mode) {
    StepSearch *mode = (StepSearch *)prompt_mode;
    wrong_step_free(mode->search);
    g_free(mode->closing);
    g_free(mode->answer_lead);
    g_free(mode);
}

bool begin_step_search(Session *session, WrongStep *search, AfterSearch after, GError **error) {
    StepSearch *mode = g_new0(StepSearch, 1);
    mode->mode = (PromptMode){
        .take_line = take_line, .prompt = prompt, .destroy = destroy, .ends_on_interrupt = true};
    mode->search = search;
    mode->closing = g_strdup(after.closing);
    mode->answer_lead = g_strdup(after.answer_lead);
    mode->is_recorded = after.is_recorded;
    session_push_mode(session, &mode->mode);
    return ask(mode, session,
               "Let us find the step. (Type a number, `none` or `hint`. Enter stops looking.)",
               error);
}

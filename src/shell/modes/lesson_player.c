#include "shell/modes/lesson_player.h"

#include "lang/define/statement.h"
#include "shell/autosave.h"
#include "shell/command.h"
#include "shell/guesses.h"
#include "shell/modes/rendered_lesson.h"
#include "shell/modes/step_search.h"
#include "shell/run.h"
#include "tutor/check/mistake_tally.h"
#include "tutor/check/working.h"
#include "tutor/lesson/course.h"
#include "view/trellis/trellis_view.h"

typedef struct {
    PromptMode mode;
    RenderedLesson *first;   /* as it was laid out at the start */
    RenderedLesson *resized; /* for the screen as it is now, or NULL */
    int width;
    Activity activity;
    guint page, hints_given;
    guint untried_page; /* the first whose question has had no try in this sitting */
    bool is_done;       /* the page's task or question; Enter now goes on */
    bool has_erred, has_warned;
    char *prompt;
    Workspace *lent; /* what the student was last given */
    Workspace *own;  /* theirs from before */
    Autosave own_autosave;
} LessonPlayer;

static bool take_line(PromptMode *mode, Session *session, const char *line, GError **error);

/* NULL unless the innermost mode is one. */
static LessonPlayer *player_of(const Session *session) {
    if (!session->mode || session->mode->take_line != take_line)
        return NULL;
    return (LessonPlayer *)session->mode;
}

const Lesson *player_lesson(const Session *session) {
    return rendered_lesson_lesson(player_of(session)->first);
}

static RenderedLesson *rendered_of(const LessonPlayer *player) {
    return player->resized ? player->resized : player->first;
}

static void fit_to_screen(LessonPlayer *player, const Session *session) {
    int width = session->host->target(session->host).width;
    if (width == player->width)
        return;
    player->width = width;
    g_clear_pointer(&player->resized, rendered_lesson_free);
    player->resized = rendered_lesson_resized(player->first, session, width, false);
}

static const LessonPage *page_of(const LessonPlayer *player) {
    return lesson_page(rendered_lesson_lesson(player->first), player->page);
}

static const RenderedPage *shown_page(const LessonPlayer *player) {
    return rendered_page(rendered_of(player), player->page);
}

static guint page_count(const LessonPlayer *player) {
    return rendered_lesson_lesson(player->first)->pages->len;
}

static bool was_changed(const LessonPlayer *player, const Session *session) {
    return player->lent && !workspace_is_same(player->lent, session_workspace(session));
}

static void hand_over(Session *session, const Workspace *workspace, const char *cause) {
    autosave_set_aside(session);
    pending_rows_clear(&session->pending);
    session_commit(session, workspace_copy(workspace), cause);
    autosave_mark_stored(session);
}

static void lend_model(LessonPlayer *player, Session *session) {
    const Workspace *workspace = session_workspace(shown_page(player)->state);
    if (workspace_is_same(workspace, session_workspace(session)) ||
        !model_state_count(workspace->model))
        return;
    if (was_changed(player, session))
        session_note(session, "Back to the lesson's model. `undo` returns to your changes.");
    hand_over(session, workspace, "the lesson's model");
    workspace_free(player->lent);
    player->lent = workspace_copy(workspace);
}

void player_leave(Session *session) {
    LessonPlayer *player = player_of(session);
    if (model_state_count(player->own->model)) {
        if (!workspace_is_same(player->own, session_workspace(session)))
            hand_over(session, player->own, "the return to your own model");
        autosave_clear(&session->autosave);
        session->autosave = player->own_autosave;
        player->own_autosave = (Autosave){0};
        session_note(session, "The model that you had before is back.");
    }
    session_pop_mode(session);
}

static void warn_of_record(Session *session, const GError *warning) {
    LessonPlayer *player = player_of(session);
    if (!warning || (player && player->has_warned))
        return;
    session_note(session, "%s.", warning->message);
    if (player)
        player->has_warned = true;
}

void session_open_record(Session *session, StudentRecord *record) {
    g_autoptr(GError) warning = NULL;
    record_open(record, &warning);
    warn_of_record(session, warning);
}

void session_close_record(Session *session, StudentRecord *record) {
    g_autoptr(GError) warning = NULL;
    record_close(record, &warning);
    warn_of_record(session, warning);
}

static guint question_number(const LessonPlayer *player) {
    guint number = 0;
    for (guint p = 0; p < player->page; p++)
        if (lesson_page(rendered_lesson_lesson(player->first), p)->question)
            number++;
    return number;
}

static void count_first_try(Activity *activity, StudentRecord *record, bool is_right,
                            ReviewKind kind) {
    activity->asked++;
    if (is_right)
        activity->right++;
    if (activity->topic)
        record_add_try(record, activity->topic, is_right, kind);
}

/* Only a question's first try counts. `why` may name a mistake. */
static void record_try(LessonPlayer *player, Session *session, Try outcome, const char *why) {
    Activity *activity = &player->activity;
    StudentRecord record;
    session_open_record(session, &record);
    bool is_first = player->page >= player->untried_page;
    if (activity->lesson)
        is_first =
            record_add_lesson_try(&record, activity->lesson, question_number(player), outcome);
    player->untried_page = MAX(player->untried_page, player->page + 1);
    bool is_value = page_of(player)->question->form == QUESTION_VALUE;
    if (is_first)
        count_first_try(activity, &record, outcome == TRY_RIGHT,
                        is_value ? REVIEW_PROBLEM : REVIEW_CONCEPT);
    g_auto(GStrv) mistakes = mistakes_named_in(why);
    if (is_first && is_value && *mistakes)
        record_append(&record, RECORD_MISTAKES, *mistakes);
    session_close_record(session, &record);
}

/* Output of the rendered lesson, set apart from what came before. */
static bool write_played(Session *session, const char *text, GError **error) {
    Host *host = session->host;
    session->has_written = false;
    if (session->settings.format != FORMAT_JSON && !host->write(host, "\n", 1, error))
        return false;
    return host->write(host, text, strlen(text), error);
}

static bool say(Session *session, const char *markup, GError **error) {
    g_autoptr(Report) report = session_report(session);
    report_say(report, "%s", markup);
    session->has_written = false;
    return session_write(session, report, error);
}

static const char *reminder(const LessonPlayer *player) {
    const LessonPage *page = page_of(player);
    if (player->is_done)
        return "(Enter goes on. Also: back, leave, or any command.)";
    if (page->task)
        return "(Type that, or just press Enter.)";
    if (page->question->form == QUESTION_VALUE)
        return "(Type your answer. Also: hint, skip, back, leave, or any command.)";
    return "(Type a letter, or the words. Also: hint, skip, back, leave, or any command.)";
}

static bool remind(const LessonPlayer *player, Session *session, GError **error) {
    if (session->settings.format == FORMAT_JSON)
        return true;
    return write_played(session, "", error) && say(session, reminder(player), error);
}

static bool show_page(LessonPlayer *player, Session *session, guint index, GError **error) {
    const Activity *activity = &player->activity;
    fit_to_screen(player, session);
    player->page = index;
    player->is_done = !page_of(player)->task && !page_of(player)->question;
    player->hints_given = 0;
    player->has_erred = false;
    lend_model(player, session);
    if (activity->lesson) {
        StudentRecord record;
        session_open_record(session, &record);
        record_set_page(&record, activity->lesson, index);
        session_close_record(session, &record);
    }
    if (!write_played(session, shown_page(player)->text, error))
        return false;
    /* A built-in lesson's closing words may well send the student to another command. */
    bool is_closing = player->is_done && index + 1 == page_count(player);
    if (is_closing && activity->lesson && builtin_lesson(activity->lesson))
        return activity->finish(session, activity, error);
    return remind(player, session, error);
}

static bool go_on(LessonPlayer *player, Session *session, GError **error) {
    if (player->page + 1 < page_count(player))
        return show_page(player, session, player->page + 1, error);
    return player->activity.finish(session, &player->activity, error);
}

/* Goes straight on, unless that would push the `lines` just shown off the screen. */
static bool conclude(LessonPlayer *player, Session *session, size_t lines, GError **error) {
    player->is_done = true;
    if (player->page + 1 < page_count(player)) {
        size_t coming = count_lines(rendered_page(rendered_of(player), player->page + 1)->text);
        if (lines + coming >= SCREEN_LINES && lines > 1 && session->host->prompting)
            return remind(player, session, error);
    }
    return go_on(player, session, error);
}

static void record_quiz(LessonPlayer *player, Session *session, const QuizScore *score) {
    if (!score || player->page < player->untried_page)
        return;
    player->untried_page = player->page + 1;
    StudentRecord record;
    session_open_record(session, &record);
    for (const char *outcome = score->tries->str; *outcome; outcome++)
        count_first_try(&player->activity, &record, *outcome == TRY_RIGHT, REVIEW_PROBLEM);
    g_auto(GStrv) mistakes = mistakes_named_in(score->mistakes->str);
    for (char **mistake = mistakes; *mistake; mistake++)
        record_append(&record, RECORD_MISTAKES, *mistake);
    session_close_record(session, &record);
}

/* The answers in a quiz count as those at the prompt do. */
static bool open_view(LessonPlayer *player, Session *session, GError **error) {
    Host *host = session->host;
    g_autoptr(Screen) quiz = NULL;
    if (g_str_has_suffix(page_of(player)->task, " quiz"))
        quiz = rendered_lesson_view(rendered_of(player), player->page);
    if (!quiz || !host->show(host, quiz))
        return rendered_lesson_perform(rendered_of(player), player->page, host, error);
    record_quiz(player, session, trellis_view_score(quiz));
    return true;
}

static bool show_outcome(LessonPlayer *player, Session *session, GError **error) {
    fit_to_screen(player, session);
    const RenderedPage *shown = shown_page(player);
    if (page_of(player)->question)
        record_try(player, session, TRY_SKIPPED, "");
    if (shown->opens_view)
        return open_view(player, session, error) && conclude(player, session, 0, error);
    return write_played(session, shown->outcome, error) &&
           conclude(player, session, count_lines(shown->outcome), error);
}

static const char *next_hint(LessonPlayer *player, Formatter *fmt) {
    return question_hint(shown_page(player)->state->analysis, fmt, page_of(player)->question,
                         player->hints_given++);
}

static Report *report_on_page(const LessonPlayer *player, Session *session) {
    const Session *state = shown_page(player)->state;
    Report *report = session_report(session);
    report->fmt.numbers = state->settings.numbers;
    fmt_use_model(&report->fmt, session_workspace(state)->model);
    return report;
}

static bool give_hint(LessonPlayer *player, Session *session, GError **error) {
    if (player->is_done || !page_of(player)->question)
        return say(session, "There is no question just now. Enter goes on.", error);
    g_autoptr(Report) report = report_on_page(player, session);
    const char *hint = next_hint(player, &report->fmt);
    if (!*hint)
        return say(session, "There are no more hints. `skip` shows the answer.", error);
    return say(session, fmt_printf(&report->fmt, "Hint: %s", hint), error);
}

/* What the task before this page showed, since it is still on the screen. May be NULL. */
static const char *shown_before(const LessonPlayer *player) {
    if (player->page == 0)
        return NULL;
    const LessonPage *before = lesson_page(rendered_lesson_lesson(player->first), player->page - 1);
    const RenderedPage *shown = rendered_page(rendered_of(player), player->page - 1);
    return before->task && !shown->opens_view ? shown->outcome : NULL;
}

/* NULL if there is nothing to ask, or a program is giving the answers. */
static WrongStep *look_for_step(LessonPlayer *player, Session *session, Formatter *fmt,
                                const char *line, Verdict *verdict) {
    const Question *question = page_of(player)->question;
    if (question->form != QUESTION_VALUE || session->settings.format == FORMAT_JSON)
        return NULL;
    Analysis *analysis = shown_page(player)->state->analysis;
    Asked asked = question_as_asked(analysis, fmt, question, shown_before(player));
    return wrong_step_new(analysis, fmt, &asked, line, verdict);
}

static bool write_verdict(Session *session, Report *report, const Verdict *verdict,
                          GError **error) {
    report_verdict(report, verdict);
    session->has_written = false;
    return session_write(session, report, error);
}

static bool take_right_answer(LessonPlayer *player, Session *session, Report *report,
                              Verdict verdict, GError **error) {
    enum { REPLY_LINES = 3 };
    record_try(player, session, TRY_RIGHT, verdict.why);
    if (!verdict.correct) {
        const char *truth = fmt_answer(&report->fmt, shown_page(player)->state->analysis,
                                       page_of(player)->question->answer, NULL);
        verdict.why = fmt_printf(&report->fmt, "%s The answer is %s.", verdict.why, truth);
        verdict.correct = true;
    }
    return write_verdict(session, report, &verdict, error) &&
           conclude(player, session, *verdict.why ? REPLY_LINES : 1, error);
}

static bool take_wrong_answer(LessonPlayer *player, Session *session, Report *report,
                              const char *line, Verdict verdict, GError **error) {
    Formatter *fmt = &report->fmt;
    g_autoptr(WrongStep) search = look_for_step(player, session, fmt, line, &verdict);
    record_try(player, session, TRY_WRONG, verdict.why);
    bool needs_hint = !search && (!*verdict.why || player->has_erred);
    verdict.hint = needs_hint ? next_hint(player, fmt) : "";
    player->has_erred = true;
    if (!write_verdict(session, report, &verdict, error))
        return false;
    if (was_changed(player, session))
        session_note(session, "The question is about the lesson's model. `again` brings it back.");
    else if (needs_hint && !*verdict.hint)
        session_note(session, "Try again, or type `skip` to see the answer.");
    if (!search)
        return true;
    const char *question = lesson_fill(shown_page(player)->state->analysis, fmt,
                                       page_of(player)->question->words, NULL);
    AfterSearch after = {.closing = fmt_printf(fmt, "Try the question again:\n%s", question),
                         .answer_lead = "",
                         .is_recorded = true};
    return begin_step_search(session, g_steal_pointer(&search), after, error);
}

/* What `help` cannot answer is taken to be about the question in hand. */
static bool answer_question(LessonPlayer *player, Session *session, const char *line,
                            GError **error) {
    if (session_run_commands(session, line, NULL))
        return remind(player, session, error);
    return give_hint(player, session, error);
}

static bool take_answer(LessonPlayer *player, Session *session, const char *line, GError **error) {
    g_autoptr(Report) report = report_on_page(player, session);
    Verdict verdict;
    if (!question_judge_beside(shown_page(player)->state->analysis, &report->fmt,
                               page_of(player)->question, shown_before(player), line, &verdict,
                               error)) {
        if (asks_for_hint(line)) {
            g_clear_error(error);
            return give_hint(player, session, error);
        }
        if (guess_line_is_question(line)) {
            g_clear_error(error);
            return answer_question(player, session, line, error);
        }
        if (page_of(player)->question->form == QUESTION_CHOICE && session->host->prompting) {
            const char *reply =
                fmt_printf(&report->fmt, "I cannot tell which you mean: %s.", (*error)->message);
            g_clear_error(error);
            return say(session, reply, error);
        }
        /* Words alone are likelier to be a try at getting help or getting out. */
        if (!strpbrk(line, "0123456789("))
            error_append(error, ". You can also type hint, skip, back or leave");
        return false;
    }
    verdict.hint = "";
    if (verdict.correct || verdict.cause == CAUSE_EARLY_ROUNDING)
        return take_right_answer(player, session, report, verdict, error);
    /* A near miss needs only to be written better, and is not counted as a try. */
    if (verdict.cause == CAUSE_WRITING)
        return write_verdict(session, report, &verdict, error);
    return take_wrong_answer(player, session, report, line, verdict, error);
}

static bool is_command(const LessonPlayer *player, const char *line) {
    Analysis *analysis = shown_page(player)->state->analysis;
    Scanner rest = {line};
    g_autofree char *word = statement_keyword(&rest);
    const Command *command = command_find(word);
    if (!command || looks_like_answer(analysis_model(analysis), line))
        return false;
    /* A choice may mention `forward`, and yet that word alone asks for the table. */
    bool is_plain_command = scan_done(&rest) && !(command->flags & COMMAND_DEFINES);
    return !question_has_choice_with(analysis, page_of(player)->question, line, is_plain_command);
}

/* The word may have been meant as an answer, so that is not left in doubt. */
static bool run_at_question(const LessonPlayer *player, Session *session, const char *line,
                            GError **error) {
    bool is_in_choice = question_has_choice_with(shown_page(player)->state->analysis,
                                                 page_of(player)->question, line, false);
    if (!session_run_commands(session, line, error))
        return false;
    if (is_in_choice)
        session_note(session,
                     "That was taken as a command. To answer, type the letter of a choice.");
    return true;
}

static bool is_same_text(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " `");
        b += strspn(b, " `");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool take_enter(LessonPlayer *player, Session *session, GError **error) {
    if (player->is_done)
        return go_on(player, session, error);
    if (page_of(player)->task)
        return show_outcome(player, session, error);
    return say(session,
               "Type an answer, or `hint`. `again` repeats the question, and `skip` answers it.",
               error);
}

static bool skip(LessonPlayer *player, Session *session, GError **error) {
    if (player->is_done || page_of(player)->task)
        return go_on(player, session, error);
    return show_outcome(player, session, error);
}

static bool go_back(LessonPlayer *player, Session *session, GError **error) {
    return show_page(player, session, MAX(player->page, 1) - 1, error);
}

static bool show_again(LessonPlayer *player, Session *session, GError **error) {
    return show_page(player, session, player->page, error);
}

static bool restart(LessonPlayer *player, Session *session, GError **error) {
    return show_page(player, session, 0, error);
}

static bool stop(LessonPlayer *player, Session *session, G_GNUC_UNUSED GError **error) {
    player->activity.stop(session, &player->activity);
    player_leave(session);
    return true;
}

static bool give_help(G_GNUC_UNUSED LessonPlayer *player, Session *session, GError **error) {
    return session_run_commands(session, "help", error) &&
           say(session, "In a lesson: hint, skip, back, again, restart, leave.", error);
}

static const struct {
    const char *word;
    bool (*act)(LessonPlayer *player, Session *session, GError **error);
} player_words[] = {
    {"", take_enter},    {"next", take_enter},  {"hint", give_hint},  {"skip", skip},
    {"back", go_back},   {"again", show_again}, {"restart", restart}, {"leave", stop},
    {"help", give_help}, {"?", give_help},
};

static bool take_line(PromptMode *mode, Session *session, const char *line, GError **error) {
    LessonPlayer *player = (LessonPlayer *)mode;
    g_autofree char *bare = g_strstrip(g_strdup(line));
    for (size_t w = 0; w < G_N_ELEMENTS(player_words); w++)
        if (g_ascii_strcasecmp(bare, player_words[w].word) == 0)
            return player_words[w].act(player, session, error);
    const LessonPage *page = page_of(player);
    if (player->is_done || *bare == '#')
        return session_run_commands(session, line, error);
    if (page->task && is_same_text(line, page->task))
        return show_outcome(player, session, error);
    if (page->question && !is_command(player, line))
        return take_answer(player, session, line, error);
    if (page->question)
        return run_at_question(player, session, line, error);
    return session_run_commands(session, line, error);
}

static const char *prompt(PromptMode *mode) {
    LessonPlayer *player = (LessonPlayer *)mode;
    const Activity *activity = &player->activity;
    g_free(player->prompt);
    player->prompt =
        g_strdup_printf("%s %u/%u", activity->prompt ? activity->prompt : activity->lesson,
                        player->page + 1, page_count(player));
    return player->prompt;
}

static void activity_clear(Activity *activity) {
    g_free(activity->lesson);
    g_free(activity->topic);
}

static void end_activity(LessonPlayer *player) {
    g_clear_pointer(&player->resized, rendered_lesson_free);
    rendered_lesson_free(player->first);
    activity_clear(&player->activity);
}

static void destroy(PromptMode *mode) {
    LessonPlayer *player = (LessonPlayer *)mode;
    end_activity(player);
    workspace_free(player->lent);
    workspace_free(player->own);
    autosave_clear(&player->own_autosave);
    g_free(player->prompt);
    g_free(player);
}

/* It puts the student's own work aside. */
static LessonPlayer *push_player(Session *session) {
    autosave_update(session, true);
    LessonPlayer *player = g_new0(LessonPlayer, 1);
    player->mode = (PromptMode){.take_line = take_line, .prompt = prompt, .destroy = destroy};
    player->own = workspace_copy(session_workspace(session));
    player->own_autosave = session->autosave;
    session->autosave = (Autosave){0};
    autosave_mark_stored(session);
    session_push_mode(session, &player->mode);
    return player;
}

/* Players are not stacked, so that `leave` always leads back to the student's own work. */
bool player_play(Session *session, Lesson *lesson, Activity activity, guint page, GError **error) {
    OutputTarget target = session->host->target(session->host);
    target.format = session->settings.format == FORMAT_JSON ? FORMAT_JSON : FORMAT_TEXT;
    RenderedLesson *rendered = rendered_lesson_new(lesson, session, target, false, error);
    if (!rendered) {
        activity_clear(&activity);
        return false;
    }
    LessonPlayer *player = player_of(session);
    if (player)
        end_activity(player);
    else
        player = push_player(session);
    player->first = rendered;
    player->width = target.width;
    player->activity = activity;
    player->untried_page = 0;
    return show_page(player, session, page, error);
}

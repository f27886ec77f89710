#include "shell/classroom.h"

#include "base/text.h"
#include "expr/expression.h"
#include "format/statement.h"
#include "shell/command.h"
#include "shell/draft.h"
#include "shell/recovery.h"
#include "shell/stage.h"
#include "tutor/answer.h"
#include "tutor/progress.h"

typedef struct {
    Guide guide;
    Stage *stage;
    char *name; /* NULL in practice */
    Drill drill;
    guint scene, hints_given;
    bool is_done; /* the scene's task or question; Enter now goes on */
    bool has_erred, has_warned;
    guint asked, right_at_once;
    char *prompt;
    Problem *lent; /* what the student was last given */
    Problem *own;  /* theirs from before */
    Recovery own_recovery;
} Classroom;

static const Scene *scene_of(const Classroom *room) {
    return lesson_scene(stage_lesson(room->stage), room->scene);
}

static const Take *take_of(const Classroom *room) {
    return stage_take(room->stage, room->scene);
}

static guint scene_count(const Classroom *room) {
    return stage_lesson(room->stage)->scenes->len;
}

static bool was_changed(const Classroom *room, const Session *session) {
    return room->lent && !problem_is_same(room->lent, session_problem(session));
}

static void hand_over(Session *session, const Problem *problem, const char *cause) {
    recovery_set_aside(session);
    draft_clear(&session->draft);
    session_commit(session, problem_copy(problem), cause);
    recovery_mark_stored(session);
}

static void lend_model(Classroom *room, Session *session) {
    const Problem *problem = session_problem(take_of(room)->state);
    if (problem_is_same(problem, session_problem(session)) || !model_state_count(problem->model))
        return;
    if (was_changed(room, session))
        session_note(session, "Back to the lesson's model. `undo` returns to your changes.");
    hand_over(session, problem, "the lesson's model");
    problem_free(room->lent);
    room->lent = problem_copy(problem);
}

static void leave(Classroom *room, Session *session) {
    if (model_state_count(room->own->model)) {
        if (!problem_is_same(room->own, session_problem(session)))
            hand_over(session, room->own, "the return to your own model");
        recovery_clear(&session->recovery);
        session->recovery = room->own_recovery;
        room->own_recovery = (Recovery){0};
        session_note(session, "The model that you had before is back.");
    }
    session_pop_guide(session);
}

static void record(Classroom *room, Session *session, Place place) {
    g_autoptr(GError) warning = NULL;
    if (room->name)
        progress_record(room->name, place, &warning);
    if (warning && !room->has_warned)
        session_note(session, "%s.", warning->message);
    room->has_warned |= warning != NULL;
}

/* Output of the stage, set apart from what came before. */
static bool write_played(Session *session, const char *text, GError **error) {
    Host *host = session->host;
    session->has_written = false;
    return (session->settings.format == FORMAT_JSON || host->write(host, "\n", 1, error)) &&
           host->write(host, text, strlen(text), error);
}

static bool say(Session *session, const char *markup, GError **error) {
    g_autoptr(Report) report = session_report(session);
    report_say(report, "%s", markup);
    session->has_written = false;
    return session_write(session, report, error);
}

static bool remind(const Classroom *room, Session *session, GError **error) {
    const Scene *scene = scene_of(room);
    const char *keys = room->is_done ? "(Enter goes on. Also: back, leave, or any command.)\n"
                       : scene->task ? "(Type that, or just press Enter.)\n"
                       : scene->answer
                           ? "(Type your answer. Also: hint, skip, back, leave, or any command.)\n"
                           : "(Type a letter. Also: hint, skip, back, leave, or any command.)\n";
    return session->settings.format == FORMAT_JSON || write_played(session, keys, error);
}

static bool show_scene(Classroom *room, Session *session, guint index, GError **error) {
    room->scene = index;
    room->is_done = !scene_of(room)->task && !scene_of(room)->question;
    room->hints_given = 0;
    room->has_erred = false;
    lend_model(room, session);
    record(room, session, (Place){index, false});
    return write_played(session, take_of(room)->text, error) && remind(room, session, error);
}

char *classroom_next_lesson(const char *after) {
    g_auto(Progress) progress = {0};
    progress_load(&progress, NULL);
    g_auto(GStrv) names = builtin_lesson_names();
    guint count = g_strv_length(names);
    guint first = after ? (guint)(text_index(after, (const char *const *)names) + 1) : 0;
    for (guint n = first; n < first + count; n++)
        if (!progress_place(&progress, names[n % count]).finished)
            return g_strdup(names[n % count]);
    return NULL;
}

static bool finish_lesson(Classroom *room, Session *session, GError **error) {
    record(room, session, (Place){0, true});
    g_autofree char *next = builtin_lesson(room->name) ? classroom_next_lesson(room->name) : NULL;
    g_autoptr(Report) report = session_report(session);
    report_field_bool(report, "finished", true);
    report_heading(report, "You have finished \"%s\".", stage_lesson(room->stage)->title);
    if (next)
        report_say(report, "Next: `lesson %s`. `lessons` lists them all.", next);
    bool ok = write_played(session, "", error) && session_write(session, report, error);
    leave(room, session);
    return ok;
}

static bool go_on(Classroom *room, Session *session, GError **error) {
    if (room->scene + 1 < scene_count(room))
        return show_scene(room, session, room->scene + 1, error);
    if (room->name)
        return finish_lesson(room, session, error);
    Drill next = room->drill;
    next.number++;
    return classroom_open_practice(session, next, error);
}

/* Goes straight on, unless that would push the `lines` just shown off the screen. */
static bool conclude(Classroom *room, Session *session, size_t lines, GError **error) {
    room->is_done = true;
    if (room->scene + 1 < scene_count(room)) {
        size_t coming = count_lines(stage_take(room->stage, room->scene + 1)->text);
        if (lines + coming >= SCREEN_LINES && lines > 1 && session->host->prompting)
            return remind(room, session, error);
    }
    return go_on(room, session, error);
}

static bool show_outcome(Classroom *room, Session *session, GError **error) {
    const Take *take = take_of(room);
    room->asked += scene_of(room)->question != NULL;
    if (take->opens_view)
        return stage_perform(room->stage, room->scene, session->host, error) &&
               conclude(room, session, 0, error);
    return write_played(session, take->outcome, error) &&
           conclude(room, session, count_lines(take->outcome), error);
}

/* The author's hints in turn, and then the formula. */
static const char *next_hint(Classroom *room, Pen *pen) {
    const Scene *scene = scene_of(room);
    Study *study = take_of(room)->state->study;
    guint turn = room->hints_given++;
    if (turn < scene->hints->len)
        return lesson_fill(study, pen, scene->hints->pdata[turn], NULL);
    return turn == scene->hints->len && scene->answer ? answer_hint(study, pen, scene->answer) : "";
}

static Report *report_on_scene(const Classroom *room, Session *session) {
    const Session *state = take_of(room)->state;
    Report *report = session_report(session);
    report->pen.numbers = state->settings.numbers;
    pen_use_model(&report->pen, session_problem(state)->model);
    return report;
}

static bool give_hint(Classroom *room, Session *session, GError **error) {
    if (room->is_done || !scene_of(room)->question)
        return say(session, "There is no question just now. Enter goes on.", error);
    g_autoptr(Report) report = report_on_scene(room, session);
    const char *hint = next_hint(room, &report->pen);
    return say(session,
               *hint ? pen_printf(&report->pen, "Hint: %s", hint)
                     : "There are no more hints. `skip` shows the answer.",
               error);
}

/* The index of the choice in "b", "B" or "(b)"; otherwise -1. */
static int chosen_letter(const Scene *scene, const char *line) {
    g_autofree char *bare = g_strstrip(g_strdelimit(g_ascii_strdown(line, -1), "().", ' '));
    return *bare >= 'a' && *bare < 'a' + (int)scene->choices->len && !bare[1] ? *bare - 'a' : -1;
}

static bool judge(Classroom *room, Pen *pen, const char *line, Verdict *verdict, GError **error) {
    const Scene *scene = scene_of(room);
    Study *study = take_of(room)->state->study;
    if (scene->answer) {
        if (!answer_check_expression(study, pen, scene->answer, line, true, verdict, error))
            return false;
        if (!verdict->correct && strstr(lesson_fill(study, pen, scene->question, NULL), "≈") &&
            answer_is_near(study, scene->answer, line))
            *verdict = (Verdict){true, "", ""};
        return true;
    }
    int letter = chosen_letter(scene, line);
    if (letter < 0)
        return FAIL(error, "answer with a letter from a to %c", 'a' + (int)scene->choices->len - 1);
    const Choice *choice = &g_array_index(scene->choices, Choice, letter);
    *verdict = (Verdict){choice->right,
                         choice->reply ? lesson_fill(study, pen, choice->reply, NULL) : "", ""};
    return true;
}

static bool take_answer(Classroom *room, Session *session, const char *line, GError **error) {
    enum { REPLY_LINES = 3 };
    g_autoptr(Report) report = report_on_scene(room, session);
    Verdict verdict;
    if (!judge(room, &report->pen, line, &verdict, error)) {
        /* Words alone are likelier to be a try at getting help or getting out. */
        if (!strpbrk(line, "0123456789("))
            error_append(error, ". You can also type hint, skip, back or leave");
        return false;
    }
    bool needs_hint = !verdict.correct && (!*verdict.why || room->has_erred);
    verdict.hint = needs_hint ? next_hint(room, &report->pen) : "";
    report_verdict(report, &verdict);
    session->has_written = false;
    if (!session_write(session, report, error))
        return false;
    if (verdict.correct) {
        room->asked++;
        room->right_at_once += !room->has_erred;
        return conclude(room, session, *verdict.why ? REPLY_LINES : 1, error);
    }
    if (was_changed(room, session))
        session_note(session, "The question is about the lesson's model. `again` brings it back.");
    else if (needs_hint && !*verdict.hint)
        session_note(session, "Try again, or type `skip` to see the answer.");
    room->has_erred = true;
    return true;
}

/* A state may be called `start`, and start(1)*2 is no command. */
static bool is_command(const Classroom *room, const char *line) {
    Scanner scanner = {line};
    g_autofree char *word = statement_keyword(&scanner);
    g_autoptr(Codes) path = path_parse(session_problem(take_of(room)->state)->model, line, NULL);
    return command_find(word) && *scanner.at != '(' && !path;
}

static bool is_same_text(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " `");
        b += strspn(b, " `");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static bool stop(Classroom *room, Session *session) {
    if (room->name)
        session_note(session, "Your place is kept: `resume` comes back to it.");
    else if (room->asked)
        session_note(session, "You got %u of %u right at the first try.", room->right_at_once,
                     room->asked);
    leave(room, session);
    return true;
}

static bool take_line(Guide *guide, Session *session, const char *line, GError **error) {
    enum { HINT, SKIP, NEXT, BACK, AGAIN, RESTART, LEAVE };
    static const char *const words[] = {"hint",  "skip",    "next",  "back",
                                        "again", "restart", "leave", NULL};
    Classroom *room = (Classroom *)guide;
    const Scene *scene = scene_of(room);
    Scanner scanner = {line};
    int word = scan_among(&scanner, words);
    bool alone = scan_done(&scanner);
    switch (!alone ? -1 : word < 0 ? NEXT : word) {
    case HINT:
        return give_hint(room, session, error);
    case NEXT:
        if (!room->is_done && scene->question)
            return say(
                session,
                "Type an answer, or `hint`. `again` repeats the question, and `skip` answers it.",
                error);
        return (room->is_done ? go_on : show_outcome)(room, session, error);
    case SKIP:
        return (room->is_done || scene->task ? go_on : show_outcome)(room, session, error);
    case BACK:
        return show_scene(room, session, room->scene - (room->scene > 0), error);
    case AGAIN:
        return show_scene(room, session, room->scene, error);
    case RESTART:
        return show_scene(room, session, 0, error);
    case LEAVE:
        return stop(room, session);
    default:
        break;
    }
    if (!room->is_done && scene->task && is_same_text(line, scene->task))
        return show_outcome(room, session, error);
    if (!room->is_done && scene->question && !is_command(room, line) && *scanner.at != '#')
        return take_answer(room, session, line, error);
    bool asks_for_help = g_str_equal(line, "help") || g_str_equal(line, "?");
    return session_run_commands(session, line, error) &&
           (!asks_for_help ||
            say(session, "In a lesson: hint, skip, back, again, restart, leave.", error));
}

static const char *prompt(Guide *guide) {
    Classroom *room = (Classroom *)guide;
    const char *name = !room->name                  ? "practice"
                       : builtin_lesson(room->name) ? room->name
                                                    : "lesson";
    g_free(room->prompt);
    room->prompt = g_strdup_printf("%s %u/%u", name, room->scene + 1, scene_count(room));
    return room->prompt;
}

static void destroy(Guide *guide) {
    Classroom *room = (Classroom *)guide;
    stage_free(room->stage);
    problem_free(room->lent);
    problem_free(room->own);
    recovery_clear(&room->own_recovery);
    g_free(room->name);
    g_free(room->prompt);
    g_free(room);
}

/* One lesson takes the place of another, so that `leave` always leads back to the student's own
 * work. */
static Classroom *enter(Session *session, Lesson *lesson, const char *name, GError **error) {
    Page page = session->host->page(session->host);
    page.format = session->settings.format == FORMAT_JSON ? FORMAT_JSON : FORMAT_TEXT;
    Stage *stage = stage_new(lesson, session, page, false, error);
    if (!stage)
        return NULL;
    Classroom *room = (Classroom *)session->guide;
    if (room && room->guide.take_line == take_line) {
        stage_free(room->stage);
        g_free(room->name);
    } else {
        recovery_update(session, true);
        room = g_new0(Classroom, 1);
        room->guide = (Guide){.take_line = take_line, .prompt = prompt, .destroy = destroy};
        room->own = problem_copy(session_problem(session));
        room->own_recovery = session->recovery;
        session->recovery = (Recovery){0};
        recovery_mark_stored(session);
        session_push_guide(session, &room->guide);
    }
    room->stage = stage;
    room->name = g_strdup(name);
    return room;
}

bool classroom_open_lesson(Session *session, Lesson *lesson, const char *name, guint scene,
                           GError **error) {
    Classroom *room = enter(session, lesson, name, error);
    if (room && scene && scene < scene_count(room))
        session_note(session, "Going on from screen %u. `restart` goes back to the beginning.",
                     scene + 1);
    return room && show_scene(room, session, scene < scene_count(room) ? scene : 0, error);
}

bool classroom_open_practice(Session *session, Drill drill, GError **error) {
    g_autoptr(Exercise) exercise = exercise_new(drill);
    Classroom *room = enter(session, exercise_as_lesson(exercise), NULL, error);
    if (room)
        room->drill = drill;
    return room && show_scene(room, session, 0, error);
}

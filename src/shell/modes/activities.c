#include "shell/modes/activities.h"

#include "shell/modes/lesson_player.h"
#include "tutor/exercise/generate.h"
#include "tutor/exercise/practice.h"
#include "tutor/exercise/review.h"
#include "tutor/exercise/student_progress.h"
#include "tutor/lesson/course.h"

/* Set apart from what came before, even if it is one line. */
static bool write_apart(Session *session, Report *report, GError **error) {
    Host *host = session->host;
    if (session->settings.format != FORMAT_JSON && !host->write(host, "\n", 1, error))
        return false;
    session->has_written = false;
    return session_write(session, report, error);
}

/* A script answers each cell on a line of its own. */
static bool uses_view(Session *session) {
    Host *host = session->host;
    return host->prompting && host->target(host).terminal &&
           session->settings.format == FORMAT_TEXT;
}

/* Lessons */

static void say_what_is_next(Report *report, const StudentRecord *record, const char *lesson) {
    g_autofree char *track = track_of(lesson);
    if (!track)
        return;
    g_autofree char *next = next_lesson(record, track, lesson);
    const char *others = "`practice exam` tests you, and `lessons` lists the tracks.";
    if (next)
        report_say(report, "Next: `lesson %s`. `progress` shows how you stand.", next);
    else if (g_str_equal(track, CORE_TRACK))
        report_say(report, "That ends the core. %s", others);
    else
        report_say(report, "That ends the %s track. %s", track, others);
}

static bool finish_lesson(Session *session, const Activity *activity, GError **error) {
    const char *title = player_lesson(session)->title;
    g_autoptr(Report) report = session_report(session);
    StudentRecord record;
    session_open_record(session, &record);
    record_finish_lesson(&record, activity->lesson);
    LessonRecord result = record_lesson(&record, activity->lesson);
    guint asked = result.right + result.wrong + result.skipped;
    report_field_bool(report, "finished", result.is_done);
    if (!result.is_done)
        report_heading(report, "You skipped %u of %u questions, so \"%s\" is not done yet.",
                       result.skipped, asked, title);
    else if (asked)
        report_heading(report, "You have finished \"%s\", with %u of %u right at the first try.",
                       title, result.right, asked);
    else
        report_heading(report, "You have finished \"%s\".", title);
    say_what_is_next(report, &record, activity->lesson);
    session_close_record(session, &record);
    bool ok = write_apart(session, report, error);
    player_leave(session);
    return ok;
}

static void stop_lesson(Session *session, G_GNUC_UNUSED const Activity *activity) {
    session_note(session, "Your place is kept: `resume` comes back to it.");
}

bool play_lesson(Session *session, Lesson *lesson, const char *name, bool restarts,
                 GError **error) {
    StudentRecord record;
    session_open_record(session, &record);
    guint page = restarts ? 0 : record_lesson(&record, name).page;
    if (page == 0)
        record_renew_lesson(&record, name);
    session_close_record(session, &record);
    if (page >= lesson->pages->len)
        page = 0;
    if (page)
        session_note(session, "Going on from screen %u. `restart` goes back to the beginning.",
                     page + 1);
    Activity activity = {.lesson = g_strdup(name), .finish = finish_lesson, .stop = stop_lesson};
    if (builtin_lesson(name))
        activity.topic = g_strdup(lesson_topic(name));
    else
        activity.prompt = "lesson";
    return player_play(session, lesson, activity, page, error);
}

/* Practice */

/* `practice` has the series, and the score so far. */
static bool play_problem(Session *session, Activity practice, GError **error) {
    ExerciseSpec chosen = practice.spec;
    if (practice.leans) {
        g_auto(StudentRecord) record = {0};
        session_open_record(session, &record);
        chosen.kind = kind_to_practise(&record, chosen.number);
    }
    g_autoptr(Exercise) exercise = exercise_new(chosen);
    Lesson *lesson = problem_as_lesson(exercise, uses_view(session));
    lesson_add_block(lesson, LESSON_PROSE, "That is the whole problem. Another comes next.", 0);
    practice.topic = g_strdup(exercise->spec.kind->topic);
    return player_play(session, lesson, practice, 0, error);
}

static bool next_problem(Session *session, const Activity *practice, GError **error) {
    Activity next = *practice;
    next.spec.number++;
    return play_problem(session, next, error);
}

static void stop_practice(Session *session, const Activity *practice) {
    if (practice->asked)
        session_note(session,
                     "You got %u of %u right at the first try. `progress` keeps the score.",
                     practice->right, practice->asked);
}

bool play_practice(Session *session, ExerciseSpec spec, bool leans, GError **error) {
    Activity practice = {.prompt = "practice",
                         .finish = next_problem,
                         .stop = stop_practice,
                         .spec = spec,
                         .leans = leans};
    return play_problem(session, practice, error);
}

/* Reviews */

static bool finish_review(Session *session, const Activity *activity, GError **error) {
    StudentRecord record;
    session_open_record(session, &record);
    bool is_passed = activity->asked > 0 && activity->right == activity->asked;
    if (is_passed)
        record_pass_review(&record, activity->topic, activity->review);
    else
        record_miss(&record, activity->topic, activity->review);
    int days = 0;
    bool comes_back = record_days_to_review(&record, activity->topic, activity->review, &days);
    g_autoptr(GArray) reviews = reviews_to_come(&record);
    session_close_record(session, &record);
    bool goes_on = reviews_due(reviews) > 0;

    g_autoptr(Report) report = session_report(session);
    const char *result =
        is_passed ? "All right at the first try" : "Not all right at the first try";
    if (comes_back)
        report_say(report, "%s, so this comes back %s.", result,
                   fmt_days_ahead(&report->fmt, days));
    else
        report_say(report, "Right three times running, so this does not come back.");
    if (!goes_on)
        report_say(report, "That is all for today.");
    bool ok = write_apart(session, report, error);
    if (ok && goes_on)
        return play_review(session, error);
    player_leave(session);
    return ok;
}

static void stop_review(Session *session, G_GNUC_UNUSED const Activity *activity) {
    session_note(session, "`review` asks whatever is still due.");
}

bool play_review(Session *session, GError **error) {
    g_auto(StudentRecord) record = {0};
    session_open_record(session, &record);
    g_autoptr(GArray) reviews = reviews_to_come(&record);
    if (!reviews_due(reviews)) {
        g_autoptr(Report) report = session_report(session);
        report_field_int(report, "due", 0);
        if (reviews->len)
            report_say(report,
                       "Nothing is due today. The next review is %s. Until then, `practice` sets "
                       "new problems.",
                       fmt_days_ahead(&report->fmt, g_array_index(reviews, Review, 0).days));
        else
            report_say(report, "Nothing is due. A kind of question that you miss comes back here "
                               "after a day, three days and a week.");
        return session_write(session, report, error);
    }
    const Review *review = &g_array_index(reviews, Review, 0);
    Lesson *lesson = review_as_lesson(&record, review, uses_view(session));
    record_clear(&record);
    Activity activity = {.prompt = "review",
                         .topic = g_strdup(review->topic),
                         .finish = finish_review,
                         .stop = stop_review,
                         .review = review->kind};
    return player_play(session, lesson, activity, 0, error);
}

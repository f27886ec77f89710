#include "tutor/exercise/student_progress.h"

#include "base/text.h"
#include "tutor/check/mistake_tally.h"
#include "tutor/exercise/kinds.h"
#include "tutor/exercise/review.h"
#include "tutor/lesson/course.h"

const char *lesson_topic(const char *lesson) {
    for (guint k = 0; kind_at(k); k++) {
        g_auto(GStrv) lessons = g_strsplit(kind_at(k)->lessons, " ", -1);
        if (text_index(lesson, (const char *const *)lessons) >= 0)
            return kind_at(k)->topic;
    }
    return lesson;
}

static int by_weakness(gconstpointer a, gconstpointer b, gpointer record) {
    TopicRecord x = record_topic(record, *(const char *const *)a);
    TopicRecord y = record_topic(record, *(const char *const *)b);
    return (int)(x.latest_right * y.latest_asked) - (int)(y.latest_right * x.latest_asked);
}

/* Those that can be practised, the weakest first. */
static GPtrArray *weak_topics(const StudentRecord *record) {
    GPtrArray *weak = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) topics = record_topics(record);
    for (char **topic = topics; *topic; topic++)
        if (topic_is_weak(record_topic(record, *topic)) && kind_find(*topic))
            g_ptr_array_add(weak, g_strdup(*topic));
    g_ptr_array_sort_with_data(weak, by_weakness, (gpointer)record);
    return weak;
}

const ExerciseKind *kind_to_practise(const StudentRecord *record, guint32 number) {
    g_autoptr(GPtrArray) weak = weak_topics(record);
    if (!weak->len || number % 3 == 2)
        return kind_in_turn(number);
    return kind_find(weak->pdata[(number - number / 3) % weak->len]);
}

/* A topic goes by the names of the lessons that teach it. */
static const char *topic_name(Formatter *fmt, const char *topic) {
    const ExerciseKind *kind = kind_find(topic);
    if (!kind || !*kind->lessons)
        return fmt_printf(fmt, "%s", topic);
    g_auto(GStrv) lessons = g_strsplit(kind->lessons, " ", -1);
    return fmt_keep(fmt, g_strjoinv(", ", lessons));
}

/* A lesson with no practice has too few questions for the rule of the latest tries. */
static const char *standing_of_lesson(LessonRecord lesson) {
    if (!lesson.is_done && !lesson.page && lesson.right + lesson.wrong + lesson.skipped == 0)
        return "not begun: take the lesson";
    if (!lesson.is_done)
        return "on the way: finish it";
    if (lesson.wrong + lesson.skipped > 1)
        return "weak: take it another day";
    return "learned";
}

static const char *standing_of_topic(Formatter *fmt, TopicRecord tries) {
    if (!tries.still_needed)
        return "learned";
    return fmt_printf(fmt, "%s: needs %u in a row", topic_is_weak(tries) ? "weak" : "on the way",
                      tries.still_needed);
}

static void add_topic(Table *table, Formatter *fmt, const StudentRecord *record,
                      const char *topic) {
    TopicRecord tries = record_topic(record, topic);
    const char *standing = standing_of_topic(fmt, tries);
    if (!kind_find(topic)) {
        LessonRecord lesson = record_lesson(record, topic);
        standing = standing_of_lesson(lesson);
        /* Earlier formats kept the tour's tries only with the lesson. */
        if (!tries.asked) {
            tries.right = tries.latest_right = lesson.right;
            tries.asked = tries.latest_asked = lesson.right + lesson.wrong + lesson.skipped;
        }
    }
    if (!tries.asked)
        return;
    table_add(table, topic_name(fmt, topic));
    table_add(table, fmt_printf(fmt, "%u of %u", tries.right, tries.asked));
    table_add(table, fmt_printf(fmt, "%u of %u", tries.latest_right, tries.latest_asked));
    table_add(table, standing);
}

static void add_once(GPtrArray *topics, const char *topic) {
    if (!g_ptr_array_find_with_equal_func(topics, topic, g_str_equal, NULL))
        g_ptr_array_add(topics, g_strdup(topic));
}

/* Those with any tries, in the order of the course. */
static GPtrArray *topics_begun(const StudentRecord *record) {
    GPtrArray *topics = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lessons = builtin_lesson_names(), recorded = record_topics(record);
    for (char **name = lessons; *name; name++) {
        LessonRecord lesson = record_lesson(record, *name);
        const char *topic = lesson_topic(*name);
        if (record_topic(record, topic).asked || lesson.right + lesson.wrong + lesson.skipped)
            add_once(topics, topic);
    }
    for (char **topic = recorded; *topic; topic++)
        add_once(topics, *topic);
    return topics;
}

static void add_topics(Report *report, const StudentRecord *record) {
    g_autoptr(GPtrArray) topics = topics_begun(record);
    if (!topics->len) {
        report_say(report, "No questions have been answered yet.");
        return;
    }
    Table *table = report_table(report, "Right at the first try", NULL);
    table_head(table, "lessons");
    table_head(table, "in all");
    table_head(table, "lately");
    table_head(table, "standing, and what it needs");
    for (guint t = 0; t < topics->len; t++)
        add_topic(table, &report->fmt, record, topics->pdata[t]);
    report_say(report, "A topic is learned once you have eight right answers, and at most one "
                       "miss, among your latest ten tries or fewer. It can take more than eight to "
                       "push old misses out. `practice LESSON` gives you more tries.");
}

static void add_mistakes(Report *report, const StudentRecord *record) {
    enum { MOST_SHOWN = 3 };
    g_auto(GStrv) mistakes = record_list(record, RECORD_MISTAKES);
    g_autoptr(GArray) tally = tally_new();
    for (char **mistake = mistakes; *mistake; mistake++)
        tally_add(tally, *mistake);
    for (guint m = 0; m < MIN(tally->len, MOST_SHOWN) && tally_at(tally, m)->count > 1; m++)
        report_line(report, "You tend to %s (%u times lately).", tally_at(tally, m)->mistake,
                    tally_at(tally, m)->count);
}

static const char *advice(Formatter *fmt, const StudentRecord *record) {
    g_autoptr(GArray) reviews = reviews_to_come(record);
    if (reviews_due(reviews))
        return fmt_printf(fmt, "`review`, which has %u due", reviews_due(reviews));
    g_autofree char *latest = record_latest_lesson(record);
    if (latest && builtin_lesson(latest) && record_lesson(record, latest).page)
        return fmt_printf(fmt, "`resume`, to finish the lesson %s", latest);
    g_autoptr(GPtrArray) weak = weak_topics(record);
    if (weak->len) {
        const ExerciseKind *kind = kind_find(weak->pdata[0]);
        if (!*kind->lessons)
            return fmt_printf(fmt, "`practice %s`", kind->topic);
        g_autofree char *first = g_strndup(kind->lessons, strcspn(kind->lessons, " "));
        if (record_lesson(record, first).is_done)
            return fmt_printf(fmt, "`practice %s`, or `lesson %s` again", kind->topic, first);
        return fmt_printf(fmt, "`lesson %s`, and then `practice %s`", first, kind->topic);
    }
    g_autofree char *lesson = next_lesson(record, CORE_TRACK, NULL);
    return lesson ? fmt_printf(fmt, "`lesson %s`", lesson) : "`practice exam`";
}

static const char *lessons_done(Report *report, const StudentRecord *record) {
    g_auto(GStrv) lessons = builtin_lesson_names();
    guint core = 0, done_in_core = 0, done = 0;
    for (char **lesson = lessons; *lesson; lesson++) {
        bool is_core = is_in_track(*lesson, CORE_TRACK);
        if (is_core)
            core++;
        if (!record_lesson(record, *lesson).is_done)
            continue;
        done++;
        if (is_core)
            done_in_core++;
    }
    report_field_int(report, "lessons_done", done);
    return fmt_printf(&report->fmt, "Lessons done: %u of the %u in the core, and %u in the tracks.",
                      done_in_core, core, done - done_in_core);
}

void report_progress(Report *report, const StudentRecord *record) {
    enum { EXAMS_SHOWN = 3 };
    Formatter *fmt = &report->fmt;
    add_topics(report, record);
    add_mistakes(report, record);
    const char *summary = lessons_done(report, record);
    g_auto(GStrv) exams = record_list(record, RECORD_EXAMS);
    guint taken = g_strv_length(exams);
    if (taken) {
        g_autofree char *scores = g_strjoinv(", ", exams + taken - MIN(taken, EXAMS_SHOWN));
        summary = fmt_printf(fmt, "%s\nLatest exams: %s.", summary, scores);
    }
    report_say(report, "%s\nNext: %s.", summary, advice(fmt, record));
}

char *lesson_to_resume(const StudentRecord *record) {
    g_autofree char *latest = record_latest_lesson(record);
    if (latest) {
        LessonRecord so_far = record_lesson(record, latest);
        bool has_ended = so_far.is_done || so_far.skipped;
        if (so_far.page || !has_ended)
            return g_steal_pointer(&latest);
    }
    g_autofree char *track = latest ? track_of(latest) : NULL;
    char *next = next_lesson(record, track, latest);
    return next ? next : next_lesson(record, NULL, NULL);
}

/* A lesson from a file goes by the file's name. */
static const char *lesson_title(Formatter *fmt, const char *name) {
    if (!builtin_lesson(name)) {
        g_autofree char *file = g_path_get_basename(name);
        return fmt_keep(fmt, text_printable(file));
    }
    g_autoptr(Lesson) lesson = lesson_parse(builtin_lesson(name), name, NULL);
    return fmt_printf(fmt, "\"%s\"", lesson->title);
}

static void offer(Report *report, const char *command, const char *words) {
    report_offer(report, fmt_printf(&report->fmt, "  %-14s", command), words, command);
}

bool report_welcome_back(Report *report, const StudentRecord *record) {
    Formatter *fmt = &report->fmt;
    g_autofree char *latest = record_latest_lesson(record);
    g_auto(GStrv) topics = record_topics(record);
    bool is_in_exam = record_stopped_in_exam(record);
    if (!latest && !*topics && !is_in_exam)
        return false;
    g_autofree char *next = lesson_to_resume(record);
    guint page = next ? record_lesson(record, next).page : 0;
    if (is_in_exam) {
        report_say(report, "Welcome back. You stopped in an exam, and your answers are kept.");
        offer(report, "resume", "go on with the exam");
    } else if (page) {
        report_say(report, "Welcome back. You stopped at screen %u of %s.", page + 1,
                   lesson_title(fmt, next));
        offer(report, "resume", "go on from there");
    } else {
        if (latest && record_lesson(record, latest).is_done)
            report_say(report, "Welcome back. You last finished %s.", lesson_title(fmt, latest));
        else
            report_say(report, "Welcome back.");
        if (next)
            offer(report, "resume", fmt_printf(fmt, "begin %s", lesson_title(fmt, next)));
        else
            offer(report, "practice exam", "test yourself");
    }
    g_autoptr(GArray) reviews = reviews_to_come(record);
    guint due = reviews_due(reviews);
    if (due)
        offer(report, "review",
              fmt_printf(fmt, "try again %u kind%s of question that you missed", due, plural(due)));
    offer(report, "progress", "see how you stand");
    return true;
}

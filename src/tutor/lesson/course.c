#include "tutor/lesson/course.h"

#include "base/builtin.h"
#include "base/text.h"
#include "tutor/lesson/lesson.h"

#define EXTENSION ".md"

const char *const track_words[] = {"core",     "language",    "biology", "time-series",
                                   "robotics", "probability", NULL};

/* The first lesson of each track, which runs on through the list in lessons/local.mk. */
static const char *const first_lessons[] = {"tour",      "tagging",    "dna", "poisson",
                                            "filtering", "absorption", NULL};

const char *builtin_lesson(const char *name) {
    g_autofree char *path = g_strconcat(name, EXTENSION, NULL);
    return strchr(name, '/') ? NULL : builtin_text(path);
}

const char *builtin_concept_questions(void) {
    return builtin_text("exam/concepts" EXTENSION);
}

GStrv builtin_lesson_names(void) {
    GPtrArray *names = g_ptr_array_new();
    for (const BuiltinFile *file = builtin_files; file->path; file++)
        if (g_str_has_suffix(file->path, EXTENSION) && !strchr(file->path, '/'))
            g_ptr_array_add(names, g_strndup(file->path, strlen(file->path) - strlen(EXTENSION)));
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

int track_of(const char *lesson) {
    g_auto(GStrv) names = builtin_lesson_names();
    int track = -1;
    for (int n = text_index(lesson, (const char *const *)names); n >= 0 && track < 0; n--)
        track = text_index(names[n], first_lessons);
    return track;
}

char *next_lesson(const StudentRecord *record, const char *after) {
    g_auto(GStrv) names = builtin_lesson_names();
    guint count = g_strv_length(names);
    guint first = after ? (guint)(text_index(after, (const char *const *)names) + 1) : 0;
    for (guint n = first; n < first + count; n++)
        if (!record_lesson(record, names[n % count]).is_done)
            return g_strdup(names[n % count]);
    return NULL;
}

static const char *standing(Formatter *fmt, LessonRecord so_far, const Lesson *lesson) {
    guint asked = so_far.right + so_far.wrong + so_far.skipped;
    if (so_far.is_done)
        return asked ? fmt_printf(fmt, "done, %u/%u", so_far.right, asked) : "done";
    if (so_far.page)
        return fmt_printf(fmt, "at %u of %u", so_far.page + 1, lesson->pages->len);
    return so_far.skipped ? "skipped" : "";
}

static void add_track_in_brief(Report *report, const StudentRecord *record, GStrv names,
                               int track) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (track_of(*name) == track)
            g_string_append_printf(list, "%s%s%s", list->len ? ", " : "", *name,
                                   record_lesson(record, *name).is_done ? " (done)" : "");
    if (list->len)
        report_line(report, "%-19s %s", fmt_printf(&report->fmt, "%s track:", track_words[track]),
                    list->str);
}

void report_lessons(Report *report, const StudentRecord *record, int track) {
    Formatter *fmt = &report->fmt;
    bool in_brief = track < 0 && report->target.terminal, shows_all = track < 0 && !in_brief;
    Table *table = report_table(report, NULL, NULL);
    table_head(table, "#");
    if (shows_all)
        table_head(table, "track");
    table_head(table, "name");
    table_head(table, "lesson");
    table_head(table, "progress");
    g_auto(GStrv) names = builtin_lesson_names();
    for (int n = 0; names[n]; n++) {
        if (!shows_all && track_of(names[n]) != MAX(track, 0))
            continue;
        g_autoptr(Lesson) lesson = lesson_parse(builtin_lesson(names[n]), names[n], NULL);
        table_add(table, fmt_printf(fmt, "%d", n + 1));
        if (shows_all)
            table_add(table, track_words[track_of(names[n])]);
        table_add(table, fmt_printf(fmt, "%s", names[n]));
        table_add(table, fmt_printf(fmt, "%s", lesson->title));
        table_add(table, standing(fmt, record_lesson(record, names[n]), lesson));
    }
    for (int other = 1; in_brief && track_words[other]; other++)
        add_track_in_brief(report, record, names, other);
    (in_brief ? report_line : report_say)(
        report, "Take the core, then a track. `lesson NAME` begins one, and `resume` goes on.");
}

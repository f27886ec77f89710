#include "base/files.h"
#include "base/text.h"
#include "document/write/output.h"
#include "shell/modes/lesson_player.h"
#include "shell/modes/present.h"
#include "shell/modes/rendered_lesson.h"
#include "shell/overwrite.h"
#include "tutor/check/answer.h"
#include "tutor/exercise/kinds.h"
#include "tutor/exercise/weak_topics.h"
#include "tutor/grade/grade.h"
#include "tutor/lesson/course.h"
#include "tutor/sheet/worksheet.h"

#include <glib/gstdio.h>

#define EXERCISE_WORDS "@topic easy medium hard seed"
enum { USUAL_PROBLEMS = 4, MOST_PROBLEMS = 100 };

static bool run_check(Call *call, GError **error) {
    const char *text = call->arguments.at, *sign = find_unquoted(text, "=~");
    const char *about = strstr(text, "≈");
    sign = about && about < sign ? about : sign;
    if (!*sign)
        return FAIL(error, "write it as `check EXPRESSION = ANSWER`: check alpha(2,3) = 53/432");
    g_autofree char *expression = g_strstrip(g_strndup(text, (gsize)(sign - text)));
    call->arguments.at = "";
    Report *report = call->report;
    Verdict verdict;
    if (!answer_check_expression(call_analysis(call), &report->fmt, expression,
                                 g_utf8_next_char(sign), false, &verdict, error))
        return false;
    report_verdict(report, &verdict);
    if (*verdict.hint && report->target.format != FORMAT_JSON)
        report_say(report, "Try again, or see the answer with `explain %s`.", expression);
    return true;
}

/* A file that is far too long is not read, and a line's end counts once however it is written. */
static char *read_at_most(const char *path, size_t most, const char *what, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || (size_t)status.st_size <= 2 * most) {
        g_autofree char *text = file_read_text(path, error);
        if (!text || strlen(text) <= most)
            return g_steal_pointer(&text);
    }
    return FAIL_NULL(error, "%s is over the %zu kB that %s may have", path, most / 1000, what);
}

static void scan_wanted(Scanner *words, Wanted *wanted) {
    if (wanted->algorithm < 0)
        wanted->algorithm = scan_among(words, algorithm_words);
    if (wanted->scaling < 0)
        wanted->scaling = scan_among(words, scaling_words);
    if (wanted->algorithm < 0)
        wanted->algorithm = scan_among(words, algorithm_words);
}

/* The words may come before the file or after it, and a word alone is the file's name. */
static bool run_grade(Call *call, GError **error) {
    Wanted wanted = {-1, -1};
    Scanner start = call->arguments;
    scan_wanted(&call->arguments, &wanted);
    if (scan_done(&call->arguments)) {
        call->arguments = start;
        wanted = (Wanted){-1, -1};
    }
    g_autofree char *path = scan_existing_path(&call->arguments, error);
    scan_wanted(&call->arguments, &wanted);
    g_autofree char *text = path && call_end(call, error)
                                ? read_at_most(path, MAX_GRADED_BYTES, "a table to grade", error)
                                : NULL;
    return text && report_grade(call->report, call_analysis(call), text, path, wanted, error);
}

static void open_record(Call *call, StudentRecord *record) {
    g_autoptr(GError) warning = NULL;
    record_open(record, &warning);
    if (warning)
        session_note(call->session, "%s.", warning->message);
}

static bool run_lessons(Call *call, GError **error) {
    int track = -1;
    if (!scan_done(&call->arguments) &&
        !scan_choice(&call->arguments, "the track", track_words, &track, error))
        return false;
    g_auto(StudentRecord) record = {0};
    open_record(call, &record);
    report_lessons(call->report, &record, track);
    return true;
}

static bool run_progress(Call *call, G_GNUC_UNUSED GError **error) {
    g_auto(StudentRecord) record = {0};
    open_record(call, &record);
    report_progress(call->report, &record);
    return true;
}

/* A built-in lesson's name for its number, and a file's full path, under which progress is kept. */
static char *full_name(const char *given) {
    g_auto(GStrv) names = builtin_lesson_names();
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(given, 10, 1, g_strv_length(names), &number, NULL))
        return g_strdup(names[number - 1]);
    if (g_str_equal(given, "forward-backward"))
        return g_strdup("posterior");
    return builtin_lesson(given) ? g_strdup(given) : g_canonicalize_filename(given, NULL);
}

static char *lesson_text(const char *given, GError **error) {
    g_autofree char *name = full_name(given);
    if (builtin_lesson(name))
        return g_strdup(builtin_lesson(name));
    if (g_file_test(given, G_FILE_TEST_EXISTS) || strpbrk(given, "./"))
        return read_at_most(given, MAX_LESSON_BYTES, "a lesson or a presentation", error);
    g_auto(GStrv) names = builtin_lesson_names();
    const char *near = text_nearest(given, (const char *const *)names, g_strv_length(names));
    if (near)
        return FAIL_NULL(error, "there is no lesson '%s'. Did you mean '%s'?", given, near);
    return FAIL_NULL(error, "there is no lesson or file '%s'; `lessons` lists them", given);
}

static Lesson *find_lesson(const char *given, GError **error) {
    g_autofree char *text = lesson_text(given, error);
    return text ? lesson_parse(text, given, error) : NULL;
}

static bool validate(Call *call, GError **error) {
    g_autofree char *given = scan_existing_path(&call->arguments, error);
    Lesson *lesson = given && call_end(call, error) ? find_lesson(given, error) : NULL;
    OutputTarget target = {.width = 80, .terminal = true};
    g_autoptr(RenderedLesson) rendered =
        lesson ? rendered_lesson_new(lesson, call->session, target, false, error) : NULL;
    if (!rendered)
        return false;
    guint questions = 0;
    for (guint s = 0; s < lesson->pages->len; s++) {
        const LessonPage *page = lesson_page(lesson, s);
        const RenderedPage *shown = rendered_page(rendered, s);
        size_t lines = count_lines(shown->text);
        if (page->task && !shown->opens_view)
            lines = MAX(lines, count_lines(shown->outcome));
        questions += page->question != NULL;
        if (lines > SCREEN_LINES)
            call_note(call, "%s:%d: screen %u has %zu lines, and only %d fit in 80 by 24.",
                      lesson->source,
                      page->blocks->len ? g_array_index(page->blocks, LessonBlock, 0).line
                                        : page->line,
                      s + 1, lines, SCREEN_LINES);
    }
    report_field_int(call->report, "screens", lesson->pages->len);
    report_field_int(call->report, "questions", questions);
    report_say(call->report, "\"%s\" runs to its end: %u screen%s, %u question%s.", lesson->title,
               lesson->pages->len, plural(lesson->pages->len), questions, plural(questions));
    return true;
}

static char *lesson_to_resume(const StudentRecord *record, GError **error) {
    g_autofree char *latest = record_latest_lesson(record);
    LessonRecord so_far = latest ? record_lesson(record, latest) : (LessonRecord){.is_done = true};
    if (latest && (so_far.page || !(so_far.is_done || so_far.skipped)))
        return g_steal_pointer(&latest);
    char *next = next_lesson(record, latest);
    return next ? next : FAIL_NULL(error, "you have finished every lesson; try `practice`");
}

static bool run_lesson(Call *call, GError **error) {
    if (scan_keyword(&call->arguments, "check"))
        return validate(call, error);
    g_auto(StudentRecord) record = {0};
    open_record(call, &record);
    g_autofree char *given = scan_done(&call->arguments)
                                 ? lesson_to_resume(&record, error)
                                 : scan_existing_path(&call->arguments, error);
    bool restarts = scan_keyword(&call->arguments, "restart");
    Lesson *lesson = given && call_end(call, error) ? find_lesson(given, error) : NULL;
    if (!lesson)
        return false;
    g_autofree char *name = full_name(given);
    guint page = restarts ? 0 : record_lesson(&record, name).page;
    record_clear(&record);
    return play_lesson(call->session, lesson, name, page, error);
}

static bool run_present(Call *call, GError **error) {
    g_autofree char *given = scan_existing_path(&call->arguments, error);
    g_autofree char *text = given && call_end(call, error) ? lesson_text(given, error) : NULL;
    if (!text)
        return false;
    g_autofree char *name = full_name(given);
    bool is_lesson = builtin_lesson(name) || g_str_has_suffix(name, ".md");
    Lesson *lesson =
        is_lesson ? lesson_parse(text, given, error) : lesson_of_script(text, given, error);
    return lesson && present(call, lesson, error);
}

/* The words may come in any order. `number` takes a bare one. */
static bool scan_exercise(Call *call, ExerciseSpec *spec, const char *what, gint64 most,
                          gint64 *number, GError **error) {
    g_auto(GStrv) names = kind_topics();
    for (Scanner *words = &call->arguments;;) {
        int topic = scan_among(words, (const char *const *)names);
        int difficulty = scan_among(words, difficulty_words);
        gint64 seed = spec->seed;
        bool seeded = scan_keyword(words, "seed");
        if (seeded && !scan_integer(words, "the seed", 0, G_MAXUINT32, &seed, error))
            return false;
        bool numbered = scan_at_integer(words);
        if (numbered && !scan_integer(words, what, 1, most, number, error))
            return false;
        spec->kind = topic < 0 ? spec->kind : exercise_kinds[topic];
        spec->difficulty = difficulty < 0 ? spec->difficulty : (Difficulty)difficulty;
        spec->seed = (guint32)seed;
        if (topic < 0 && difficulty < 0 && !seeded && !numbered)
            return true;
    }
}

static bool end_exercise(Call *call, GError **error) {
    if (call_end(call, error))
        return true;
    g_auto(GStrv) names = kind_topics();
    g_autofree char *list = g_strjoinv(" ", names);
    error_append(error, ". The words are: %s easy medium hard seed", list);
    return false;
}

static ExerciseSpec usual_exercise(const Session *session) {
    return (ExerciseSpec){NULL, DIFFICULTY_MEDIUM, session->settings.seed, 0};
}

static bool run_practice(Call *call, GError **error) {
    enum { DEFAULT_SEED = 1, FRESH_SEEDS = 10000 };
    Session *session = call->session;
    ExerciseSpec spec = usual_exercise(session);
    bool names_series = !scan_done(&call->arguments) || spec.seed != DEFAULT_SEED;
    Scanner rest = call->arguments;
    bool leans = spec.seed == DEFAULT_SEED &&
                 (!names_series || (scan_among(&rest, difficulty_words) >= 0 && scan_done(&rest)));
    /* A student who comes back wants new problems. A script wants the same ones. */
    if (session->host->prompting && spec.seed == DEFAULT_SEED)
        spec.seed = (guint32)g_random_int_range(DEFAULT_SEED + 1, FRESH_SEEDS);
    gint64 first = 1;
    if (!scan_exercise(call, &spec, "the problem's number", G_MAXINT32, &first, error) ||
        !end_exercise(call, error))
        return false;
    spec.number = (guint32)first - 1;
    return play_practice(session, spec, leans, error);
}

/* The user never named this file, so only an earlier key may be written over. */
static bool check_key_path(const char *path, GError **error) {
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read_text(path, NULL) : NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) || (text && worksheet_is_key(text)) ||
           FAIL(error,
                "the key would replace %s, which is not a key that hmmlab wrote; move it, or "
                "choose another name",
                path);
}

/* FILE.tex, and its key in FILE-key.tex. */
static bool write_pair(Call *call, ExerciseSpec spec, guint count, const char *path,
                       GError **error) {
    OutputTarget target = {.width = 100};
    if (call->session->restricted)
        return FAIL(error, "a lesson may not write files");
    if (!format_of_path(path, &target.format, error))
        return false;
    const char *dot = strrchr(path, '.');
    g_autofree char *key_path = g_strdup_printf("%.*s-key%s", (int)(dot - path), path, dot);
    if (!check_key_path(key_path, error))
        return false;
    g_autoptr(GString) sheet = worksheet_write(spec, count, false, target, error);
    g_autoptr(GString) key = sheet ? worksheet_write(spec, count, true, target, error) : NULL;
    Target pair[] = {{path, send_string, sheet, false}, {key_path, send_string, key, false}};
    if (!key || !overwrite_files(call->session, pair, G_N_ELEMENTS(pair), error))
        return false;
    call_note(call, "Wrote %s, and its key %s.", path, key_path);
    return true;
}

static bool run_worksheet(Call *call, GError **error) {
    ExerciseSpec spec = usual_exercise(call->session);
    gint64 count = USUAL_PROBLEMS;
    const char *what = "the number of problems";
    if (!scan_exercise(call, &spec, what, MOST_PROBLEMS, &count, error))
        return false;
    bool key = scan_keyword(&call->arguments, "key");
    bool names_file = !key && !call->redirected && strchr(call->arguments.at, '.');
    g_autofree char *path = names_file ? scan_path(&call->arguments, error) : NULL;
    if ((names_file && !path) || !scan_exercise(call, &spec, what, MOST_PROBLEMS, &count, error) ||
        !end_exercise(call, error))
        return false;
    if (path)
        return write_pair(call, spec, (guint)count, path, error);
    Report *report = call->report;
    OutputTarget target = report->target.format == FORMAT_JSON
                              ? (OutputTarget){.format = FORMAT_MARKDOWN, .width = 100}
                              : report->target;
    g_autoptr(GString) text = worksheet_write(spec, (guint)count, key, target, error);
    if (!text)
        return false;
    if (report->target.format == FORMAT_JSON)
        report_field_text(report, "markdown", text->str);
    else
        report->document = g_steal_pointer(&text);
    if (call->redirected && !key && call->session->host->prompting)
        call_note(call, "Add the word `key` to the same command to write the worked key.");
    return true;
}

const Command tutor_commands[] = {
    {"lessons", "[TRACK]", "list the lessons, and how far you are",
     "There is a core, and a track for each kind of course: language, biology, time-series, "
     "robotics and probability.",
     "lessons", "core language biology time-series robotics probability", COMMAND_WRITES,
     run_lessons, NULL},
    {"progress", NULL, "your first tries by topic, and usual mistakes",
     "Lessons, practice and exams all count. A question that you skip counts as missed.",
     "progress", NULL, COMMAND_WRITES, run_progress, NULL},
    {"lesson", "[NAME | FILE] [restart] | check FILE", "take a lesson, or go on with one",
     "In a lesson, every command still works, and so do `hint`, `skip`, `back`, `again`, `restart` "
     "and `leave`. Your own model comes back when you leave. `lesson check FILE` tries a lesson "
     "that you wrote.",
     "lesson tour", "@lesson restart check @file", COMMAND_TRUSTED, run_lesson, "resume"},
    {"practice", "[TOPIC] [DIFFICULTY] [seed N] [K]", "new problems to do by hand, without end",
     "The topics are chains, paths, forward, backward, posterior, viterbi, training and mixed; "
     "each is easy, medium (the default) or hard. The same seed gives the same problems, here and "
     "in `worksheet`; K starts at the Kth. `leave` stops, and brings back your own model.",
     "practice viterbi medium", EXERCISE_WORDS, COMMAND_TRUSTED, run_practice, "practise"},
    /* It takes no `> FILE`, since a path may be written H > C > H. */
    {"check", "EXPRESSION = ANSWER", "mark an answer, and say what went wrong",
     "Any equal form is right, as is a decimal rightly rounded to two or more significant digits, "
     "and any path that ties with the best.",
     "check alpha(2,3) = 1/48 + 11/108", "@quantity", 0, run_check, NULL},
    {"grade", "FILE [ALGORITHM] [raw | normalized | scaled]", "mark a whole table, cell by cell",
     "The file is text or CSV, with time down or across, with or without headers and terms. Cells "
     "that only follow from an earlier error are told apart from new errors. The file's title or "
     "headings say which table it is and whether it is scaled, unless you do.",
     "forward > mine.csv; grade mine.csv",
     "@file forward backward posterior viterbi raw normalized scaled", COMMAND_WRITES, run_grade,
     NULL},
    {"worksheet", "[TOPIC] [DIFFICULTY] [COUNT] [seed N] [key | FILE]",
     "problems on paper, and their worked key",
     "It takes the topics of `practice`. Given FILE.md or FILE.tex, it writes the key beside it, "
     "as FILE-key. Give each student another seed.",
     "worksheet forward 2 seed 7 homework.md", EXERCISE_WORDS " key @file", COMMAND_WRITES,
     run_worksheet, NULL},
    {"present", "NAME | FILE", "play a lesson or a script to a class",
     "Space or Page Down goes on, through slides and views alike; b or Page Up goes back. In a "
     "script, each command is a slide, with the # comments before it as its text.",
     "present forward", "@lesson @file", COMMAND_TRUSTED, run_present, NULL},
    {0},
};

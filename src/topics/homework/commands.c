/* Setting work, filling it in, and marking it. */
#include "base/files.h"
#include "base/text.h"
#include "shell/commands/exercise_options.h"
#include "shell/overwrite.h"
#include "show/write/output.h"
#include "topics/homework/class_folder.h"
#include "topics/homework/fill.h"
#include "topics/homework/filled_sheet.h"
#include "topics/homework/sheet_text.h"
#include "topics/homework/worksheet.h"
#include "tutor/grade/grade.h"

enum { USUAL_PROBLEMS = 4 };

/* `questions` stays NULL if there is no `from`. */
static bool read_questions(Call *call, Lesson **questions, GError **error) {
    if (!call_given(call, "from"))
        return true;
    *questions = own_questions_read(call_text(call, "from"), error);
    return *questions;
}

static bool grade_sheet(Report *report, const char *text, const char *path, const Lesson *questions,
                        GError **error) {
    g_auto(MarkedSheet) marked = {0};
    if (!mark_sheet(&marked, report, text, path, questions, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    report_field_bool(report, "correct", marked.marks->points == marked.marks->out_of);
    return true;
}

/* The page unpacks a zip file into a folder of its name, and so do most file managers. */
static char *graded_path(const char *given) {
    char *path = g_strdup(given);
    if (!g_str_has_suffix(path, ".zip") || g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    *strrchr(path, '.') = '\0';
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return path;
    g_free(path);
    return g_strdup(given);
}

static bool run_grade(Call *call, GError **error) {
    g_autofree char *path = graded_path(call_text(call, "FILE"));
    Wanted wanted = {call_choice(call, "ALGORITHM", -1), call_choice(call, "SCALING", -1)};
    bool names_table = wanted.algorithm >= 0 || wanted.scaling >= 0;
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (names_table && (is_folder || call_given(call, "from")))
        return FAIL(error, "%s is marked as worksheets, so name no table", path);
    g_autoptr(Lesson) questions = NULL;
    if (!read_questions(call, &questions, error))
        return false;
    if (is_folder)
        return grade_folder(call, path, questions, error);
    g_autofree char *text = read_handed_in(path, error);
    if (!text)
        return false;
    if (questions || (!names_table && is_worksheet(text)))
        return grade_sheet(call->report, text, path, questions, error);
    return report_grade(call->report, call_analysis(call), text, path, wanted, error);
}

/* The user never named this file, so only an earlier key may be written over. */
static bool check_key_path(const char *path, GError **error) {
    g_autofree char *text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read_text(path, NULL) : NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || (text && is_worksheet_key(text)))
        return true;
    return FAIL(error,
                "the key would replace %s, which is not a key that hmmlab wrote; move it, or "
                "choose another name",
                path);
}

static bool write_gift(Call *call, const Worksheet *sheet, const char *path, GError **error) {
    g_autoptr(GString) text = worksheet_as_gift(sheet, error);
    if (!text ||
        !overwrite_files(call->session,
                         &(Target){.path = path, .contents = send_string, .user = text}, 1, error))
        return false;
    call_note(call, "Wrote %s.", path);
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* FILE.tex, and its key in FILE-key.tex. GIFT holds its own answers. */
static bool write_files(Call *call, const Worksheet *sheet, const Lesson *questions,
                        const char *path, GError **error) {
    OutputTarget target = {.width = SHEET_WIDTH};
    if (call->session->restricted)
        return FAIL(error, "a link or a lesson may not write files");
    if (questions && is_same_file(path, questions->source))
        return FAIL(error, "the sheet would replace its own questions; choose another name");
    if (!format_of_path(path, &target.format, error))
        return false;
    if (target.format == FORMAT_GIFT)
        return write_gift(call, sheet, path, error);
    const char *dot = strrchr(path, '.');
    g_autofree char *key_path = g_strdup_printf("%.*s-key%s", (int)(dot - path), path, dot);
    if (!check_key_path(key_path, error))
        return false;
    g_autoptr(GString) text = worksheet_write(sheet, false, target, error);
    g_autoptr(GString) key = text ? worksheet_write(sheet, true, target, error) : NULL;
    Target pair[] = {{.path = path, .contents = send_string, .user = text},
                     {.path = key_path, .contents = send_string, .user = key}};
    if (!key || !overwrite_files(call->session, pair, G_N_ELEMENTS(pair), error))
        return false;
    call_note(call, "Wrote %s, and its key %s.", path, key_path);
    check_readable(call, sheet, key, questions);
    return true;
}

static bool print_sheet(Call *call, const Worksheet *sheet, bool key, GError **error) {
    Report *report = call->report;
    Format format = report->target.format;
    OutputTarget target = report->target;
    if (format == FORMAT_JSON)
        target = (OutputTarget){.format = FORMAT_MARKDOWN, .width = SHEET_WIDTH};
    g_autoptr(GString) text = format == FORMAT_GIFT ? worksheet_as_gift(sheet, error)
                                                    : worksheet_write(sheet, key, target, error);
    if (!text)
        return false;
    if (format == FORMAT_JSON)
        report_field_text(report, "markdown", fmt_printf(&report->fmt, "%s", text->str));
    else
        report->document = g_steal_pointer(&text);
    if (call->redirected && !key && format != FORMAT_GIFT && call->session->host->prompting)
        call_note(call, "Add the word `key` to the same command to write the worked key.");
    return true;
}

static bool check_own_options(Call *call, GError **error) {
    static const char *const decided[] = {"this",  "TOPIC",   "DIFFICULTY",
                                          "COUNT", "SCALING", "LOGARITHM"};
    for (size_t d = 0; d < G_N_ELEMENTS(decided); d++)
        if (call_given(call, decided[d]))
            return FAIL(error, "%s says what is asked, so leave out `%s`", call_text(call, "from"),
                        call_text(call, decided[d]));
    return true;
}

static bool check_destination(Call *call, GError **error) {
    const char *path = call_text(call, "FILE");
    if (call_given(call, "roster")) {
        if (!path || call_given(call, "key") || call->redirected)
            return FAIL(error, "write it as `worksheet roster NAMES FOLDER`, where NAMES is a file "
                               "or a number; the keys are written too");
        if (text_matches(path, "(?i)\\.(md|tex|txt|gift)$"))
            return FAIL(error,
                        "a roster's sheets go in a folder, and %s is a file's name; for LaTeX add "
                        "`latex`, and for Moodle leave out the roster",
                        path);
        return true;
    }
    if (call_given(call, "column") || call_given(call, "HEADER"))
        return FAIL(error, "`column` and `header` are for a roster; leave them out");
    if (call_given(call, "FORMAT"))
        return FAIL(error, "`%s` is for a roster; one sheet takes its format from its file's name",
                    call_text(call, "FORMAT"));
    if (path && !strchr(path, '.')) {
        g_auto(GStrv) names = kind_topics();
        g_autofree char *list = g_strjoinv(" ", names);
        return FAIL(error, "'%s' is no topic, and no file such as sheet.md. The topics are: %s",
                    path, list);
    }
    if (path && (call_given(call, "key") || call->redirected))
        return FAIL(error, "%s gets the sheet, with its key beside it, so leave out `key` and `>`",
                    path);
    return true;
}

static const char *const sheet_format_words[] = {"markdown", "latex", "text", NULL};
static const Format sheet_formats[] = {FORMAT_MARKDOWN, FORMAT_LATEX, FORMAT_TEXT};

static bool run_worksheet(Call *call, GError **error) {
    g_autoptr(Lesson) questions = NULL;
    if (call_given(call, "from") && !check_own_options(call, error))
        return false;
    if (!check_destination(call, error) || !read_questions(call, &questions, error))
        return false;
    SheetPlan plan = {.spec = call_exercise(call, usual_exercise(call->session)),
                      .count = (guint)call_integer(call, "COUNT", USUAL_PROBLEMS),
                      .questions = questions};
    if (!check_exercise_style(plan.spec, error))
        return false;
    if (call_given(call, "this")) {
        plan.analysis = call_analysis(call);
        if (call_integer(call, "COUNT", 1) > 1)
            return FAIL(error, "`worksheet this` sets one problem, on the current sequence");
        if (!analysis_compiled(plan.analysis, error))
            return false;
    }
    const char *path = call_text(call, "FILE");
    if (call_given(call, "roster"))
        return set_class(call, &plan, call_text(call, "roster"), path,
                         sheet_formats[call_choice(call, "FORMAT", 0)], error);
    g_autoptr(Worksheet) sheet = worksheet_of_plan(&plan, error);
    if (!sheet)
        return false;
    if (path)
        return write_files(call, sheet, questions, path, error);
    return print_sheet(call, sheet, call_given(call, "key"), error);
}

#define FROM_QUESTIONS                                                                             \
    { .word = "from", .kind = OPTION_INPUT, .value = "QUESTIONS", .what = "the file of questions" }

const Command homework_commands[] = {
    {.name = "worksheet",
     .options = OPTIONS(
         {.word = "this"}, FROM_QUESTIONS, EXERCISE_OPTIONS,
         {.kind = OPTION_INTEGER,
          .value = "COUNT",
          .what = "the number of problems",
          .least = 1,
          .most = MAX_PROBLEMS},
         {.word = "key"},
         {.word = "roster", .kind = OPTION_INPUT, .value = "NAMES", .what = "the roster"},
         {.word = "column", .kind = OPTION_NAME, .value = "C", .what = "a column", .repeats = true},
         {.kind = OPTION_CHOICE, .value = "HEADER", .choices = WORDS("header", "noheader")},
         {.kind = OPTION_CHOICE, .value = "FORMAT", .choices = sheet_format_words},
         {.kind = OPTION_OUTPUT, .value = "FILE", .what = "the file or folder"}),
     .summary = "problems on paper, and their worked key",
     .details =
         "It sets COUNT problems on a topic of `practice`, or else four mixed ones. Another "
         "`seed` gives other problems. Words such as `scaled` and `ln` set the tables in that "
         "form.\n\n"
         "Given FILE.md, FILE.tex or FILE.txt, it writes the key beside it, as FILE-key. "
         "FILE.gift is for Moodle. With no FILE, it prints the problems, or with `key` their "
         "key.\n\n"
         "`roster` gives each student a different sheet. NAMES is a file of names, or the number "
         "of students. FILE is then a folder, and the sheets are Markdown unless you add `latex` "
         "or `text`. "
         "After the folder, `column A B` says which columns hold the name.\n\n"
         "`this` uses the model in hand. `from` uses your own questions, written as a lesson's "
         "are; "
         "an item may also be `Table: viterbi ln`, `By hand` or `Points: 4`. Mark those sheets "
         "with "
         "`grade FOLDER from QUESTIONS`.",
     .example = "worksheet forward 2 seed 7 homework.md",
     .flags = COMMAND_WRITES,
     .run = run_worksheet},
    {.name = "fill",
     .options = OPTIONS(
         {.kind = OPTION_INPUT, .value = "SHEET", .what = "the sheet to fill in", .required = true},
         {.word = "packed", .kind = OPTION_NAME, .value = "TEXT", .what = "the sheet's text"}),
     .summary = "answer a worksheet, to hand it in",
     .details =
         "It asks for each answer in turn, with no hints and no marks, and writes them into the "
         "sheet. `back` goes back, and `leave` stops until you `fill` it again. `packed` is how "
         "a link from `share fill` holds its sheet.",
     .example = "worksheet forward 1 mine.md; fill mine.md",
     .run = run_fill},
    {.name = "share fill",
     .options = OPTIONS(
         {.kind = OPTION_INPUT, .value = "SHEET", .what = "the sheet or folder", .required = true}),
     .summary = "a link that opens a worksheet in the page",
     .details =
         "The link holds the whole sheet, and starts `fill`. Given a folder, it lists a link for "
         "each student, as in `share fill week3 > links.csv`.",
     .example = "worksheet forward 1 mine.md; share fill mine.md",
     .flags = COMMAND_WRITES | COMMAND_TRUSTED,
     .run = run_share_fill},
    {.name = "grade",
     .options = OPTIONS({.kind = OPTION_CHOICE, .value = "ALGORITHM", .choices = algorithm_words},
                        SCALING_OPTION,
                        {.kind = OPTION_INPUT,
                         .value = "FILE",
                         .what = "the file or folder to mark",
                         .required = true},
                        FROM_QUESTIONS),
     .summary = "mark a worksheet, a class, or one table",
     .details =
         "Work that only follows from an earlier error is told apart from a new error. A "
         "filled-in worksheet is marked from its own text, or `from` the questions that you set. "
         "A folder of them gives a row each, as in `grade week3 > marks.csv`, and a page each in "
         "FOLDER/feedback. Any other file is taken as a table for the model in hand: text or CSV, "
         "with time down or across, with or without headers and terms.",
     .example = "forward > mine.csv; grade mine.csv",
     .flags = COMMAND_WRITES,
     .run = run_grade},
    {0},
};

#include "shell/modes/rendered_lesson.h"

#include "base/limits.h"
#include "base/text.h"
#include "lang/define/statement.h"
#include "shell/run.h"
#include "show/report/model_table.h"
#include "tutor/lesson/question.h"

#define COMMAND_PROMPT "    hmmlab>"

enum { MOST_OUTPUT_BYTES = 20000000 };

struct RenderedLesson {
    Host host;
    OutputTarget target;
    Lesson *lesson;
    bool borrows_lesson;
    GArray *pages;
    GString *output;
    size_t written;
    double kept_bytes; /* in the models and data of the pages */
    bool unseen;       /* output is dropped */
    bool was_asked_to_show, keeps_view;
    bool is_format_1; /* so a # begins a comment even within a word */
    Screen *view;
};

static bool capture(Host *host, const char *bytes, size_t length, GError **error) {
    RenderedLesson *rendered = (RenderedLesson *)host;
    if (rendered->unseen)
        return true;
    rendered->written += length;
    if (rendered->written > MOST_OUTPUT_BYTES)
        return FAIL(error, "a lesson may show at most %d MB", MOST_OUTPUT_BYTES / 1000000);
    g_string_append_len(rendered->output, bytes, (gssize)length);
    return true;
}

static void capture_note(Host *host, const char *text) {
    RenderedLesson *rendered = (RenderedLesson *)host;
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) lines = text_wrap(printable, MIN(rendered->target.width, WIDEST_LESSON_TEXT));
    for (char **line = lines; *line && !rendered->unseen && rendered->target.format == FORMAT_TEXT;
         line++)
        g_string_append_printf(rendered->output, "%s\n", *line);
}

static OutputTarget target_of(Host *host) {
    return ((RenderedLesson *)host)->target;
}

static bool capture_view(Host *host, Screen *screen) {
    RenderedLesson *rendered = (RenderedLesson *)host;
    rendered->was_asked_to_show = true;
    if (rendered->keeps_view && !rendered->view) {
        screen->shares++;
        rendered->view = screen;
    }
    return rendered->keeps_view;
}

/* `from` may be NULL, for an empty one. */
static Session *fork_session(const Session *from, Host *host) {
    Session *session = session_new(host);
    session->restricted = true;
    if (!from)
        return session;
    session->settings = from->settings;
    session->settings.pseudocounts = pseudocounts_copy(from->settings.pseudocounts);
    session->said_floating = from->said_floating;
    g_rand_free(session->random);
    session->random = g_rand_copy(from->random);
    session_commit(session, workspace_copy(session_workspace(from)), "");
    session_forget_history(session);
    return session;
}

/* Prose gathers in one report, which is written before any command runs. */
typedef struct {
    RenderedLesson *rendered;
    Session *session;
    Report *report;
    GError **error;
} Renderer;

static Report *report_of(Renderer *renderer) {
    if (!renderer->report)
        renderer->report = session_report(renderer->session);
    return renderer->report;
}

static bool flush(Renderer *renderer) {
    g_autoptr(Report) report = g_steal_pointer(&renderer->report);
    if (report && renderer->rendered->output->len && report->target.format != FORMAT_JSON)
        g_string_append_c(renderer->rendered->output, '\n');
    renderer->session->has_written = false;
    return !report || session_write(renderer->session, report, renderer->error);
}

static char *take_output(RenderedLesson *rendered) {
    char *text = g_strdup(rendered->output->str);
    g_string_truncate(rendered->output, 0);
    return text;
}

/* No more lines of commands are coming, for a matrix or to mend a row. */
static bool settle(Renderer *renderer) {
    return session_finish_statement(renderer->session, renderer->error) &&
           session_settle(renderer->session, renderer->error);
}

static const char *fill(Renderer *renderer, const char *prose) {
    if (!settle(renderer))
        return NULL;
    return lesson_fill(renderer->session->analysis, &report_of(renderer)->fmt, prose,
                       renderer->error);
}

static bool run_line(const RenderedLesson *rendered, Session *session, const char *line,
                     GError **error) {
    g_autofree char *commands = g_strdup(line);
    if (rendered->is_format_1)
        line_cut_at_hash(commands);
    return session_run_commands(session, commands, error);
}

static bool run(Renderer *renderer, const char *line, bool unseen) {
    if (!flush(renderer))
        return false;
    RenderedLesson *rendered = renderer->rendered;
    if (!unseen && rendered->output->len && rendered->target.format != FORMAT_JSON)
        g_string_append_c(rendered->output, '\n');
    rendered->unseen = unseen;
    bool ok = run_line(rendered, renderer->session, line, renderer->error);
    rendered->unseen = false;
    return ok;
}

/* On a narrow screen it loses its indent, and is then broken between words if need be. */
static void add_verbatim(Report *report, const char *markup) {
    enum { NARROW = 60 };
    OutputTarget target = report->target;
    const char *indent = "    ";
    if (!*markup || (target.terminal && target.width < NARROW))
        indent = "";
    g_autofree char *plain = markup_plain(markup, target.ascii);
    int room = target.width - (int)strlen(indent);
    if (!target.terminal || text_width(plain) <= room) {
        report_line(report, "%s%s", indent, markup);
        return;
    }
    g_auto(GStrv) lines = text_wrap(plain, MAX(room - 2, 1));
    for (char **line = lines; *line; line++)
        report_line(report, "%s%s%s", indent, line == lines ? "" : "  ", *line);
}

static bool play_block(Renderer *renderer, const LessonBlock *block) {
    if (block->kind == LESSON_SETUP || block->kind == LESSON_SHOW)
        return run(renderer, block->text, block->kind == LESSON_SETUP);
    if (block->kind == LESSON_COMMAND) {
        report_offer(report_of(renderer), COMMAND_PROMPT, block->text, block->text);
        return true;
    }
    const char *text = fill(renderer, block->text);
    if (!text)
        return false;
    Report *report = report_of(renderer);
    if (block->kind == LESSON_MODEL)
        return report_summary(report, renderer->session->analysis, renderer->error);
    if (block->kind == LESSON_HEADING) {
        report_heading(report, "%s", text);
    } else if (block->kind == LESSON_PROSE) {
        report_say(report, "%s", text);
    } else if (block->kind == LESSON_VERBATIM) {
        add_verbatim(report, text);
    } else {
        int length = (int)strcspn(text, " ");
        const char *words = text + length + strspn(text + length, " ");
        report_item(report, fmt_printf(&report->fmt, "  %.*s", length, text), words);
    }
    return true;
}

/* Runs the page's task, or answers its question. */
static bool play_outcome(Renderer *renderer, const LessonPage *page) {
    if (page->task)
        return run(renderer, page->task, false);
    return !page->question ||
           report_solution(report_of(renderer), renderer->session->analysis, page, renderer->error);
}

/* Each page keeps its own model and data, so that a reader can go back to it. */
static bool keep_state(Renderer *renderer, RenderedPage *shown) {
    RenderedLesson *rendered = renderer->rendered;
    shown->state = fork_session(renderer->session, &rendered->host);
    if (shown != &g_array_index(rendered->pages, RenderedPage, 0))
        rendered->kept_bytes += workspace_bytes_apart(session_workspace(shown[-1].state),
                                                      session_workspace(shown->state));
    return rendered->kept_bytes <= MAX_KEPT_BYTES ||
           FAIL(renderer->error, "the models and data of a lesson's screens may take at most %d MB",
                MAX_KEPT_BYTES / 1000000);
}

static bool play_page(Renderer *renderer, const LessonPage *page, RenderedPage *shown, int *line) {
    RenderedLesson *rendered = renderer->rendered;
    for (guint p = 0; p < page->blocks->len; p++) {
        const LessonBlock *block = &g_array_index(page->blocks, LessonBlock, p);
        *line = block->line;
        if (!play_block(renderer, block))
            return false;
    }
    *line = page->line ? page->line : *line;
    if (page->task)
        report_offer(report_of(renderer), COMMAND_PROMPT, page->task, page->task);
    if (page->question &&
        !(settle(renderer) &&
          report_question(report_of(renderer), renderer->session->analysis, page, renderer->error)))
        return false;
    if (!flush(renderer) || !session_finish_statement(renderer->session, renderer->error))
        return false;
    shown->text = take_output(rendered);
    if (!keep_state(renderer, shown))
        return false;
    rendered->was_asked_to_show = false;
    if (!play_outcome(renderer, page) || !flush(renderer) || !settle(renderer))
        return false;
    shown->outcome = take_output(rendered);
    shown->opens_view = rendered->was_asked_to_show;
    return !progress_stopped(&rendered->host.progress) || FAIL(renderer->error, "interrupted");
}

static void rendered_page_clear(gpointer data) {
    RenderedPage *shown = data;
    g_free(shown->text);
    g_free(shown->outcome);
    g_clear_pointer(&shown->state, session_free);
}

static bool play(RenderedLesson *rendered, const Session *from, GError **error) {
    const Lesson *lesson = rendered->lesson;
    g_array_set_size(rendered->pages, lesson->pages->len);
    g_autoptr(Session) session = fork_session(from, &rendered->host);
    session->settings.format = rendered->target.format;
    Renderer renderer = {rendered, session, NULL, error};
    if (lesson->title)
        report_heading(report_of(&renderer), "%s", lesson->title);
    for (guint p = 0; p < lesson->pages->len; p++) {
        int line = 1;
        if (!play_page(&renderer, lesson_page(lesson, p),
                       &g_array_index(rendered->pages, RenderedPage, p), &line)) {
            g_clear_pointer(&renderer.report, report_free);
            return error_at(error, lesson->source, (size_t)line);
        }
    }
    return true;
}

/* The first line of commands that the pattern matches, outside quotes and comments; or 0. */
static int find_command(const Lesson *lesson, const char *pattern) {
    g_autofree char *whole = g_strconcat("^(?:[^\"#]|\"[^\"]*\")*?", pattern, NULL);
    for (guint p = 0; p < lesson->pages->len; p++) {
        const LessonPage *page = lesson_page(lesson, p);
        for (guint b = 0; b < page->blocks->len; b++) {
            const LessonBlock *block = &g_array_index(page->blocks, LessonBlock, b);
            bool is_run = block->kind == LESSON_SETUP || block->kind == LESSON_SHOW;
            if (is_run && text_matches(block->text, whole))
                return block->line;
        }
        if (page->task && text_matches(page->task, whole))
            return page->line;
    }
    return 0;
}

/* A lesson has no `format` line. It is from 1.0.0, where any # began a comment, if a # touches
 * what cannot be a name: a number, a command's word, or a model to load. */
static int line_of_format_1(const Lesson *lesson) {
    return find_command(lesson, "(?:[\\s:=][\\d./%]++|^\\s*+(?:load |step )?[a-z-]++)#");
}

static RenderedLesson *render(Lesson *lesson, bool borrows_lesson, const Session *user,
                              OutputTarget target, bool inherits, GError **error) {
    g_autoptr(RenderedLesson) rendered = g_new0(RenderedLesson, 1);
    rendered->borrows_lesson = borrows_lesson;
    rendered->host = (Host){.write = capture,
                            .note = capture_note,
                            .target = target_of,
                            .show = capture_view,
                            .progress = user->host->progress};
    rendered->target = target;
    rendered->lesson = lesson;
    rendered->output = g_string_new(NULL);
    rendered->pages = g_array_new(FALSE, TRUE, sizeof(RenderedPage));
    g_array_set_clear_func(rendered->pages, rendered_page_clear);
    int old_line = line_of_format_1(lesson);
    rendered->is_format_1 = old_line > 0;
    if (!play(rendered, inherits ? user : NULL, error)) {
        int line = find_command(lesson, "[^\\s;\"#]#");
        if (line && !old_line)
            error_append(error, ". If the # in line %d begins a comment, put a space before it",
                         line);
        return NULL;
    }
    if (old_line && !borrows_lesson) {
        g_autofree char *note = g_strdup_printf(
            "%s:%d: this was written for hmmlab 1.0.0, so each # is taken to begin a comment. To "
            "bring it up to date, put a space before each.",
            lesson->source, old_line);
        user->host->note(user->host, note);
    }
    /* Nothing would clear an interruption from here on, and it would spoil every later answer. */
    rendered->host.progress = (Progress){0};
    return g_steal_pointer(&rendered);
}

RenderedLesson *rendered_lesson_new(Lesson *lesson, const Session *user, OutputTarget target,
                                    bool inherits, GError **error) {
    return render(lesson, false, user, target, inherits, error);
}

RenderedLesson *rendered_lesson_resized(const RenderedLesson *first, const Session *user, int width,
                                        bool inherits) {
    OutputTarget target = first->target;
    target.width = width;
    return render(first->lesson, true, user, target, inherits, NULL);
}

void rendered_lesson_free(RenderedLesson *rendered) {
    g_array_unref(rendered->pages);
    g_string_free(rendered->output, TRUE);
    if (!rendered->borrows_lesson)
        lesson_free(rendered->lesson);
    g_free(rendered);
}

const Lesson *rendered_lesson_lesson(const RenderedLesson *rendered) {
    return rendered->lesson;
}

const RenderedPage *rendered_page(const RenderedLesson *rendered, guint page) {
    return &g_array_index(rendered->pages, RenderedPage, page);
}

bool rendered_lesson_perform(const RenderedLesson *rendered, guint page, Host *host,
                             GError **error) {
    g_autoptr(Session) session = fork_session(rendered_page(rendered, page)->state, host);
    session->is_scratch = true;
    return run_line(rendered, session, lesson_page(rendered->lesson, page)->task, error);
}

Screen *rendered_lesson_view(RenderedLesson *rendered, guint page) {
    rendered->unseen = rendered->keeps_view = true;
    rendered_lesson_perform(rendered, page, &rendered->host, NULL);
    return g_steal_pointer(&rendered->view);
}

size_t count_lines(const char *text) {
    return count_byte(text, strlen(text), '\n');
}

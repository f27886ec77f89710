#include "shell/stage.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/expression.h"
#include "render/explain.h"
#include "tutor/summary.h"

enum { WIDEST_TEXT = 100, MOST_OUTPUT_BYTES = 20000000 };

struct Stage {
    Host host;
    Page page;
    Lesson *lesson;
    GArray *takes;
    GString *output;
    size_t written;
    double kept_bytes; /* in the models and data of the takes */
    bool unseen;       /* output is dropped */
    bool was_asked_to_show, keeps_view;
    Screen *view;
};

static bool capture(Host *host, const char *bytes, size_t length, GError **error) {
    Stage *stage = (Stage *)host;
    if (stage->unseen)
        return true;
    stage->written += length;
    if (stage->written > MOST_OUTPUT_BYTES)
        return FAIL(error, "a lesson may show at most %d MB", MOST_OUTPUT_BYTES / 1000000);
    g_string_append_len(stage->output, bytes, (gssize)length);
    return true;
}

static void capture_note(Host *host, const char *text) {
    Stage *stage = (Stage *)host;
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) lines = text_wrap(printable, MIN(stage->page.width, WIDEST_TEXT));
    for (char **line = lines; *line && !stage->unseen && stage->page.format == FORMAT_TEXT; line++)
        g_string_append_printf(stage->output, "%s\n", *line);
}

static Page page_of(Host *host) {
    return ((Stage *)host)->page;
}

static bool capture_view(Host *host, Screen *screen) {
    Stage *stage = (Stage *)host;
    stage->was_asked_to_show = true;
    if (stage->keeps_view && !stage->view) {
        screen->shares++;
        stage->view = screen;
    }
    return stage->keeps_view;
}

/* `from` may be NULL, for an empty one. */
static Session *fork_session(const Session *from, Host *host) {
    Session *session = session_new(host);
    session->restricted = true;
    if (!from)
        return session;
    session->settings = from->settings;
    session->settings.pseudocount = num_copy(from->settings.pseudocount);
    session->said_floating = from->said_floating;
    g_rand_free(session->random);
    session->random = g_rand_copy(from->random);
    session_commit(session, problem_copy(session_problem(from)), "");
    session_forget_history(session);
    return session;
}

/* Prose gathers in one report, which is written before any command runs. */
typedef struct {
    Stage *stage;
    Session *session;
    Report *report;
    GError **error;
} Player;

static Report *report_of(Player *player) {
    if (!player->report)
        player->report = session_report(player->session);
    return player->report;
}

static bool flush(Player *player) {
    g_autoptr(Report) report = g_steal_pointer(&player->report);
    if (report && player->stage->output->len && report->page.format != FORMAT_JSON)
        g_string_append_c(player->stage->output, '\n');
    player->session->has_written = false;
    return !report || session_write(player->session, report, player->error);
}

static char *take_output(Stage *stage) {
    char *text = g_strdup(stage->output->str);
    g_string_truncate(stage->output, 0);
    return text;
}

static const char *fill(Player *player, const char *prose) {
    if (!session_settle(player->session, player->error))
        return NULL;
    return lesson_fill(player->session->study, &report_of(player)->pen, prose, player->error);
}

/* With its later lines set under its first word. */
static void say_item(Report *report, const char *label, const char *markup) {
    int indent = (int)strlen(label) + 1;
    g_autofree char *plain = markup_plain(markup, report->page.ascii);
    g_auto(GStrv) lines = text_wrap(plain, MAX(MIN(report->page.width, WIDEST_TEXT) - indent, 10));
    for (char **line = lines; *line; line++)
        report_line(report, "%-*s%s", indent, line == lines ? label : "", *line);
}

static bool run(Player *player, const char *line, bool unseen) {
    if (!flush(player))
        return false;
    Stage *stage = player->stage;
    if (!unseen && stage->output->len && stage->page.format != FORMAT_JSON)
        g_string_append_c(stage->output, '\n');
    stage->unseen = unseen;
    bool ok = session_run_commands(player->session, line, player->error);
    stage->unseen = false;
    return ok;
}

static bool play_piece(Player *player, const Piece *piece) {
    if (piece->kind == PIECE_SETUP || piece->kind == PIECE_SHOW)
        return run(player, piece->text, piece->kind == PIECE_SETUP);
    const char *text = fill(player, piece->text);
    if (!text)
        return false;
    Report *report = report_of(player);
    if (piece->kind == PIECE_MODEL)
        return report_summary(report, player->session->study, player->error);
    if (piece->kind == PIECE_HEADING) {
        report_heading(report, "%s", text);
    } else if (piece->kind == PIECE_PROSE) {
        report_say(report, "%s", text);
    } else if (piece->kind == PIECE_VERBATIM) {
        report_line(report, "%s%s", *text ? "    " : "", text);
    } else {
        int length = (int)strcspn(text, " ");
        say_item(report, pen_printf(&report->pen, "  %.*s", length, text),
                 text + length + (text[length] == ' '));
    }
    return true;
}

static bool put_question(Player *player, const Scene *scene) {
    const char *question = fill(player, scene->question);
    if (!question)
        return false;
    Report *report = report_of(player);
    report_heading(report, "%s", question);
    for (guint c = 0; c < scene->choices->len; c++) {
        const Choice *choice = &g_array_index(scene->choices, Choice, c);
        const char *text = fill(player, choice->text);
        if (!text || (choice->reply && !fill(player, choice->reply)))
            return false;
        say_item(report, pen_printf(&report->pen, "  %c)", 'a' + (int)c), text);
    }
    for (guint h = 0; h < scene->hints->len; h++)
        if (!fill(player, scene->hints->pdata[h]))
            return false;
    return true;
}

static bool give_answer(Player *player, const Scene *scene) {
    enum { MOST_STATES_SHOWN = 60 };
    Report *report = report_of(player);
    Pen *pen = &report->pen;
    for (guint c = 0; c < scene->choices->len; c++) {
        const Choice *choice = &g_array_index(scene->choices, Choice, c);
        if (choice->right)
            report_say(report, "The answer is %c. %s", 'a' + (int)c,
                       fill(player, choice->reply ? choice->reply : choice->text));
    }
    if (!scene->answer)
        return true;
    Study *study = player->session->study;
    g_auto(Value) value = {0};
    if (!expression_evaluate(study, scene->answer, &value, player->error))
        return false;
    report_say(report, "The answer is %s.",
               value.path ? pen_path(pen, value.path, MOST_STATES_SHOWN)
                          : pen_plain_result(pen, value.number));
    g_auto(Reference) reference = {0};
    if (reference_parse(study, scene->answer, &reference, NULL) && !value.path)
        report_explanation(report, study, &reference, NULL);
    return true;
}

/* Each take keeps its own model and data, so that a reader can go back to it. */
static bool keep_state(Player *player, Take *take) {
    Stage *stage = player->stage;
    take->state = fork_session(player->session, &stage->host);
    if (take != &g_array_index(stage->takes, Take, 0))
        stage->kept_bytes +=
            problem_bytes_apart(session_problem(take[-1].state), session_problem(take->state));
    return stage->kept_bytes <= MAX_KEPT_BYTES ||
           FAIL(player->error, "the models and data of a lesson's screens may take at most %d MB",
                MAX_KEPT_BYTES / 1000000);
}

static bool play_scene(Player *player, const Scene *scene, Take *take, int *line) {
    Stage *stage = player->stage;
    for (guint p = 0; p < scene->pieces->len; p++) {
        const Piece *piece = &g_array_index(scene->pieces, Piece, p);
        *line = piece->line;
        if (!play_piece(player, piece))
            return false;
    }
    *line = scene->line ? scene->line : *line;
    if (scene->task)
        report_line(report_of(player), "    hmmlab> %s", scene->task);
    if ((scene->question && !put_question(player, scene)) || !flush(player))
        return false;
    take->text = take_output(stage);
    if (!keep_state(player, take))
        return false;
    stage->was_asked_to_show = false;
    if (!(scene->task ? run(player, scene->task, false) : give_answer(player, scene)) ||
        !flush(player) || !session_settle(player->session, player->error))
        return false;
    take->outcome = take_output(stage);
    take->opens_view = stage->was_asked_to_show;
    return !watch_stopped(&stage->host.watch) || FAIL(player->error, "interrupted");
}

static void take_clear(gpointer data) {
    Take *take = data;
    g_free(take->text);
    g_free(take->outcome);
    g_clear_pointer(&take->state, session_free);
}

Stage *stage_new(Lesson *lesson, const Session *user, Page page, bool inherits, GError **error) {
    g_autoptr(Stage) stage = g_new0(Stage, 1);
    stage->host = (Host){.write = capture,
                         .note = capture_note,
                         .page = page_of,
                         .show = capture_view,
                         .watch = user->host->watch};
    stage->page = page;
    stage->lesson = lesson;
    stage->output = g_string_new(NULL);
    stage->takes = g_array_new(FALSE, TRUE, sizeof(Take));
    g_array_set_clear_func(stage->takes, take_clear);
    g_array_set_size(stage->takes, lesson->scenes->len);

    g_autoptr(Session) session = fork_session(inherits ? user : NULL, &stage->host);
    session->settings.format = page.format;
    Player player = {stage, session, NULL, error};
    if (lesson->title)
        report_heading(report_of(&player), "%s", lesson->title);
    for (guint s = 0; s < lesson->scenes->len; s++) {
        int line = 1;
        if (!play_scene(&player, lesson_scene(lesson, s), &g_array_index(stage->takes, Take, s),
                        &line)) {
            g_clear_pointer(&player.report, report_free);
            error_at(error, lesson->source, (size_t)line);
            return NULL;
        }
    }
    /* Nothing would clear an interruption from here on, and it would spoil every later answer. */
    stage->host.watch = (Watch){0};
    return g_steal_pointer(&stage);
}

void stage_free(Stage *stage) {
    g_array_unref(stage->takes);
    g_string_free(stage->output, TRUE);
    lesson_free(stage->lesson);
    g_free(stage);
}

const Lesson *stage_lesson(const Stage *stage) {
    return stage->lesson;
}

const Take *stage_take(const Stage *stage, guint scene) {
    return &g_array_index(stage->takes, Take, scene);
}

bool stage_perform(const Stage *stage, guint scene, Host *host, GError **error) {
    g_autoptr(Session) session = fork_session(stage_take(stage, scene)->state, host);
    return session_run_commands(session, lesson_scene(stage->lesson, scene)->task, error);
}

Screen *stage_view(Stage *stage, guint scene) {
    stage->unseen = stage->keeps_view = true;
    stage_perform(stage, scene, &stage->host, NULL);
    return g_steal_pointer(&stage->view);
}

size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

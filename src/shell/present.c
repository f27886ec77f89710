#include "shell/present.h"

#include "format/statement.h"
#include "shell/stage.h"
#include "tutor/replace.h"
#include "view/slides.h"

static bool is_definition(const char *line) {
    g_autofree char *word = statement_keyword(&(Scanner){line});
    const Command *command = command_find(word);
    return command && command->flags & COMMAND_DEFINES && !strchr(line, ';');
}

static void end_paragraph(Lesson *lesson, GString *paragraph, int line) {
    if (paragraph->len)
        lesson_add_piece(lesson, PIECE_PROSE, g_strstrip(paragraph->str), line);
    g_string_truncate(paragraph, 0);
}

/* Definitions in a row share a slide. They run after all are shown, since one may mend another. */
static void end_definitions(Lesson *lesson, GArray *definitions) {
    if (!definitions->len)
        return;
    g_array_append_vals(lesson_open_scene(lesson)->pieces, definitions->data, definitions->len);
    g_array_set_size(definitions, 0);
    lesson_add_scene(lesson);
}

Lesson *lesson_of_script(char *script, const char *source, GError **error) {
    g_autoptr(Lesson) lesson = lesson_new(source);
    g_autoptr(GString) paragraph = g_string_new(NULL);
    g_autoptr(GArray) definitions = g_array_new(FALSE, FALSE, sizeof(Piece));
    int number = 0;
    for (char *line; lesson->scenes->len <= MAX_SCENES && (line = text_next_line(&script));) {
        size_t hashes = strspn(g_strstrip(line), "#");
        number++;
        if (*line && !is_definition(line))
            end_definitions(lesson, definitions);
        if (hashes == 1 && line[1] && line[1] != '!') {
            g_string_append_printf(paragraph, " %s", g_strchug(line + 1));
            continue;
        }
        end_paragraph(lesson, paragraph, number - 1);
        if (hashes > 1) {
            if (lesson_open_scene(lesson)->pieces->len)
                lesson_add_scene(lesson);
            lesson_add_piece(lesson, PIECE_HEADING, g_strchug(line + hashes), number);
        } else if (is_definition(line)) {
            g_autofree char *shown = g_strconcat("hmmlab> ", line, NULL);
            lesson_add_piece(lesson, PIECE_VERBATIM, shown, number);
            Piece piece = {PIECE_SETUP, lesson_keep(lesson, line), number};
            g_array_append_val(definitions, piece);
        } else if (*line && !hashes && !g_str_equal(line, "quit")) {
            Scene *scene = lesson_open_scene(lesson);
            scene->task = lesson_keep(lesson, line);
            scene->line = number;
        }
    }
    end_definitions(lesson, definitions);
    end_paragraph(lesson, paragraph, number);
    if (lesson->scenes->len > MAX_SCENES)
        return FAIL_NULL(error, "a presentation may have at most %d slides", MAX_SCENES);
    return g_steal_pointer(&lesson);
}

static void slide_clear(gpointer slide) {
    g_free(((Slide *)slide)->text);
}

static void add_slide(GArray *slides, Slide slide) {
    g_array_append_val(slides, slide);
}

/* A question stands alone before its answer comes. In a script, so does a silent command. */
static GArray *make_slides(const Stage *stage, bool with_views) {
    GArray *slides = g_array_new(FALSE, FALSE, sizeof(Slide));
    g_array_set_clear_func(slides, slide_clear);
    const Lesson *lesson = stage_lesson(stage);
    for (guint s = 0; s < lesson->scenes->len; s++) {
        const Scene *scene = lesson_scene(lesson, s);
        const Take *take = stage_take(stage, s);
        bool has_prose = count_lines(take->text) > (scene->task != NULL);
        bool is_view = with_views && take->opens_view;
        bool is_silent = !lesson->title && scene->task && !is_view && !*take->outcome;
        if (is_silent ||
            (has_prose && (is_view || !*take->outcome || (scene->question && with_views))))
            add_slide(slides, (Slide){.text = g_strdup(take->text)});
        if (is_view)
            add_slide(slides, (Slide){.view = s});
        else if (*take->outcome)
            add_slide(slides, (Slide){.text = g_strconcat(take->text, "\n", take->outcome, NULL),
                                      .adds = scene->question});
    }
    return slides;
}

static Screen *open_view(void *stage, guint scene) {
    return stage_view(stage, scene);
}

bool present(Call *call, Lesson *lesson, GError **error) {
    enum { MARGINS = 2 };
    Page page = call->report->page;
    page.color = page.terminal;
    page.width = MAX(page.width - MARGINS, 1);
    const char *title = lesson->title ? lesson->title : lesson->source;
    g_autoptr(Stage) stage = stage_new(lesson, call->session, page, !lesson->title, error);
    g_autoptr(GArray) slides = stage ? make_slides(stage, true) : NULL;
    if (!slides)
        return false;
    if (!slides->len)
        return FAIL(error, "%s has nothing to show", title);
    g_autoptr(Screen) screen = slides_new(title, slides, open_view, stage);
    if (call_show(call, screen))
        return true;
    g_autoptr(GArray) handout = make_slides(stage, false);
    GString *out = call->report->document = g_string_new(NULL);
    for (guint s = 0; s < handout->len; s++)
        g_string_append_printf(out, "%s\n", g_array_index(handout, Slide, s).text);
    for (Ink ink = 0; ink < INK_COUNT && !call->report->page.color; ink++)
        replace_all(out, ink_escape(ink), "");
    if (page.format == FORMAT_JSON)
        replace_all(out, "\n\n", "\n");
    return true;
}

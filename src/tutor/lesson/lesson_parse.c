/* From Markdown to pages. */
#include "base/text.h"
#include "tutor/check/replace.h"
#include "tutor/lesson/lesson.h"

#include <cmark.h>

#define FOR_EACH_CHILD(child, node)                                                                \
    for (cmark_node * (child) = cmark_node_first_child(node); (child);                             \
         (child) = cmark_node_next(child))

static bool fail_at(const Lesson *lesson, cmark_node *node, const char *message, GError **error) {
    error_set(error, "%s", message);
    return error_at(error, lesson->source, (size_t)cmark_node_get_start_line(node));
}

static const char *text_of(cmark_node *node) {
    const char *literal = cmark_node_get_literal(node);
    return literal ? literal : "";
}

/* Markdown takes the *3* of 2*3*4 for emphasis. Scripts of wide letters have no spaces to go by. */
static bool is_product(cmark_node *emphasis) {
    cmark_node *previous = cmark_node_previous(emphasis);
    const char *before = text_of(previous);
    const char *end = g_utf8_find_prev_char(before, before + strlen(before));
    gunichar last = end ? g_utf8_get_char(end) : ' ';
    return cmark_node_get_type(previous) == CMARK_NODE_CODE || last == ')' || last == '%' ||
           (g_unichar_isalnum(last) && !g_unichar_iswide(last)) ||
           g_ascii_isdigit(*text_of(cmark_node_next(emphasis)));
}

/* The words of a paragraph or a heading. Code keeps its backquotes and a product its stars; other
 * marks are dropped. */
static const char *words_of(Lesson *lesson, cmark_node *node) {
    g_autoptr(GString) words = g_string_new(NULL);
    cmark_iter *walk = node ? cmark_iter_new(node) : NULL;
    while (walk && cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *part = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(part);
        const char *literal = cmark_node_get_literal(part);
        if (type == CMARK_NODE_CODE)
            g_string_append_printf(words, "`%s`", literal);
        else if ((type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG) && is_product(part))
            g_string_append(words, type == CMARK_NODE_EMPH ? "*" : "**");
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            g_string_append_c(words, ' ');
        else if (literal && !g_str_has_prefix(literal, "<!--"))
            g_string_append(words, literal);
    }
    if (walk)
        cmark_iter_free(walk);
    return lesson_keep(lesson, words->str);
}

static const char *after(const char *text, const char *label) {
    size_t length = strlen(label);
    return g_ascii_strncasecmp(text, label, length) == 0
               ? text + length + strspn(text + length, " ")
               : NULL;
}

/* An answer is read again from the source, with the signs of an expression escaped: a star between
 * two operands, and underscores that begin a name. Marks around it are still Markdown. */
static const char *expression_in(Lesson *lesson, GStrv source, cmark_node *paragraph) {
    static const char *const edits[][2] = {
        {"(?m)^[> \\t]*", ""},
        {"`", ""},
        {"([\\w)}%.\\x80-\\xff]\\s*+)\\*(?=[\\s+-]*+[\\w(.\\x80-\\xff])", "\\1\\\\*"},
        {"([(,][\\s\"]*+|(?!^)\\G)_", "\\1\\\\_"}};
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int n = cmark_node_get_start_line(paragraph); n <= cmark_node_get_end_line(paragraph); n++)
        g_string_append_printf(lines, "%s\n", source[n - 1]);
    g_autofree char *text = g_strdup(lines->str);
    for (size_t e = 0; e < G_N_ELEMENTS(edits); e++) {
        g_autofree char *old = text;
        text = replace_matches(old, edits[e][0], edits[e][1]);
    }
    cmark_node *document = cmark_parse_document(text, strlen(text), CMARK_OPT_DEFAULT);
    const char *words = words_of(lesson, document), *colon = strchr(words, ':');
    cmark_node_free(document);
    g_autofree char *bare = g_strstrip(g_strdup(colon ? colon + 1 : words));
    return lesson_keep(lesson, bare + (*bare == '='));
}

static bool read_question_item(Lesson *lesson, GStrv source, LessonPage *page, cmark_node *item,
                               GError **error) {
    cmark_node *first = cmark_node_first_child(item);
    const char *text = words_of(lesson, first);
    const char *hint = after(text, "Hint:");
    const char *right = after(text, "[x]"), *wrong = after(text, "[ ]");
    const char *reply = cmark_node_next(first) ? words_of(lesson, cmark_node_next(first)) : NULL;
    bool has_room = page->choices->len < MAX_CHOICES;
    if (after(text, "Answer:") && !page->answer) {
        page->answer = expression_in(lesson, source, first);
    } else if (after(text, "Working:") && page->answer && !page->working) {
        page->working = expression_in(lesson, source, first);
    } else if (after(text, "Wrong:") && page->answer && has_room) {
        if (!reply)
            return fail_at(lesson, item, "put the reply to a `Wrong:` in an item under it", error);
        LessonChoice choice = {expression_in(lesson, source, first), reply, false};
        g_array_append_val(page->choices, choice);
    } else if (hint) {
        g_ptr_array_add(page->hints, (gpointer)hint);
    } else if ((right || wrong) && has_room) {
        LessonChoice choice = {right ? right : wrong, reply, right};
        g_array_append_val(page->choices, choice);
    } else {
        return fail_at(lesson, item,
                       "a question lists up to 26 choices, `[ ]` and `[x]`, or one `Answer:` and "
                       "then any `Working:` and `Wrong:`; and any number of `Hint:`",
                       error);
    }
    return true;
}

/* A quotation that has no list is only a quotation. */
static bool read_quote(Lesson *lesson, GStrv source, cmark_node *quote, GError **error) {
    cmark_node *list = cmark_node_last_child(quote), *asked = cmark_node_previous(list);
    bool is_question = cmark_node_get_type(list) == CMARK_NODE_LIST;
    FOR_EACH_CHILD(child, quote) {
        const char *words = words_of(lesson, child);
        if (!is_question && strstr(words, "Answer:"))
            return fail_at(lesson, child, "put `Answer:` in a list, as `> - Answer: ...`", error);
        if (!is_question || (child != list && child != asked))
            lesson_add_block(lesson, LESSON_PROSE, words, cmark_node_get_start_line(child));
    }
    if (!is_question)
        return true;
    if (!asked)
        return fail_at(lesson, quote, "the question itself is missing, before its list", error);
    LessonPage *page = lesson_open_page(lesson);
    page->question = words_of(lesson, asked);
    page->line = cmark_node_get_start_line(quote);
    bool has_letters = false;
    FOR_EACH_CHILD(item, list) {
        if (!read_question_item(lesson, source, page, item, error))
            return false;
        has_letters |= *words_of(lesson, cmark_node_first_child(item)) == '[';
    }
    bool can_be_right = false;
    for (guint c = 0; c < page->choices->len; c++)
        can_be_right |= g_array_index(page->choices, LessonChoice, c).right;
    if (page->answer ? has_letters : !can_be_right)
        return fail_at(lesson, quote,
                       "a question needs either an `Answer:` or a choice marked `[x]`", error);
    return true;
}

static bool read_code(Lesson *lesson, cmark_node *block, GError **error) {
    static const char *const kinds[] = {"", "text", "setup", "show", "try", "model", NULL};
    static const LessonBlockKind blocks[] = {LESSON_VERBATIM, LESSON_VERBATIM, LESSON_SETUP,
                                             LESSON_SHOW,     LESSON_SETUP,    LESSON_SETUP};
    const char *info = cmark_node_get_fence_info(block);
    int kind = text_index(info, kinds), number = cmark_node_get_start_line(block);
    if (kind < 0)
        return fail_at(lesson, block, "a block is marked setup, model, show, try or text", error);
    g_autofree char *body = g_strchomp(g_strdup(cmark_node_get_literal(block)));
    if (g_str_equal(info, "try")) {
        if (!*body || strchr(body, '\n'))
            return fail_at(lesson, block, "a `try` block holds one line of commands", error);
        LessonPage *page = lesson_open_page(lesson);
        page->task = lesson_keep(lesson, g_strchug(body));
        page->line = number + 1;
        return true;
    }
    g_auto(GStrv) lines = g_strsplit(body, "\n", -1);
    for (char **line = lines; *line; line++)
        lesson_add_block(lesson, blocks[kind], *line, ++number);
    if (g_str_equal(info, "model"))
        lesson_add_block(lesson, LESSON_MODEL, "", number);
    return true;
}

static void read_list(Lesson *lesson, cmark_node *list) {
    int number = cmark_node_get_list_start(list);
    bool numbered = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST;
    FOR_EACH_CHILD(item, list) {
        g_autoptr(GString) text = g_string_new("-");
        if (numbered)
            g_string_printf(text, "%d.", number++);
        FOR_EACH_CHILD(part, item)
        g_string_append_printf(text, " %s", words_of(lesson, part));
        lesson_add_block(lesson, LESSON_ITEM, text->str, cmark_node_get_start_line(item));
    }
}

static bool shows_something(const LessonPage *page) {
    return page_has_text(page) || page->task;
}

static bool read_block(Lesson *lesson, GStrv source, cmark_node *block, GError **error) {
    cmark_node_type type = cmark_node_get_type(block);
    int line = cmark_node_get_start_line(block);
    if (type == CMARK_NODE_HEADING && !lesson->title) {
        lesson->title = words_of(lesson, block);
        return true;
    }
    if ((type == CMARK_NODE_HEADING || type == CMARK_NODE_THEMATIC_BREAK) &&
        shows_something(lesson_open_page(lesson)))
        lesson_add_page(lesson);
    if (type == CMARK_NODE_HEADING || type == CMARK_NODE_PARAGRAPH)
        lesson_add_block(lesson, type == CMARK_NODE_HEADING ? LESSON_HEADING : LESSON_PROSE,
                         words_of(lesson, block), line);
    if (type == CMARK_NODE_LIST)
        read_list(lesson, block);
    if (lesson->pages->len > MAX_PAGES)
        return fail_at(lesson, block, "a lesson may have at most 1000 screens", error);
    return type == CMARK_NODE_BLOCK_QUOTE  ? read_quote(lesson, source, block, error)
           : type == CMARK_NODE_CODE_BLOCK ? read_code(lesson, block, error)
                                           : true;
}

Lesson *lesson_parse(const char *markdown, const char *source, GError **error) {
    g_autoptr(Lesson) lesson = lesson_new(source);
    cmark_node *document = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);
    g_autofree char *plain = replace_matches(markdown, "\\r\\n?", "\n");
    g_auto(GStrv) lines = g_strsplit_set(plain, "\n", -1);
    bool ok = true;
    FOR_EACH_CHILD(block, document)
    ok = ok && read_block(lesson, lines, block, error);
    cmark_node_free(document);
    if (!ok)
        return NULL;
    if (!shows_something(lesson_open_page(lesson)))
        g_ptr_array_remove_index(lesson->pages, lesson->pages->len - 1);
    if (!lesson->title || !lesson->pages->len)
        return FAIL_NULL(error, "%s is not a lesson: it needs a `# Title`, and some text after it",
                         source);
    return g_steal_pointer(&lesson);
}

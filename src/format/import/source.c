#include "format/import/source.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "format/import/inflow.h"

#include <string.h>

enum { HEAD_BYTES = 1 << 14 };

struct Source {
    Inflow *inflow;
    const char *name;
    Watch *watch;
    bool surveyed, ended;
    GString *block; /* the latest */
    GString *held;  /* the end of the block before, which may be half a character or half a CRLF */
    char *head;
};

static void hold_back_last_character(Source *source) {
    GString *block = source->block;
    size_t keep = block->len - 1;
    while (block->len - keep < 4 && (block->str[keep] & 0xC0) == 0x80)
        keep--;
    if (block->str[keep] != '\r' && !(block->str[keep] & 0x80))
        return;
    g_string_append_len(source->held, block->str + keep, (gssize)(block->len - keep));
    g_string_truncate(block, keep);
}

static bool next_block(Source *source, size_t line, GError **error) {
    GString *block = g_string_truncate(source->block, 0);
    g_string_append_len(block, source->held->str, (gssize)source->held->len);
    g_string_truncate(source->held, 0);
    while (!inflow_ended(source->inflow) && block->len < INFLOW_BLOCK_BYTES)
        if (!inflow_next(source->inflow, block, error))
            return false;
    source->ended = inflow_ended(source->inflow);
    if (!source->ended)
        hold_back_last_character(source);
    return text_from_block(block, source->name, line, error);
}

/* Where to cut a text that goes on: after its last line, or else its last word. */
static size_t place_to_cut(const char *text, size_t length) {
    for (const char *mark = "\n \t,"; *mark; mark++) {
        if (!memchr(text, *mark, length))
            continue;
        while (text[length - 1] != *mark)
            length--;
        break;
    }
    return length;
}

static char *head_of(const GString *block) {
    if (block->len <= HEAD_BYTES)
        return g_strdup(block->str);
    const char *end = g_utf8_find_prev_char(block->str, block->str + HEAD_BYTES);
    return g_strndup(block->str, place_to_cut(block->str, (size_t)(end - block->str)));
}

Source *source_new(FILE *stream, const char *name, Watch *watch, GError **error) {
    g_autoptr(Source) source = g_new0(Source, 1);
    source->name = name;
    source->watch = watch;
    source->block = g_string_new(NULL);
    source->held = g_string_new(NULL);
    source->inflow = inflow_new(stream, name, watch, error);
    if (!source->inflow || !next_block(source, 1, error))
        return NULL;
    source->head = head_of(source->block);
    return g_steal_pointer(&source);
}

void source_free(Source *source) {
    inflow_free(source->inflow);
    g_string_free(source->block, TRUE);
    g_string_free(source->held, TRUE);
    g_free(source->head);
    g_free(source);
}

const char *source_name(const Source *source) {
    return source->name;
}

bool source_has_extension(const Source *source, const char *extension) {
    g_autofree char *name = g_ascii_strdown(source->name, -1);
    if (g_str_has_suffix(name, ".gz"))
        *strrchr(name, '.') = '\0';
    return g_str_has_suffix(name, extension);
}

Watch *source_watch(const Source *source) {
    return source->watch;
}

const char *source_head(const Source *source) {
    return source->head;
}

bool source_survey(Source *source, size_t harmless, BlockTaker take, void *user, GError **error) {
    if (source->surveyed || source->ended)
        return true;
    source->surveyed = true;
    GString *block =
        g_string_append_len(source->block, source->held->str, (gssize)source->held->len);
    g_string_truncate(source->held, 0);
    while (!inflow_ended(source->inflow) && inflow_may_exceed(source->inflow, harmless)) {
        if (take && !take(block, user, error)) {
            g_prefix_error(error, "%s: ", source->name);
            return false;
        }
        if (!inflow_next(source->inflow, g_string_truncate(block, 0), error))
            return false;
    }
    return inflow_restart(source->inflow, error) && next_block(source, 1, error);
}

char *source_text(Source *source, GError **error) {
    if (!source_survey(source, MAX_TEXT_FILE_BYTES, NULL, NULL, error))
        return NULL;
    g_autoptr(GString) text = g_string_new(source->block->str);
    for (size_t line = 1; !source->ended;) {
        line += count_byte(source->block->str, source->block->len, '\n');
        if (!next_block(source, line, error))
            return NULL;
        g_string_append_len(text, source->block->str, (gssize)source->block->len);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

typedef struct {
    PieceTaker take;
    void *user;
    size_t line;
    bool inside_line;
} Splitter;

static bool hand_over(Splitter *splitter, char *text, size_t length, bool ends_line,
                      GError **error) {
    char following = text[length];
    text[length] = '\0';
    Piece piece = {text, length, !splitter->inside_line, ends_line};
    if (!splitter->take(&piece, splitter->user, error))
        return false;
    text[length] = following;
    splitter->inside_line = !ends_line;
    splitter->line += ends_line;
    return true;
}

/* Leaves in `text` the start of a line, or of a word, that the next block completes. */
static bool split(Splitter *splitter, GString *text, bool last, GError **error) {
    char *at = text->str, *end = at + text->len;
    for (char *line_end; (line_end = memchr(at, '\n', (size_t)(end - at)));) {
        bool empty = line_end == at && !splitter->inside_line;
        if (!hand_over(splitter, at, (size_t)(line_end - at), true, error))
            return false;
        size_t skipped = empty ? strspn(line_end + 1, "\n") : 0;
        splitter->line += skipped;
        at = line_end + 1 + skipped;
    }
    size_t left = (size_t)(end - at);
    if (last ? left || splitter->inside_line : left > HEAD_BYTES) {
        size_t length = last ? left : place_to_cut(at, left);
        if (!hand_over(splitter, at, length, last, error))
            return false;
        at += length;
    }
    g_string_erase(text, 0, at - text->str);
    return true;
}

bool source_each_piece(Source *source, PieceTaker take, void *user, GError **error) {
    Splitter splitter = {take, user, 1, false};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!source_survey(source, MAX_TEXT_FILE_BYTES, NULL, NULL, error))
        return false;
    do {
        g_string_append_len(text, source->block->str, (gssize)source->block->len);
        if (!split(&splitter, text, source->ended, error))
            return error_at(error, source->name, splitter.line);
        if (source->ended)
            return true;
    } while (next_block(source, splitter.line, error));
    return false;
}

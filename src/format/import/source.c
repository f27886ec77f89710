#include "format/import/source.h"

#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { HEAD_BYTES = 1 << 14, GZIP_WRAPPER = 16 };

struct Source {
    FILE *stream;
    const char *name;
    Watch *watch;
    guint64 size, taken, produced; /* of the file, if known; from it; after inflating */
    bool gzipped, in_member, ended;
    z_stream input; /* holds what is left of `raw`, even for a plain file */
    guint8 raw[SOURCE_BLOCK_BYTES];
    GString *block; /* the latest */
    GString *held;  /* the end of the block before, which may be half a character or half a CRLF */
    char *head;
};

static bool fill_input(Source *source, GError **error) {
    if (source->input.avail_in || feof(source->stream))
        return true;
    source->input.next_in = source->raw;
    source->input.avail_in = (uInt)fread(source->raw, 1, sizeof source->raw, source->stream);
    source->taken += source->input.avail_in;
    /* Where the size is not known, the bar creeps. */
    guint64 whole = source->size ? source->size : source->taken + 100000000;
    if (!watch_continue(source->watch, "reading", (double)source->taken / (double)whole))
        return FAIL(error, "interrupted");
    if (ferror(source->stream))
        return FAIL(error, "cannot read %s: %s", source->name, g_strerror(errno));
    return file_check_size(source->name, source->taken, error);
}

/* A file may have many members, as those of bgzip do. gzread would take one whose first bytes are
 * damaged for the end of the file, and lose the rest in silence. */
static bool append_inflated(Source *source, GString *block, GError **error) {
    z_stream *input = &source->input;
    size_t before = block->len;
    input->next_out = (Bytef *)g_string_set_size(block, before + SOURCE_BLOCK_BYTES)->str + before;
    input->avail_out = SOURCE_BLOCK_BYTES;
    int status = inflate(input, Z_NO_FLUSH);
    g_string_truncate(block, block->len - input->avail_out);
    source->produced += block->len - before;
    source->in_member = status != Z_STREAM_END;
    if ((source->in_member ? status : inflateReset(input)) != Z_OK)
        return FAIL(error, "%s is gzipped, but damaged or cut short", source->name);
    return file_check_size(source->name, source->produced, error);
}

static bool append_bytes(Source *source, GString *block, GError **error) {
    if (!fill_input(source, error))
        return false;
    source->ended = !source->input.avail_in && !source->in_member;
    if (source->gzipped)
        return source->ended || append_inflated(source, block, error);
    g_string_append_len(block, (char *)source->raw, source->input.avail_in);
    source->input.avail_in = 0;
    return true;
}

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
    while (!source->ended && block->len < SOURCE_BLOCK_BYTES)
        if (!append_bytes(source, block, error))
            return false;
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
    source->stream = stream;
    source->name = name;
    source->watch = watch;
    source->block = g_string_new(NULL);
    source->held = g_string_new(NULL);
    struct stat status;
    if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode))
        source->size = (guint64)status.st_size;
    if (!file_check_size(name, source->size, error) || !fill_input(source, error))
        return NULL;
    if (memcmp(source->raw, "PK\3\4", 4) == 0)
        return FAIL_NULL(error, "%s is a workbook or a zip archive; save its table as CSV", name);
    source->gzipped = memcmp(source->raw, "\x1F\x8B", 2) == 0;
    if (source->gzipped && inflateInit2(&source->input, MAX_WBITS + GZIP_WRAPPER) != Z_OK)
        return FAIL_NULL(error, "there is not enough memory to inflate %s", name);
    if (!next_block(source, 1, error))
        return NULL;
    source->head = head_of(source->block);
    return g_steal_pointer(&source);
}

void source_free(Source *source) {
    if (source->gzipped)
        inflateEnd(&source->input);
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

char *source_text(Source *source, GError **error) {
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
    do {
        g_string_append_len(text, source->block->str, (gssize)source->block->len);
        if (!split(&splitter, text, source->ended, error))
            return error_at(error, source->name, splitter.line);
        if (source->ended)
            return true;
    } while (next_block(source, splitter.line, error));
    return false;
}

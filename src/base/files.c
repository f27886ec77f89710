#include "base/files.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

static void unify_line_ends(GString *text) {
    char *out = memchr(text->str, '\r', text->len);
    if (!out)
        return;
    for (const char *in = out; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    g_string_truncate(text, (gsize)(out - text->str));
}

/* Several times faster than validating, which a genome would notice. */
static bool is_ascii_text(const GString *bytes) {
    guint64 bits = 0, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= bytes->len; at += sizeof word) {
        memcpy(&word, bytes->str + at, sizeof word);
        bits |= word;
    }
    memcpy(&word, bytes->str + at, bytes->len - at);
    return !((bits | word) & 0x8080808080808080) && strlen(bytes->str) == bytes->len;
}

bool text_from_block(GString *bytes, const char *name, size_t line, GError **error) {
    const char *bad = NULL;
    if (!is_ascii_text(bytes) && !g_utf8_validate_len(bytes->str, bytes->len, &bad)) {
        line += count_byte(bytes->str, (size_t)(bad - bytes->str), '\n');
        return FAIL(error, "%s:%zu: this is not UTF-8 text; save the file as UTF-8", name, line);
    }
    if (g_str_has_prefix(bytes->str, "\xEF\xBB\xBF"))
        g_string_erase(bytes, 0, 3);
    unify_line_ends(bytes);
    return true;
}

bool text_from_bytes(GString *bytes, const char *name, GError **error) {
    return text_from_block(bytes, name, 1, error);
}

bool file_check_size(const char *name, guint64 bytes, GError **error) {
    return bytes <= MAX_TEXT_FILE_BYTES ||
           FAIL(error, "%s is over the limit of %d MB", name, MAX_TEXT_FILE_BYTES / 1000000);
}

static bool read_stream(FILE *stream, const char *path, GString *bytes, GError **error) {
    GStatBuf status;
    if (fstat(fileno(stream), &status) == 0 && !file_check_size(path, status.st_size, error))
        return false;
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;) {
        g_string_append_len(bytes, block, (gssize)count);
        if (!file_check_size(path, bytes->len, error))
            return false;
        if (memchr(block, 0, count))
            break; /* not text, and a device may never end */
    }
    return !ferror(stream) || FAIL(error, "cannot read %s: %s", path, g_strerror(errno));
}

char *file_read_text(const char *path, GError **error) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return FAIL_NULL(error, "cannot read %s: %s", path, g_strerror(errno));
    GString *bytes = g_string_new(NULL);
    bool ok = read_stream(stream, path, bytes, error) && text_from_bytes(bytes, path, error);
    fclose(stream);
    return g_string_free(bytes, !ok);
}

gint64 file_change_time(const GStatBuf *status) {
#ifdef __APPLE__
    struct timespec time = status->st_ctimespec;
#else
    struct timespec time = status->st_ctim;
#endif
    return (gint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

char *state_file_path(const char *name) {
    /* The XDG specification says to ignore a relative path, and GLib does not. */
    const char *state = g_get_user_state_dir();
    g_autofree char *folder =
        g_path_is_absolute(state)
            ? g_build_filename(state, "hmmlab", NULL)
            : g_build_filename(g_get_home_dir(), ".local", "state", "hmmlab", NULL);
    g_mkdir_with_parents(folder, 0700);
    return g_build_filename(folder, name, NULL);
}

/* A file that is far too long is not read, and a line's end counts once however it is written. */
char *file_read_at_most(const char *path, size_t most, const char *what, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || (size_t)status.st_size <= 2 * most) {
        g_autofree char *text = file_read_text(path, error);
        if (!text || strlen(text) <= most)
            return g_steal_pointer(&text);
    }
    return FAIL_NULL(error, "%s is over the %zu kB that %s may have", path, most / 1000, what);
}

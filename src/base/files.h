/* Reading and writing whole files. */
#pragma once

#include "base/writer.h"

#include <glib/gstdio.h>

/* Checks that bytes are UTF-8, drops a byte-order mark, and makes every line end a newline.
 * Works in place; `name` is for the message. */
bool text_from_bytes(GString *bytes, const char *name, GError **error);
/* The same for a part of a file that begins on `line`. */
bool text_from_block(GString *bytes, const char *name, size_t line, GError **error);

/* Fails if a file of this many bytes is over the limit. */
bool file_check_size(const char *name, guint64 bytes, GError **error);

/* A whole file as text, by text_from_bytes. */
char *file_read_text(const char *path, GError **error);

/* The same, for one of at most `most` bytes. `what` is for the message: "a lesson". */
char *file_read_at_most(const char *path, size_t most, const char *what, GError **error);

/* When the file or its attributes last changed, in nanoseconds. */
gint64 file_change_time(const GStatBuf *status);

/* Whether there is a file that a write would replace: no device or pipe, and not the file behind
 * standard output or /dev/fd/N. Those are added to. */
bool file_is_ordinary(const char *path);

/* Replaces the file in one step, so that a failure leaves the old one whole. */
bool file_write(const char *path, const char *bytes, size_t length, GError **error);
/* The same, with whatever `contents` writes, in one piece or more. */
typedef bool (*Contents)(Writer writer, void *user, GError **error);
bool file_fill(const char *path, Contents contents, void *user, GError **error);
/* Contents: the bytes of a GString. */
bool send_string(Writer writer, void *string, GError **error);

/* The path of `name` in hmmlab's XDG state folder, which is created if need be. */
char *state_file_path(const char *name);

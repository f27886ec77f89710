/* Reading and writing whole files. */
#pragma once

#include "base/error.h"

/* Checks that bytes are UTF-8, drops a byte-order mark, and makes every line end a newline.
 * Works in place; `name` is for the message. */
bool text_from_bytes(GString *bytes, const char *name, GError **error);

/* A whole file as text, by text_from_bytes. */
char *file_read_text(const char *path, GError **error);

/* Replaces the file in one step, so that a failure leaves the old one whole. */
bool file_write(const char *path, const char *bytes, size_t length, GError **error);

/* The path of `name` in hmmlab's XDG state folder, which is created if need be. */
char *state_file_path(const char *name);

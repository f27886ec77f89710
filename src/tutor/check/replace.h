/* Replacing in a student's text. GLib's own ways take time by the square of its length. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Returns whether there was any. */
bool replace_all(GString *text, const char *old, const char *replacement);

/* The pattern matches bytes, so a character outside ASCII cannot stand in a [class]. It
 * may not use \s, which would match the bytes 0x85 and 0xA0 within a letter such as Å or à. */
GRegex *byte_regex_new(const char *pattern);
/* The text with every match of such a pattern replaced. */
char *replace_matches(const char *text, const char *pattern, const char *replacement);

typedef struct {
    const char *pattern, *replacement;
} Replacement;

/* The same for each of the replacements in turn. */
char *replace_each(const char *text, const Replacement *replacements, size_t count);

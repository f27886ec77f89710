/* UTF-8 text as a terminal shows it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Newer GLibs have a macro of this name, which measures the whole text first. That would make a
 * scan of a long line quadratic, so the function is used. */
#undef g_str_has_prefix

int char_width(gunichar c);
int text_width(const char *text);

/* The text, or its start and an ellipsis, in at most `width` cells. */
char *text_shorten(const char *text, int width);

/* Lines of at most `width` cells, broken at spaces where there are any. */
GStrv text_wrap(const char *text, int width);

bool char_is_control(gunichar c);
bool text_has_control(const char *text);

/* Safe for a terminal: bad bytes, and controls other than newline and tab, become '?'. */
char *text_printable(const char *text);

/* Spells out mathematical signs and Greek letters. Other characters stay. */
char *text_to_ascii(const char *text);

/* The candidate that `word` is most likely a slip for, or NULL. */
const char *text_nearest(const char *word, const char *const *candidates, size_t count);

/* The index of `word` in a list that ends with NULL, or -1. */
int text_index(const char *word, const char *const *words);

size_t count_byte(const char *bytes, size_t length, char byte);

/* Each cuts the next line, or word, off `*text`, in place; NULL when there are no more. */
char *text_next_line(char **text);
char *text_next_word(char **text);

/* In the regular expression, ^ and $ hold at each line. */
bool text_matches(const char *text, const char *pattern);
/* The number of the line that `place` is on, from 1. */
size_t text_line_at(const char *text, const char *place);

/* Adds a remark for the user to `notes`, which owns it. */
void notes_add(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

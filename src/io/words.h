/* Small helpers for the readers of other programs' files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds a string to `notes`, which owns it. */
void import_note(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Cuts the next word off *text, in place; NULL when there are no more. */
char *next_word(char **text);

/* In the regular expression, ^ and $ hold at each line. */
bool text_matches(const char *text, const char *pattern);
/* Counts from 1. */
size_t line_at(const char *text, const char *place);

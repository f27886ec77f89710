/* Splits a line into statements. Outside quotes, a ';' ends one, and a '#' that starts a word ends
 * the line. */
#pragma once

#include "base/scan.h"

/* Moves *cursor past the next statement and returns it; NULL when the line is done. In the free
 * text of a title or a credit, a ';' counts only before a word that `is_keyword` knows,
 * and never if that is NULL. */
char *statement_next(const char **cursor, bool (*is_keyword)(const char *word));

/* Takes a statement's first word, in lower case, and a colon after it. */
char *statement_keyword(Scanner *statement);

/* Whether some '#' does not start a word. */
bool text_has_hash_in_word(const char *text);

/* Drops a comment by the rule of format 1, where any '#' outside quotes began one. */
void line_cut_at_hash(char *line);

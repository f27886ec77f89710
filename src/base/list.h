/* Lists as Python, R and MATLAB write them: ['a', 'b'], c("a", "b"), np.array([1, 2]). */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The first bracket of a list with which `text` begins, past any `name =` and `array`; or NULL. */
const char *list_opening(const char *text);

/* Counts brackets, outside quotes, into *depth. Stops past the one that brings it to 0, or else at
 * the end of the text. */
const char *list_skip(const char *text, int *depth);

/* If a name in single or double quotes is next, moves past it and puts it in `name`. */
bool list_take_quoted(const char **at, GString *name);

typedef enum { LIST_DONE, LIST_BARE, LIST_QUOTED, LIST_CLOSE } ListToken;

/* The next name, which it puts in `name`, or the next closing bracket. */
ListToken list_next(const char **at, GString *name);

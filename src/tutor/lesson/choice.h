/* Finds which choice a student means. `choices` holds their texts, as markup. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* By its letter, or by words that only it has. False if the line names none, or several. */
bool choice_read(const GPtrArray *choices, const char *question, const char *line, int *index,
                 GError **error);

bool line_is_in_choice(const GPtrArray *choices, const char *line, bool only_at_start);

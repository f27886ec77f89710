/* One line of typing inside a view. */
#pragma once

#include "view/screen.h"

typedef struct {
    GString *text;
    size_t cursor; /* in bytes */
} Field;

void field_set(Field *field, const char *text);
void field_clear(Field *field);
void field_press(Field *field, Key key);
/* On the bottom row, scrolled to keep the cursor in sight. */
void field_draw(const Field *field, Grid *grid, const char *prompt);

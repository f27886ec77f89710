/* One line of typing inside a view. */
#pragma once

#include "view/screen.h"

typedef struct {
    GString *text;
    size_t cursor; /* in bytes */
} InputLine;

void input_line_set(InputLine *input, const char *text);
void input_line_clear(InputLine *input);
void input_line_press(InputLine *input, Key key);
/* On the bottom row, scrolled to keep the cursor in sight. */
void input_line_draw(const InputLine *input, Grid *grid, const char *prompt);

/* One table of keys feeds a view, its footer and its help. */
#pragma once

#include "view/screen.h"

/* Before a hint that gives way to the others in a narrow window. */
#define IF_ROOM "+"

typedef struct {
    Key keys[4];
    const char *label; /* the keys, as help names them */
    const char *help;
    const char *hint; /* "KEY what", for the footer; or NULL */
    Effect (*act)(Screen *screen, Key key);
} Binding;

/* An action for any table. */
Effect close_view(Screen *screen, Key key);

/* A table ends with an entry that has no label. NULL if the key is not in it. */
const Binding *binding_for(const Binding *table, Key key);

/* On the bottom row. If they do not all fit, the last two, for help and leaving, still do. */
void draw_key_hints(Grid *grid, const Binding *table);
/* Over the whole grid. */
void draw_key_help(Grid *grid, const Binding *table);

/* On the top row. The subject is shortened to leave room for the status. */
void draw_title(Grid *grid, const char *subject, const char *status);

/* If the window is too narrow, or has no rows to spare, says so in it. */
bool window_is_usable(Grid *grid, int spare_rows);

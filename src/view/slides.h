/* A presentation: slides of text and live views, all played from one key. */
#pragma once

#include "view/screen.h"

typedef struct {
    char *text; /* terminal output, with style_escape's colours; NULL for a view */
    guint view; /* for the opener */
    bool adds;  /* it repeats the slide before, so if it is too tall, its end matters most */
} Slide;

/* Makes a view afresh. It may return NULL. */
typedef Screen *(*ViewOpener)(void *user, guint view);

/* It borrows `title` and `slides`, which must not be empty. */
Screen *slides_new(const char *title, const GArray *slides, ViewOpener open, void *user);

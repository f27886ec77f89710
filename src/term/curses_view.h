/* Runs a Screen on the terminal. No other file includes curses, whose macros collide with ours. */
#pragma once

#include "base/progress.h"
#include "view/screen.h"

/* False, at once, if the terminal is unknown or cannot place its cursor. */
bool curses_show(Screen *screen, bool ascii, bool color, const Progress *progress);

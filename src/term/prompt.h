/* The interactive prompt, on GNU readline. */
#pragma once

#include "term/console.h"

/* Until `quit`, Ctrl-D or a hang-up. */
void prompt_run(Session *session, Console *console);

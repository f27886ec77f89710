/* A link to the page: its address, a #, and URL-encoded commands. */
#pragma once

#include "shell/command.h"

/* Runs the commands of `link`, with no more rights than a lesson has. A last line that would start
 * a lesson or practice is not run, but typed at the prompt for the user to enter. */
bool link_open(Session *session, const char *link, GError **error);

bool run_share(Call *call, GError **error);

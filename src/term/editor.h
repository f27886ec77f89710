/* The user's editor. */
#pragma once

#include "shell/session.h"

/* Returns when the user has finished with the file. */
bool editor_run(Host *host, const char *path, GError **error);

/* The user's editor. */
#pragma once

#include "base/error.h"

struct Host;

/* Returns when the user has finished with the file. */
bool editor_run(struct Host *host, const char *path, GError **error);

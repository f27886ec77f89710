/* Prints a path a piece at a time, so that a chromosome's needs no memory for its text. */
#pragma once

#include "shell/command.h"

/* `path` may be NULL. */
bool is_worth_streaming(const Call *call, const Codes *path);
bool stream_path(Call *call, const Codes *path, GError **error);

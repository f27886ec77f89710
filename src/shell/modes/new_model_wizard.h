/* `new`: asks for each part of a model in turn. Nothing changes until the last answer. */
#pragma once

#include "shell/command.h"

bool run_new(Call *call, GError **error);

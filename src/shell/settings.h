/* `set`: how numbers and tables are computed and shown. */
#pragma once

#include "shell/command.h"

#define SETTING_WORDS "numbers digits places table arithmetic format seed pseudocount"

bool run_set(Call *call, GError **error);

/* Help and the command reference, both made from the table of commands. */
#pragma once

#include "shell/command.h"

#define HELP_TOPICS "@concept concepts formulas expressions variants all"

bool run_help(Call *call, GError **error);

/* The reference as sections of a manual page. */
void help_append_roff(GString *out);

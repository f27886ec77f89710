/* The commands that make a profile and align to it. */
#pragma once

#include "shell/command.h"

bool run_profile(Call *call, GError **error);
bool run_align(Call *call, GError **error);

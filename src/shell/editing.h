/* `edit`. The editor works on a file among those of `recover`, which goes only once its text is in
 * use, so nothing typed is lost however the editor or hmmlab ends. */
#pragma once

#include "shell/command.h"

bool run_edit(Call *call, GError **error);

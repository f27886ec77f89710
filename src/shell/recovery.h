/* Work that was typed but not saved is kept in the state folder, one file for each piece of work,
 * so that `recover` can bring it back after a quit, a hang-up or a crash. */
#pragma once

#include "shell/command.h"

/* Brings the file up to date. Between lines, a large model waits until `leaving`. */
void recovery_update(Session *session, bool leaving);
/* Other work is about to be loaded: the file stays, and the next change starts another. */
void recovery_set_aside(Session *session);
/* The work has been saved. */
void recovery_discard(Session *session);

/* Whether a session left unsaved work in the last few days. */
bool recovery_is_recent(const Session *session);

bool run_recover(Call *call, GError **error);

#include "term/editor.h"

#include "term/signals.h"

#include <sys/wait.h>

bool editor_run(G_GNUC_UNUSED struct Host *host, const char *path, GError **error) {
    /* The user's setting is a command line. The path is passed as an argument, never as text. */
    const char *arguments[] = {"/bin/sh", "-c", "eval \"${VISUAL:-${EDITOR:-vi}}\" '\"$1\"'",
                               "sh",      path, NULL};
    int status = 0;
    bool ran = g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL,
                            NULL, NULL, NULL, &status, NULL);
    signals_take_interrupt(); /* any Ctrl-C was meant for the editor */
    return (ran && WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
           FAIL(error, "the editor failed, so nothing has changed. $VISUAL or $EDITOR names it");
}

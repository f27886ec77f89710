#include "base/files.h"
#include "base/limits.h"
#include "shell/help.h"
#include "shell/run.h"
#include "shell/settings.h"

static bool run_script(Call *call, GError **error) {
    Session *session = call->session;
    g_autofree char *path = scan_existing_path(&call->arguments, error);
    if (!path || !call_end(call, error))
        return false;
    if (session->depth >= MAX_SCRIPT_DEPTH)
        return FAIL(error, "scripts may run scripts at most %d deep", MAX_SCRIPT_DEPTH);
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return false;
    g_autoptr(Workspace) before = workspace_copy(session_workspace(session));
    session->depth++;
    bool ok = session_run_lines(session, text, path, error) && session_settle(session, error);
    session->depth--;
    /* Like any command that fails, it leaves the model and data as they were. */
    if (!ok && !workspace_is_same(before, session_workspace(session)))
        session_commit(session, g_steal_pointer(&before), "the return to before the failed script");
    return ok;
}

static bool run_quit(Call *call, GError **error) {
    call->session->done = call_end(call, error);
    return call->session->done;
}

const Command other_commands[] = {
    {"set", "[SETTING VALUE]", "change a setting, or list them",
     "`numbers auto` shows fractions or exact decimals, as the model was typed. `digits` and "
     "`places` say how to round. `arithmetic auto` is exact unless that would keep you waiting.",
     "set numbers decimal; set digits 3; forward",
     SETTING_WORDS " auto fraction decimal ln log2 log10 exact float", 0, run_set, NULL},
    {"help", "[TOPIC]", "list the commands, or explain one or a concept",
     "A concept, such as `hmm`, `alpha`, `baum-welch` or `underflow`, comes with its formulas in "
     "the convention of the model in hand. `help formulas > FILE` writes them all on one page.",
     "help viterbi", "@command " HELP_TOPICS, COMMAND_WRITES, run_help, "?"},
    {"run", "FILE", "run a script of commands",
     "It stops at the first error, and then puts the model back as it was.",
     "save coins.hmm; run coins.hmm", "@file", COMMAND_TRUSTED, run_script, NULL},
    {"quit", NULL, "leave hmmlab",
     "Ctrl-D does the same. `recover` brings back a model that you did not save.", "quit", NULL,
     COMMAND_TRUSTED, run_quit, "exit"},
    {0},
};

#include "shell/options.h"

static bool run_step(Call *call, GError **error) {
    int algorithm = 0;
    TableOptions options;
    return scan_choice(&call->arguments, "what to step through", algorithm_words, &algorithm,
                       error) &&
           scan_table_options(call, &options, error) &&
           report_trellis(call->report, call_study(call), (Algorithm)algorithm, options, error);
}

const Command view_commands[] = {
    {"step", "ALGORITHM", "step through a trellis", NULL, "step forward", NULL, COMMAND_WRITES,
     run_step, NULL},
    {0},
};

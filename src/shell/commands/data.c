#include "base/limits.h"
#include "hmm/workspace/sample.h"
#include "shell/pending_rows.h"
#include "show/report/path_table.h"

static bool run_sample(Call *call, GError **error) {
    gint64 length = call_integer(call, "LENGTH", 0), count = call_integer(call, "COUNT", 1);
    Workspace *workspace = call_edit(call);
    workspace_clear_data(workspace);
    if (!dataset_check_room(&workspace->data, (size_t)(length * count), error) ||
        !sample_into(workspace, call_analysis(call), (size_t)length, (size_t)count,
                     call_random(call), error))
        return false;
    if (count > 1)
        report_line(call->report, "Sampled %u sequences. The first:", workspace->data.count);
    report_sample(call->report, workspace_current(workspace));
    return true;
}

const Command data_commands[] = {
    {.name = "observe",
     .options = DEFINITION_OPTIONS("SYMBOL...", "@symbol"),
     .summary = "give a sequence, in place of all others",
     .details = "Symbols of one character may run together. A ? is an observation that is missing.",
     .example = "observe H H ? T",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "add",
     .options = DEFINITION_OPTIONS("SYMBOL...", "@symbol"),
     .summary = "give one more sequence, which becomes current",
     .example = "add HHT",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "append",
     .options = DEFINITION_OPTIONS("SYMBOL...", "@symbol"),
     .summary = "extend the current sequence",
     .example = "append H",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "use",
     .options = DEFINITION_OPTIONS("K", NULL),
     .summary = "make sequence K the current one",
     .details = "They count from 1; `show` lists them.",
     .example = "add HH; use 1",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "act",
     .options = DEFINITION_OPTIONS("ACTION... | none", "none @action"),
     .summary = "give the action of each move",
     .details = "They are for the current sequence, in order. T symbols have T moves, or T-1 under "
                "`emits state`. "
                "Further actions serve `predict` and `next`. A move with none, or with ?, uses the "
                "plain rows.",
     .example = "actions stay; transition 2 on stay: 0 1 0; act stay stay ?",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "label",
     .options = DEFINITION_OPTIONS("STATE...", "@state"),
     .summary = "give the true path of the current sequence",
     .details = "It has one state for each column.",
     .example = "label 2 2 3 3",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "name",
     .options = DEFINITION_OPTIONS("TEXT", NULL),
     .summary = "name the current sequence",
     .example = "name Monday's tosses",
     .flags = COMMAND_DEFINES,
     .run = run_definition},
    {.name = "sample",
     .options = OPTIONS({.kind = OPTION_INTEGER,
                         .value = "LENGTH",
                         .what = "the length",
                         .least = 1,
                         .most = MAX_OBSERVATIONS,
                         .required = true},
                        {.kind = OPTION_INTEGER,
                         .value = "COUNT",
                         .what = "the number of sequences",
                         .least = 1,
                         .most = MAX_SEQUENCES}),
     .summary = "draw sequences from the model",
     .details = "They replace the data, and keep their hidden paths as labels, so `compare` and "
                "`decode` can score a decoding. A model with `end` is sampled given that it stops "
                "at that length. `set seed` picks the draw. `decode > FILE.csv` then writes each "
                "symbol with its true state.",
     .example = "sample 12",
     .run = run_sample},
    {0},
};

#include "lang/expr/expression.h"
#include "shell/options.h"
#include "show/explain/explain.h"
#include "show/report/decoder_table.h"
#include "show/report/model_table.h"
#include "show/report/path_table.h"
#include "show/report/value.h"

static bool run_trellis(Call *call, GError **error) {
    TableOptions options;
    Algorithm algorithm = (Algorithm)call->command->variant;
    if (!call_table_options(call, &options, error))
        return false;
    note_unused_scaling(call, algorithm, options);
    if (!call_given(call, "beam"))
        return report_trellis(call->report, call_analysis(call), algorithm, options, error);
    g_autoptr(Analysis) narrow =
        analysis_with_beam(call_analysis(call), (int)call_integer(call, "beam", 0));
    return report_trellis(call->report, narrow, algorithm, options, error);
}

static bool run_xi(Call *call, GError **error) {
    TableOptions options;
    return call_table_options(call, &options, error) &&
           report_xi(call->report, call_analysis(call), options, error);
}

static bool run_counts(Call *call, GError **error) {
    bool all = call_given(call, "all");
    call_use_form(call);
    if (!check_matrices(call->report, call_workspace(call)->model, all, error))
        return false;
    const Counts *counts = analysis_counts(call_analysis(call), error);
    if (!counts || !rows_count(&counts->rows, PART_START))
        return false;
    Formatter *fmt = &call->report->fmt;
    report_heading(call->report, "%s",
                   fmt_title(fmt, "expected counts", workspace_current(call_workspace(call))));
    return report_counts(call->report, fmt->model, counts, all, error);
}

static bool run_paths(Call *call, GError **error) {
    size_t wanted = (size_t)call_integer(call, "K", 0);
    bool all = call_given(call, "all");
    call_use_form(call);
    if (wanted)
        return report_best_paths(call->report, call_analysis(call), wanted, all, error);
    return report_all_paths(call->report, call_analysis(call), all, error);
}

static bool run_compare(Call *call, GError **error) {
    return report_decoders(call->report, call_analysis(call), error);
}

static bool run_compare_truth(Call *call, GError **error) {
    return report_beside_truth(call->report, call_workspace(call), error);
}

static const char *take_rest(Call *call) {
    const char *text = call->arguments.at;
    call->arguments.at = "";
    return text;
}

static bool run_explain(Call *call, GError **error) {
    g_auto(Reference) reference = {0};
    return reference_parse(call_analysis(call), take_rest(call), &reference, error) &&
           report_explanation(call->report, call_analysis(call), &reference, error);
}

static bool run_print(Call *call, GError **error) {
    g_auto(Value) value = {0};
    if (!expression_evaluate(call_analysis(call), take_rest(call), &value, error))
        return false;
    return progress_stopped(call_analysis(call)->progress) ||
           report_value(call->report, &value,
                        call->session->settings.arithmetic == ARITHMETIC_EXACT, error);
}

const Command table_commands[] = {
    {.name = "forward",
     .options = OPTIONS(TABLE_OPTIONS),
     .summary = "α, and the likelihood",
     .details = "`help variants` lists the ways to scale and lay out a table.",
     .example = "forward normalized",
     .flags = COMMAND_WRITES,
     .run = run_trellis,
     .variant = ALGORITHM_FORWARD},
    {.name = "backward",
     .options = OPTIONS(TABLE_OPTIONS),
     .summary = "β, from the last column to the first",
     .details = "The last figure of a row is the likelihood that the rest of the sequence would "
                "have if it began there.",
     .example = "backward across values",
     .flags = COMMAND_WRITES,
     .run = run_trellis,
     .variant = ALGORITHM_BACKWARD},
    {.name = "posterior",
     .alias = "forward-backward",
     .options = OPTIONS(TABLE_OPTIONS),
     .summary = "α·β, and γ: each state, given all the symbols",
     .details = "`compare` shows where the likeliest states differ from Viterbi's path.",
     .example = "posterior decimal",
     .flags = COMMAND_WRITES,
     .run = run_trellis,
     .variant = ALGORITHM_POSTERIOR},
    {.name = "viterbi",
     .options = OPTIONS(TABLE_OPTIONS, BEAM_OPTION),
     .summary = "δ, the back-pointers, and the best path",
     .details = "In a tie the state declared first wins, and the tie is shown. With `beam K`, only "
                "the K best cells of each column go on. `values` leaves out the terms of each "
                "maximum, and `help variants` lists the other layouts.",
     .example = "viterbi log2",
     .flags = COMMAND_WRITES,
     .run = run_trellis,
     .variant = ALGORITHM_VITERBI},
    {.name = "xi",
     .options = OPTIONS(FORM_OPTION, LAYOUT_OPTION, FROM_OPTION, TO_OPTION, TOP_OPTION, ALL_OPTION),
     .summary = "ξ: each arc, given all the symbols",
     .example = "xi",
     .flags = COMMAND_WRITES,
     .run = run_xi},
    {.name = "counts",
     .options = OPTIONS(PLAIN_FORM_OPTION, ALL_OPTION),
     .summary = "expected counts in the current sequence",
     .example = "counts decimal",
     .flags = COMMAND_WRITES,
     .run = run_counts},
    {.name = "paths",
     .options = OPTIONS({.kind = OPTION_INTEGER,
                         .value = "K",
                         .what = "the number of paths",
                         .least = 1,
                         .most = MOST_PATHS},
                        FORM_OPTION, ALL_OPTION),
     .summary = "every path, or the K best",
     .details = "The full list also counts its multiplications against the forward algorithm's. "
                "The K best are found without listing the rest, for a sequence of any length.",
     .example = "paths 3",
     .flags = COMMAND_WRITES,
     .run = run_paths},
    {.name = "compare",
     .summary = "the Viterbi, posterior, greedy and filter paths",
     .details = "After `sample`, or with labels, each is scored against the true path.",
     .example = "compare",
     .flags = COMMAND_WRITES,
     .run = run_compare},
    {.name = "compare truth",
     .summary = "a learned model beside the true one",
     .details = "After `sample` and `train`, it sets the learned model beside the one that made "
                "the data, with their states matched up.",
     .example = "sample 50; train 2; compare truth",
     .flags = COMMAND_WRITES,
     .run = run_compare_truth},
    {.name = "explain",
     .options = OPTIONS(
         {.kind = OPTION_REST, .value = "QUANTITY", .offers = "@quantity", .required = true}),
     .summary = "work out one number, and say what it means",
     .details = "It takes any quantity of `help expressions`. After `train`, a parameter is shown "
                "as its ratio of counts.",
     .example = "explain alpha(2,3)",
     .flags = COMMAND_WRITES,
     .run = run_explain},
    {.name = "print",
     .options = OPTIONS(
         {.kind = OPTION_REST, .value = "EXPRESSION", .offers = "@quantity", .required = true}),
     .summary = "the value of an expression",
     .details = "`help expressions` lists what it may hold.",
     .example = "print alpha(2,3) * beta(2,3) / likelihood",
     .flags = COMMAND_WRITES,
     .run = run_print},
    {0},
};

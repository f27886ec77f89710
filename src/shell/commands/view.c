#include "hmm/workspace/decoding.h"
#include "shell/options.h"
#include "show/plot/model_pictures.h"
#include "show/report/model_table.h"
#include "view/sample/draw_text.h"
#include "view/sample/sample_view.h"
#include "view/train/train_view.h"
#include "view/trellis/trellis_view.h"

/* Where there is no terminal for the view, a round is shown as its tables. */
static bool report_round(Call *call, GError **error) {
    Analysis *analysis = call_analysis(call);
    g_auto(Counts) counts = {0};
    if (!check_matrices(call->report, analysis_model(analysis), false, error) ||
        !train_count(analysis, LEARN_BAUM_WELCH, &counts, error) ||
        progress_stopped(analysis->progress))
        return false;
    const Model *model = analysis_model(analysis);
    g_autoptr(Model) after = reestimate_model(
        &(Reestimation){model, &counts, LEARN_BAUM_WELCH, call->session->settings.pseudocounts},
        NULL);
    report_heading(
        call->report, "%s",
        fmt_title(&call->report->fmt, "one round of Baum-Welch: the expected counts", NULL));
    if (!report_counts(call->report, model, &counts, false, error))
        return false;
    report_heading(call->report, "The new parameters, which `train 1` would keep");
    return report_parameters(call->report, after, false, error);
}

static bool step_training(Call *call, GError **error) {
    call_use_form(call);
    g_autoptr(Screen) view = train_view_new(call_analysis(call), call->report->fmt.numbers,
                                            call->session->settings.pseudocounts, error);
    if (!view)
        return false;
    if (call_given(call, "quiz"))
        train_view_begin_quiz(view);
    if (!call_show(call, view))
        return report_round(call, error);
    if (call->session->is_scratch)
        return true;
    int rounds = 0;
    const Workspace *kept = train_view_kept(view, &rounds);
    if (kept) {
        call_replace(call, workspace_copy(kept));
        call_note(call, "Kept the model after round %d; `undo` takes it back.", rounds);
    } else if (rounds > 1) {
        call_note(call, "The model is as it was. `train %d` takes it to where you were.", rounds);
    }
    return true;
}

static bool step_sample(Call *call, GError **error) {
    enum { LENGTH_OF_A_TABLE = 5 };
    call_use_form(call);
    SampleOptions options = {call->report->fmt.numbers, (size_t)call_integer(call, "LENGTH", 0),
                             call_given(call, "hidden"), g_rand_int(call_random(call))};
    g_autoptr(Screen) view = sample_view_new(call_analysis(call), options, error);
    if (!view)
        return false;
    if (call_show(call, view)) {
        if (sample_view_kept(view)) {
            call_replace(call, workspace_copy(sample_view_kept(view)));
            call_note(call, "The data is now the generated sequence; `undo` brings back the old.");
        }
        return true;
    }
    g_auto(Generator) generator = {0};
    size_t length = options.length ? options.length : LENGTH_OF_A_TABLE;
    if (!generator_init(&generator, call_analysis(call), length, options.seed, error))
        return false;
    report_draws(call->report, &generator);
    return true;
}

/* SEQUENCE:POSITION, as `decode errors` gives it. That sequence becomes the current one. */
static bool go_to_place(Call *call, const char *place, size_t *column, GError **error) {
    g_auto(GStrv) parts = g_strsplit(place, ":", 2);
    Workspace *workspace = call_edit(call);
    gint64 sequence = 0, position = 0;
    if (!workspace_check_data(workspace, error) ||
        !scan_integer(&(Scanner){parts[0]}, "the sequence's number", 1, workspace->data.count,
                      &sequence, error))
        return false;
    workspace->current = (guint)sequence - 1;
    Scanner rest = {parts[1]};
    if (!scan_integer(&rest, "the position", 1,
                      (gint64)sequence_length(workspace_current(workspace)), &position, error))
        return false;
    *column = (size_t)position - 1 + tag_shift(workspace->model);
    return scan_end(&rest, error);
}

/* In a long series of numbers the raw cells are soon nothing but exponents, so the view opens with
 * each column normalized. So does any long posterior, whose cells are the same either way. A quiz
 * asks for raw values. */
static Scaling opening_scaling(const Call *call, const Inference *inference, Algorithm algorithm,
                               Scaling chosen) {
    enum { LONGEST_RAW_SERIES = 12 };
    if (chosen != SCALING_RAW || call_given(call, "SCALING") || call_given(call, "quiz"))
        return chosen;
    if (inference_columns(inference) <= LONGEST_RAW_SERIES)
        return SCALING_RAW;
    if (algorithm == ALGORITHM_POSTERIOR || model_is_numeric(inference_model(inference)))
        return SCALING_NORMALIZED;
    return SCALING_RAW;
}

static bool show_trellis(Call *call, Analysis *analysis, Algorithm algorithm, TableOptions table,
                         GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    ViewOptions options = {
        .variant = {algorithm, opening_scaling(call, inference, algorithm, table.scaling)},
        .numbers = call->report->fmt.numbers,
        .time_down = table.down_was_asked,
        .hides_terms = table.terms == TERMS_HIDDEN,
        .top = table.top,
        .quiz = call_given(call, "quiz"),
        .on_best_path = call_given(call, "PLACE"),
        .open_columns = table.first};
    if (algorithm == ALGORITHM_BACKWARD && table.first)
        options.open_columns = inference_columns(inference) - 1 - table.first;
    g_autoptr(Screen) view = trellis_view_new(analysis, options, error);
    if (!view)
        return false;
    if (!call_show(call, view))
        return report_trellis(call->report, analysis, algorithm, table, error);
    if (trellis_view_edited(view) && !call->session->is_scratch) {
        call_replace(call, workspace_copy(trellis_view_edited(view)));
        call_note(call, "The changes that you made in the view stay; `undo` takes them back.");
    }
    return true;
}

static bool step_trellis(Call *call, GError **error) {
    Algorithm algorithm = (Algorithm)call->command->variant;
    const char *place = call_text(call, "PLACE");
    TableOptions table;
    prefer_decimals_on_a_map(&call->report->fmt);
    if (!call_table_options(call, &table, error))
        return false;
    int beam = (int)call_integer(call, "beam", 0);
    if (!place && beam) {
        g_autoptr(Analysis) narrow = analysis_with_beam(call_analysis(call), beam);
        return show_trellis(call, narrow, algorithm, table, error);
    }
    if (!place)
        return show_trellis(call, call_analysis(call), algorithm, table, error);
    if (!g_regex_match_simple("^[0-9]+:", place, 0, 0)) {
        if (command_second_word(call->command))
            return FAIL(error, "'%s' is neither an option nor a place such as 12:5", place);
        return FAIL(error,
                    "there is nothing called '%s' to step through; `help step` lists what there is",
                    place);
    }
    if (call_given(call, "from"))
        return FAIL(error, "the place says where to open, so leave out `from` and `to`");
    if (!go_to_place(call, place, &table.first, error))
        return false;
    if (!command_second_word(call->command))
        algorithm = ALGORITHM_VITERBI;
    const Analysis *old = call_analysis(call);
    g_autoptr(Analysis) chosen = analysis_new(call->changed, old->arithmetic, old->progress);
    chosen->beam = beam;
    return show_trellis(call, chosen, algorithm, table, error);
}

// clang-format off
#define TRELLIS_OPTIONS \
    {.word = "quiz"}, SCALING_OPTION, FORM_OPTION, LAYOUT_OPTION, TERMS_OPTION, FROM_OPTION, \
    TOP_OPTION, {.kind = OPTION_NAME, .value = "PLACE", .what = "a place"}
// clang-format on

static const Option trellis_options[] = {TRELLIS_OPTIONS, {0}};

const Command view_commands[] = {
    {.name = "step",
     .options = trellis_options,
     .summary = "fill a trellis step by step, on the full screen",
     .details = "Alone, it is `step forward`. Space fills the next column and b takes it back; ? "
                "lists the other keys, and q returns to the prompt. `quiz` hides each cell until "
                "you have answered it, `top K` shows only the K states that matter most, and `from "
                "T` opens at that column. `step 12:5` opens Viterbi on sequence 12 at its fifth "
                "symbol. With no terminal to draw on, it prints the table.",
     .example = "step viterbi",
     .flags = COMMAND_WRITES,
     .run = step_trellis,
     .variant = ALGORITHM_FORWARD},
    {.name = "step forward",
     .options = trellis_options,
     .summary = "α, a column at a time",
     .example = "step forward",
     .flags = COMMAND_WRITES,
     .run = step_trellis,
     .variant = ALGORITHM_FORWARD},
    {.name = "step backward",
     .options = trellis_options,
     .summary = "β, from the last column",
     .example = "step backward",
     .flags = COMMAND_WRITES,
     .run = step_trellis,
     .variant = ALGORITHM_BACKWARD},
    {.name = "step posterior",
     .alias = "step forward-backward",
     .options = trellis_options,
     .summary = "γ, from α and β",
     .example = "step posterior",
     .flags = COMMAND_WRITES,
     .run = step_trellis,
     .variant = ALGORITHM_POSTERIOR},
    {.name = "step viterbi",
     .options = OPTIONS(BEAM_OPTION, TRELLIS_OPTIONS),
     .summary = "δ, and then the backtrace",
     .example = "step viterbi",
     .flags = COMMAND_WRITES,
     .run = step_trellis,
     .variant = ALGORITHM_VITERBI},
    {.name = "step train",
     .options = OPTIONS({.word = "quiz"}, FORM_OPTION),
     .summary = "rounds of Baum-Welch, in their stages",
     .example = "step train",
     .flags = COMMAND_WRITES,
     .run = step_training},
    {.name = "step sample",
     .options = OPTIONS({.kind = OPTION_INTEGER,
                         .value = "LENGTH",
                         .what = "the length",
                         .least = 1,
                         .most = LONGEST_GENERATED},
                        {.word = "hidden"}, PLAIN_FORM_OPTION),
     .summary = "watch the model generate a sequence",
     .details = "Each press of space draws a random number, which moves the token or brings out a "
                "symbol. h hides the states, as `hidden` does from the start, and t opens the "
                "trellis of these very symbols. A model with an `end` stops when it draws that. "
                "The data stays as it is, unless you press k to keep the sequence.",
     .example = "step sample 3",
     .flags = COMMAND_WRITES,
     .run = step_sample},
    {0},
};

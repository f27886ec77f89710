#include "shell/commands/pictures.h"

#include "hmm/learn/train.h"
#include "show/diagram/diagram.h"
#include "show/plot/learning_curve.h"
#include "show/plot/posterior_plot.h"
#include "show/report/decoding_report.h"
#include "show/write/drawing_output.h"

static bool run_draw_model(Call *call, GError **error) {
    const Model *model = call_workspace(call)->model;
    const ModelPictures *own = model_pictures(model);
    bool uses_own = own->diagram && call->report->target.format != FORMAT_DOT;
    gint64 first = 1, last = 1;
    if (uses_own && own->count_parts)
        last = own->count_parts(model);
    else if (call_given(call, "from") || call_given(call, "to"))
        return FAIL(error, "this diagram has no use for `%s`, which chooses a profile's columns",
                    call_given(call, "from") ? "from" : "to");
    if (!call_integer_within(call, "from", 1, last, &first, error) ||
        !call_integer_within(call, "to", first, last, &last, error))
        return false;
    call_use_form(call);
    bool all = call_given(call, "all");
    if (uses_own)
        return own->diagram(call->report, (DiagramRequest){(int)first, (int)last, all}, error);
    return report_diagram(call->report, all, error);
}

/* Refuses the words that the format has no use for. */
static bool check_trellis_words(const Call *call, Format format, GError **error) {
    if (!format_takes_pictures(format, error))
        return false;
    bool is_figure = format_is_figure(format);
    if (call_given(call, "overlays") && (!is_figure || format == FORMAT_SVG))
        return FAIL(error, "overlays are Beamer slides, so add `> FILE.tex`; "
                           "here, `step` reveals a column at a time");
    if (!is_figure && call_given(call, "no"))
        return FAIL(error, "only a figure has a caption, so add `> FILE.svg` or `> FILE.tex`");
    if (!is_figure && g_strcmp0(call_text(call, "TERMS"), "terms") == 0)
        return FAIL(error,
                    "only a figure has room for `terms`, so add `> FILE.svg` or `> FILE.tex`");
    return true;
}

static bool run_draw_trellis(Call *call, GError **error) {
    Report *report = call->report;
    TrellisRequest request = {.algorithm =
                                  (Algorithm)call_choice(call, "ALGORITHM", ALGORITHM_VITERBI),
                              .without_caption = call_given(call, "no")};
    if (!call_table_options(call, &request.options, error) ||
        !check_trellis_words(call, report->target.format, error))
        return false;
    note_unused_scaling(call, request.algorithm, request.options);
    if (call_given(call, "overlays"))
        report->target.format = FORMAT_BEAMER;
    const ModelPictures *own = model_pictures(call_workspace(call)->model);
    if (own->trellis && !request.options.top)
        return own->trellis(report, call_analysis(call), request, error);
    if (format_is_figure(report->target.format))
        return report_trellis_figure(report, call_analysis(call), request, error);
    return report_trellis_grid(report, call_analysis(call), request, error);
}

/* The first name decides whether the plot is of groups or of states. */
static bool add_plotted(const Model *model, const char *name, int *states, ColumnRange *range,
                        GError **error) {
    if (range->state_count == MOST_STATES_PLOTTED)
        return FAIL(error, "a plot has room for %d states", MOST_STATES_PLOTTED);
    bool is_group = names_find(model_groups(model), name) >= 0;
    bool is_state = names_find(model->states, name) >= 0;
    if (range->state_count == 0)
        range->of_states = is_state && !is_group;
    if (is_state != is_group && is_state != range->of_states)
        return FAIL(error, "a plot shows groups or the states within them, not both");
    int *index = &states[range->state_count++];
    if (model_has_groups(model) && !range->of_states)
        return names_require(model_groups(model), name, "group", index, error);
    return names_require(model->states, name, "state", index, error);
}

/* The variant of a plot. */
enum { OF_POSTERIOR, OF_FILTER };

static bool run_plot_posterior(Call *call, GError **error) {
    const Model *model = call_workspace(call)->model;
    PlotRequest request = {0};
    if (!call_table_options(call, &request.options, error))
        return false;
    request.of_filter = call->command->variant == OF_FILTER;
    const ModelPictures *own = model_pictures(model);
    if (own->posterior && !call_given(call, "STATE"))
        return own->posterior(call->report, call_analysis(call), request, error);
    int states[MOST_STATES_PLOTTED];
    ColumnRange range = {.first = request.options.first,
                         .count = request.options.count,
                         .states = states,
                         .of_filter = request.of_filter};
    g_autoptr(GPtrArray) names = call_texts(call, "STATE");
    for (guint k = 0; k < names->len; k++)
        if (!add_plotted(model, names->pdata[k], states, &range, error))
            return false;
    return report_plot(call->report, call_analysis(call), range, error);
}

bool call_plot_request(Call *call, PlotRequest *request, GError **error) {
    gint64 channel = 0;
    if (!call_integer_within(call, "channel", 1, call_workspace(call)->model->channels.count,
                             &channel, error))
        return false;
    request->channel = (int)channel;
    return call_table_options(call, &request->options, error);
}

static bool run_plot(Call *call, GError **error) {
    const Model *model = call_workspace(call)->model;
    const ModelPictures *own = model_pictures(model);
    if (!own->plot || call_given(call, "STATE")) {
        if (call_given(call, "channel"))
            return FAIL(error, "`channel` is for a plot of numbers, and this is of the posterior");
        return run_plot_posterior(call, error);
    }
    PlotRequest request = {0};
    return call_plot_request(call, &request, error) &&
           own->plot(call->report, call_analysis(call), request, error);
}

static bool run_plot_training(Call *call, GError **error) {
    g_autoptr(GArray) curve = training_curve(call_analysis(call), error);
    if (!curve)
        return false;
    return progress_stopped(call_analysis(call)->progress) ||
           report_learning_curve(call->report, curve, error);
}

static bool run_decode(Call *call, GError **error) {
    DecodeOptions options = {.method = tag_method_named(call_text(call, "METHOD")),
                             .form = decoding_form_named(call_text(call, "FORM")),
                             .all = call_given(call, "all")};
    return report_decoding(call->report, call_analysis(call), options, call->notes, error);
}

// clang-format off
#define STATES_OPTION \
    {.kind = OPTION_STATE, .value = "STATE", .what = "a state", .offers = "@state", .repeats = true}
// clang-format on

const Command picture_commands[] = {
    {.name = "draw",
     .summary = "a picture of the model or the trellis",
     .example = "draw model",
     .flags = COMMAND_WRITES},
    {.name = "draw model",
     .options = OPTIONS(
         {.word = "from", .kind = OPTION_INTEGER, .value = "K", .what = "the first match column"},
         {.word = "to", .kind = OPTION_INTEGER, .value = "K", .what = "the last match column"},
         PLAIN_FORM_OPTION, ALL_OPTION),
     .summary = "the state diagram",
     .details = "`> FILE.svg` and `> FILE.tex` (TikZ) make a figure, and `> FILE.dot` gives the "
                "model to Graphviz. In a profile, `from` and `to` choose match columns.",
     .example = "draw model",
     .flags = COMMAND_WRITES,
     .run = run_draw_model},
    {.name = "draw trellis",
     .options =
         OPTIONS({.kind = OPTION_CHOICE, .value = "ALGORITHM", .choices = algorithm_words},
                 SCALING_OPTION, FORM_OPTION, {VARIANT_CHOICE("LAYOUT", WORDS("across"))},
                 TERMS_OPTION, FROM_OPTION, TO_OPTION, TOP_OPTION, ALL_OPTION, {.word = "overlays"},
                 {.word = "no",
                  .kind = OPTION_CHOICE,
                  .value = "caption",
                  .what = "`no`",
                  .choices = WORDS("caption")}),
     .summary = "the whole trellis, with its arcs",
     .details = "It is Viterbi's unless you name another algorithm. `> FILE.svg` and `> FILE.tex` "
                "(TikZ) make a figure, and `no caption` leaves out the sentences beneath it. "
                "`> FILE.beamer`, or `overlays > FILE.tex`, makes Beamer slides that reveal a "
                "column at a time. `terms` "
                "writes each arc's weight on it, and `values` leaves the weights off. A figure of "
                "more than 10 columns shows the first 6, unless you say `from`, `to` or `all`.",
     .example = "draw trellis forward",
     .flags = COMMAND_WRITES,
     .run = run_draw_trellis},
    {.name = "plot",
     .options = OPTIONS(STATES_OPTION, FROM_OPTION, TO_OPTION, CHANNEL_OPTION, ALL_OPTION),
     .summary = "the posterior, or a series of numbers",
     .details = "It is `plot series` if the states emit numbers and you name none of them, and "
                "otherwise `plot posterior`. For any plot, `> FILE.svg` and `> FILE.tex` make a "
                "figure. A long sequence is averaged, and `from T to T` zooms in. The first four "
                "channels are shown, or the one that `channel C` names.",
     .example = "plot 3",
     .flags = COMMAND_WRITES | COMMAND_TAKES_STATES,
     .run = run_plot},
    {.name = "plot posterior",
     .options = OPTIONS(STATES_OPTION, FROM_OPTION, TO_OPTION, ALL_OPTION),
     .summary = "γ along the sequence",
     .details = "Viterbi's path runs beneath it, and so does the true one if there are labels. A "
                "maze gets maps, unless you name states.",
     .example = "plot posterior 2 3",
     .flags = COMMAND_WRITES,
     .run = run_plot_posterior},
    {.name = "plot filter",
     .options = OPTIONS(STATES_OPTION, FROM_OPTION, TO_OPTION, ALL_OPTION),
     .summary = "the filter along the sequence",
     .details = "It is as `plot posterior`, but each column knows only the symbols so far. Its "
                "likeliest states run beneath it.",
     .example = "plot filter",
     .flags = COMMAND_WRITES,
     .run = run_plot_posterior,
     .variant = OF_FILTER},
    {.name = "plot training",
     .alias = "plot train",
     .summary = "how ln P rose in the latest training",
     .example = "train 3; plot training",
     .flags = COMMAND_WRITES,
     .run = run_plot_training},
    {.name = "decode",
     .options = OPTIONS({.kind = OPTION_CHOICE,
                         .value = "METHOD",
                         .choices = WORDS("viterbi", "posterior", "filter", "greedy")},
                        DECODING_FORM_OPTION, ALL_OPTION),
     .summary = "tag every sequence, and score it on its labels",
     .details =
         "Each symbol gets the state that emits it, or that state's group. Viterbi chooses the "
         "states, unless you name another way. `compare` explains the four ways, and shows where "
         "they differ.\n\n`> FILE.txt` writes word/TAG text, which `read` takes back; `> FILE.bed` "
         "writes "
         "segments; `> FILE.csv` a row for each symbol. A terminal gets the first tags, or for "
         "long data the segments; `tags`, `segments` and `all` choose.",
     .example = "label 3 3 3 3; decode",
     .flags = COMMAND_WRITES,
     .run = run_decode},
    {0},
};

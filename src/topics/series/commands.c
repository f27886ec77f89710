/* The commands for series: their plots, how many states they need, and how sure a fit is. */
#include "base/limits.h"
#include "hmm/data/numeric_data.h"
#include "hmm/transform/transform.h"
#include "shell/commands/learning.h"
#include "shell/commands/pictures.h"
#include "show/report/training_report.h"
#include "topics/series/bootstrap.h"
#include "topics/series/series_plot.h"
#include "topics/series/state_count.h"

enum { USUAL_FORECAST_STEPS = 4, USUAL_REFITS = 200, USUAL_LEVEL = 95 };

static ChannelRange chosen_channels(const Model *model, PlotRequest request) {
    if (request.channel)
        return (ChannelRange){request.channel - 1, 1};
    return (ChannelRange){0, MIN(model->channels.count, USUAL_CHANNELS)};
}

static bool plot_series(Report *report, Analysis *analysis, PlotRequest request, GError **error) {
    ColumnRange range = {.first = request.options.first, .count = request.options.count};
    return report_series_plot(report, analysis, range, chosen_channels(report->fmt.model, request),
                              error);
}

static bool take_request(Call *call, PlotRequest *request, GError **error) {
    if (!model_is_numeric(call_workspace(call)->model))
        return FAIL(error, "that plot needs a model whose states emit numbers; for a file of them, "
                           "`read` it and then `train states 1 to 4`");
    return call_plot_request(call, request, error);
}

static bool run_plot_series(Call *call, GError **error) {
    PlotRequest request = {0};
    return take_request(call, &request, error) &&
           plot_series(call->report, call_analysis(call), request, error);
}

static bool run_plot_densities(Call *call, GError **error) {
    PlotRequest request = {0};
    if (!take_request(call, &request, error))
        return false;
    ChannelRange channels = chosen_channels(call_workspace(call)->model, request);
    return report_density_plot(call->report, call_analysis(call), channels, error);
}

static bool run_plot_forecast(Call *call, GError **error) {
    int channels = call_workspace(call)->model->channels.count;
    gint64 channel = 1;
    if (!channels && call_given(call, "channel"))
        return FAIL(error, "this model does not emit numbers, so it has no channels");
    if (!call_integer_within(call, "channel", 1, channels, &channel, error))
        return false;
    size_t steps = (size_t)call_integer(call, "N", USUAL_FORECAST_STEPS);
    return report_forecast_plot(call->report, call_analysis(call), steps, (int)channel - 1,
                                call_given(call, "all"), error);
}

static bool take_family(Workspace *workspace, Distribution distribution, GError **error) {
    Channels channels = {.count = MAX(workspace->model->channels.count, 1)};
    for (int c = 0; c < channels.count; c++)
        channels.distribution[c] = distribution;
    if (channels_equal(&channels, &workspace->model->channels))
        return true;
    model_set_channels(workspace_edit_model(workspace), &channels);
    g_clear_pointer(&workspace->sampled_from, model_unref);
    return dataset_fit_model(&workspace->data, workspace->model, error);
}

static bool run_train_states(Call *call, GError **error) {
    gint64 fewest = call_integer(call, "A", 1), most = fewest;
    gint64 starts = call_integer(call, "restarts", 0);
    if (!call_integer_within(call, "to", fewest, MAX_STATES, &most, error))
        return false;
    g_autoptr(Workspace) workspace = workspace_copy(call_workspace(call));
    if (!model_check_unfrozen(workspace->model, "train states", error))
        return false;
    if (call_given(call, "FAMILY") &&
        !take_family(workspace, (Distribution)call_choice(call, "FAMILY", 0), error))
        return false;
    g_autoptr(Analysis) analysis =
        analysis_new(workspace, ARITHMETIC_FLOAT, call_analysis(call)->progress);
    g_auto(StateChoice) choice = {0};
    if (!choose_state_count(analysis, (int)fewest, (int)most, (int)starts,
                            call->session->settings.pseudocounts, call_random(call), &choice,
                            error))
        return false;
    Workspace *kept = choice.training->workspace;
    Formatter *fmt = &call->report->fmt;
    fmt_use_model(fmt, kept->model);
    call_replace(call, workspace_copy(kept));
    report_state_choice(call->report, &choice);
    if (choice.training->floored->len)
        call_note(call, "%s", describe_collapse(fmt, choice.training));
    if (workspace_current(workspace)->labels && !workspace_current(kept)->labels)
        call_note(call, "The labels name other states, so they were dropped.");
    if (model_has_end(workspace->model) || model_has_silent(workspace->model))
        call_note(call, "The new models have no `end` and no silent states.");
    if (workspace->model->names_from_data && names_are_numbers(workspace->model->symbols))
        call_note(call, "The numbers were taken as symbols. If they are counts, add `poisson`.");
    return true;
}

/* A model is fitted again as it was fitted last, or else as `train` would fit it. */
static bool plan_refits(Call *call, TrainingPlan *plan, GError **error) {
    const Workspace *workspace = call_workspace(call);
    const LastRound *last = &workspace->last_round;
    *plan = (TrainingPlan){.method = LEARN_BAUM_WELCH,
                           .pseudocounts = call->session->settings.pseudocounts};
    bool is_fitted =
        last->after == workspace->model && last->before->data.store == workspace->data.store;
    if (!is_fitted)
        call_note(call, "The model is taken as the fit to this data. If it is not, `train` first.");
    if (!last->before)
        return true;
    if (last->method == LEARN_TAGGER)
        return FAIL(error, "`bootstrap` cannot refit a tagger, whose smoothing needs real text");
    plan->method = last->method;
    plan->pseudocounts = last->pseudocounts;
    return true;
}

static bool run_bootstrap(Call *call, GError **error) {
    g_auto(Bootstrap) bootstrap = {.refits = (int)call_integer(call, "K", USUAL_REFITS),
                                   .level = (int)call_integer(call, "level", USUAL_LEVEL)};
    if (!plan_refits(call, &bootstrap.plan, error) ||
        !bootstrap_run(&bootstrap, call_analysis(call), call_random(call), error))
        return false;
    return report_bootstrap(call->report, &bootstrap, call_given(call, "all"), error);
}

const ModelPictures series_pictures = {.suits = model_is_numeric, .plot = plot_series};

const Command series_commands[] = {
    {.name = "plot series",
     .options = OPTIONS(FROM_OPTION, TO_OPTION, CHANNEL_OPTION),
     .summary = "each value, marked by its state, and the means",
     .example = "load earthquakes; plot series",
     .flags = COMMAND_WRITES,
     .run = run_plot_series},
    {.name = "plot densities",
     .alias = "plot density, plot histogram",
     .options = OPTIONS(CHANNEL_OPTION),
     .summary = "what each state emits, over a histogram",
     .example = "load earthquakes; plot densities",
     .flags = COMMAND_WRITES,
     .run = run_plot_densities},
    {.name = "plot forecast",
     .options = OPTIONS({.kind = OPTION_INTEGER,
                         .value = "N",
                         .what = "the number of steps",
                         .least = 1,
                         .most = MAX_FORECAST_STEPS},
                        CHANNEL_OPTION, ALL_OPTION),
     .summary = "the next N values or symbols, as distributions",
     .details =
         "It goes on from the end of the sequence, or with none from the start. Of many steps or "
         "symbols it shows a few, unless you add `all`. `> FILE.csv` lists the chances.",
     .example = "load earthquakes; plot forecast 4",
     .flags = COMMAND_WRITES,
     .run = run_plot_forecast},
    {.name = "train states",
     .options = OPTIONS(
         {.kind = OPTION_INTEGER,
          .value = "A",
          .what = "the number of states",
          .least = 1,
          .most = MAX_STATES,
          .required = true},
         {.word = "to", .kind = OPTION_INTEGER, .value = "B", .what = "the last number of states"},
         {.kind = OPTION_CHOICE, .value = "FAMILY", .choices = distribution_words},
         RESTARTS_OPTION),
     .summary = "choose the number of states",
     .details =
         "It makes a new model of each size, with restarts, and keeps the best by BIC. Add "
         "`poisson` or `normal` to say what it emits. Each size gets 30 starts, or as few as "
         "10 on long data, unless you say `restarts K`. The states are "
         "numbered in the order of their means.",
     .example = "load earthquakes; train states 1 to 3",
     .flags = COMMAND_WRITES,
     .run = run_train_states},
    {.name = "bootstrap",
     .options = OPTIONS({.kind = OPTION_INTEGER,
                         .value = "K",
                         .what = "the number of refits",
                         .least = 2,
                         .most = MAX_REFITS},
                        {.word = "level",
                         .kind = OPTION_INTEGER,
                         .value = "PERCENT",
                         .what = "the intervals' level",
                         .least = 50,
                         .most = 99},
                        ALL_OPTION),
     .summary = "how sure each fitted parameter is",
     .details =
         "It draws data like yours from the model, and fits the model to it again, K times or else "
         "200. The spread of those refits gives standard errors and 95% intervals. Frozen rows and "
         "zeros stay, and the model does not change. `set seed` picks the draws. `level` asks for "
         "another interval. Each refit starts from the model, and trains as your last `train` did.",
     .example = "load earthquakes; bootstrap 20",
     .flags = COMMAND_WRITES,
     .run = run_bootstrap},
    {0},
};

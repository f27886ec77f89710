#include "show/report/path_table.h"

#include "hmm/infer/paths.h"
#include "hmm/model/columns.h"
#include "hmm/model/silent.h"
#include "show/document/excerpt.h"
#include "show/report/model_table.h"
#include "show/report/path_export.h"

enum { MOST_STATES_IN_A_FILE = 2000, MOST_STORED_STATES = 200000000 };

/* Off a terminal. */
static size_t most_states_named(const Report *report) {
    return report->fmt.for_programs ? SIZE_MAX : MOST_STATES_IN_A_FILE;
}

/* On a line of a terminal, after a short label. */
static size_t states_that_fit(Report *report, const IndexList *path) {
    enum { LABEL_WIDTH = 12, FEWEST = 3 };
    int room = report->target.width - LABEL_WIDTH;
    size_t most = LONGEST_SHORT_PATH;
    while (most > FEWEST &&
           markup_width(fmt_path(&report->fmt, path, most), report->target.ascii) > room)
        most--;
    return most;
}

/* A terminal would break a line that is too wide in the middle of a name. */
static void report_labelled(Report *report, const char *label, const char *names) {
    const char *line = fmt_printf(&report->fmt, "%-8s %s", label, names);
    if (report->target.terminal && markup_width(line, report->target.ascii) > report->target.width)
        report_say(report, "%s", line);
    else
        report_line(report, "%s", line);
}

void report_sample(Report *report, const Sequence *sequence) {
    enum { MOST_NAMED = 30 };
    Formatter *fmt = &report->fmt;
    report_labelled(report, observations_word(fmt->model),
                    fmt_symbols(fmt, sequence, 0, sequence_length(sequence), MOST_NAMED));
    if (!model_is_chain(fmt->model))
        report_labelled(report, "path", fmt_path(fmt, sequence->labels, MOST_NAMED));
}

bool path_table_check(const Report *report, size_t length, GError **error) {
    return report->target.terminal ||
           check_path_text(report, MIN(length, most_states_named(report)), error);
}

const char *path_table_text(Report *report, const IndexList *path) {
    if (!report->target.terminal)
        return fmt_path(&report->fmt, path, most_states_named(report));
    enum { MOST_RUN_TOGETHER = 36 };
    if (path->length <= LONGEST_SHORT_PATH ||
        !names_are_single_characters(report->fmt.model->states))
        return fmt_path(&report->fmt, path, states_that_fit(report, path));
    g_auto(GStrv) names = g_strsplit(fmt_path(&report->fmt, path, MOST_RUN_TOGETHER), " ", -1);
    return fmt_keep(&report->fmt, g_strjoinv("", names));
}

Table *path_table_begin(Report *report, const Inference *inference, const char *what,
                        const char *definition, const char *const *headings) {
    Table *table = report_table(
        report, fmt_title(&report->fmt, what, inference_sequence(inference)), definition);
    for (const char *const *heading = headings; *heading; heading++)
        table_head(table, **heading == 'P' ? fmt_printf(&report->fmt, "%s%s",
                                                        fmt_log_prefix(&report->fmt), *heading)
                                           : *heading);
    return table;
}

static void add_listed_path(Report *report, Table *table, Inference *inference,
                            const IndexList *path) {
    Formatter *fmt = &report->fmt;
    g_auto(Num) prior =
        path_prior(fmt->model, inference_sequence(inference), path, inference_is_exact(inference));
    g_auto(Num) emissions = path_emissions(inference, path);
    g_auto(Num) joint = num_mul(prior, emissions);
    g_auto(Num) best = inference_best_probability(inference);
    g_auto(Num) likelihood = inference_likelihood(inference);
    bool is_best = !num_is_zero(best) && num_rank(joint, best) == 0;
    table_add_cell(table, (TableCell){path_table_text(report, path), NULL, is_best});
    table_add(table, fmt_number(fmt, prior));
    table_add(table, fmt_number(fmt, emissions));
    table_add_cell(table, (TableCell){fmt_number(fmt, joint), NULL, is_best});
    table_add(table, num_is_zero(likelihood) ? "–" : fmt_take(fmt, num_div(joint, likelihood)));
    table_add(table, is_best ? "best" : "");
}

/* Counted as Rabiner does: every path and every arc, whether it is 0 or not. */
static void say_costs(Report *report, const Inference *inference, Num paths) {
    const Model *model = inference_model(inference);
    int64_t states = model_state_count(model), steps = (int64_t)inference_columns(inference) - 1;
    int64_t first = (int64_t)symbols_seen(model, 0);
    int64_t last = model_has_end(model) ? 1 : 0;
    g_auto(Num) listing = num_mul(paths, num_int(2 * steps + first + last));
    int64_t each_step = states * states + (model_arcs_emit(model) ? states * states : states);
    Num forward = num_int(steps * each_step + states * (first + last));
    report_say(
        report,
        "Listing all %s paths takes %s multiplications. The forward algorithm reaches the same "
        "total with %s.",
        fmt_count(&report->fmt, paths), fmt_count(&report->fmt, listing),
        fmt_count(&report->fmt, forward));
}

#define FEWER_PATHS "`paths 10` gives the ten best, and `forward` their total"

static int in_order_of_states(gconstpointer a, gconstpointer b) {
    const IndexList *x = ((const RankedPath *)a)->path, *y = ((const RankedPath *)b)->path;
    for (size_t k = 0; k < MIN(x->length, y->length); k++)
        if (index_list_at(x, k) != index_list_at(y, k))
            return index_list_at(x, k) - index_list_at(y, k);
    if (x->length == y->length)
        return 0;
    return x->length < y->length ? -1 : 1;
}

/* With silent states, paths differ in length, so only those along the model's arcs are listed. They
 * are the paths that are possible if no symbol is known. */
static GArray *paths_along_arcs(Inference *inference, Formatter *fmt, GError **error) {
    g_autoptr(Sequence) unseen =
        sequence_new(index_list_new(sequence_length(inference_sequence(inference)), 0));
    g_autoptr(Inference) blind =
        inference_new(inference_compiled(inference), unseen, &floating_system);
    g_auto(Num) count = paths_possible(blind);
    if (num_compare(count, num_int(MOST_PATHS)) > 0) {
        g_autofree char *text = markup_plain(fmt_count(fmt, count), false);
        return FAIL_NULL(error, "there are %s paths, and at most %d can be listed. " FEWER_PATHS,
                         text, MOST_PATHS);
    }
    GArray *paths = paths_best(blind, MOST_PATHS);
    g_array_sort(paths, in_order_of_states);
    return paths;
}

static bool count_every_path(Inference *inference, Formatter *fmt, size_t *count, GError **error) {
    size_t columns = inference_columns(inference), states = (size_t)model_state_count(fmt->model);
    g_auto(Num) rough = num_pow(num_of_double((double)states), (int64_t)columns);
    if (num_compare(rough, num_int(MOST_PATHS)) > 0) {
        g_autofree char *text = markup_plain(fmt_count(fmt, rough), false);
        return FAIL(error, "there are %zu^%zu %s paths, and at most %d can be listed. " FEWER_PATHS,
                    states, columns, text, MOST_PATHS);
    }
    *count = (size_t)llround(num_to_double(rough));
    return true;
}

bool report_all_paths(Report *report, Analysis *analysis, bool all, GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    Formatter *fmt = &report->fmt;
    size_t columns = inference_columns(inference), states = (size_t)model_state_count(fmt->model);
    g_autoptr(GArray) along_arcs =
        model_has_silent(fmt->model) ? paths_along_arcs(inference, fmt, error) : NULL;
    size_t count = along_arcs ? along_arcs->len : 0;
    if (model_has_silent(fmt->model) ? !along_arcs
                                     : !count_every_path(inference, fmt, &count, error))
        return false;
    Excerpt excerpt;
    if (!path_table_check(report, columns, error) ||
        !report_excerpt(report, count, 6, all, &excerpt, error))
        return false;
    static const char *const headings[] = {
        "path", "P(path)", "P(seq | path)", "P(path, seq)", "P(path | seq)", "", NULL};
    Table *table = path_table_begin(report, inference, "every path",
                                    "P(path, seq) = P(path) · P(seq | path)", headings);
    g_autoptr(IndexList) path = index_list_new(columns, (int)states);
    for (size_t row = 0; row < count; row = excerpt_next(excerpt, row, table)) {
        for (size_t column = columns, digits = row; column-- > 0; digits /= states)
            index_list_set(path, column, (int)(digits % states));
        add_listed_path(report, table, inference,
                        along_arcs ? g_array_index(along_arcs, RankedPath, row).path : path);
        if (!progress_continue(analysis->progress, "listing paths", (double)row / (double)count))
            return true;
    }
    const char *total[] = {"total", "", "", fmt_take(fmt, inference_likelihood(inference)), "", ""};
    for (size_t c = 0; c < G_N_ELEMENTS(total); c++)
        table_add(table, total[c]);
    report_excerpt_note(report, excerpt);
    if (along_arcs)
        report_say(report, "Every other path uses an arc that the model does not have.");
    else
        say_costs(report, inference, num_int((int64_t)count));
    return true;
}

/* Among the states that emit. */
static const char *first_difference(Formatter *fmt, const IndexList *path, const IndexList *best) {
    g_autoptr(IndexList) own = path_emitters(fmt->model, path),
                         other = path_emitters(fmt->model, best);
    size_t differences = own->length - index_list_agreement(own, other), first = 0;
    if (!differences)
        return index_list_equal(path, best) ? "" : "silent states only";
    while (index_list_at(own, first) == index_list_at(other, first))
        first++;
    return fmt_printf(fmt, differences > 1 ? "%zu, from t = %s" : "%zu, at t = %s", differences,
                      fmt_time(fmt, first + model_first_emitting_column(fmt->model)));
}

bool report_best_paths(Report *report, Analysis *analysis, size_t wanted, bool all,
                       GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    size_t columns = inference_columns(inference);
    if (wanted > 1 && wanted * columns > MOST_STORED_STATES / (report->fmt.for_programs ? 4 : 1))
        return FAIL(error, "%zu paths of %zu states each are too many to hold; ask for fewer",
                    wanted, columns);
    if (!path_table_check(report, columns, error) ||
        !analysis_possible(analysis, JOB_TRELLIS, error))
        return false;
    g_auto(Num) likelihood = inference_likelihood(inference);
    Formatter *fmt = &report->fmt;
    g_autoptr(GArray) found = paths_best(inference, wanted);
    Excerpt excerpt;
    if (!found->len || !report_excerpt(report, found->len, 5, all, &excerpt, error))
        return false;
    bool is_long = columns > LONGEST_SHORT_PATH;
    const char *const headings[] = {
        "rank", "path", "P(path, seq)", "P(path | seq)", is_long ? "changes" : NULL, NULL};
    Table *table = path_table_begin(report, inference, "the best paths", NULL, headings);
    const RankedPath *ranked = (const RankedPath *)found->data;
    for (size_t row = 0, rank = 0; row < found->len; row = excerpt_next(excerpt, row, table)) {
        while (num_rank(ranked[rank].probability, ranked[row].probability) != 0)
            rank++;
        bool tied =
            rank < row || (row + 1 < found->len &&
                           num_rank(ranked[row].probability, ranked[row + 1].probability) == 0);
        table_add(table, fmt_printf(fmt, "%zu%s", rank + 1, tied ? " (tie)" : ""));
        table_add(table, path_table_text(report, ranked[row].path));
        table_add(table, fmt_number(fmt, ranked[row].probability));
        table_add(table, fmt_take(fmt, num_div(ranked[row].probability, likelihood)));
        if (is_long)
            table_add(table, first_difference(fmt, ranked[row].path, ranked->path));
    }
    report_excerpt_note(report, excerpt);
    if (found->len < wanted) {
        report_say(report, "Every other path has probability 0.");
    } else if (found->len > 1 &&
               num_rank(ranked[0].probability, ranked[found->len - 1].probability) == 0) {
        g_auto(Num) tied = paths_tied(inference);
        report_say(report, "%s paths tie for the best.", fmt_count(fmt, tied));
    }
    return true;
}

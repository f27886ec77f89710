#include "render/path_table.h"

#include "hmm/paths.h"
#include "render/derive.h"
#include "render/model_table.h"
#include "render/size.h"

enum { MOST_STATES_NAMED = 12, MOST_STATES_IN_A_FILE = 2000, MOST_STORED_STATES = 200000000 };

static bool is_exact(const Solver *solver) {
    return solver_system(solver) == &exact_system;
}

/* Off a terminal. */
static size_t most_states_named(const Report *report) {
    return report->pen.for_programs ? SIZE_MAX : MOST_STATES_IN_A_FILE;
}

static bool check_path(const Report *report, size_t length, GError **error) {
    return report->page.terminal ||
           check_path_text(report, MIN(length, most_states_named(report)), error);
}

static const char *path_text(Report *report, const Codes *path) {
    if (!report->page.terminal)
        return pen_path(&report->pen, path, most_states_named(report));
    enum { MOST_RUN_TOGETHER = 36 };
    if (path->length <= MOST_STATES_NAMED ||
        !names_are_single_characters(report->pen.model->states))
        return pen_path(&report->pen, path, MOST_STATES_NAMED);
    g_auto(GStrv) names = g_strsplit(pen_path(&report->pen, path, MOST_RUN_TOGETHER), " ", -1);
    return pen_keep(&report->pen, g_strjoinv("", names));
}

static Table *begin_table(Report *report, const Solver *solver, const char *what,
                          const char *definition, const char *const *headings) {
    Table *table =
        report_table(report, pen_title(&report->pen, what, solver_sequence(solver)), definition);
    for (const char *const *heading = headings; *heading; heading++)
        table_head(table, **heading == 'P' ? pen_printf(&report->pen, "%s%s",
                                                        pen_log_prefix(&report->pen), *heading)
                                           : *heading);
    return table;
}

static Num emissions_along(const Solver *solver, const Codes *path) {
    const Model *model = solver_model(solver);
    Num product = is_exact(solver) ? NUM_ONE : num_of_double(1);
    for (size_t column = 0; column < path->length; column++) {
        Parameter factors[2];
        if (path_factors(model, solver_sequence(solver), path, column, factors) == 2)
            num_mul_by(&product, path_factor_value(model, factors[1]));
    }
    return product;
}

static void add_listed_path(Report *report, Table *table, Solver *solver, const Codes *path) {
    Pen *pen = &report->pen;
    g_auto(Num) prior = path_probability(pen->model, NULL, path, is_exact(solver));
    g_auto(Num) emissions = emissions_along(solver, path);
    g_auto(Num) joint = num_mul(prior, emissions);
    g_auto(Num) best = solver_best_probability(solver);
    g_auto(Num) likelihood = solver_likelihood(solver);
    bool is_best = !num_is_zero(best) && num_rank(joint, best) == 0;
    table_add_cell(table, (TableCell){path_text(report, path), NULL, is_best});
    table_add(table, pen_number(pen, prior));
    table_add(table, pen_number(pen, emissions));
    table_add_cell(table, (TableCell){pen_number(pen, joint), NULL, is_best});
    table_add(table, num_is_zero(likelihood) ? "–" : pen_take(pen, num_div(joint, likelihood)));
    table_add(table, is_best ? "best" : "");
}

/* Counted as Rabiner does: every path and every arc, whether it is 0 or not. */
static void say_costs(Report *report, const Solver *solver, Num paths) {
    const Model *model = solver_model(solver);
    int64_t states = model_state_count(model), steps = (int64_t)solver_columns(solver) - 1;
    int64_t first = model_first_column_emits(model), last = model_has_end(model);
    g_auto(Num) listing = num_mul(paths, num_int(2 * steps + first + last));
    int64_t each_step = states * states + (model->emits == EMITS_ARC ? states * states : states);
    Num forward = num_int(steps * each_step + states * (first + last));
    report_say(
        report,
        "Listing all %s paths takes %s multiplications. The forward algorithm reaches the same "
        "total with %s.",
        pen_count(&report->pen, paths), pen_count(&report->pen, listing),
        pen_count(&report->pen, forward));
}

bool report_all_paths(Report *report, Study *study, bool all, GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return false;
    Pen *pen = &report->pen;
    size_t columns = solver_columns(solver), states = (size_t)model_state_count(pen->model);
    g_auto(Num) rough = num_pow(num_of_double((double)states), (int64_t)columns);
    if (num_compare(rough, num_int(MOST_PATHS)) > 0) {
        g_autofree char *count = markup_plain(pen_count(pen, rough), false);
        return FAIL(
            error,
            "there are %zu^%zu %s paths, and at most %d can be listed. `paths 10` gives the "
            "ten best, and `forward` their total",
            states, columns, count, MOST_PATHS);
    }
    size_t count = (size_t)llround(num_to_double(rough));
    Excerpt excerpt;
    if (!check_path(report, columns, error) ||
        !report_excerpt(report, count, 6, all, &excerpt, error))
        return false;
    static const char *const headings[] = {
        "path", "P(path)", "P(seq | path)", "P(path, seq)", "P(path | seq)", "", NULL};
    Table *table = begin_table(report, solver, "every path",
                               "P(path, seq) = P(path) · P(seq | path)", headings);
    g_autoptr(Codes) path = codes_new(columns, (int)states);
    for (size_t row = 0; row < count; row = excerpt_next(excerpt, row, table)) {
        for (size_t column = columns, digits = row; column-- > 0; digits /= states)
            codes_set(path, column, (int)(digits % states));
        add_listed_path(report, table, solver, path);
        if (!watch_continue(study->watch, "listing paths", (double)row / (double)count))
            return true;
    }
    const char *total[] = {"total", "", "", pen_take(pen, solver_likelihood(solver)), "", ""};
    for (size_t c = 0; c < G_N_ELEMENTS(total); c++)
        table_add(table, total[c]);
    report_excerpt_note(report, excerpt);
    say_costs(report, solver, num_int((int64_t)count));
    return true;
}

static const char *first_difference(Pen *pen, const Codes *path, const Codes *best) {
    size_t differences = path->length - codes_agreement(path, best), column = 0;
    if (!differences)
        return "";
    while (codes_at(path, column) == codes_at(best, column))
        column++;
    return pen_printf(pen, differences > 1 ? "%zu, from t = %s" : "%zu, at t = %s", differences,
                      pen_time(pen, column));
}

bool report_best_paths(Report *report, Study *study, size_t wanted, bool all, GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return false;
    size_t columns = solver_columns(solver);
    if (wanted > 1 && wanted * columns > MOST_STORED_STATES / (report->pen.for_programs ? 4 : 1))
        return FAIL(error, "%zu paths of %zu states each are too many to hold; ask for fewer",
                    wanted, columns);
    if (!check_path(report, columns, error) || !study_possible(study, JOB_TRELLIS, error))
        return false;
    g_auto(Num) likelihood = solver_likelihood(solver);
    Pen *pen = &report->pen;
    g_autoptr(GArray) found = paths_best(solver, wanted);
    Excerpt excerpt;
    if (!found->len || !report_excerpt(report, found->len, 5, all, &excerpt, error))
        return false;
    bool is_long = columns > MOST_STATES_NAMED;
    const char *const headings[] = {
        "rank", "path", "P(path, seq)", "P(path | seq)", is_long ? "changes" : NULL, NULL};
    Table *table = begin_table(report, solver, "the best paths", NULL, headings);
    const RankedPath *ranked = (const RankedPath *)found->data;
    for (size_t row = 0, rank = 0; row < found->len; row = excerpt_next(excerpt, row, table)) {
        while (num_rank(ranked[rank].probability, ranked[row].probability) != 0)
            rank++;
        bool tied =
            rank < row || (row + 1 < found->len &&
                           num_rank(ranked[row].probability, ranked[row + 1].probability) == 0);
        table_add(table, pen_printf(pen, "%zu%s", rank + 1, tied ? " (tie)" : ""));
        table_add(table, path_text(report, ranked[row].path));
        table_add(table, pen_number(pen, ranked[row].probability));
        table_add(table, pen_take(pen, num_div(ranked[row].probability, likelihood)));
        if (is_long)
            table_add(table, first_difference(pen, ranked[row].path, ranked->path));
    }
    report_excerpt_note(report, excerpt);
    if (found->len < wanted) {
        report_say(report, "Every other path has probability 0.");
    } else if (found->len > 1 &&
               num_rank(ranked[0].probability, ranked[found->len - 1].probability) == 0) {
        g_auto(Num) tied = paths_tied(solver);
        report_say(report, "%s paths tie for the best.", pen_count(pen, tied));
    }
    return true;
}

bool report_decoders(Report *report, Study *study, GError **error) {
    const char *matching = NULL;
    g_autoptr(Study) matched = study_with_matched_labels(study, &report->pen, &matching);
    study = matched ? matched : study;
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return false;
    Pen *pen = &report->pen;
    const Sequence *sequence = solver_sequence(solver);
    const Codes *truth = sequence_path(sequence, pen->model);
    if (!check_path(report, solver_columns(solver), error) ||
        !study_possible(study, JOB_TRELLIS, error))
        return false;
    g_autoptr(Codes) greedy = path_greedy(solver);
    const Codes *paths[] = {solver_best_path(solver), solver_posterior_path(solver), greedy, truth};
    static const char *const names[] = {"Viterbi", "posterior", "greedy", "true"};
    if (watch_stopped(study->watch))
        return true;
    const char *const headings[] = {"", "path", "P(path, seq)", truth ? "right" : "as Viterbi",
                                    NULL};
    Table *table =
        begin_table(report, solver, "three ways to choose a path",
                    "Viterbi: the best whole path. Posterior: the likeliest state of each column. "
                    "Greedy: the best next state at each step.",
                    headings);
    for (size_t p = 0; p < G_N_ELEMENTS(paths) && paths[p]; p++) {
        g_auto(Num) joint = path_probability(pen->model, sequence, paths[p], is_exact(solver));
        size_t same = codes_agreement(paths[p], truth ? truth : paths[0]);
        table_add(table, names[p]);
        table_add(table, path_text(report, paths[p]));
        table_add(table, pen_result(pen, joint));
        table_add(table, truth && paths[p]->length > MOST_STATES_NAMED
                             ? pen_percent(pen, (double)same / (double)paths[p]->length)
                             : pen_printf(pen, "%zu of %zu", same, paths[p]->length));
        if (num_is_zero(joint))
            report_line(report, "The %s path is impossible: %s.", names[p],
                        describe_impossible_path(pen, sequence, paths[p]));
    }
    if (matched && truth)
        report_say(report, "%s", matching);
    return true;
}

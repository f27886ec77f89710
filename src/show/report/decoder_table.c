#include "show/report/decoder_table.h"

#include "hmm/infer/filtering.h"
#include "hmm/infer/paths.h"
#include "hmm/model/columns.h"
#include "hmm/model/silent.h"
#include "hmm/workspace/decoding.h"
#include "show/explain/derive.h"
#include "show/report/model_table.h"
#include "show/report/path_table.h"

enum { MOST_TERMS_FOR_TIES = 200000 };

/* The first column in which γ, or else α, has two likeliest states, and the one not chosen. */
static bool find_column_tie(Inference *inference, bool of_filter, TrellisCell *passed_over) {
    for (size_t column = 0; column < inference_columns(inference); column++) {
        g_autoptr(Nums) values = of_filter ? filter_weights(inference, column, false)
                                           : inference_gamma(inference, column);
        drop_silent(inference_model(inference), values);
        size_t best = nums_best(values);
        if (num_is_zero(values->at[best]))
            continue;
        for (size_t other = best + 1; other < values->count; other++)
            if (num_rank(values->at[other], values->at[best]) == 0) {
                *passed_over = (TrellisCell){column, (int)other};
                return true;
            }
    }
    return false;
}

/* The first step at which an arc to another state weighs as much as the greedy path's. */
static bool find_greedy_tie(Inference *inference, const IndexList *greedy,
                            TrellisCell *passed_over) {
    const Model *model = inference_model(inference);
    g_auto(Path) path = path_of(model, greedy);
    for (size_t step = 0; step < path_length(&path); step++) {
        TrellisArc taken = path_arc(&path, step);
        g_auto(Num) best = inference_arc_weight(inference, taken);
        if (num_is_zero(best))
            return false;
        if (model_is_silent(model, taken.to.state))
            continue;
        for (int other = 0; other < model_state_count(model); other++) {
            if (other == taken.to.state || model_is_silent(model, other))
                continue;
            TrellisArc rival = {taken.from, {taken.to.column, other}};
            g_auto(Num) weight = inference_arc_weight(inference, rival);
            if (num_rank(weight, best) == 0) {
                *passed_over = rival.to;
                return true;
            }
        }
    }
    return false;
}

static void say_ties(Report *report, Inference *inference, const IndexList *greedy) {
    Formatter *fmt = &report->fmt;
    double arcs = (double)compiled_arcs(inference_compiled(inference))->count;
    double cells = model_state_count(fmt->model);
    if ((double)inference_columns(inference) * (arcs + cells) > MOST_TERMS_FOR_TIES) {
        report_say(report, "This is too large to search for ties. In a tie, the state declared "
                           "first wins.");
        return;
    }
    g_auto(Num) tied = paths_tied(inference);
    bool in_viterbi = num_compare(tied, NUM_ONE) > 0;
    report_field_number(report, "tied_paths", tied);
    if (in_viterbi)
        report_line(report, "Viterbi: %s paths tie for the best, and `paths K` lists them.",
                    fmt_count(fmt, tied));
    TrellisCell other;
    bool in_posterior = find_column_tie(inference, false, &other);
    if (in_posterior)
        report_line(report, "Posterior: the first tie is at t = %s, where %s is just as likely.",
                    fmt_time(fmt, other.column), model_state(fmt->model, other.state));
    bool in_filter = find_column_tie(inference, true, &other);
    if (in_filter)
        report_line(report, "Filter: the first tie is at t = %s, where %s is just as likely.",
                    fmt_time(fmt, other.column), model_state(fmt->model, other.state));
    bool in_greedy = find_greedy_tie(inference, greedy, &other);
    if (in_greedy)
        report_line(report, "Greedy: the first tie is at t = %s, where %s is just as good.",
                    fmt_time(fmt, other.column), model_state(fmt->model, other.state));
    if (in_viterbi || in_posterior || in_filter || in_greedy)
        report_line(report, "In each tie the state declared first wins.");
}

/* The table of `compare`, and what its paths are scored against. */
typedef struct {
    Report *report;
    Table *table;
    Inference *inference;
    const IndexList *reference; /* the true path, or else Viterbi's */
    const IndexList *groups;    /* if not NULL, the true groups, which count instead */
    bool has_labels;
} DecoderComparison;

static const char *agreement_text(const DecoderComparison *comparison, const IndexList *path) {
    Formatter *fmt = &comparison->report->fmt;
    g_autoptr(IndexList) own = path_emitters(fmt->model, path);
    size_t same = 0;
    if (comparison->groups) {
        g_autoptr(IndexList) tags = path_groups(fmt->model, own);
        same = index_list_agreement(tags, comparison->groups);
    } else {
        g_autoptr(IndexList) reference = path_emitters(fmt->model, comparison->reference);
        same = index_list_agreement(own, reference);
    }
    if (comparison->has_labels && own->length > LONGEST_SHORT_PATH)
        return fmt_percent(fmt, (double)same / (double)own->length);
    return fmt_printf(fmt, "%zu of %zu", same, own->length);
}

/* A path that lacks its silent states is not whole, and has no probability. */
static void add_decoder(const DecoderComparison *comparison, const char *name,
                        const IndexList *path, bool is_whole) {
    Report *report = comparison->report;
    Formatter *fmt = &report->fmt;
    const Sequence *sequence = inference_sequence(comparison->inference);
    g_auto(Num) joint =
        path_probability(fmt->model, sequence, path, inference_is_exact(comparison->inference));
    table_add(comparison->table, name);
    table_add(comparison->table, path_table_text(report, path));
    table_add(comparison->table, is_whole ? fmt_result(fmt, joint) : "–");
    table_add(comparison->table, agreement_text(comparison, path));
    if (is_whole && num_is_zero(joint))
        report_line(report, "The %s path is impossible: %s.", name,
                    describe_impossible_path(fmt, sequence, path));
}

/* A long path is shown cut, so the places are named. */
static void say_differences(Report *report, const IndexList *best, const IndexList *posterior) {
    enum { MOST_RUNS = 8 };
    Formatter *fmt = &report->fmt;
    g_autoptr(IndexList) one = path_emitters(fmt->model, best);
    g_autoptr(IndexList) other = path_emitters(fmt->model, posterior);
    size_t first_column = model_first_emitting_column(fmt->model);
    g_autoptr(GString) places = g_string_new(NULL);
    int runs = 0;
    for (size_t from = 0; from < one->length;) {
        size_t to = from;
        while (to < one->length && index_list_at(one, to) != index_list_at(other, to))
            to++;
        if (to > from && ++runs <= MOST_RUNS) {
            g_string_append(places, places->len ? ", " : "");
            g_string_append(places, fmt_time(fmt, first_column + from));
            if (to > from + 1)
                g_string_append_printf(places, " to %s", fmt_time(fmt, first_column + to - 1));
        }
        from = to + 1;
    }
    if (runs > MOST_RUNS)
        g_string_append_printf(places, ", and %d more", runs - MOST_RUNS);
    if (runs)
        report_say(report, "The Viterbi and posterior paths differ at t = %s.", places->str);
}

/* NULL where the labels are scored as states. */
static IndexList *groups_to_score(const Model *model, const Sequence *sequence) {
    if (model_has_silent(model))
        return NULL;
    if (sequence_path(sequence, model) && !model_has_groups(model))
        return NULL;
    return true_groups(sequence, model);
}

bool report_decoders(Report *report, Analysis *analysis, GError **error) {
    const char *matching = NULL;
    g_autoptr(Analysis) matched = analysis_with_matched_labels(analysis, &report->fmt, &matching);
    analysis = matched ? matched : analysis;
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference || !path_table_check(report, inference_columns(inference), error) ||
        !analysis_possible(analysis, JOB_TRELLIS, error))
        return false;
    const Model *model = report->fmt.model;
    const Sequence *sequence = inference_sequence(inference);
    const IndexList *truth = sequence_path(sequence, model);
    const IndexList *best = inference_best_path(inference);
    const IndexList *posterior = inference_posterior_path(inference);
    g_autoptr(IndexList) greedy = path_greedy(inference);
    g_autoptr(IndexList) filtered = path_filtered(inference, false);
    g_autoptr(IndexList) groups = groups_to_score(model, sequence);
    if (progress_stopped(analysis->progress))
        return true;

    DecoderComparison comparison = {.report = report,
                                    .inference = inference,
                                    .reference = truth ? truth : best,
                                    .groups = groups,
                                    .has_labels = truth || groups};
    const char *const headings[] = {"", "path", "P(path, seq)",
                                    comparison.has_labels ? "right" : "as Viterbi", NULL};
    comparison.table = path_table_begin(
        report, inference, "four ways to choose a path",
        "Viterbi: the best whole path. Posterior: the likeliest state of each column. "
        "Greedy: the best next state at each step. Filter: the likeliest state, given "
        "the symbols so far.",
        headings);
    add_decoder(&comparison, "Viterbi", best, true);
    add_decoder(&comparison, "posterior", posterior, !model_has_silent(model));
    add_decoder(&comparison, "greedy", greedy, true);
    add_decoder(&comparison, "filter", filtered, !model_has_silent(model));
    if (truth)
        add_decoder(&comparison, "true", truth, true);
    if (best->length > LONGEST_SHORT_PATH)
        say_differences(report, best, posterior);
    say_ties(report, inference, greedy);
    if (matched && truth)
        report_say(report, "%s", matching);
    return true;
}

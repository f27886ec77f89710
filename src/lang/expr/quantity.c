#include "lang/expr/quantity.h"

#include "base/topic.h"
#include "hmm/chain/filter.h"
#include "hmm/chain/forecast.h"
#include "hmm/chain/predict.h"
#include "hmm/infer/filtering.h"
#include "hmm/infer/paths.h"
#include "hmm/model/columns.h"
#include "hmm/model/groups.h"
#include "hmm/model/numeric.h"
#include "hmm/model/validate.h"
#include "hmm/workspace/accuracy.h"

void reference_clear(Reference *reference) {
    g_clear_pointer(&reference->path, index_list_unref);
    g_clear_pointer(&reference->model, g_free);
    g_clear_pointer(&reference->word, g_free);
}

Parameter reference_parameter(const Model *model, const Reference *r) {
    if (r->quantity == Q_START)
        return (Parameter){{PART_START, 0}, r->i};
    if (r->quantity == Q_END)
        return (Parameter){{PART_END, 0}, r->i};
    if (r->quantity == Q_TRANSITION || r->quantity == Q_MOVES)
        return (Parameter){transition_row(model, r->i, r->action), r->j};
    int emitter = model_emitter(model, r->i, r->j < 0 ? r->i : r->j);
    if (r->quantity == Q_SD && model->channels.distribution[r->k] == DISTRIBUTION_NORMAL)
        return density_parameter(model, emitter, r->k, ENTRY_SD);
    if (r->quantity == Q_MEAN || r->quantity == Q_SD)
        return density_parameter(model, emitter, r->k, ENTRY_MEAN);
    return (Parameter){{PART_EMISSION, emitter}, r->k};
}

Reference reference_of_factor(const Model *model, Factor factor) {
    RowId row = factor.parameter.row;
    if (row.part == PART_START || row.part == PART_END) {
        Reference edge = blank_reference(row.part == PART_START ? Q_START : Q_END);
        edge.i = factor.parameter.entry;
        return edge;
    }
    if (row.part == PART_TRANSITION) {
        Reference move = blank_reference(Q_TRANSITION);
        move.i = transition_row_state(model, row);
        move.action = transition_row_action(model, row);
        move.j = factor.parameter.entry;
        return move;
    }
    Reference emission = blank_reference(factor.values ? Q_DENSITY : Q_EMISSION);
    ArcEnds arc = model_emitter_arc(model, row.index);
    emission.i = arc.from;
    if (model_arcs_emit(model))
        emission.j = arc.to;
    emission.k = factor.parameter.entry;
    for (int c = 0; factor.values && c < model->channels.count; c++)
        emission.values[c] = factor.values[c];
    return emission;
}

Observation reference_observation(const Model *model, const Reference *r) {
    return (Observation){r->k, model_is_numeric(model) ? r->values : NULL, NO_ACTION};
}

static bool check_emitter(const Model *model, const Reference *r, GError **error) {
    if (r->k >= 0 && model_is_chain(model))
        return FAIL(error, "a plain Markov chain has no emissions");
    if (r->k >= 0 && model_is_silent(model, r->i))
        return FAIL(error, "%s is silent, so it has no emissions", model_state(model, r->i));
    if (r->quantity == Q_EMITTED && model_is_numeric(model))
        return FAIL(error, "numbers are not counted one by one; `counts` shows their sums");
    if (r->quantity != Q_EMITTED && r->k >= 0 && r->j < 0 && model_arcs_emit(model))
        return FAIL(error, "with `emits arc`, an emission names both ends of its arc: b(i,j,k)");
    return true;
}

static bool parameter(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    const Model *model = analysis_model(analysis);
    if (!check_emitter(model, r, error))
        return false;
    Parameter wanted = reference_parameter(model, r);
    if (r->quantity == Q_END && !model_has_end(model))
        return FAIL(error, "this model has no `end`: it never stops, and β ends in 1");
    if (!rows_get(&model->rows, model_serving_row(model, wanted.row))) {
        g_autofree char *name = model_row_name(model, wanted.row);
        return FAIL(error, "the model has no `%s`", name);
    }
    if (r->quantity == Q_DENSITY)
        value->number = model_emission(model, wanted.row.index, reference_observation(model, r));
    else if (r->quantity == Q_SD && model->channels.distribution[r->k] == DISTRIBUTION_POISSON)
        value->number = num_of_double(model_density(model, wanted.row.index, r->k).sd);
    else
        value->number = num_copy(model_parameter(model, wanted));
    return true;
}

SweepKind quantity_sweep(Quantity quantity) {
    if (quantity == Q_ALPHA)
        return SWEEP_FORWARD;
    if (quantity == Q_BETA)
        return SWEEP_BACKWARD;
    return SWEEP_VITERBI;
}

static bool cell(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (inference)
        value->number = inference_cell(inference, quantity_sweep(r->quantity), r->column, r->i);
    return inference;
}

static bool take_entry(Nums *owned, int index, Value *value) {
    g_autoptr(Nums) values = owned;
    if (values)
        value->number = num_copy(values->at[index]);
    return values;
}

static bool posterior(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, error);
    return inference && take_entry(inference_gamma(inference, r->column), r->i, value);
}

static bool xi(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    if (r->column + 1 == inference_columns(inference) &&
        !model_is_silent(inference_model(inference), r->j))
        return FAIL(error, "xi joins a column to the next, and this is the last column");
    value->number = inference_xi(inference, r->column, r->i, r->j);
    return true;
}

static bool psi(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    int pointer = inference_pointer(inference, r->column, r->i);
    if (pointer == STATE_NONE)
        return FAIL(error, column_has_pointers(inference_model(inference), r->column)
                               ? "no arc leads to that state, so it has no back-pointer"
                               : "the first column has no back-pointers");
    value->path = index_list_new(0, 0);
    index_list_append(value->path, pointer);
    return true;
}

static bool filter(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    return take_entry(analysis_filter(analysis, r->column, error), r->i, value);
}

static bool predict(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    return take_entry(analysis_predict(analysis, r->column, error), r->i, value);
}

static bool weighed(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    g_autoptr(FilterStep) step = filter_step(analysis, r->column, error);
    if (step)
        value->number = num_copy(step->beliefs[BELIEF_WEIGHED]->at[r->i]);
    return step;
}

static bool next_symbol(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    analysis = analysis_rescaled(analysis);
    if (!analysis_compiled(analysis, error))
        return false;
    const Model *model = analysis_model(analysis);
    const Sequence *sequence = workspace_current(analysis->workspace);
    size_t columns = model_columns(model, sequence ? sequence_length(sequence) : 0);
    if (model_has_silent(model)) {
        g_autoptr(Nums) after = analysis_predict(analysis, columns, error);
        return after &&
               take_entry(predict_symbols_between(model, NULL, after, NO_ACTION), r->k, value);
    }
    g_autoptr(Nums) before = NULL;
    if (columns) {
        before = sequence ? analysis_filter(analysis, columns - 1, error)
                          : analysis_predict(analysis, 0, error);
        if (!before)
            return false;
    }
    int action = columns ? analysis_action(analysis, columns - 1) : NO_ACTION;
    if (!sequence_check_actions(sequence, model, columns, error))
        return false;
    if (!model_is_numeric(model))
        return take_entry(predict_symbols(model, before, action), r->k, value);
    g_autoptr(Nums) chances = predict_emitters(model, before, NULL, action);
    value->number = forecast_weight(model, chances, reference_observation(model, r));
    return true;
}

static bool likelihood(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                       GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_LIKELIHOOD, error);
    if (inference)
        value->number = inference_likelihood(inference);
    return inference;
}

static bool total_likelihood(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                             GError **error) {
    Sequences all = workspace_sequences(analysis->workspace);
    const NumberSystem *system = analysis_system(analysis, all, JOB_LIKELIHOOD, error);
    if (system)
        value->number = corpus_likelihood(analysis->compiled, all, system);
    return system;
}

static bool perplexity(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                       GError **error) {
    return analysis_perplexity(analysis, &value->number, error);
}

static bool best_probability(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                             GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (inference)
        value->number = inference_best_probability(inference);
    return inference;
}

static bool possible_paths(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                           GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (inference)
        value->number = paths_possible(inference);
    return inference;
}

static bool tied_paths(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                       GError **error) {
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, error);
    if (inference)
        value->number = paths_tied(inference);
    return inference;
}

static bool best_path(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                      GError **error) {
    value->path = index_list_ref(analysis_path(analysis, DECODE_VITERBI, error));
    return value->path;
}

static bool posterior_path(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                           GError **error) {
    value->path = index_list_ref(analysis_path(analysis, DECODE_POSTERIOR, error));
    return value->path;
}

static bool filter_path(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                        GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    /* The filter does not ask whether the model could stop there. */
    g_autoptr(Nums) last =
        inference ? analysis_filter(analysis, inference_columns(inference) - 1, error) : NULL;
    if (last)
        value->path = path_filtered(inference, false);
    return last;
}

static bool greedy_path(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                        GError **error) {
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, error);
    if (inference)
        value->path = path_greedy(inference);
    return inference;
}

static bool true_path(Analysis *analysis, G_GNUC_UNUSED const Reference *r, Value *value,
                      GError **error) {
    if (!workspace_check_data(analysis->workspace, error))
        return false;
    value->path = index_list_ref(
        sequence_path(workspace_current(analysis->workspace), analysis_model(analysis)));
    if (workspace_current(analysis->workspace)->label_names)
        return FAIL(
            error,
            "the labels are not all states, so they are no path; `decode` compares with them");
    return value->path || FAIL(error, "the sequence has no labels; give its path with `label`");
}

static bool joint(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Inference *inference = analysis_inference(analysis, JOB_TRELLIS, error);
    if (!inference)
        return false;
    const Model *model = analysis_model(analysis);
    size_t columns = path_columns(model, r->path);
    if (columns != inference_columns(inference) && model_has_silent(model))
        return FAIL(
            error,
            "a path has a state that emits for each of the %zu symbols, and this one has %zu",
            inference_columns(inference) - 1, columns - 1);
    if (columns != inference_columns(inference))
        return FAIL(error, "a path has one state for each of the %zu columns, and this one has %zu",
                    inference_columns(inference), r->path->length);
    value->number = path_probability(analysis_model(analysis), inference_sequence(inference),
                                     r->path, inference_is_exact(inference));
    return true;
}

static bool prior(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    enum { MOST_EXACT_BITS = 1 << 20 };
    const Model *model = analysis_model(analysis);
    const Sequence *sequence = workspace_current(analysis->workspace);
    if (!model_check_transitions(model, error) ||
        !sequence_check_actions(sequence, model, r->path->length - 1, error))
        return false;
    if (!rows_get(&model->rows, (RowId){PART_START, 0}))
        return FAIL(error, "the chance of a path needs a `start`, such as `start uniform`");
    size_t bits = 0;
    for (size_t t = 1; t < r->path->length && bits <= MOST_EXACT_BITS; t++)
        bits += num_bits(model_move(model, index_list_at(r->path, t - 1), index_list_at(r->path, t),
                                    sequence_action(sequence, model, t - 1)));
    bool exact = analysis->arithmetic != ARITHMETIC_FLOAT && bits <= MOST_EXACT_BITS;
    value->number = path_prior(model, sequence, r->path, exact);
    return true;
}

/* Sums over the other end of the arc where only one end is named. */
static bool emitted(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    const Model *model = analysis_model(analysis);
    if (r->j >= 0 && !model_arcs_emit(model))
        return FAIL(error, "emissions are counted by arc only with `emits arc`: use emitted(i,k)");
    if (!check_emitter(model, r, error))
        return false;
    const Counts *counts = analysis_counts(analysis, error);
    if (!counts)
        return false;
    bool every_arc = model_arcs_emit(model) && r->j < 0;
    int arcs = every_arc ? model_state_count(model) : 1;
    for (int j = 0; j < arcs; j++) {
        Reference arc = *r;
        if (every_arc)
            arc.j = j;
        Parameter counted = reference_parameter(model, &arc);
        num_add_to(&value->number, row_at(rows_get(&counts->rows, counted.row), counted.entry));
    }
    return true;
}

static bool visits(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    const Counts *counts = analysis_counts(analysis, error);
    if (counts)
        value->number = counts_visits(counts, r->i);
    return counts;
}

static bool moves(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    const Counts *counts = analysis_counts(analysis, error);
    if (counts)
        value->number = counts_moves(counts, r->i, r->j);
    return counts;
}

static const QuantityInfo core_quantities[CORE_QUANTITIES] = {
    [Q_START] = {"start", "i", "the chance of starting in i", .evaluate = parameter,
                 .synonyms = {"pi", "π"}},
    [Q_TRANSITION] = {"a", "ijU", "the chance of going from i to j; a(i,j,u) under an action",
                      .evaluate = parameter},
    [Q_EMISSION] = {"b", "iJk", "the chance of emitting k; b(i,j,k) on an arc",
                    .evaluate = parameter},
    [Q_END] = {"end", "i", "the chance of stopping in i", .evaluate = parameter},
    [Q_ALPHA] = {"alpha", "ti", "the forward value, unscaled", .evaluate = cell, .synonyms = {"α"}},
    [Q_BETA] = {"beta", "ti", "the backward value, unscaled", .evaluate = cell, .synonyms = {"β"}},
    [Q_GAMMA] = {"gamma", "ti", "P(i at t, given the sequence)", .evaluate = posterior,
                 .synonyms = {"γ"}, .flags = QUANTITY_SUMS_GROUPS},
    [Q_XI] = {"xi", "tij", "P(i at t and j at t+1, given the sequence)", .evaluate = xi,
              .synonyms = {"ξ"}},
    [Q_DELTA] = {"delta", "ti", "Viterbi's value; also sigma", .evaluate = cell,
                 .synonyms = {"sigma", "δ", "σ"}},
    [Q_PSI] = {"psi", "ti", "Viterbi's back-pointer; also tau", .evaluate = psi,
               .synonyms = {"tau", "ψ", "τ"}, .flags = QUANTITY_GIVES_STATES},
    [Q_FILTER] = {"filter", "ti", "α over its column's sum", .evaluate = filter,
                  .flags = QUANTITY_SUMS_GROUPS},
    [Q_PREDICT] = {"predict", "Ti", "the chance of i at t, before any symbol there is seen",
                   .evaluate = predict, .flags = QUANTITY_SUMS_GROUPS},
    [Q_WEIGHED] = {"weighed", "ti", "that prediction, times the emission at t",
                   .evaluate = weighed},
    [Q_NEXT] = {"next", "k", "the chance that the next symbol is k", .evaluate = next_symbol},
    [Q_LIKELIHOOD] = {"likelihood", "", "P(the current sequence), one factor of total_likelihood",
                      .evaluate = likelihood},
    [Q_TOTAL_LIKELIHOOD] = {"total_likelihood", "", "the product of all the sequences' likelihoods",
                            .evaluate = total_likelihood},
    [Q_PERPLEXITY] = {"perplexity", "", "how many even choices a symbol is as hard as",
                      .evaluate = perplexity},
    [Q_BEST_PROB] = {"best_prob", "", "P(the best path, sequence)", .evaluate = best_probability},
    [Q_BEST_PATH] = {"best_path", "", "Viterbi's path", .evaluate = best_path,
                     .flags = QUANTITY_GIVES_STATES},
    [Q_POSTERIOR_PATH] = {"posterior_path", "", "the likeliest state of each column",
                          .evaluate = posterior_path, .flags = QUANTITY_GIVES_STATES},
    [Q_FILTER_PATH] = {"filter_path", "",
                       "the likeliest state of each column, given the symbols so far",
                       .evaluate = filter_path, .flags = QUANTITY_GIVES_STATES},
    [Q_GREEDY_PATH] = {"greedy_path", "", "the best next state at each step",
                       .evaluate = greedy_path, .flags = QUANTITY_GIVES_STATES},
    [Q_TRUE_PATH] = {"true_path", "", "the labels of the sequence", .evaluate = true_path,
                     .flags = QUANTITY_GIVES_STATES},
    [Q_POSSIBLE_PATHS] = {"possible_paths", "", "how many paths are not zero",
                          .evaluate = possible_paths, .flags = QUANTITY_UNBOUNDED},
    [Q_TIED_PATHS] = {"tied_paths", "", "how many paths are as good as the best",
                      .evaluate = tied_paths, .flags = QUANTITY_UNBOUNDED},
    [Q_JOINT] = {"joint", "p", "P(path, sequence)", .evaluate = joint},
    [Q_PRIOR] = {"prior", "p", "P(path)", .evaluate = prior},
    [Q_VISITS] = {"visits", "i", "the expected number of columns in i", .evaluate = visits,
                  .flags = QUANTITY_SUMS_GROUPS | QUANTITY_UNBOUNDED},
    [Q_MOVES] = {"moves", "ij", "the expected number of moves from i to j", .evaluate = moves,
                 .flags = QUANTITY_UNBOUNDED},
    [Q_EMITTED] = {"emitted", "iJk", "the expected number of times i emits k", .evaluate = emitted,
                   .flags = QUANTITY_UNBOUNDED},
    [Q_DENSITY] = {"b", "iJx", "the probability or density of the number x", .evaluate = parameter},
    [Q_MEAN] = {"mean", "iJc", "of what i emits; mean(i,c) in channel c", .evaluate = parameter},
    [Q_SD] = {"sd", "iJc", "its standard deviation", .evaluate = parameter},
};

const QuantityInfo *quantity_info(Quantity quantity) {
    if (quantity < CORE_QUANTITIES)
        return &core_quantities[quantity];
    Quantity next = CORE_QUANTITIES;
    for (const Topic *const *topic = topics; *topic; topic++)
        for (const QuantityInfo *info = (*topic)->quantities; info && info->name; info++)
            if (next++ == quantity)
                return info;
    return NULL;
}

char *quantity_usage(Quantity quantity) {
    GString *usage = g_string_new(quantity_info(quantity)->name);
    const char *arguments = quantity_info(quantity)->arguments;
    for (const char *letter = arguments; *letter; letter++) {
        if (strchr("JcU", *letter))
            continue;
        g_string_append_c(usage, letter == arguments ? '(' : ',');
        if (*letter == 'p')
            g_string_append(usage, "i,j,...");
        else if (*letter == 'm')
            g_string_append(usage, "MODEL");
        else
            g_string_append_c(usage, g_ascii_tolower(*letter));
    }
    return g_string_free(g_string_append(usage, *arguments ? ")" : ""), FALSE);
}

static bool sum_over_group(Analysis *analysis, Reference one, Value *sum, GError **error) {
    const Model *model = analysis_model(analysis);
    g_autoptr(GArray) states = model_group_states(model, model_group_of(model, one.i));
    one.of_group = false;
    for (guint k = 0; k < states->len; k++) {
        one.i = g_array_index(states, int, k);
        g_auto(Value) term = {0};
        if (!reference_value(analysis, &one, &term, error))
            return false;
        num_add_to(&sum->number, term.number);
    }
    return true;
}

bool reference_value(Analysis *analysis, const Reference *reference, Value *value, GError **error) {
    *value = (Value){0};
    if (reference->of_group)
        return sum_over_group(analysis, *reference, value, error);
    return quantity_info(reference->quantity)->evaluate(analysis, reference, value, error);
}

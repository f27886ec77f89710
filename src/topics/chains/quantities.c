/* The quantities of the chain under a model. */
#include "base/text.h"
#include "hmm/chain/stationary.h"
#include "hmm/model/silent.h"
#include "show/document/term_list.h"
#include "show/report/chain_table.h"
#include "show/report/model_text.h"
#include "topics/chains/chains.h"
#include "topics/chains/equations.h"

static bool stationary(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    g_autoptr(Nums) shares = analysis_stationary(analysis, error);
    if (shares)
        value->number = num_copy(shares->at[r->i]);
    return shares;
}

static bool duration(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    return chain_duration(analysis, r->i, &value->number, error);
}

static bool power(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    g_autoptr(Nums) row = chain ? chain_power_row(chain, (int)r->n, r->i, error) : NULL;
    if (row)
        value->number = num_copy(row->at[r->j]);
    return row;
}

static bool absorbed(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_absorbed(chain, r->i, r->j, &value->number, error);
}

static bool steps(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_steps(chain, r->i, &value->number, error);
}

static bool fundamental(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_fundamental(chain, r->i, r->j, &value->number, error);
}

static bool passage(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_passage(chain, r->i, r->j, &value->number, error);
}

static bool hitting(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_hitting(chain, r->i, r->j, &value->number, error);
}

static bool recurrence(Analysis *analysis, const Reference *r, Value *value, GError **error) {
    Chain *chain = analysis_chain(analysis, error);
    return chain && chain_recurrence(chain, r->i, &value->number, error);
}

static const char *from_state(const Explanation *e) {
    return model_state(e->fmt->model, e->reference->i);
}

static const char *to_state(const Explanation *e) {
    return model_state(e->fmt->model, e->reference->j);
}

static void explain_stationary(const Explanation *e) {
    explain_equations(e, EQUATIONS_STATIONARY,
                      "its share of the one distribution that a step leaves unchanged");
}

static void explain_duration(const Explanation *e) {
    Formatter *fmt = e->fmt;
    explanation_rescale(e);
    Parameter stay = {{PART_TRANSITION, e->reference->i}, e->reference->i};
    Derivation derivation = {0};
    derivation_add(&derivation, fmt_printf(fmt, "1 ÷ (1 − %s)", fmt_parameter_name(fmt, stay)));
    derivation_add(&derivation, fmt_printf(fmt, "1 ÷ (1 − %s)", fmt_parameter(fmt, stay)));
    explanation_conclude(
        e, derivation,
        fmt_printf(fmt, "the expected number of steps in a row spent in state %s", from_state(e)));
    report_chain_notes(e->report, e->analysis);
}

/* Chapman and Kolmogorov's equation, over the state k before the last step. */
static void add_last_step(const Explanation *e, Chain *chain, Derivation *derivation) {
    Formatter *fmt = e->fmt;
    Reference before = *e->reference;
    before.n--;
    g_autoptr(Nums) reached = chain_power_row(chain, (int)before.n, before.i, e->error);
    if (!reached)
        return;
    const Arcs *arcs = &chain->classes.arcs;
    size_t first = arcs->first_in[before.j], end = arcs->first_in[before.j + 1];
    TermList terms = term_list_begin(end - first, "  +  ");
    for (size_t arc = first; arc < end; arc++) {
        Parameter move = {{PART_TRANSITION, arcs->sources[arc]}, before.j};
        if (term_list_wants(&terms))
            term_list_add(&terms,
                          fmt_printf(fmt, "%s · %s", fmt_plain(fmt, reached->at[move.row.index]),
                                     fmt_parameter(fmt, move)));
    }
    const char *numbers = term_list_end(&terms, fmt);
    derivation_add(derivation,
                   fmt_printf(fmt, "Σ" SUB("k") " %s · a(k,%s)",
                              fmt_reference_with(fmt, &before, NULL, "k"), to_state(e)));
    if (first < end)
        derivation_add(derivation, numbers);
}

static void explain_power(const Explanation *e) {
    Formatter *fmt = e->fmt;
    Chain *chain = analysis_chain(explanation_rescale(e), e->error);
    int steps = (int)e->reference->n;
    Derivation derivation = {0};
    if (steps == 1)
        derivation_add(&derivation, fmt_printf(fmt, "a(%s,%s)", from_state(e), to_state(e)));
    else if (steps > 1 && chain)
        add_last_step(e, chain, &derivation);
    explanation_conclude(
        e, derivation,
        fmt_printf(fmt, "the chance of being in state %s, %d step%s after being in state %s",
                   to_state(e), steps, plural((size_t)steps), from_state(e)));
    report_chain_notes(e->report, e->analysis);
}

static void explain_absorbed(const Explanation *e) {
    explain_equations(e, EQUATIONS_ABSORBED,
                      fmt_printf(e->fmt, "the chance of ending in state %s, from state %s",
                                 to_state(e), from_state(e)));
}

static void explain_steps(const Explanation *e) {
    explain_equations(
        e, EQUATIONS_STEPS,
        fmt_printf(e->fmt, "the mean number of steps from state %s until the chain is absorbed",
                   from_state(e)));
}

static void explain_fundamental(const Explanation *e) {
    explain_equations(
        e, EQUATIONS_VISITS,
        fmt_printf(e->fmt,
                   "the expected number of visits to state %s, from state %s, counting time 0",
                   to_state(e), from_state(e)));
}

static void explain_passage(const Explanation *e) {
    explain_equations(
        e, EQUATIONS_PASSAGE,
        fmt_printf(e->fmt, "the mean number of steps from state %s to the first visit of state %s",
                   from_state(e), to_state(e)));
}

static void explain_hitting(const Explanation *e) {
    explain_equations(e, EQUATIONS_HITTING,
                      fmt_printf(e->fmt, "the chance of ever being in state %s, from state %s",
                                 to_state(e), from_state(e)));
}

static void explain_recurrence(const Explanation *e) {
    Formatter *fmt = e->fmt;
    const Chain *chain = analysis_chain(explanation_rescale(e), e->error);
    if (!chain)
        return;
    g_auto(Num) share = num_div(NUM_ONE, e->value.number);
    Derivation derivation = {0};
    derivation_add(&derivation,
                   fmt_printf(fmt, "1 ÷ stationary(%s)%s", from_state(e),
                              chain->classes.closed->len > 1 ? ", within its closed class" : ""));
    derivation_add(&derivation, fmt_printf(fmt, "1 ÷ %s", fmt_plain(fmt, share)));
    explanation_conclude(
        e, derivation,
        fmt_printf(fmt, "the mean number of steps from state %s until the chain is back there",
                   from_state(e)));
    report_chain_notes(e->report, e->analysis);
}

static const char *entry_raised(const Model *model, const Reference *r, G_GNUC_UNUSED Num truth,
                                Num *wrong) {
    enum { MOST_STEPS_BY_HAND = 100 };
    if (r->n > MOST_STEPS_BY_HAND)
        return NULL;
    *wrong = num_pow(model_transition(model, r->i, r->j), r->n);
    return "raise the one entry to that power, and not the whole matrix";
}

static const char *direct_step_only(const Model *model, const Reference *r, G_GNUC_UNUSED Num truth,
                                    Num *wrong) {
    *wrong = num_copy(model_transition(model, r->i, r->j));
    return "count only the direct step, and none of the longer ways";
}

static const char *column_averaged(const Model *model, const Reference *r, G_GNUC_UNUSED Num truth,
                                   Num *wrong) {
    if (model_has_actions(model) || model_has_silent(model))
        return NULL;
    for (int from = 0; from < model_state_count(model); from++)
        num_add_to(wrong, model_transition(model, from, r->i));
    num_div_by(wrong, num_int(model_state_count(model)));
    return "average the chances of moving into it, as if every state had the same share";
}

static const char *no_first_step(G_GNUC_UNUSED const Model *model, G_GNUC_UNUSED const Reference *r,
                                 Num truth, Num *wrong) {
    *wrong = num_sub(truth, NUM_ONE);
    return "forget to count the first step";
}

static const char *no_first_visit(G_GNUC_UNUSED const Model *model, const Reference *r, Num truth,
                                  Num *wrong) {
    if (r->i != r->j)
        return NULL;
    *wrong = num_sub(truth, NUM_ONE);
    return "leave out the visit at time 0";
}

const QuantityInfo chains_quantities[] = {
    {"stationary", "i", "the long-run share of time in i", .evaluate = stationary,
     .explain = explain_stationary, .mistake = column_averaged, .flags = QUANTITY_SUMS_GROUPS},
    {"duration", "i", "the expected length of a stay in i", .evaluate = duration,
     .explain = explain_duration, .mistake = no_first_step, .flags = QUANTITY_UNBOUNDED},
    {"power", "nij", "the chance of being in j, n steps after i", .evaluate = power,
     .explain = explain_power, .mistake = entry_raised, .flags = QUANTITY_IS_SLOW},
    {"absorbed", "ij", "the chance of ending in j, from i", .evaluate = absorbed,
     .explain = explain_absorbed, .mistake = direct_step_only},
    {"steps", "i", "the mean time to absorption, from i", .evaluate = steps,
     .explain = explain_steps, .mistake = no_first_step, .flags = QUANTITY_UNBOUNDED},
    {"fundamental", "ij", "the expected visits to j, from i", .evaluate = fundamental,
     .explain = explain_fundamental, .mistake = no_first_visit,
     .flags = QUANTITY_UNBOUNDED | QUANTITY_IS_SLOW},
    {"passage", "ij", "the mean time from i to the first visit of j", .evaluate = passage,
     .explain = explain_passage, .mistake = no_first_step,
     .flags = QUANTITY_UNBOUNDED | QUANTITY_IS_SLOW},
    {"hitting", "ij", "the chance of ever being in j, from i", .evaluate = hitting,
     .explain = explain_hitting, .mistake = direct_step_only, .flags = QUANTITY_IS_SLOW},
    {"recurrence", "i", "the mean time to come back to i", .evaluate = recurrence,
     .explain = explain_recurrence, .mistake = no_first_step, .flags = QUANTITY_UNBOUNDED},
    {0},
};

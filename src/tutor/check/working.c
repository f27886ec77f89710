#include "tutor/check/working.h"

#include "base/scan.h"
#include "lang/expr/expression.h"
#include "show/explain/explain.h"
#include "show/report/trellis_variant.h"
#include "tutor/check/quantity_mentions.h"
#include "tutor/check/replace.h"

/* A start, an emission or a cell of β, as one would type it. */
static void append_factor(GString *out, const Model *model, const Reference *r) {
    g_string_append_printf(out, "%s(", quantity_info(r->quantity)->name);
    if (r->quantity == Q_BETA)
        g_string_append_printf(out, "%" G_GINT64_FORMAT ",", model_time(model, r->column));
    append_name(out, model_state(model, r->i));
    if (r->quantity == Q_DENSITY)
        values_append(g_string_append_c(out, ','), r->values, model->channels.count);
    else if (r->quantity == Q_EMISSION)
        append_name(g_string_append_c(out, ','), model_symbol(model, r->k));
    g_string_append_c(out, ')');
}

char *likelihood_from_beta(Analysis *analysis) {
    Reference likelihood = blank_reference(Q_LIKELIHOOD);
    g_autoptr(Formula) formula = formula_new(analysis, &likelihood, ROUTE_BETA);
    if (!formula)
        return NULL;
    GString *out = g_string_new(NULL);
    for (size_t k = 0; k < formula->count; k++) {
        g_auto(FormulaTerm) term = formula_term(formula, k);
        g_string_append(out, k ? " + " : "");
        for (int f = 0; f < term.count; f++) {
            g_string_append(out, f ? " * " : "");
            append_factor(out, analysis_model(analysis), &term.factors[f].reference);
        }
    }
    return g_string_free(out, FALSE);
}

bool expressions_agree(Analysis *analysis, const char *a, const char *b) {
    g_auto(Num) x = NUM_ZERO, y = NUM_ZERO;
    return expression_number(analysis, a, &x, NULL) && expression_number(analysis, b, &y, NULL) &&
           num_rank(x, y) == 0;
}

bool quantity_has_sign(Quantity quantity) {
    return quantity == Q_ALPHA || quantity == Q_BETA || quantity == Q_GAMMA || quantity == Q_XI ||
           quantity == Q_DELTA || quantity == Q_LIKELIHOOD || quantity == Q_BEST_PROB;
}

/* What has no sign of its own in books stays as it was typed. */
static const char *mention_name(Formatter *fmt, const Mention *mention) {
    if (quantity_has_sign(mention->reference.quantity))
        return fmt_reference(fmt, &mention->reference);
    return fmt_printf(fmt, "%.*s", (int)(mention->end - mention->start), mention->start);
}

static const char *mention_value(Formatter *fmt, Analysis *analysis, const Mention *mention) {
    g_auto(Value) value = {0};
    if (!reference_value(analysis, &mention->reference, &value, NULL) || value.path)
        return mention_name(fmt, mention);
    const char *number = fmt_plain(fmt, value.number);
    bool is_raised = mention->end[strspn(mention->end, " ")] == '^' && strpbrk(number, "/e-");
    return is_raised || num_sign(value.number) < 0 ? fmt_printf(fmt, "(%s)", number) : number;
}

static void append_signs(GString *out, const char *start, const char *end) {
    static const struct {
        const char *from, *to;
    } signs[] = {{"*", "·"}, {" / ", " ÷ "}, {" - ", " − "}};
    g_autoptr(GString) text = g_string_new_len(start, end - start);
    for (size_t s = 0; s < G_N_ELEMENTS(signs); s++)
        replace_all(text, signs[s].from, signs[s].to);
    g_string_append(out, text->str);
}

static const char *spell_out(Formatter *fmt, Analysis *analysis, const char *expression,
                             bool with_values) {
    g_autoptr(GArray) mentions = mentions_find(analysis, expression);
    GString *out = g_string_new(NULL);
    for (guint m = 0; m < mentions->len; m++) {
        const Mention *mention = &g_array_index(mentions, Mention, m);
        if (mention->start < expression)
            continue;
        append_signs(out, expression, mention->start);
        g_string_append(out, with_values ? mention_value(fmt, analysis, mention)
                                         : mention_name(fmt, mention));
        expression = mention->end;
    }
    append_signs(out, expression, expression + strlen(expression));
    return fmt_keep(fmt, g_string_free(out, FALSE));
}

const char *fmt_formula(Formatter *fmt, Analysis *analysis, const char *expression) {
    return spell_out(fmt, analysis, expression, false);
}

/* Its own explanation would give the path's probability, which is not how it is found. */
static bool report_likeliest_states(Report *report, Analysis *analysis) {
    enum { MOST_CELLS = 60 };
    Formatter *fmt = &report->fmt;
    Inference *inference = analysis_possible(analysis, JOB_TRELLIS, NULL);
    int states = model_state_count(fmt->model);
    if (!inference || model_has_silent(fmt->model) ||
        inference_columns(inference) * (size_t)states > MOST_CELLS)
        return false;
    Table *table = report_table(report, NULL, "Each column takes the state with the largest γ.");
    table->across = true;
    table_head(table, "t");
    for (int i = 0; i < states; i++)
        table_head(table, fmt_printf(fmt, "γ(%s)", model_state(fmt->model, i)));
    for (size_t column = 0; column < inference_columns(inference); column++) {
        g_autoptr(Nums) gamma = inference_gamma(inference, column);
        table_add(table, fmt_time(fmt, column));
        for (size_t i = 0; i < gamma->count; i++)
            table_add_cell(table, (TableCell){fmt_plain(fmt, gamma->at[i]), NULL,
                                              i == (size_t)nums_best(gamma)});
    }
    return true;
}

void report_working(Report *report, Analysis *analysis, const char *answer, const char *working) {
    Formatter *fmt = &report->fmt;
    g_auto(Reference) reference = {0};
    bool is_quantity = reference_parse(analysis, answer, &reference, NULL);
    if (!working && is_quantity) {
        if (reference.quantity != Q_POSTERIOR_PATH || !report_likeliest_states(report, analysis))
            report_explanation(report, analysis, &reference, NULL);
        return;
    }
    const char *expression = working ? working : answer;
    g_auto(Num) value = NUM_ZERO;
    bool is_bare_number = !expression[strspn(expression, G_CSET_DIGITS "./-")];
    if (is_bare_number || !expression_number(analysis, expression, &value, NULL))
        return;
    Derivation derivation = {.head = fmt_formula(fmt, analysis, expression)};
    const char *numbers = spell_out(fmt, analysis, expression, true);
    if (!g_str_equal(numbers, derivation.head))
        derivation_add(&derivation, numbers);
    derivation_add(&derivation, fmt_plain_result(fmt, value));
    report_derivation(report, derivation);
}

const char *fmt_answer(Formatter *fmt, Analysis *analysis, const char *expression, GError **error) {
    enum { MOST_STATES_SHOWN = 60 };
    g_auto(Value) value = {0};
    if (!expression_evaluate(analysis, expression, &value, error))
        return NULL;
    return value.path ? fmt_path(fmt, value.path, MOST_STATES_SHOWN)
                      : fmt_plain_result(fmt, value.number);
}

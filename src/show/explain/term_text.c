#include "show/explain/term_text.h"

CellWork cell_work(Formatter *fmt, Inference *inference, TrellisVariant variant, size_t column,
                   int state) {
    CellWork work = {
        .fmt = fmt, .inference = inference, .variant = variant, .column = column, .state = state};
    work.backward = variant.algorithm == ALGORITHM_BACKWARD;
    work.viterbi = variant.algorithm == ALGORITHM_VITERBI;
    work.adds_logs = work.viterbi && fmt_shows_logs(fmt) && variant.scaling == SCALING_RAW;
    work.formula = formula_of_cell(inference, algorithm_sweep(variant.algorithm),
                                   (TrellisCell){column, state});
    if (work.formula->terms)
        work.order = term_order_of(fmt->model, work.formula->terms);
    return work;
}

void cell_work_clear(CellWork *work) {
    g_clear_pointer(&work->formula, formula_free);
    g_clear_pointer(&work->order, g_free);
}

const char *work_logged(const CellWork *work, const char *name) {
    return work->adds_logs ? fmt_printf(work->fmt, "%s%s", fmt_log_prefix(work->fmt), name) : name;
}

/* In a scaled table, the text times its column's factor c. */
static const char *scaled(const CellWork *work, const char *text, Wording wording) {
    Formatter *fmt = work->fmt;
    if (work->variant.scaling == SCALING_RAW)
        return text;
    g_auto(Num) factor = variant_step_factor(work->inference, work->variant, work->column);
    const char *c = wording == BY_NAME ? fmt_printf(fmt, "c%s", fmt_subscript(fmt, work->column))
                                       : fmt_plain(fmt, factor);
    return fmt_printf(fmt, strstr(text, " + ") ? "%s · (%s)" : "%s · %s", c, text);
}

/* A term from the cell's own column is scaled already. So with silent states, c goes on each of the
 * other terms, and not on the whole. */
static bool scales_each_term(const CellWork *work) {
    return model_has_silent(work->fmt->model);
}

static const char *scale_term(const CellWork *work, size_t index, const char *text,
                              Wording wording) {
    if (!scales_each_term(work))
        return text;
    TrellisCell source = work->formula->terms->at[index].source;
    return source.state >= 0 && source.column == work->column ? text : scaled(work, text, wording);
}

static const char *scale_whole(const CellWork *work, const char *text, Wording wording) {
    return scales_each_term(work) ? text : scaled(work, text, wording);
}

/* A number of the table, scaled as the cells of a column are. */
static const char *table_number(const CellWork *work, Num x, size_t column) {
    g_auto(Num) number = variant_factor(work->inference, work->variant, column);
    num_mul_by(&number, x);
    return work->adds_logs ? fmt_number(work->fmt, number) : fmt_plain(work->fmt, number);
}

static const char *factor_number(const CellWork *work, const FormulaFactor *factor) {
    if (!factor->is_weight)
        return table_number(work, factor->value, factor->reference.column);
    return work->adds_logs ? fmt_number(work->fmt, factor->value)
                           : fmt_factor(work->fmt, factor->weight);
}

/* `other` stands for the state that the term comes from. */
static const char *factor_label(const CellWork *work, const FormulaFactor *factor,
                                const char *other) {
    Formatter *fmt = work->fmt;
    const char *own = trellis_state_name(fmt->model, work->state);
    const char *name = NULL;
    if (!factor->is_weight)
        name = fmt_cell_name(fmt, variant_letter(fmt->model, work->variant),
                             factor->reference.column, other);
    else if (work->backward)
        name = fmt_weight_name(fmt, factor->weight, own, other);
    else
        name = fmt_weight_name(fmt, factor->weight, other, own);
    return work_logged(work, name);
}

/* A negative logarithm is subtracted, so that no line reads "+ -1". */
static const char *with_factor(const CellWork *work, const char *text, const FormulaFactor *factor,
                               const char *other) {
    Formatter *fmt = work->fmt;
    const char *next = other ? factor_label(work, factor, other) : factor_number(work, factor);
    if (!text)
        return next;
    if (!work->adds_logs)
        return fmt_printf(fmt, "%s · %s", text, next);
    bool is_negative = num_compare(factor->value, NUM_ONE) < 0 && !num_is_zero(factor->value);
    if (other || !is_negative)
        return fmt_printf(fmt, "%s + %s", text, next);
    return fmt_printf(fmt, "%s − %s", text, fmt_take(fmt, num_div(NUM_ONE, factor->value)));
}

/* By name if there is text for the `other` state, and by number if that is NULL. */
static const char *product_text(const CellWork *work, size_t index, const char *other) {
    g_auto(FormulaTerm) term = formula_term(work->formula, index);
    const char *text = NULL;
    for (int f = 0; f < term.count; f++) {
        const FormulaFactor *factor = &term.factors[f];
        /* A plain chain's terms from states that were not seen are left out whole. */
        if (factor->reference.quantity == Q_EMISSION && model_is_chain(work->fmt->model))
            continue;
        text = with_factor(work, text, factor, other);
    }
    return text;
}

static const char *source_name(const CellWork *work, size_t index) {
    g_auto(FormulaTerm) term = formula_term(work->formula, index);
    return trellis_state_name(work->fmt->model, term.state);
}

const char *lone_term_text(const CellWork *work, size_t index, Wording wording) {
    const char *text =
        product_text(work, index, wording == BY_NAME ? source_name(work, index) : NULL);
    return scale_whole(work, scale_term(work, index, text, wording), wording);
}

/* A recurrence has a part for each kind of term. Only in backward do the terms of silent states
 * have a form of their own, with no emission. */
typedef enum { TERM_OF_EDGE, TERM_OF_STATE, TERM_OF_SILENT, TERM_KINDS } TermKind;

static TermKind kind_of(const CellWork *work, const Term *term) {
    if (term->source.state < 0)
        return TERM_OF_EDGE;
    if (work->backward && model_is_silent(work->fmt->model, term->source.state))
        return TERM_OF_SILENT;
    return TERM_OF_STATE;
}

/* The part for one kind, from any term of that kind. */
static const char *recurrence_part(const CellWork *work, TermKind kind, size_t example) {
    const char *letter = "i";
    if (kind == TERM_OF_SILENT)
        letter = "s";
    else if (work->backward && (work->state >= 0 || model_has_silent(work->fmt->model)))
        letter = "j";
    const char *part = product_text(work, example, letter);
    if (kind != TERM_OF_EDGE && work->adds_logs)
        part = fmt_printf(work->fmt, "(%s)", part);
    if (kind != TERM_OF_EDGE)
        part =
            fmt_printf(work->fmt, "%s" SUB("%s") " %s", work->viterbi ? "max" : "Σ", letter, part);
    return scale_term(work, example, part, BY_NAME);
}

const char *recurrence_text(const CellWork *work) {
    const Terms *terms = work->formula->terms;
    const char *between = work->viterbi ? ",  " : "  +  ";
    const char *text = "0";
    int parts = 0;
    for (TermKind kind = 0; kind < TERM_KINDS; kind++) {
        size_t example = 0;
        while (example < terms->count && kind_of(work, &terms->at[example]) != kind)
            example++;
        if (example == terms->count)
            continue;
        const char *part = recurrence_part(work, kind, example);
        text = parts++ ? fmt_printf(work->fmt, "%s%s%s", text, between, part) : part;
    }
    if (work->viterbi && parts > 1)
        text = fmt_printf(work->fmt, "max{%s}", text);
    return scale_whole(work, text, BY_NAME);
}

const char *term_in_full(const CellWork *work, size_t index) {
    const char *numbers = lone_term_text(work, index, BY_NUMBER);
    const char *product = table_number(work, work->formula->terms->at[index].product, work->column);
    const char *sign = markup_count_rounded(numbers) + markup_count_rounded(product) ? "≈" : "=";
    return fmt_printf(work->fmt, "%s %s: %s %s %s", work->backward ? "to" : "from",
                      source_name(work, index), numbers, sign, product);
}

typedef const char *TermText(const CellWork *work, size_t index);

/* The terms on one line, which ends early if they are too many for it. */
static const char *term_line(const CellWork *work, TermText *text_of, int shown,
                             const char *between) {
    Formatter *fmt = work->fmt;
    const TermOrder *order = work->order;
    bool may_cut = order->has_more || order->count > LONGEST_SHORT_TERM_LIST;
    size_t most = shown == ALL_TERMS ? order->count : MIN(order->count, (size_t)shown);
    if (most == 0)
        return order->count ? "…" : "0";
    const char *line = text_of(work, order->at[0]);
    size_t count = 1;
    for (; count < most; count++) {
        const char *longer =
            fmt_printf(fmt, "%s%s%s", line, between, text_of(work, order->at[count]));
        if (may_cut && markup_width(longer, false) - markup_count_rounded(longer) > fmt->room)
            break;
        line = longer;
    }
    if (count < order->count)
        line = fmt_printf(fmt, "%s%s…", line, between);
    else if (order->has_more)
        line = fmt_printf(fmt, "%s%szeros", line, between);
    bool has_several = order->count > 1 || order->has_more;
    return work->viterbi && has_several ? fmt_printf(fmt, "max{%s}", line) : line;
}

static const char *between_numbers(const CellWork *work) {
    return work->viterbi ? ", " : " + ";
}

/* Wider, unless the terms are just the cells of the last column or Viterbi's last step. */
static const char *between_products(const CellWork *work) {
    if (work->state == STATE_END && (work->viterbi || !model_has_end(work->fmt->model)))
        return between_numbers(work);
    return work->viterbi ? ",  " : "  +  ";
}

static const char *as_product(const CellWork *work, size_t index) {
    return scale_term(work, index, product_text(work, index, NULL), BY_NUMBER);
}

const char *terms_as_products(const CellWork *work, int shown) {
    return scale_whole(work, term_line(work, as_product, shown, between_products(work)), BY_NUMBER);
}

static const char *as_in_table(const CellWork *work, size_t index) {
    return table_number(work, work->formula->terms->at[index].product, work->column);
}

static const char *as_number(const CellWork *work, size_t index) {
    const Term *term = &work->formula->terms->at[index];
    return table_number(work, term->product,
                        scales_each_term(work) ? work->column : term->source.column);
}

const char *terms_multiplied_out(const CellWork *work, int shown) {
    return scale_whole(work, term_line(work, as_number, shown, between_numbers(work)), BY_NUMBER);
}

const char *terms_in_table(const CellWork *work) {
    return term_line(work, as_in_table, ALL_TERMS, between_numbers(work));
}

/* The fits of `train states`, side by side. */
#include "base/text.h"
#include "show/report/model_table.h"
#include "topics/series/state_count.h"

static const Fit *fit_at(const StateChoice *choice, guint index) {
    return &g_array_index(choice->fits, Fit, index);
}

static guint best_by_aic(const StateChoice *choice) {
    guint best = choice->best;
    for (guint f = 0; f < choice->fits->len; f++)
        if (!fit_at(choice, f)->collapsed &&
            fit_at(choice, f)->criteria.aic < fit_at(choice, best)->criteria.aic)
            best = f;
    return best;
}

static void add_score(Formatter *fmt, Table *table, double score, bool is_best) {
    NumStyle style = fmt->plain;
    if (!fmt->for_programs && !fmt->numbers.digits)
        style.places = 2;
    table_add_cell(table, (TableCell){fmt_styled(fmt, num_of_double(score), style), NULL, is_best});
}

static const char *remark_on(Formatter *fmt, const Fit *fit, bool is_kept) {
    if (fit->converged && !fit->collapsed)
        return is_kept ? "kept" : "";
    const char *doubt = fit->collapsed ? "collapsed" : "not converged";
    return is_kept ? fmt_printf(fmt, "kept, %s", doubt) : doubt;
}

void report_state_choice(Report *report, const StateChoice *choice) {
    static const char *const headings[] = {"states", "parameters", "ln P", "AIC", "BIC", ""};
    Formatter *fmt = &report->fmt;
    const Fit *kept = fit_at(choice, choice->best), *by_aic = fit_at(choice, best_by_aic(choice));
    Table *table = report_table(
        report, fmt_title(fmt, "fits by number of states", NULL),
        fmt_printf(fmt,
                   "Each is the best of %d start%s. With k parameters, AIC = −2 ln P + 2k and "
                   "BIC = −2 ln P + k ln %zu. Lower is better.",
                   choice->starts, plural((size_t)choice->starts), kept->criteria.observations));
    for (size_t h = 0; h < G_N_ELEMENTS(headings); h++)
        table_head(table, headings[h]);
    bool any_collapsed = false;
    for (guint f = 0; f < choice->fits->len; f++) {
        const Fit *fit = fit_at(choice, f);
        table_add(table, fmt_count(fmt, num_int(fit->states)));
        table_add(table, fmt_count(fmt, num_int(fit->criteria.parameters)));
        add_score(fmt, table, fit->criteria.ln_likelihood, false);
        add_score(fmt, table, fit->criteria.aic, fit == by_aic);
        add_score(fmt, table, fit->criteria.bic, fit == kept);
        table_add(table, remark_on(fmt, fit, fit == kept));
        any_collapsed |= fit->collapsed;
    }
    bool is_at_edge = choice->fits->len > 1 && choice->best + 1 == choice->fits->len;
    const char *of_aic = by_aic == kept ? ", and so does AIC."
                                        : fmt_printf(fmt, "; AIC would choose %d.", by_aic->states);
    if (choice->fits->len > 1 && !kept->collapsed)
        report_say(report, "BIC chooses %d state%s%s%s", kept->states, plural((size_t)kept->states),
                   of_aic, is_at_edge ? " That is the most that were tried, so try more." : "");
    if (any_collapsed)
        report_say(report, "In a fit that collapsed, a state has shrunk onto one value. Its "
                           "likelihood means nothing, so any other fit goes before it.");
    report_field_int(report, "states", kept->states);
    if (model_is_worth_showing(fmt->model))
        report_parameters(report, fmt->model, false, NULL);
}

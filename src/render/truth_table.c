#include "base/limits.h"
#include "hmm/match.h"
#include "hmm/soundness.h"
#include "render/model_table.h"
#include "render/series.h"
#include "render/size.h"

Study *study_with_matched_labels(Study *study, Pen *pen, const char **sentence) {
    g_autofree int *match = match_labels(study->problem);
    if (!match)
        return NULL;
    const Model *model = study_model(study);
    size_t renamed = 0;
    for (int i = 0; i < model_state_count(model); i++)
        renamed += match[i] != i;
    Series pairs = series_begin(renamed, ", ");
    for (int i = 0; i < model_state_count(model); i++)
        if (match[i] != i && series_wants(&pairs))
            series_add(&pairs, pen_printf(pen, "%s as %s", model_state(model, i),
                                          model_state(model, match[i])));
    *sentence = pen_printf(pen,
                           "Training cannot know the states' names, so each label is read as the "
                           "learned state most like it: %s.",
                           series_end(&pairs, pen));
    g_autoptr(Problem) problem = problem_copy(study->problem);
    problem_rename_labels(problem, match);
    return study_new(problem, study->arithmetic, study->watch);
}

bool report_beside_truth(Report *report, const Problem *problem, GError **error) {
    const Model *learned = problem->model, *truth = problem->sampled_from;
    if (!truth)
        return FAIL(error, "the true model is known only for data that `sample` drew");
    if (!model_check_complete(learned, error))
        return false;
    if (truth->emits != learned->emits)
        return FAIL(error, "the data was drawn with `emits %s`; `convert` back to compare",
                    emits_words[truth->emits]);
    Pen *pen = &report->pen;
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));
    FOR_EACH_ROW (id, &truth->rows) {
        const Row *row = rows_get(&truth->rows, id);
        for (int k = 0; row && k < row->width && parameters->len <= MAX_TABLE_CELLS; k++)
            g_array_append_val(parameters, ((Parameter){id, k}));
    }
    Excerpt excerpt;
    if (!report_excerpt(report, parameters->len, 5, false, &excerpt, error))
        return false;
    g_autofree int *match = match_states(truth, learned);
    Table *table = report_table(
        report, pen_title(pen, "learned beside true", NULL),
        "Training cannot know the states' names, so each true state is matched with the "
        "learned one most like it.");
    static const char *const headings[] = {"true", "", "learned", "", "off by"};
    for (size_t h = 0; h < G_N_ELEMENTS(headings); h++)
        table_head(table, headings[h]);
    NumStyle style = {FORM_DECIMAL, 0, 2, pen->numbers.places ? pen->numbers.places : 3, false};
    for (size_t row = 0; row < parameters->len; row = excerpt_next(excerpt, row, table)) {
        Parameter own = g_array_index(parameters, Parameter, row),
                  other = match_parameter(truth, match, own);
        g_auto(Num) miss = num_sub(model_parameter(learned, other), model_parameter(truth, own));
        table_add(table, pen_keep(pen, model_parameter_name(truth, own)));
        table_add(table, pen_styled(pen, model_parameter(truth, own), style));
        table_add(table, pen_keep(pen, model_parameter_name(learned, other)));
        table_add(table, pen_styled(pen, model_parameter(learned, other), style));
        table_add(table, pen_styled(pen, miss, style));
    }
    return true;
}

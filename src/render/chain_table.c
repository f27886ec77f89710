#include "render/chain_table.h"

#include "hmm/chain.h"
#include "hmm/predict.h"
#include "render/size.h"

enum { MOST_SYMBOLS_SHOWN = 12 };

static int symbols_shown(const Model *model, bool all) {
    int count = names_count(model->symbols);
    return !all && count > MOST_SYMBOLS_SHOWN ? MOST_SYMBOLS_SHOWN / 2 : count;
}

/* The model with only its `count` likeliest symbols, so that no step works out the rest. */
static Model *with_likeliest_symbols(const Model *model, const Nums *before, int count) {
    g_autoptr(Nums) chances = predict_symbols(model, before);
    g_autofree int *kept = g_new(int, count);
    g_autoptr(Names) names = names_new();
    for (int k = 0; k < count; k++) {
        kept[k] = (int)nums_best(chances);
        num_replace(&chances->at[kept[k]], num_int(-1));
        names_intern(names, model_symbol(model, kept[k]));
    }
    Model *narrow = model_copy(model);
    model_set_symbols(narrow, names);
    g_autoptr(Nums) values = nums_new((size_t)count);
    for (RowId id = {PART_EMISSION, 0}; id.index < rows_count(&model->rows, id.part); id.index++) {
        for (int k = 0; k < count; k++)
            num_replace(&values->at[k], num_copy(model_emission(model, id.index, kept[k])));
        rows_set(&narrow->rows, id, row_from_values(values->at, count, TYPED_FRACTION));
    }
    return narrow;
}

static void add_step(Pen *pen, Table *table, size_t column, const Nums *states, const Nums *before,
                     const Model *shown) {
    const Model *model = pen->model;
    table_add(table, pen_time(pen, column));
    for (size_t i = 0; i < states->count; i++)
        table_add(table, pen_number(pen, states->at[i]));
    if (model_has_end(model)) {
        g_auto(Num) going = nums_sum(states);
        table_add(table, pen_take(pen, num_sub(NUM_ONE, going)));
    }
    int count = names_count(shown->symbols);
    bool emits = count && (column || model_first_column_emits(model));
    g_autoptr(Nums) symbols = emits ? predict_symbols(shown, before) : NULL;
    for (int k = 0; k < count && !table->too_large; k++)
        table_add(table, symbols ? pen_number(pen, symbols->at[k]) : "–");
}

static Table *begin_prediction(Report *report, const Sequence *sequence, const Model *shown) {
    Pen *pen = &report->pen;
    const Model *model = pen->model;
    int symbols = names_count(shown->symbols);
    Table *table = report_table(
        report, pen_title(pen, "prediction", sequence),
        pen_printf(pen, "The chance of each state%s at t, %s",
                   !symbols                              ? ""
                   : symbols < model_symbol_count(model) ? " and of the likeliest symbols"
                                                         : " and each symbol",
                   sequence ? "given the sequence so far" : "from the start"));
    table_head(table, "t");
    for (int i = 0; i < model_state_count(model); i++)
        table_head(table, pen_printf(pen, "%s%s%s", pen_log_prefix(pen), symbols ? "state " : "",
                                     model_state(model, i)));
    if (model_has_end(model))
        table_head(table, "stopped");
    for (int k = 0; k < symbols; k++)
        table_head(table,
                   pen_printf(pen, "%ssymbol %s", pen_log_prefix(pen), model_symbol(shown, k)));
    return table;
}

void report_rescaling(Report *report, Study *study) {
    if (study_rescaled(study) != study)
        report_say(report, "Rows that miss 1 are rescaled here, as `normalize` would do.");
}

bool report_prediction(Report *report, Study *written, size_t steps, bool all, GError **error) {
    Study *study = study_rescaled(written);
    if (!study_engine(study, error))
        return false;
    const Model *model = study_model(study);
    const Sequence *sequence = problem_current(study->problem);
    size_t first = sequence ? model_columns(model, sequence_length(sequence)) : 0;
    int symbols = symbols_shown(model, all);
    size_t width = (size_t)model_state_count(model) + (size_t)symbols;
    Excerpt excerpt;
    if (!report_excerpt(report, steps + !sequence, width + 2, all, &excerpt, error))
        return false;
    g_autoptr(Nums) before = sequence ? study_filter(study, first - 1, error) : NULL;
    g_autoptr(Nums) start = row_values(rows_get(&model->rows, (RowId){PART_START, 0}));
    Nums *source = sequence ? before : start;
    if (!source)
        return false;
    g_autoptr(Model) shown =
        symbols == names_count(model->symbols)
            ? model_ref(model)
            : with_likeliest_symbols(model, model_first_column_emits(model) ? before : source,
                                     symbols);
    Table *table = begin_prediction(report, sequence, shown);
    /* One choice of arithmetic for the whole table, or its fractions would grow without bound. */
    g_autoptr(Nums) furthest = study_move_on(study, source, steps, error);
    if (!furthest)
        return false;
    for (size_t i = 0; i < source->count && !num_is_exact(furthest->at[nums_best(furthest)]); i++)
        num_replace(&source->at[i], num_rounded(source->at[i]));

    for (size_t row = 0, done = 0; row < excerpt.count; row = excerpt_next(excerpt, row, table)) {
        Nums *reached =
            row > done && before ? study_move_on(study, before, row - done, error) : NULL;
        if (reached) {
            nums_free(before);
            before = reached;
        }
        Nums *states = before ? study_move_on(study, before, 1, error) : g_steal_pointer(&start);
        if (!states ||
            !watch_continue(study->watch, "predicting", (double)row / (double)excerpt.count)) {
            nums_free(states);
            return false;
        }
        add_step(&report->pen, table, first + row, states, before, shown);
        nums_free(before);
        before = states;
        done = row + 1;
    }
    report_excerpt_note(report, excerpt);
    report_rescaling(report, written);
    return true;
}

bool report_stationary(Report *report, Study *study, GError **error) {
    enum { MOST_CLASSES_SHOWN = 8 };
    g_autoptr(GPtrArray) distributions = chain_stationary(study, error);
    if (!distributions)
        return false;
    Pen *pen = &report->pen;
    guint shown = MIN(distributions->len, MOST_CLASSES_SHOWN);
    Table *table = report_table(
        report, pen_title(pen, "the long run", NULL),
        "stationary(j) = Σ" SUB("i") " stationary(i) · a(i,j), and duration(i) = 1 ÷ (1 − a(i,i))");
    table_head(table, "state");
    for (guint d = 0; d < shown; d++)
        table_head(table, shown > 1 ? pen_printf(pen, "stationary %u", d + 1) : "stationary");
    table_head(table, "duration");
    for (int i = 0; i < model_state_count(pen->model); i++) {
        table_add(table, model_state(pen->model, i));
        for (guint d = 0; d < shown; d++)
            table_add(table, pen_plain_result(pen, ((Nums *)distributions->pdata[d])->at[i]));
        g_auto(Num) duration = NUM_ZERO;
        table_add(table, chain_duration(study, i, &duration, NULL) ? pen_plain_result(pen, duration)
                                                                   : "∞");
    }
    report_rescaling(report, study);
    report_field_bool(report, "unique", distributions->len == 1);
    if (distributions->len > 1)
        report_say(
            report,
            "The stationary distribution is not unique. The chain has %u closed classes, which it "
            "never leaves once it is in one, and any mixture of their distributions is stationary "
            "too.",
            distributions->len);
    return true;
}

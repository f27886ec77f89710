#include "render/trellis_table.h"

#include "hmm/diagnosis.h"
#include "hmm/paths.h"
#include "render/pointers.h"
#include "render/size.h"

enum { MOST_ROWS_WITH_TERMS = 100, MOST_STATES_WITH_TERMS = 8, MOST_COLUMNS_FOR_TIES = 200000 };
enum { MOST_STATES_NAMED = 36, MOST_TERMS_FOR_TIES = 20000000 };

/* One table with a row for each column of the trellis. */
typedef struct {
    Report *report;
    Pen *pen;
    Solver *solver;
    Variant variant;
    TableOptions options;
    Excerpt excerpt;
    Table *table;
    bool with_terms;
    Pen scrap;         /* for the pieces of a cell's terms */
    const Codes *path; /* to mark; NULL if there is none */
    Pointers *pointers;
    size_t ties; /* among the pointers shown */
} Layout;

static void layout_clear(Layout *layout) {
    pen_clear(&layout->scrap);
    g_clear_pointer(&layout->pointers, pointers_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

/* The coin lecture's tables have no column of symbols. */
static bool shows_symbols(const Layout *layout) {
    return layout->pen->model->notation != NOTATION_LECTURE;
}

static void begin_table(Layout *layout, const char *title, const char *definition,
                        const char *symbol) {
    Table *table = layout->table = report_table(layout->report, title, definition);
    table->across = layout->options.across;
    table->terms = layout->options.terms;
    table_head(table, "t");
    if (shows_symbols(layout))
        table_head(table, symbol);
}

static void head_states(Layout *layout, const char *format) {
    const Model *model = layout->pen->model;
    for (int i = 0; i < model_state_count(model); i++)
        table_head(layout->table, pen_printf(layout->pen, "%s%s(%s)", pen_log_prefix(layout->pen),
                                             format, model_state(model, i)));
}

/* `symbol_from` is 1 where a row is about the step to the next column. */
static void add_rows(Layout *layout, void (*add_cells)(Layout *, size_t), size_t symbol_from) {
    bool reversed = layout->variant.algorithm == ALGORITHM_BACKWARD && !layout->options.across;
    Watch *watch = engine_watch(solver_engine(layout->solver));
    Excerpt excerpt = layout->excerpt;
    for (size_t row = 0; row < excerpt.count; row = excerpt_next(excerpt, row, layout->table)) {
        if ((row % 64 == 0 || layout->table->width > 64) &&
            !watch_continue(watch, "writing the table", (double)row / (double)excerpt.count))
            return;
        size_t column = layout->options.first + (reversed ? excerpt.count - 1 - row : row);
        table_add(layout->table, pen_time(layout->pen, column));
        if (shows_symbols(layout))
            table_add(layout->table, column_word(layout->solver, column + symbol_from));
        add_cells(layout, column);
    }
}

static const char *terms_of(Layout *layout, size_t column, int state) {
    if (!layout->with_terms)
        return NULL;
    pen_forget(&layout->scrap);
    const char *terms = cell_terms(&layout->scrap, layout->solver, layout->variant, column, state);
    return terms ? pen_printf(layout->pen, "%s", terms) : NULL;
}

static TableCell trellis_cell_of(Layout *layout, const Nums *values, size_t column, int state) {
    return (TableCell){pen_number(layout->pen, values->at[state]), terms_of(layout, column, state),
                       layout->path && codes_at(layout->path, column) == state};
}

static void add_margin(Layout *layout, size_t column) {
    g_auto(Num) margin = variant_margin(layout->solver, layout->variant, column);
    table_add(layout->table, pen_result(layout->pen, margin));
}

static void add_sum_cells(Layout *layout, size_t column) {
    g_autoptr(Nums) values = variant_column(layout->solver, layout->variant, column);
    for (int i = 0; i < (int)values->count; i++)
        table_add_cell(layout->table, trellis_cell_of(layout, values, column, i));
    add_margin(layout, column);
}

static const char *pointer_text(Layout *layout, Pointer pointer) {
    if (pointer.state < 0)
        return "–";
    const char *winner = model_state(layout->pen->model, pointer.state);
    layout->ties += pointer.tied;
    return pointer.tied ? pen_printf(layout->pen, "%s (tie)", winner) : winner;
}

static void add_viterbi_cells(Layout *layout, size_t column) {
    g_autoptr(Nums) values = variant_column(layout->solver, layout->variant, column);
    const Pointer *pointers = pointers_into(layout->pointers, column);
    for (int i = 0; i < (int)values->count; i++) {
        TableCell cell = trellis_cell_of(layout, values, column, i);
        if (column == 0)
            cell.terms = NULL;
        table_add_cell(layout->table, cell);
        table_add(layout->table, pointer_text(layout, pointers[i]));
    }
    table_add(layout->table,
              layout->path ? model_state(layout->pen->model, codes_at(layout->path, column)) : "–");
}

static void add_product_cells(Layout *layout, size_t column) {
    Pen *pen = layout->pen;
    g_autoptr(Nums) alpha = solver_column(layout->solver, SWEEP_FORWARD, column);
    g_autoptr(Nums) beta = solver_column(layout->solver, SWEEP_BACKWARD, column);
    g_auto(Num) sum = NUM_ZERO;
    for (size_t i = 0; i < alpha->count; i++) {
        g_auto(Num) product = num_mul(alpha->at[i], beta->at[i]);
        num_add_to(&sum, product);
        const char *terms =
            !layout->with_terms
                ? NULL
                : pen_printf(pen, pen_shows_logs(pen) ? "%s + %s" : "(%s)(%s)",
                             pen_number(pen, alpha->at[i]), pen_number(pen, beta->at[i]));
        table_add_cell(layout->table, (TableCell){pen_number(pen, product), terms, false});
    }
    table_add(layout->table, pen_number(pen, sum));
}

static void add_gamma_cells(Layout *layout, size_t column) {
    g_autoptr(Nums) gamma = solver_gamma(layout->solver, column);
    size_t best = nums_best(gamma), ties = 0;
    for (size_t i = 0; i < gamma->count; i++) {
        ties += num_rank(gamma->at[i], gamma->at[best]) == 0;
        table_add_cell(layout->table, (TableCell){layout->with_terms && gamma->count <= 3
                                                      ? pen_result(layout->pen, gamma->at[i])
                                                      : pen_number(layout->pen, gamma->at[i]),
                                                  NULL, i == best});
    }
    const char *name = model_state(layout->pen->model, (int)best);
    table_add(layout->table, ties > 1 ? pen_printf(layout->pen, "%s (tie)", name) : name);
}

static void add_xi_cells(Layout *layout, size_t column) {
    const Arcs *arcs = engine_arcs(solver_engine(layout->solver));
    for (size_t e = 0; e < arcs->count && !layout->table->too_large; e++)
        table_add(layout->table, pen_take(layout->pen, solver_xi(layout->solver, column,
                                                                 arcs->from[e], arcs->to[e])));
}

static void say_probability(Layout *layout, const char *name, Num probability) {
    Pen *pen = layout->pen;
    const char *logarithm = pen_shows_logs(pen)                 ? pen_number(pen, probability)
                            : num_to_double(probability) < 1e-9 ? pen_ln(pen, probability)
                                                                : NULL;
    report_line(layout->report, "%s %s%s", name, pen_equals(pen, probability),
                logarithm ? pen_printf(pen, ", whose %sis %s",
                                       pen_shows_logs(pen) ? pen_log_prefix(pen) : "ln ", logarithm)
                          : "");
}

/* The count goes through every arc into every cell that is on a best path. */
static bool ties_are_quick_to_count(const Layout *layout) {
    double columns = (double)solver_columns(layout->solver);
    double rows = (double)(layout->excerpt.head + layout->excerpt.tail);
    double ties = (double)layout->ties * columns / rows;
    double arcs = (double)engine_arcs(solver_engine(layout->solver))->count;
    return columns <= MOST_COLUMNS_FOR_TIES &&
           ties * arcs / model_state_count(layout->pen->model) <= MOST_TERMS_FOR_TIES;
}

static void conclude_viterbi(Layout *layout) {
    Report *report = layout->report;
    g_auto(Num) best = solver_best_probability(layout->solver);
    report_line(report, "Best path: %s", pen_path(layout->pen, layout->path, MOST_STATES_NAMED));
    say_probability(layout, "P(best path, sequence)", best);
    report_field_path(report, "best_path", layout->path);
    report_field_number(report, "best_prob", best);
    if (!ties_are_quick_to_count(layout))
        return;
    g_auto(Num) tied = paths_tied(layout->solver);
    report_field_number(report, "tied_paths", tied);
    if (num_compare(tied, NUM_ONE) > 0)
        report_say(report,
                   "%s paths tie for the best. In each tie the state declared first wins; "
                   "`paths K` lists the others.",
                   pen_count(layout->pen, tied));
}

static void conclude(Layout *layout) {
    Report *report = layout->report;
    g_auto(Num) likelihood = solver_likelihood(layout->solver);
    report_excerpt_note(report, layout->excerpt);
    report_field_number(report, "likelihood", likelihood);
    report_field_bool(report, "exact", num_is_exact(likelihood));
    const char *end = describe_end(layout->pen, layout->solver, layout->variant.algorithm);
    if (end)
        report_say(report, "%s", end);
    if (num_is_zero(likelihood)) {
        report_say(report, "P(sequence) = 0, so there is no path and no posterior: %s.",
                   pen_keep(layout->pen, diagnose_impossible(layout->solver)));
    } else if (layout->variant.algorithm == ALGORITHM_VITERBI) {
        conclude_viterbi(layout);
    } else if (layout->variant.algorithm == ALGORITHM_POSTERIOR) {
        const Codes *path = solver_posterior_path(layout->solver);
        const char *why =
            describe_impossible_path(layout->pen, solver_sequence(layout->solver), path);
        report_line(report, "Likeliest states: %s", pen_path(layout->pen, path, MOST_STATES_NAMED));
        if (why)
            report_line(report, "As a path that is impossible: %s.", why);
        report_field_path(report, "posterior_path", path);
    } else {
        say_probability(
            layout, model_has_end(layout->pen->model) ? "P(sequence), with `end`," : "P(sequence)",
            likelihood);
    }
}

/* A row has `numbers` from the trellis, and `others`. */
static bool lay_out(Layout *layout, size_t columns, size_t numbers, size_t others, GError **error) {
    TableOptions options = layout->options;
    size_t rest = columns - MIN(options.first, columns);
    size_t count = options.count ? MIN(options.count, rest) : rest;
    bool small = count <= MOST_ROWS_WITH_TERMS && !layout->pen->for_programs &&
                 model_state_count(layout->pen->model) <= MOST_STATES_WITH_TERMS;
    layout->with_terms =
        options.terms == TERMS_SHOWN || (options.terms == TERMS_IF_THEY_FIT && small);
    pen_init(&layout->scrap, layout->pen->model, layout->pen->numbers, layout->pen->for_programs);
    return report_excerpt(layout->report, count, numbers + others, options.all, &layout->excerpt,
                          error);
}

static void add_posterior_tables(Layout *layout, const char *title) {
    begin_table(
        layout, title,
        "α" SUB("t") "(i)·β" SUB("t") "(i) = P(all the symbols, and state i at t), which sums "
                                      "to P(sequence) at every t",
        "symbol");
    layout->table->terms_suffice = true;
    head_states(layout, "αβ");
    table_head(layout->table, "sum");
    add_rows(layout, add_product_cells, 0);
    if (layout->table->too_large)
        return;
    if (!solver_is_possible(layout->solver))
        return;
    begin_table(layout, NULL, variant_definition(layout->pen, layout->variant), "symbol");
    head_states(layout, "γ");
    table_head(layout->table, "likeliest");
    add_rows(layout, add_gamma_cells, 0);
}

static void add_viterbi_table(Layout *layout, const char *title) {
    Pen *pen = layout->pen;
    const Model *model = pen->model;
    begin_table(layout, title,
                pen_printf(pen, "%s\n%s" SUB("t") "(i) = the state before i on that path",
                           variant_definition(pen, layout->variant), pointer_letter(model)),
                "symbol");
    layout->table->terms_suffice = true;
    for (int i = 0; i < model_state_count(model); i++) {
        table_head(layout->table,
                   pen_printf(pen, "%s%s(%s)", pen_log_prefix(pen),
                              variant_letter(model, layout->variant), model_state(model, i)));
        table_head(layout->table,
                   pen_printf(pen, "%s(%s)", pointer_letter(model), model_state(model, i)));
    }
    table_head(layout->table, "backtrace");
    if (solver_is_possible(layout->solver))
        layout->path = solver_best_path(layout->solver);
    layout->pointers = pointers_new(layout->solver);
    add_rows(layout, add_viterbi_cells, 0);
}

bool report_trellis(Report *report, Study *study, Algorithm algorithm, TableOptions options,
                    GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    Pen *pen = &report->pen;
    g_auto(Layout) layout = {.report = report,
                             .pen = pen,
                             .solver = solver,
                             .variant = {algorithm, options.scaling},
                             .options = options};
    size_t states = (size_t)model_state_count(pen->model);
    if (!solver ||
        !lay_out(&layout, solver_columns(solver),
                 algorithm == ALGORITHM_POSTERIOR ? 2 * states : states,
                 algorithm == ALGORITHM_VITERBI ? states + 3 : 3, error) ||
        (algorithm >= ALGORITHM_POSTERIOR &&
         !check_path_field(report, solver_columns(solver), error)))
        return false;
    const char *title = pen_title(pen, algorithm_words[algorithm], solver_sequence(solver));
    if (algorithm == ALGORITHM_POSTERIOR) {
        add_posterior_tables(&layout, title);
    } else if (algorithm == ALGORITHM_VITERBI) {
        add_viterbi_table(&layout, title);
    } else {
        begin_table(&layout, title, variant_definition(pen, layout.variant), "symbol");
        head_states(&layout, variant_letter(pen->model, layout.variant));
        table_head(layout.table, pen_printf(pen, "%s%s", pen_log_prefix(pen),
                                            variant_margin_name(pen->model, layout.variant)));
        add_rows(&layout, add_sum_cells, 0);
    }
    if (!layout.table->too_large)
        conclude(&layout);
    return true;
}

bool report_xi(Report *report, Study *study, TableOptions options, GError **error) {
    Solver *solver = study_solver(study, JOB_TRELLIS, error);
    if (!solver)
        return false;
    Pen *pen = &report->pen;
    const Arcs *arcs = engine_arcs(solver_engine(solver));
    g_auto(Layout) layout = {.report = report,
                             .pen = pen,
                             .solver = solver,
                             .variant = {ALGORITHM_POSTERIOR, SCALING_RAW},
                             .options = options};
    if (solver_columns(solver) < 2)
        return FAIL(error,
                    "ξ is about moves between columns, and this sequence has only one column");
    if (!lay_out(&layout, solver_columns(solver) - 1, arcs->count, 2, error) ||
        !study_possible(study, JOB_TRELLIS, error))
        return false;
    begin_table(&layout, pen_title(pen, "xi", solver_sequence(solver)),
                "ξ" SUB("t") "(i,j) = P(state i at t and state j at t+1 | all the symbols)",
                "next symbol");
    for (size_t e = 0; e < arcs->count && !layout.table->too_large; e++)
        table_head(layout.table, pen_printf(pen, "%sξ(%s,%s)", pen_log_prefix(pen),
                                            model_state(pen->model, arcs->from[e]),
                                            model_state(pen->model, arcs->to[e])));
    add_rows(&layout, add_xi_cells, 1);
    report_excerpt_note(report, layout.excerpt);
    return true;
}

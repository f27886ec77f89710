#include "render/explain.h"

#include "hmm/chain.h"
#include "hmm/paths.h"
#include "hmm/predict.h"
#include "hmm/train.h"
#include "render/chain_table.h"
#include "render/derive.h"

enum { MOST_STATES_NAMED = 36 };

/* A quantity whose value is known, so that all it needs is there. */
typedef struct {
    Report *report;
    Pen *pen;
    Study *study;
    const Reference *reference;
    Value value;
    const char *i; /* the first state's name, if it has one */
} Subject;

static Solver *solver_of(const Subject *subject) {
    return study_solver(subject->study, JOB_TRELLIS, NULL);
}

static void conclude(const Subject *subject, Derivation derivation, const char *meaning) {
    derivation_add(&derivation, pen_plain_result(subject->pen, subject->value.number));
    derivation.meaning = meaning;
    report_derivation(subject->report, derivation);
}

static const char *parameter_meaning(Pen *pen, Parameter parameter) {
    static const char *const when[] = {"when in state", "on arriving in state", "on leaving state"};
    const Model *model = pen->model;
    int states = model_state_count(model);
    const char *owner = model_state(model, parameter.row.index % states);
    const char *entry = names_at(model_entry_names(model, parameter.row.part), parameter.entry);
    if (parameter.row.part == PART_START || parameter.row.part == PART_END)
        return pen_printf(pen, "the chance of %s in state %s",
                          parameter.row.part == PART_START ? "starting" : "stopping when", entry);
    if (parameter.row.part == PART_TRANSITION)
        return pen_printf(pen, "the chance that state %s is followed by state %s", owner, entry);
    if (model->emits == EMITS_ARC)
        return pen_printf(pen, "the chance of emitting %s on the arc from %s to %s", entry,
                          model_state(model, parameter.row.index / states), owner);
    return pen_printf(pen, "the chance of emitting %s %s %s", entry, when[model->emits], owner);
}

static bool explain_parameter(const Subject *subject, GError **error) {
    Pen *pen = subject->pen;
    const Problem *problem = subject->study->problem;
    Parameter parameter = reference_parameter(problem->model, subject->reference);
    if (!problem_row_is_trained(problem, parameter.row)) {
        conclude(
            subject, (Derivation){.head = pen_parameter_name(pen, parameter)},
            pen_printf(pen, "%s; it is given, not computed", parameter_meaning(pen, parameter)));
        return true;
    }
    const Problem *before = problem->origin.before;
    g_autoptr(Study) earlier = study_new(before, subject->study->arithmetic, subject->study->watch);
    g_auto(Counts) counts = {0};
    if (!train_count(earlier, problem->origin.method, &counts, error) ||
        watch_stopped(earlier->watch))
        return watch_stopped(earlier->watch);
    report_say(subject->report, "%s is %s. The last round of training estimated it%s:",
               pen_parameter_name(pen, parameter), parameter_meaning(pen, parameter),
               before->store == problem->store ? "" : ", from the data as it was then");
    Estimate estimate = {before->model, &counts, problem->origin.method,
                         problem->origin.pseudocount};
    report_derivation(subject->report, derive_estimate(pen, &estimate, problem->model, parameter));
    Solver *solver = before->count == 1 && estimate.method == LEARN_BAUM_WELCH
                         ? study_solver(earlier, JOB_COUNTS, NULL)
                         : NULL;
    if (solver)
        report_derivation(
            subject->report,
            derive_count(pen, solver, parameter,
                         row_at(rows_get(&counts.rows, parameter.row), parameter.entry)));
    return true;
}

static void explain_count(const Subject *subject) {
    Pen *pen = subject->pen;
    Solver *solver = study_solver(subject->study, JOB_COUNTS, NULL);
    const Reference *r = subject->reference;
    bool by_arc = r->quantity == Q_EMITTED && pen->model->emits == EMITS_ARC && r->j < 0;
    if (r->quantity != Q_VISITS && !by_arc) {
        report_derivation(
            subject->report,
            derive_count(pen, solver, reference_parameter(pen->model, r), subject->value.number));
        return;
    }
    const char *k = by_arc ? model_symbol(pen->model, r->k) : "";
    Derivation derivation = {.head = by_arc ? pen_printf(pen, "emitted(%s,%s)", subject->i, k)
                                            : pen_printf(pen, "visits(%s)", subject->i)};
    derivation_add(&derivation,
                   by_arc ? pen_printf(pen, "Σ" SUB("j") " emitted(%s,j,%s)", subject->i, k)
                          : pen_printf(pen, "Σ" SUB("t") " γ" SUB("t") "(%s)", subject->i));
    const Counts *counts = study_counts(subject->study, NULL);
    Series terms = series_begin(
        by_arc ? (size_t)model_state_count(pen->model) : solver_columns(solver), " + ");
    for (size_t t = 0; t < terms.count; t++) {
        if (!series_wants(&terms))
            continue;
        g_autoptr(Nums) gamma = by_arc ? NULL : solver_gamma(solver, t);
        RowId arc = {PART_EMISSION, model_emitter(pen->model, r->i, (int)t)};
        series_add(&terms, pen_plain(pen, gamma ? gamma->at[r->i]
                                                : row_at(rows_get(&counts->rows, arc), r->k)));
    }
    derivation_add(&derivation, series_end(&terms, pen));
    conclude(subject, derivation,
             by_arc
                 ? "an expected count, over all the arcs out of the state"
                 : pen_printf(pen, "the number of columns expected to be in state %s", subject->i));
}

static void explain_cell(const Subject *subject, Algorithm algorithm) {
    const Reference *r = subject->reference;
    Solver *solver = solver_of(subject);
    report_derivation(subject->report,
                      derive_cell(subject->pen, solver, (Variant){algorithm, SCALING_RAW},
                                  r->column, r->i, ALL_TERMS));
    if (algorithm == ALGORITHM_VITERBI && r->column)
        report_say(subject->report, "The largest term sets the back-pointer: %s.",
                   describe_pointer(subject->pen, solver, r->column, r->i));
}

static void explain_filter(const Subject *subject) {
    Pen *pen = subject->pen;
    size_t column = subject->reference->column;
    g_autoptr(Nums) alpha = solver_column(solver_of(subject), SWEEP_FORWARD, column);
    g_auto(Num) sum = nums_sum(alpha);
    Derivation derivation = {
        .head = pen_printf(pen, "filter(%s,%s)", pen_time(pen, column), subject->i)};
    derivation_add(&derivation, pen_printf(pen, "%s ÷ Σ" SUB("i") " %s",
                                           pen_cell_name(pen, "α", column, subject->i),
                                           pen_cell_name(pen, "α", column, "i")));
    derivation_add(&derivation,
                   pen_printf(pen, "%s ÷ %s", pen_plain(pen, alpha->at[subject->reference->i]),
                              pen_plain(pen, sum)));
    conclude(subject, derivation,
             pen_printf(pen, "the chance of state %s at t = %s, given only the symbols so far",
                        subject->i, pen_time(pen, column)));
}

/* Σ over i of source(i) · a(i,j), with the numbers put in. */
static const char *moved_numbers(const Subject *subject, const Nums *source) {
    Pen *pen = subject->pen;
    Series terms = series_begin(source->count, "  +  ");
    for (int i = 0; i < (int)source->count; i++)
        if (series_wants(&terms))
            series_add(&terms, pen_printf(pen, "%s · %s", pen_plain(pen, source->at[i]),
                                          pen_parameter(pen, (Parameter){{PART_TRANSITION, i},
                                                                         subject->reference->i})));
    return series_end(&terms, pen);
}

static void explain_prediction(const Subject *subject) {
    Pen *pen = subject->pen;
    size_t column = subject->reference->column;
    const Sequence *sequence = problem_current(subject->study->problem);
    Derivation derivation = {
        .head = pen_printf(pen, "predict(%s,%s)", pen_time(pen, column), subject->i)};
    bool filtered = sequence && column <= model_columns(pen->model, sequence_length(sequence));
    g_autoptr(Nums) before =
        column ? (filtered ? study_filter : study_predict)(subject->study, column - 1, NULL) : NULL;
    if (before) {
        derivation_add(&derivation, pen_printf(pen, "Σ" SUB("i") " %s(%s,i) · a(i,%s)",
                                               filtered ? "filter" : "predict",
                                               pen_time(pen, column - 1), subject->i));
        derivation_add(&derivation, moved_numbers(subject, before));
    } else {
        derivation_add(&derivation, pen_printf(pen, "start(%s)", subject->i));
    }
    conclude(subject, derivation,
             pen_printf(pen, "the chance of state %s at t = %s, before its symbol is seen",
                        subject->i, pen_time(pen, column)));
}

static void explain_stationary(const Subject *subject) {
    Pen *pen = subject->pen;
    g_autoptr(GPtrArray) distributions = chain_stationary(subject->study, NULL);
    Derivation derivation = {.head = pen_printf(pen, "stationary(%s)", subject->i)};
    derivation_add(&derivation,
                   pen_printf(pen, "Σ" SUB("i") " stationary(i) · a(i,%s)", subject->i));
    derivation_add(&derivation, moved_numbers(subject, distributions->pdata[0]));
    conclude(subject, derivation, "its share of the one distribution that a step leaves unchanged");
}

static void explain_duration(const Subject *subject) {
    Pen *pen = subject->pen;
    Parameter stay = {{PART_TRANSITION, subject->reference->i}, subject->reference->i};
    Derivation derivation = {.head = pen_printf(pen, "duration(%s)", subject->i)};
    derivation_add(&derivation, pen_printf(pen, "1 ÷ (1 − %s)", pen_parameter_name(pen, stay)));
    derivation_add(&derivation, pen_printf(pen, "1 ÷ (1 − %s)", pen_parameter(pen, stay)));
    conclude(
        subject, derivation,
        pen_printf(pen, "the expected number of steps in a row spent in state %s", subject->i));
}

static void explain_decoding(const Subject *subject) {
    Pen *pen = subject->pen;
    Quantity quantity = subject->reference->quantity;
    const Codes *path = subject->value.path;
    Solver *solver = solver_of(subject);
    report_say(subject->report, "%s = %s\nThat is %s.", quantities[quantity].name,
               pen_path(pen, path, MOST_STATES_NAMED), quantities[quantity].meaning);
    if (!solver)
        return;
    if (quantity == Q_BEST_PATH) {
        Series pointers = series_begin(path->length - 1, "; ");
        for (size_t t = path->length - 1; t > 0; t--)
            if (series_wants(&pointers))
                series_add(&pointers, describe_pointer(pen, solver, t, codes_at(path, t)));
        const char *trace = series_end(&pointers, pen);
        report_say(subject->report, "It ends in %s, the best of the last column%s%s%s.",
                   model_state(pen->model, codes_at(path, path->length - 1)),
                   model_has_end(pen->model) ? " once each cell is multiplied by its `end`" : "",
                   *trace ? ", and follows the back-pointers from there: " : "", trace);
    }
    g_auto(Num) joint = path_probability(pen->model, solver_sequence(solver), path,
                                         solver_system(solver) == &exact_system);
    report_derivation(subject->report, derive_path(pen, solver_sequence(solver), path, joint));
}

static void explain_by_formula(const Subject *subject) {
    Pen *pen = subject->pen;
    Quantity quantity = subject->reference->quantity;
    Derivation derivation = {.head = quantities[quantity].name};
    const char *meaning = quantities[quantity].meaning;
    if (quantity == Q_NEXT) {
        const char *symbol = model_symbol(pen->model, subject->reference->k);
        derivation.head = pen_printf(pen, "next(%s)", symbol);
        derivation_add(
            &derivation,
            pen_printf(pen, "P(the sequence, then %s) ÷ P(the sequence so far)", symbol));
        meaning = "the chance of that symbol, summed over every state that might emit it";
    } else {
        derivation_add(&derivation, quantity == Q_TOTAL_LIKELIHOOD
                                        ? "Π P(sequence), over all the sequences"
                                    : quantity == Q_TIED_PATHS
                                        ? "the ways back along arcs whose terms equal the maximum"
                                        : "the forward algorithm, with 1 for every weight above 0");
    }
    conclude(subject, derivation, meaning);
}

static void explain_computed(const Subject *subject) {
    const Reference *r = subject->reference;
    Pen *pen = subject->pen;
    switch (r->quantity) {
    case Q_ALPHA:
    case Q_BETA:
    case Q_GAMMA:
        explain_cell(subject, (Algorithm)(r->quantity - Q_ALPHA));
        break;
    case Q_DELTA:
    case Q_PSI:
        explain_cell(subject, ALGORITHM_VITERBI);
        break;
    case Q_XI:
        report_derivation(subject->report,
                          derive_xi(pen, solver_of(subject), r->column, r->i, r->j));
        break;
    case Q_LIKELIHOOD:
    case Q_BEST_PROB:
        report_derivation(
            subject->report,
            derive_total(pen, solver_of(subject),
                         r->quantity == Q_BEST_PROB ? ALGORITHM_VITERBI : ALGORITHM_FORWARD));
        break;
    case Q_JOINT:
    case Q_PRIOR:
        report_derivation(
            subject->report,
            derive_path(pen,
                        r->quantity == Q_JOINT ? problem_current(subject->study->problem) : NULL,
                        r->path, subject->value.number));
        break;
    case Q_FILTER:
        explain_filter(subject);
        break;
    case Q_PREDICT:
        explain_prediction(subject);
        break;
    case Q_VISITS:
    case Q_MOVES:
    case Q_EMITTED:
        explain_count(subject);
        break;
    case Q_STATIONARY:
        explain_stationary(subject);
        break;
    case Q_DURATION:
        explain_duration(subject);
        break;
    default:
        (subject->value.path ? explain_decoding : explain_by_formula)(subject);
    }
}

bool report_explanation(Report *report, Study *study, const Reference *reference, GError **error) {
    g_auto(Value) value = {0};
    if (reference->quantity == Q_LIKELIHOOD && !study_solver(study, JOB_TRELLIS, error))
        return false;
    if (!reference_value(study, reference, &value, error) || watch_stopped(study->watch))
        return false;
    Subject subject = {
        report, &report->pen,
        study,  reference,
        value,  reference->i < 0 ? "" : model_state(study_model(study), reference->i)};
    if (reference->quantity <= Q_END)
        return explain_parameter(&subject, error);
    Quantity quantity = reference->quantity;
    bool rescales = quantity == Q_PREDICT || quantity == Q_NEXT || quantity == Q_STATIONARY ||
                    quantity == Q_DURATION;
    if (rescales) {
        subject.study = study_rescaled(study);
        pen_use_model(subject.pen, study_model(subject.study));
    }
    explain_computed(&subject);
    if (rescales)
        report_rescaling(report, study);
    return true;
}

#include "tutor/marking.h"

#include "base/text.h"
#include "tutor/answer_path.h"
#include "tutor/mistakes.h"
#include "tutor/slip.h"

enum { MOST_EXPLAINED = 30, MOST_STATES_TRIED_OUT = 8 };

static void figure_free(gpointer figure) {
    if (figure)
        figure_clear(figure);
    g_free(figure);
}

void marker_init(Marker *marker, Study *study, Solver *solver) {
    g_autoptr(Problem) nothing = problem_new();
    *marker = (Marker){study, solver, study_new(nothing, ARITHMETIC_AUTO, study->watch),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, figure_free)};
}

void marker_clear(Marker *marker) {
    g_clear_pointer(&marker->empty, study_free);
    g_clear_pointer(&marker->figures, g_hash_table_unref);
}

/* What a spreadsheet makes of 1/3: 3-Jan, 01/03/2027, 2027-01-03 or 03.01.2027. */
static bool looks_like_date(const char *text) {
    return g_regex_match_simple(
        "^(\\d\\d?-\\pL{3}|\\pL{3}-\\d\\d?|\\d\\d?([/.])\\d\\d?\\2(19|20)\\d\\d|"
        "\\d{4}-\\d\\d-\\d\\d)\\b",
        text, 0, 0);
}

const Figure *marker_read(Marker *marker, const char *text) {
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(marker->figures, text, NULL, &found))
        return found;
    /* For the logarithm of 0. */
    static const char *const infinities[] = {"∞", "Inf", "inf"};
    g_autoptr(GString) finite = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(infinities); i++)
        g_string_replace(finite, infinities[i], "1e99", 0);
    Figure *figure = g_new0(Figure, 1);
    /* "t=2" is a label, and so is "N". */
    bool is_label = g_unichar_isalpha(g_utf8_get_char(text)) && !g_str_has_prefix(text, "max") &&
                    !strstr(text, ")=") && !strstr(text, ") =");
    bool may_be_date = strchr(text, '-') || strchr(text, '/') != strrchr(text, '/');
    if (is_label || (may_be_date && looks_like_date(text)) ||
        !figure_parse(marker->empty, finite->str, figure, NULL))
        g_clear_pointer(&figure, figure_free);
    g_hash_table_insert(marker->figures, g_strdup(text), figure);
    return figure;
}

/* A column as the student has it. A blank or unreadable cell takes its true value. */
typedef struct {
    size_t column;
    Nums *values, *low, *high;
    Nums *spoilt; /* 1 where the cell is not right */
} Column;

static void column_clear(Column *column) {
    Nums **lists[] = {&column->values, &column->low, &column->high, &column->spoilt};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++)
        g_clear_pointer(lists[l], nums_free);
}

typedef struct {
    Marker *marker;
    const Layout *layout;
    Pen *pen;
    SweepKind kind;
    int states;
    GArray *marks;
    int errors;
    Column before, now;
    Nums *last; /* the student's last column, if they reached it */
} Pass;

int layout_field(const Layout *layout, const Line *line, int slot) {
    int field = layout->fields[slot];
    if (!line->is_packed)
        return field;
    if (slot / layout->states == 1)
        return -1;
    for (int i = 0; i < layout->states; i++) {
        int pointer = layout->fields[layout->states + i];
        field -= pointer >= 0 && pointer < layout->fields[slot];
    }
    return field;
}

static const char *text_at(const Pass *pass, const Line *line, int slot) {
    return sheet_field(pass->layout->sheet, line->row, layout_field(pass->layout, line, slot));
}

static bool is_blank(const char *text) {
    static const char *const blanks[] = {"", "?", "-", "–", "—", "_", ".", NULL};
    return text_index(text, blanks) >= 0;
}

static Num power(double base, Num exponent) {
    const double most_bits = 1e9;
    double bits = MIN(num_to_double(exponent) * log2(base), most_bits);
    if (bits < -most_bits)
        return NUM_ZERO;
    g_auto(Num) whole = num_pow(num_of_double(2), (int64_t)floor(bits));
    return num_mul(whole, num_of_double(exp2(bits - floor(bits))));
}

/* As a probability, even in a table of logarithms. */
static bool read_cell(const Pass *pass, const char *text, Figure *cell) {
    double base = pass->layout->log_base;
    const Figure *figure = marker_read(pass->marker, text);
    if (!figure)
        return false;
    *cell = base ? (Figure){power(base, figure->value), power(base, figure->low),
                            power(base, figure->high), NUM_ZERO}
                 : (Figure){num_copy(figure->value), num_copy(figure->low), num_copy(figure->high),
                            num_copy(figure->unit)};
    return true;
}

static Mark *add_mark(Pass *pass, const Line *line, int slot, MarkKind kind) {
    Mark mark = {line->column, slot, kind, text_at(pass, line, slot), NULL};
    g_array_append_val(pass->marks, mark);
    bool explained = kind == MARK_WRONG && pass->pen && pass->errors++ < MOST_EXPLAINED;
    return explained ? &g_array_index(pass->marks, Mark, pass->marks->len - 1) : NULL;
}

static const Column *neighbours_of(const Pass *pass, size_t column) {
    size_t neighbour = 0;
    bool affordable = pass->pen || pass->states <= MOST_STATES_TRIED_OUT;
    return pass->before.values && affordable && pass->layout->algorithm != ALGORITHM_POSTERIOR &&
                   sweep_neighbour(pass->marker->solver, pass->kind, column, &neighbour) &&
                   neighbour == pass->before.column
               ? &pass->before
               : NULL;
}

/* Working such as 0.0833 · 0.292, or ≈-2.30 + ≈-1.41, whose parts were rounded. */
static bool is_rough_working(const char *text, const Figure *cell, Num truth) {
    const double tolerance = 0.002;
    if (!num_is_zero(cell->unit) || num_is_zero(truth) || !strchr(text, '.') || strchr(text, '=') ||
        !(strpbrk(text, "*(") || (strchr(text, '+') && strstr(text, "≈"))))
        return false;
    g_auto(Num) ratio = num_div(cell->value, truth);
    return fabs(num_to_double(ratio) - 1) < tolerance;
}

/* For a cell that is not right. */
static MarkKind trace_error(const Pass *pass, size_t column, int state, const Figure *cell) {
    const Column *before = neighbours_of(pass, column);
    if (!before)
        return MARK_WRONG;
    Solver *solver = pass->marker->solver;
    g_auto(Num) spoilt = slip_cell(solver, SLIP_NONE, pass->kind, column, state, before->spoilt);
    bool follows = !num_is_zero(spoilt);
    g_auto(Num) low = slip_cell(solver, SLIP_NONE, pass->kind, column, state,
                                follows ? before->low : before->values);
    g_auto(Num) high = slip_cell(solver, SLIP_NONE, pass->kind, column, state,
                                 follows ? before->high : before->values);
    return !figure_overlaps(cell, low, high) ? MARK_WRONG : follows ? MARK_FOLLOWS : MARK_DRIFTED;
}

static const char *explain_cell(const Pass *pass, size_t column, int state, const Figure *cell,
                                Num truth) {
    static const Quantity asked[] = {Q_ALPHA, Q_BETA, Q_GAMMA, Q_DELTA};
    Reference reference = {asked[pass->layout->algorithm], column, state, -1, -1, NULL};
    const Column *before = neighbours_of(pass, column);
    const char *why = pass->layout->is_product
                          ? NULL
                          : mistakes_name(pass->marker->study, pass->pen, &reference, cell,
                                          before ? before->values : NULL);
    return why ? why : mistakes_in_rounding(cell, truth);
}

static void mark_value(Pass *pass, const Line *line, int state, Num truth) {
    const char *text = text_at(pass, line, state);
    g_auto(Figure) cell = {0};
    bool readable = read_cell(pass, text, &cell);
    MarkKind kind = !readable                       ? is_blank(text) ? MARK_BLANK : MARK_WRONG
                    : figure_matches(&cell, truth)  ? MARK_RIGHT
                    : figure_is_rough(&cell, truth) ? MARK_ROUGH
                    : is_rough_working(text, &cell, truth)
                        ? MARK_DRIFTED
                        : trace_error(pass, line->column, state, &cell);
    Mark *error = add_mark(pass, line, state, kind);
    if (error)
        error->why = readable ? explain_cell(pass, line->column, state, &cell, truth)
                     : looks_like_date(text)
                         ? "A spreadsheet has turned a fraction into a date. Type it as =1/3."
                         : "That cannot be read as a number.";
    pass->now.values->at[state] = num_copy(readable ? cell.value : truth);
    pass->now.low->at[state] = num_copy(readable ? cell.low : truth);
    pass->now.high->at[state] = num_copy(readable ? cell.high : truth);
    pass->now.spoilt->at[state] = num_int(kind == MARK_WRONG || kind == MARK_FOLLOWS);
}

/* From "3", "(3)" or "3 (tie)"; otherwise -1. */
static int state_in(const Pass *pass, const char *text) {
    const Names *states = solver_model(pass->marker->solver)->states;
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()", ' '));
    if (g_str_has_suffix(bare, " tie"))
        bare[strlen(bare) - strlen(" tie")] = '\0';
    int state = names_find(states, text);
    return state >= 0 ? state : names_find(states, g_strchomp(bare));
}

static MarkKind judge_choice(const char *text, int given, const Nums *truth, const Nums *theirs) {
    return is_blank(text)                           ? MARK_BLANK
           : given < 0                              ? MARK_WRONG
           : is_among_best(truth, given)            ? MARK_RIGHT
           : theirs && is_among_best(theirs, given) ? MARK_FOLLOWS
                                                    : MARK_WRONG;
}

static void mark_pointer(Pass *pass, const Line *line, int state) {
    Solver *solver = pass->marker->solver;
    const char *text = text_at(pass, line, pass->states + state);
    const Column *before = neighbours_of(pass, line->column);
    g_autoptr(Nums) previous = solver_column(solver, SWEEP_VITERBI, line->column - 1);
    g_autoptr(Nums) truth =
        slip_terms(solver, SLIP_NONE, pass->kind, line->column, state, previous);
    g_autoptr(Nums) theirs =
        before ? slip_terms(solver, SLIP_NONE, pass->kind, line->column, state, before->values)
               : NULL;
    /* A cell of 0 has no path to point back along. */
    if (num_is_zero(truth->at[nums_best(truth)]))
        return;
    int given = state_in(pass, text);
    Mark *error =
        add_mark(pass, line, pass->states + state, judge_choice(text, given, truth, theirs));
    if (error)
        error->why = given < 0 ? "That is not a state."
                               : "A back-pointer goes to the state that gives the largest term.";
}

static void mark_sum(Pass *pass, const Line *line, const Nums *truth) {
    const char *text = text_at(pass, line, 2 * pass->states);
    g_auto(Figure) cell = {0};
    g_auto(Num) sum = nums_sum(truth), spoilt = nums_sum(pass->now.spoilt);
    g_auto(Num) low = nums_sum(pass->now.low), high = nums_sum(pass->now.high);
    bool readable = read_cell(pass, text, &cell);
    if (is_blank(text))
        return;
    Mark *error = add_mark(pass, line, 2 * pass->states,
                           readable && figure_matches(&cell, sum)            ? MARK_RIGHT
                           : !readable || !figure_overlaps(&cell, low, high) ? MARK_WRONG
                           : num_is_zero(spoilt)                             ? MARK_DRIFTED
                                                                             : MARK_FOLLOWS);
    if (error)
        error->why = "That is not the sum of the cells beside it.";
}

/* From the last column to the first. Once off the best path, its steps can at best follow. */
static void mark_backtrace(Pass *pass) {
    Solver *solver = pass->marker->solver;
    const GArray *lines = pass->layout->lines;
    int slot = 2 * pass->states, next = -1, pointed = -1;
    bool astray = false;
    for (size_t column = lines->len; column-- > 0;) {
        const Line *line = &g_array_index(lines, Line, column);
        g_autoptr(Nums) cells = next < 0 ? solver_final_terms(solver, SWEEP_VITERBI)
                                         : solver_column(solver, SWEEP_VITERBI, column);
        g_autoptr(Nums) terms =
            next < 0 ? NULL : slip_terms(solver, SLIP_NONE, pass->kind, column + 1, next, cells);
        const char *text = text_at(pass, line, slot);
        int given = state_in(pass, text);
        MarkKind kind = judge_choice(text, given, terms ? terms : cells, terms ? NULL : pass->last);
        if ((kind == MARK_RIGHT && astray && given != codes_at(solver_best_path(solver), column)) ||
            (kind == MARK_WRONG && given >= 0 && given == pointed))
            kind = MARK_FOLLOWS;
        astray = kind != MARK_RIGHT;
        Mark *error = add_mark(pass, line, slot, kind);
        if (error)
            error->why = "The backtrace starts at the best cell of the last column, and then "
                         "follows the back-pointers.";
        if (given < 0)
            return;
        next = given;
        pointed = state_in(pass, text_at(pass, line, pass->states + given));
    }
}

static Nums *true_column(const Pass *pass, size_t column) {
    Solver *solver = pass->marker->solver;
    if (!pass->layout->is_product)
        return variant_column(solver, (Variant){pass->layout->algorithm, SCALING_RAW}, column);
    Nums *products = solver_gamma(solver, column);
    g_auto(Num) likelihood = solver_likelihood(solver);
    for (size_t i = 0; i < products->count; i++)
        num_mul_by(&products->at[i], likelihood);
    return products;
}

static void mark_line(Pass *pass, const Line *line) {
    size_t states = (size_t)pass->states;
    const int *fields = pass->layout->fields;
    g_autoptr(Nums) truth = true_column(pass, line->column);
    pass->now = (Column){line->column, nums_new(states), nums_new(states), nums_new(states),
                         nums_new(states)};
    for (int i = 0; i < pass->states; i++)
        mark_value(pass, line, i, truth->at[i]);
    for (int i = 0; i < pass->states && line->column; i++)
        if (fields[pass->states + i] >= 0 && (pass->pen || states <= MOST_STATES_TRIED_OUT))
            mark_pointer(pass, line, i);
    if (fields[2 * states] >= 0 && pass->kind != SWEEP_VITERBI)
        mark_sum(pass, line, truth);
    column_clear(&pass->before);
    pass->before = pass->now;
}

GArray *marker_mark(Marker *marker, const Layout *layout, Pen *pen) {
    Pass pass = {.marker = marker,
                 .layout = layout,
                 .pen = pen,
                 .kind = algorithm_sweep(layout->algorithm),
                 .states = model_state_count(solver_model(marker->solver)),
                 .marks = g_array_new(FALSE, FALSE, sizeof(Mark))};
    guint count = layout->lines->len;
    for (guint l = 0;
         l < count && watch_continue(marker->study->watch, "marking", (double)l / count); l++)
        mark_line(&pass, &g_array_index(layout->lines, Line, l));
    if (pass.kind == SWEEP_VITERBI && layout->fields[2 * (size_t)pass.states] >= 0 &&
        count == solver_columns(marker->solver) && pass.before.values) {
        pass.last = pass.before.values;
        slip_finish(marker->solver, SLIP_NONE, pass.last);
        mark_backtrace(&pass);
    }
    column_clear(&pass.before);
    return pass.marks;
}

#include "tutor/marking.h"

#include "base/text.h"
#include "tutor/answer_path.h"
#include "tutor/mistakes.h"
#include "tutor/slip.h"

enum { MOST_EXPLAINED = 30, MOST_STATES_TRIED_OUT = 8 };

typedef struct {
    Marker *marker;
    const Layout *layout;
    Pen *pen;
    SweepKind kind;
    int states;
    GArray *marks;
    int errors;
    Column before, now;
    Rework rework; /* of the line in hand, in a scaled table */
    Nums *last;    /* the student's last column, if they reached it */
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

static bool read_cell(const Pass *pass, const char *text, Figure *cell) {
    return marker_read_probability(pass->marker, text, pass->layout->log_base, cell);
}

static Mark *add_mark(Pass *pass, const Line *line, int slot, MarkKind kind) {
    Mark mark = {line->column, slot, kind, text_at(pass, line, slot), NULL};
    g_array_append_val(pass->marks, mark);
    bool explained = kind == MARK_WRONG && pass->pen && pass->errors++ < MOST_EXPLAINED;
    return explained ? &g_array_index(pass->marks, Mark, pass->marks->len - 1) : NULL;
}

/* While layouts are only being tried out, a large model gets no work of states² a column. */
static bool is_thorough(const Pass *pass) {
    return pass->pen || pass->states <= MOST_STATES_TRIED_OUT;
}

static const Column *neighbours_of(const Pass *pass, size_t column) {
    size_t neighbour = 0;
    return pass->before.values && is_thorough(pass) &&
                   pass->layout->variant.algorithm != ALGORITHM_POSTERIOR &&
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

static MarkKind rework_cell(const Pass *pass, size_t column, int state, const Figure *cell) {
    if (pass->layout->variant.scaling)
        return rework_judge_cell(&pass->rework, state, cell);
    const Column *before = neighbours_of(pass, column);
    return before ? rework_judge_raw(pass->marker->solver, pass->kind, column, state, before, cell)
                  : MARK_WRONG;
}

/* For a cell that is not right. It may be rightly worked, and then rounded too far. */
static MarkKind trace_error(const Pass *pass, size_t column, int state, const Figure *cell) {
    MarkKind kind = rework_cell(pass, column, state, cell);
    g_auto(Figure) wide = figure_widened(cell);
    if (kind != MARK_WRONG || num_compare(wide.low, cell->low) == 0)
        return kind;
    kind = rework_cell(pass, column, state, &wide);
    return kind == MARK_DRIFTED ? MARK_ROUGH : kind;
}

static const char *explain_cell(const Pass *pass, size_t column, int state, const Figure *cell,
                                Num truth) {
    Variant variant = pass->layout->variant;
    Reference reference = {algorithm_quantity(variant.algorithm), column, state, -1, -1, NULL};
    const Column *before = neighbours_of(pass, column);
    const Nums *neighbours = before ? before->values : NULL;
    Study *study = pass->marker->study;
    const char *why =
        pass->layout->is_product ? NULL
        : variant.scaling
            ? mistakes_name_scaled(study, pass->pen, variant, &reference, cell, neighbours)
            : mistakes_name(study, pass->pen, &reference, cell, neighbours);
    return mistakes_after_rounding(pass->pen, why, cell, truth);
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
    pass->now.values->at[state] = as_by_hand(num_copy(readable ? cell.value : truth));
    pass->now.low->at[state] = as_by_hand(num_copy(readable ? cell.low : truth));
    pass->now.high->at[state] = as_by_hand(num_copy(readable ? cell.high : truth));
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
    int given = state_in(pass, text);
    bool no_arc = lacks_arc(solver, given, state);
    /* A cell of 0 has no path to point back along, so any arc will do, or none. */
    if (!no_arc && num_is_zero(truth->at[nums_best(truth)]))
        return;
    Mark *error = add_mark(pass, line, pass->states + state,
                           no_arc ? MARK_WRONG : judge_choice(text, given, truth, theirs));
    if (error)
        error->why = given < 0 ? "That is not a state."
                     : no_arc  ? describe_no_arc(pass->pen, given, state)
                               : "A back-pointer goes to the state that gives the largest term.";
}

static void rework_line(Pass *pass, const Line *line) {
    g_auto(Figure) margin = {0};
    bool has_factor = pass->kind != SWEEP_VITERBI &&
                      read_cell(pass, text_at(pass, line, 2 * pass->states), &margin);
    pass->rework = rework_new(pass->marker->solver, pass->layout->variant, line->column,
                              neighbours_of(pass, line->column), has_factor ? &margin : NULL);
}

static bool has_new_error(const Pass *pass) {
    const Mark *end = &g_array_index(pass->marks, Mark, pass->marks->len);
    for (const Mark *mark = end - pass->states; mark < end; mark++)
        if (mark->kind == MARK_WRONG)
            return true;
    return false;
}

/* The sum, or in a scaled table the factor. It comes straight after the line's cells. */
static void mark_margin(Pass *pass, const Line *line, const Nums *truth) {
    Variant variant = pass->layout->variant;
    const char *text = text_at(pass, line, 2 * pass->states);
    if (is_blank(text))
        return;
    g_auto(Figure) cell = {0};
    MarkKind kind = !read_cell(pass, text, &cell) ? MARK_WRONG
                    : variant.scaling
                        ? rework_judge_factor(&pass->rework, &pass->now, has_new_error(pass))
                        : rework_judge_sum(&pass->now, truth, &cell);
    Mark *error = add_mark(pass, line, 2 * pass->states, kind);
    if (error)
        error->why = !variant.scaling ? "That is not the sum of the cells beside it."
                     : is_normalized(variant)
                         ? "It is the column's sum before scaling, or 1 over that."
                         : "It is the factor that scales α in the same column.";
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
        MarkKind kind =
            lacks_arc(solver, given, next)
                ? MARK_WRONG
                : judge_choice(text, given, terms ? terms : cells, terms ? NULL : pass->last);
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
        return variant_column(solver, pass->layout->variant, column);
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
    bool is_scaled = pass->layout->variant.scaling;
    pass->now = column_new(line->column, states);
    if (is_scaled)
        rework_line(pass, line);
    for (int i = 0; i < pass->states; i++)
        mark_value(pass, line, i, truth->at[i]);
    for (int i = 0; i < pass->states && line->column; i++)
        if (fields[pass->states + i] >= 0 && is_thorough(pass))
            mark_pointer(pass, line, i);
    if (fields[2 * states] >= 0 && pass->kind != SWEEP_VITERBI)
        mark_margin(pass, line, truth);
    rework_clear(&pass->rework);
    column_clear(&pass->before);
    pass->before = pass->now;
}

GArray *marker_mark(Marker *marker, const Layout *layout, Pen *pen) {
    Pass pass = {.marker = marker,
                 .layout = layout,
                 .pen = pen,
                 .kind = algorithm_sweep(layout->variant.algorithm),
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

/* Changing a parameter or a symbol without leaving the view. */
#include "expr/expression.h"
#include "format/definition.h"
#include "format/model_file.h"
#include "format/statement.h"
#include "hmm/soundness.h"
#include "view/trellis_state.h"

enum { MOST_EDITS_KEPT = 100, WIDEST_EDITED = 200 };

static void follow_last_study(TrellisView *view) {
    size_t columns = solver_columns(view->solver);
    view->solver = study_solver(view_study(view), JOB_TRELLIS, NULL);
    Algorithm shown = view->variant.algorithm;
    bool possible = solver_is_possible(view->solver);
    for (Algorithm algorithm = 0; algorithm < ALGORITHMS; algorithm++) {
        view->variant.algorithm = algorithm;
        Place *place = view_place(view);
        if (place->filled && (place->epilogue || columns != solver_columns(view->solver)))
            view_fill_columns(
                view, CLAMP(place->filled / view_states(view), 1, solver_columns(view->solver)));
        place->terms = 0;
        place->xi_to = -1;
        if (place->filled &&
            view_mirror(view, place->column) * view_states(view) + (size_t)place->state >=
                place->filled)
            view_focus_cell(view, place->filled - 1);
    }
    view->variant.algorithm = shown == ALGORITHM_POSTERIOR && !possible ? ALGORITHM_FORWARD : shown;
    if (!view_place(view)->filled)
        view_fill_columns(view, 1);
}

static bool adopt(TrellisView *view, const Problem *problem, GError **error) {
    const Study *last = view_study(view);
    if (problem->model->states != study_model(last)->states)
        return FAIL(error, "other states make another model, which is for the prompt");
    g_autoptr(Study) study = study_new(problem, last->arithmetic, last->watch);
    if (!model_check_sums(problem->model, study_model(last), NULL, error) ||
        !study_solver(study, JOB_TRELLIS, error))
        return false;
    g_ptr_array_add(view->studies, g_steal_pointer(&study));
    follow_last_study(view);
    if (view->studies->len > MOST_EDITS_KEPT)
        g_ptr_array_remove_index(view->studies, 1);
    view_say(view, INK_PLAIN, "Recomputed. A * marks each cell that changed; u undoes it.");
    return true;
}

/* "a(i,j) = P" */
static bool set_one_entry(TrellisView *view, Problem *problem, const char *line, GError **error) {
    const char *equals = find_unquoted(line, "=");
    g_autofree char *name = g_strndup(line, (gsize)(equals - line));
    g_auto(Reference) reference = {0};
    g_auto(Value) old = {0};
    g_auto(Num) value = NUM_ZERO;
    if (!reference_parse(view_study(view), name, &reference, error))
        return false;
    if (reference.quantity >= Q_END || !*equals)
        return FAIL(error, "write start(i), a(i,j) or b(i,k), then = and its new value");
    if (!reference_value(view_study(view), &reference, &old, error) ||
        !expression_number(view_study(view), equals + 1, &value, error))
        return false;
    Model *model = problem_edit_model(problem);
    Parameter parameter = reference_parameter(model, &reference);
    const Row *row = rows_get(&model->rows, parameter.row);
    g_autoptr(Nums) values = row_values(row);
    g_auto(Num) total = nums_sum(values);
    g_auto(Num) rest = num_is_finite(value) ? num_sub(total, value) : num_int(-1);
    if (num_sign(value) < 0 || num_sign(rest) < 0)
        return FAIL(error, "that is not a probability that this row has room for");
    num_clear(&values->at[parameter.entry]);
    bool alone = num_is_zero(values->at[nums_best(values)]);
    for (size_t k = 0; alone && k < values->count; k++)
        values->at[k] = num_int((int)k != parameter.entry);
    nums_normalize(values);
    for (size_t k = 0; k < values->count; k++)
        num_mul_by(&values->at[k], rest);
    values->at[parameter.entry] = num_copy(value);
    rows_set(&model->rows, parameter.row, row_from_values(values->at, row->width, row->typed));
    return true;
}

static bool apply_line(TrellisView *view, const char *line, GError **error) {
    g_autoptr(Problem) problem = problem_copy(view_study(view)->problem);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    Scanner arguments = {line};
    g_autofree char *keyword = statement_keyword(&arguments);
    const Definition *definition = *arguments.at == '(' ? NULL : definition_find(keyword);
    if (!definition)
        return set_one_entry(view, problem, line, error) && adopt(view, problem, error);
    if (!definition_apply(definition, &(Definer){.problem = problem, .notes = notes}, &arguments,
                          error))
        return false;
    /* Here `observe` edits the sequence on screen, and leaves the others. */
    if (g_str_equal(keyword, "observe")) {
        g_autoptr(Problem) typed = g_steal_pointer(&problem);
        problem = problem_copy(view_study(view)->problem);
        if (!problem_replace_current(problem, problem_current(typed), error))
            return false;
    }
    return adopt(view, problem, error);
}

/* The lines on offer are the model's rows, and then the sequence. */
static void offer_line(TrellisView *view, int move) {
    const Model *model = solver_model(view->solver);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(RowId));
    FOR_EACH_ROW (id, &model->rows)
        if (rows_get(&model->rows, id))
            g_array_append_val(rows, id);
    int count = (int)rows->len + 1;
    view->edit_line = (view->edit_line + move + count) % count;
    g_autoptr(GString) line = g_string_new(NULL);
    const Sequence *sequence = solver_sequence(view->solver);
    if (view->edit_line < (int)rows->len) {
        RowId id = g_array_index(rows, RowId, view->edit_line);
        if (rows_get(&model->rows, id)->count <= WIDEST_EDITED)
            append_row_definition(line, model, id);
    } else if (sequence_length(sequence) <= WIDEST_EDITED) {
        g_string_append(line, "observe");
        for (size_t t = 0; t < sequence_length(sequence); t++)
            append_observation(g_string_append_c(line, ' '), model, sequence, t);
    }
    field_set(&view->field, line->str);
}

void edit_begin(TrellisView *view) {
    view->mode = MODE_EDIT;
    view->edit_line = 1 + view_place(view)->state;
    offer_line(view, 0);
}

void edit_press(TrellisView *view, Key key) {
    g_autoptr(GError) error = NULL;
    if (key == PRESS_UP || key == PRESS_DOWN)
        offer_line(view, key == PRESS_UP ? -1 : 1);
    else if (key == PRESS_ESCAPE ||
             (key == PRESS_ENTER && apply_line(view, view->field.text->str, &error)))
        view->mode = MODE_STEP;
    else if (error)
        view_say(view, INK_BAD, "%s.", error->message);
    else
        field_press(&view->field, key);
}

void edit_next_symbol(TrellisView *view) {
    const Model *model = solver_model(view->solver);
    const Sequence *old = solver_sequence(view->solver);
    size_t seen = view_place(view)->column + model_first_column_emits(model) +
                  (view->variant.algorithm == ALGORITHM_BACKWARD);
    size_t position = CLAMP(seen, 1, sequence_length(old)) - 1;
    g_autoptr(Sequence) sequence = sequence_copy(old);
    g_autoptr(Codes) shared = sequence->symbols;
    sequence->symbols = codes_copy(shared);
    codes_reserve(sequence->symbols, 0, model_symbol_count(model));
    codes_set(sequence->symbols, position,
              (codes_at(shared, position) + 1) % model_symbol_count(model));
    if (sequence->spellings)
        g_hash_table_remove(sequence->spellings, GSIZE_TO_POINTER(position));
    g_autoptr(Problem) problem = problem_copy(view_study(view)->problem);
    g_autoptr(GError) error = NULL;
    if (!problem_replace_current(problem, sequence, &error) || !adopt(view, problem, &error))
        view_say(view, INK_BAD, "%s.", error->message);
}

void edit_undo(TrellisView *view) {
    if (view->studies->len == 1) {
        view_say(view, INK_PLAIN, "Nothing has been changed in the view.");
        return;
    }
    Study *undone = g_ptr_array_steal_index(view->studies, view->studies->len - 1);
    follow_last_study(view);
    study_free(undone);
}

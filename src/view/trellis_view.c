#include "base/scan.h"
#include "view/trellis_state.h"

enum { USUAL_PLAY_MS = 1000, MOST_COLUMNS_WORKED_AHEAD = 5000000 };

void view_say(TrellisView *view, Ink ink, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_free(view->message);
    view->message = g_strdup_vprintf(format, args);
    view->message_ink = ink;
    va_end(args);
}

static void jump_press(TrellisView *view, Key key) {
    if (key != PRESS_ENTER && key != PRESS_ESCAPE) {
        field_press(&view->field, key);
        return;
    }
    view->mode = MODE_STEP;
    const Model *model = solver_model(view->solver);
    gint64 label = 0, first = model_time(model, 0);
    g_autoptr(GError) error = NULL;
    if (key == PRESS_ESCAPE)
        return;
    if (scan_integer(&(Scanner){view->field.text->str}, "t", first,
                     model_time(model, solver_columns(view->solver) - 1), &label, &error))
        view_fill_columns(view, view_mirror(view, (size_t)(label - first)) + 1);
    else
        view_say(view, INK_BAD, "%s.", error->message);
}

static Effect press(Screen *screen, Key key) {
    TrellisView *view = (TrellisView *)screen;
    g_clear_pointer(&view->message, g_free);
    if (key == PRESS_TICK) {
        if (view->mode != MODE_STEP || !view_step(view, view->grain))
            screen->delay_ms = 0;
        return EFFECT_NONE;
    }
    /* Any key but those of play itself takes over from it. */
    const Binding *binding = binding_for(view->mode == MODE_TRACE ? trace_keys : trellis_keys, key);
    if (binding != binding_for(trellis_keys, 'p'))
        screen->delay_ms = 0;
    if (view->mode == MODE_STEP || view->mode == MODE_TRACE)
        return binding ? binding->act(screen, key) : EFFECT_NONE;
    if (view->mode == MODE_HELP || view->mode == MODE_VALUE)
        view->mode = MODE_STEP;
    else
        (view->mode == MODE_QUIZ   ? quiz_press
         : view->mode == MODE_EDIT ? edit_press
                                   : jump_press)(view, key);
    return EFFECT_NONE;
}

static void destroy(Screen *screen) {
    TrellisView *view = (TrellisView *)screen;
    g_ptr_array_unref(view->studies);
    codes_unref(view->own_path);
    field_clear(&view->field);
    g_free(view->message);
    g_free(view);
}

/* A moment spent on opening makes a later jump to the end instant. */
static void work_ahead(Solver *solver, Algorithm algorithm) {
    size_t columns = solver_columns(solver);
    double work = (double)columns * (double)engine_arcs(solver_engine(solver))->count;
    if (solver_system(solver) == &exact_system ||
        work > (algorithm == ALGORITHM_VITERBI ? 3e8 : 1e9))
        return;
    nums_free(solver_column(solver, algorithm_sweep(algorithm),
                            algorithm == ALGORITHM_BACKWARD ? 0 : columns - 1));
    if (algorithm == ALGORITHM_VITERBI)
        solver_best_path(solver);
    solver_is_possible(solver);
}

Screen *trellis_view_new(const Study *study, ViewOptions options, GError **error) {
    g_autoptr(Study) own = study_new(study->problem, study->arithmetic, study->watch);
    Solver *solver = algorithm_solver(own, options.variant.algorithm, error);
    if (!solver)
        return NULL;
    if (solver_columns(solver) <= MOST_COLUMNS_WORKED_AHEAD)
        work_ahead(solver, options.variant.algorithm);
    TrellisView *view = g_new0(TrellisView, 1);
    view->screen = (Screen){.draw = view_draw, .press = press, .destroy = destroy};
    view->studies = g_ptr_array_new_with_free_func((GDestroyNotify)study_free);
    g_ptr_array_add(view->studies, g_steal_pointer(&own));
    view->solver = solver;
    view->variant = options.variant;
    view->numbers = options.numbers;
    view->time_down = options.time_down;
    view->hides_terms = options.hides_terms;
    view->play_ms = USUAL_PLAY_MS;
    view_fill_columns(view, MIN(options.open_columns, solver_columns(solver) - 1) + 1);
    if (options.quiz)
        quiz_begin(view);
    return &view->screen;
}

const Problem *trellis_view_edited(const Screen *screen) {
    const TrellisView *view = (const TrellisView *)screen;
    return view->studies->len > 1 ? view_study(view)->problem : NULL;
}

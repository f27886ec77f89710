/* Moving through an algorithm: by column, cell or term, and then through its epilogue. */
#include "view/trellis_state.h"

size_t view_mirror(const TrellisView *view, size_t column) {
    return view->variant.algorithm == ALGORITHM_BACKWARD ? solver_columns(view->solver) - 1 - column
                                                         : column;
}

void view_focus_cell(TrellisView *view, size_t cell) {
    Place *place = view_place(view);
    place->column = view_mirror(view, cell / view_states(view));
    place->state = (int)(cell % view_states(view));
    place->inspecting = false;
    place->xi_to = -1;
}

static void fill_cells(TrellisView *view, size_t cells) {
    *view_place(view) = (Place){.filled = cells};
    view_focus_cell(view, cells - 1);
}

/* The largest cell of a column is usually the one with most to explain. */
void view_fill_columns(TrellisView *view, size_t columns) {
    fill_cells(view, columns * view_states(view));
    Place *place = view_place(view);
    g_autoptr(Nums) values = variant_column(view->solver, view->variant, place->column);
    place->state = (int)nums_best(values);
}

static size_t epilogue_length(const TrellisView *view) {
    bool traces_back =
        view->variant.algorithm == ALGORITHM_VITERBI && solver_is_possible(view->solver);
    return traces_back ? solver_columns(view->solver)
                       : view->variant.algorithm != ALGORITHM_POSTERIOR;
}

static void go_to_epilogue(TrellisView *view, size_t step) {
    size_t columns = solver_columns(view->solver);
    view_fill_columns(view, columns);
    Place *place = view_place(view);
    place->epilogue = step;
    if (step && view->variant.algorithm == ALGORITHM_VITERBI && solver_is_possible(view->solver)) {
        place->column = columns - step;
        place->state = codes_at(solver_best_path(view->solver), place->column);
    }
}

void view_finish(TrellisView *view) {
    go_to_epilogue(view, epilogue_length(view));
}

/* γ is one product, so the posterior has no terms to take one by one. */
static int terms_of_cell(const TrellisView *view, size_t cell) {
    if (view->variant.algorithm == ALGORITHM_POSTERIOR)
        return 0;
    g_autoptr(Terms) terms =
        solver_terms(view->solver, algorithm_sweep(view->variant.algorithm),
                     view_mirror(view, cell / view_states(view)), (int)(cell % view_states(view)));
    return (int)terms->count;
}

static void show_terms(TrellisView *view, size_t cell, int terms) {
    fill_cells(view, cell);
    view_place(view)->terms = terms;
    if (terms)
        view_focus_cell(view, cell);
}

bool view_step(TrellisView *view, Grain grain) {
    Place place = *view_place(view);
    if (place.filled == view_cells(view)) {
        if (place.epilogue == epilogue_length(view))
            return false;
        go_to_epilogue(view, place.epilogue + 1);
    } else if (grain == GRAIN_COLUMN) {
        view_fill_columns(view, place.filled / view_states(view) + 1);
    } else if (grain == GRAIN_TERM && place.terms < terms_of_cell(view, place.filled)) {
        show_terms(view, place.filled, place.terms + 1);
    } else {
        fill_cells(view, place.filled + 1);
    }
    return true;
}

bool view_step_back(TrellisView *view, Grain grain) {
    Place place = *view_place(view);
    size_t states = view_states(view);
    if (place.epilogue)
        go_to_epilogue(view, place.epilogue - 1);
    else if (place.filled <= states && !place.terms)
        return false;
    else if (grain == GRAIN_COLUMN)
        view_fill_columns(view, (place.filled - !place.terms) / states);
    else if (place.terms)
        show_terms(view, place.filled, grain == GRAIN_TERM ? place.terms - 1 : 0);
    else
        show_terms(view, place.filled - 1,
                   grain == GRAIN_TERM ? terms_of_cell(view, place.filled - 1) : 0);
    return true;
}

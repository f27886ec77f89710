#include "draw/trellis/grid_layout.h"

static bool in_sight(const GridLayout *layout, TrellisCell cell) {
    return grid_layout_shows_column(layout, cell.column) &&
           grid_layout_shows_state(layout, cell.state);
}

static void draw_arc(const GridLayout *layout, TrellisArc arc, bool thick, TextStyle style) {
    if (!in_sight(layout, arc.from) || !in_sight(layout, arc.to))
        return;
    int left = grid_layout_x(layout, arc.from.column) + layout->cell_width,
        right = left + layout->gap - 1;
    int from = grid_layout_y(layout, arc.from.state), to = grid_layout_y(layout, arc.to.state);
    bool bright = style != STYLE_DIM && style != STYLE_PLAIN;
    double middle = layout->grid->ascii ? 0.5 : 0.375;
    for (int x = left; bright && from == to && x < right; x++)
        grid_put(layout->grid, x, to, thick ? U'━' : U'─', thick ? '=' : '-', style);
    grid_line(layout->grid, left + 0.25, from + middle, right + (bright ? -0.25 : 0.75),
              to + middle, thick, style);
    if (bright)
        grid_put(layout->grid, right, to, U'▶', '>', style);
}

/* Past this, arcs from each state to every other would be a solid smear, and are drawn as a rail
 * that joins them all. */
enum { MOST_STATES_FULLY_MESHED = 5 };

static bool is_railed(const GridLayout *layout) {
    for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++)
        for (int j = layout->first_state; grid_layout_shows_state(layout, j); j++)
            if (num_is_zero(model_transition(layout->snapshot->fmt->model, i, j)))
                return false;
    return model_state_count(layout->snapshot->fmt->model) > MOST_STATES_FULLY_MESHED;
}

/* The focus's own arcs are left to trellis_grid_draw_terms. */
static bool is_lit(const TrellisSnapshot *snapshot, TrellisArc arc) {
    Algorithm algorithm = snapshot->variant.algorithm;
    if (!snapshot->has_focus || snapshot->terms != ALL_TERMS || snapshot->xi_to >= 0)
        return false;
    return (algorithm != ALGORITHM_BACKWARD && arc.to.column == snapshot->column &&
            arc.to.state == snapshot->state) ||
           ((algorithm == ALGORITHM_BACKWARD || algorithm == ALGORITHM_POSTERIOR) &&
            arc.from.column == snapshot->column && arc.from.state == snapshot->state);
}

static void draw_every_arc(const GridLayout *layout, size_t column, bool railed) {
    const Model *model = layout->snapshot->fmt->model;
    Sweep sweep = inference_sweep(layout->snapshot->inference, SWEEP_BACKWARD);
    TrellisArc arc;
    for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++)
        for (int j = layout->first_state; grid_layout_shows_state(layout, j); j++)
            if ((railed ? i == j : !num_is_zero(model_transition(model, i, j))) &&
                term_arc(&sweep, (TrellisCell){column, i}, j, &arc) &&
                !is_lit(layout->snapshot, arc))
                draw_arc(layout, arc, false, STYLE_DIM);
    double x = grid_layout_x(layout, column) + layout->cell_width + layout->gap / 2.0;
    const TrellisSnapshot *snapshot = layout->snapshot;
    if (railed && term_arc(&sweep, (TrellisCell){column, snapshot->state}, snapshot->state, &arc) &&
        !is_lit(snapshot, arc))
        grid_line(layout->grid, x, grid_layout_y(layout, layout->first_state) + 0.375, x,
                  grid_layout_y(layout, layout->first_state + layout->states - 1) + 0.375, false,
                  STYLE_DIM);
}

/* Among many states, ties would be a smear too, so only the back-pointer is drawn. */
static void draw_winners(const GridLayout *layout, size_t column) {
    bool with_ties = model_state_count(layout->snapshot->fmt->model) <= MOST_STATES_FULLY_MESHED;
    for (int j = layout->first_state; grid_layout_shows_state(layout, j); j++) {
        if (!snapshot_is_filled(layout->snapshot, column, j))
            continue;
        g_autoptr(Terms) terms =
            inference_terms(layout->snapshot->inference, SWEEP_VITERBI, column, j);
        FOR_EACH_TERM (term, terms)
            if (term_wins(term) && (with_ties || term == &terms->at[terms->winner]) &&
                !is_lit(layout->snapshot, term->arc))
                draw_arc(layout, term->arc, false, STYLE_STRONG);
    }
}

static void draw_path(const GridLayout *layout, const Path *path, size_t from, TextStyle style) {
    for (size_t step = MAX(from, path_first_step(path, layout->first_column)) + 1;
         step < path_length(path) && grid_layout_shows_column(layout, path_cell(path, step).column);
         step++)
        draw_arc(layout, path_arc(path, step), true, style);
}

void trellis_grid_draw_arcs(const GridLayout *layout) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    Algorithm algorithm = snapshot->variant.algorithm;
    bool railed = is_railed(layout);
    for (size_t column = layout->first_column; grid_layout_shows_column(layout, column + 1);
         column++) {
        draw_every_arc(layout, column, railed);
        /* Among many states, other cells' winners would tangle with the focus's arcs. */
        bool crowded =
            snapshot->has_focus && column + 1 == snapshot->column && layout->cell_height == 1;
        if (algorithm == ALGORITHM_VITERBI && !crowded)
            draw_winners(layout, column + 1);
    }
    if (snapshot->best)
        draw_path(layout, snapshot->best, snapshot->traced_from, STYLE_GOOD);
    if (snapshot->own) {
        g_auto(Path) own = path_of(snapshot->fmt->model, snapshot->own);
        draw_path(layout, &own, 0, STYLE_SECOND);
    }
    if (snapshot->has_focus && snapshot->xi_to < 0)
        trellis_grid_draw_terms(layout, algorithm_sweep(algorithm), STYLE_FOCUS);
    if (snapshot->has_focus && algorithm == ALGORITHM_POSTERIOR)
        trellis_grid_draw_terms(layout, SWEEP_BACKWARD, STYLE_SECOND);
}

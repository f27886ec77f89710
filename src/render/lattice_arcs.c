#include "render/lattice_layout.h"

/* The arc from `from` in this column to `to` in the next. */
typedef struct {
    size_t column;
    int from, to;
} Arc;

static bool in_sight(const Lattice *lattice, Arc arc) {
    return lattice_shows_column(lattice, arc.column) &&
           lattice_shows_column(lattice, arc.column + 1) &&
           lattice_shows_state(lattice, arc.from) && lattice_shows_state(lattice, arc.to);
}

static void draw_arc(const Lattice *lattice, Arc arc, bool thick, Ink ink) {
    if (!in_sight(lattice, arc))
        return;
    int left = lattice_x(lattice, arc.column) + lattice->cell_width,
        right = left + lattice->gap - 1;
    int from = lattice_y(lattice, arc.from), to = lattice_y(lattice, arc.to);
    bool bright = ink != INK_DIM && ink != INK_PLAIN;
    double middle = lattice->grid->ascii ? 0.5 : 0.375;
    for (int x = left; bright && from == to && x < right; x++)
        grid_put(lattice->grid, x, to, thick ? U'━' : U'─', thick ? '=' : '-', ink);
    grid_line(lattice->grid, left + 0.25, from + middle, right + (bright ? -0.25 : 0.75),
              to + middle, thick, ink);
    if (bright)
        grid_put(lattice->grid, right, to, U'▶', '>', ink);
}

/* Past this, arcs from each state to every other would be a solid smear, and are drawn as a rail
 * that joins them all. */
enum { MOST_STATES_FULLY_MESHED = 5 };

static bool is_railed(const Lattice *lattice) {
    for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++)
        for (int j = lattice->first_state; lattice_shows_state(lattice, j); j++)
            if (num_is_zero(model_transition(lattice->scene->pen->model, i, j)))
                return false;
    return model_state_count(lattice->scene->pen->model) > MOST_STATES_FULLY_MESHED;
}

/* The focus's own arcs are left to lattice_draw_fan. */
static bool is_lit(const Scene *scene, Arc arc) {
    Algorithm algorithm = scene->variant.algorithm;
    if (!scene->has_focus || scene->terms != ALL_TERMS || scene->xi_to >= 0)
        return false;
    return (algorithm != ALGORITHM_BACKWARD && arc.column + 1 == scene->column &&
            arc.to == scene->state) ||
           ((algorithm == ALGORITHM_BACKWARD || algorithm == ALGORITHM_POSTERIOR) &&
            arc.column == scene->column && arc.from == scene->state);
}

static void draw_every_arc(const Lattice *lattice, size_t column, bool railed) {
    const Model *model = lattice->scene->pen->model;
    for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++)
        for (int j = lattice->first_state; lattice_shows_state(lattice, j); j++)
            if ((railed ? i == j : !num_is_zero(model_transition(model, i, j))) &&
                !is_lit(lattice->scene, (Arc){column, i, j}))
                draw_arc(lattice, (Arc){column, i, j}, false, INK_DIM);
    double x = lattice_x(lattice, column) + lattice->cell_width + lattice->gap / 2.0;
    const Scene *scene = lattice->scene;
    if (railed && !is_lit(scene, (Arc){column, scene->state, scene->state}))
        grid_line(lattice->grid, x, lattice_y(lattice, lattice->first_state) + 0.375, x,
                  lattice_y(lattice, lattice->first_state + lattice->states - 1) + 0.375, false,
                  INK_DIM);
}

/* Among many states, ties would be a smear too, so only the back-pointer is drawn. */
static void draw_winners(const Lattice *lattice, size_t column) {
    bool with_ties = model_state_count(lattice->scene->pen->model) <= MOST_STATES_FULLY_MESHED;
    for (int j = lattice->first_state; lattice_shows_state(lattice, j); j++) {
        if (!scene_is_filled(lattice->scene, column, j))
            continue;
        g_autoptr(Terms) terms = solver_terms(lattice->scene->solver, SWEEP_VITERBI, column, j);
        for (const Term *term = terms->at; term < terms->at + terms->count; term++)
            if (term_wins(term) && (with_ties || term == &terms->at[terms->winner]) &&
                !is_lit(lattice->scene, (Arc){column - 1, term->from, j}))
                draw_arc(lattice, (Arc){column - 1, term->from, j}, false, INK_STRONG);
    }
}

static void draw_path(const Lattice *lattice, const Codes *path, size_t from, Ink ink) {
    for (size_t column = MAX(from, lattice->first_column);
         column + 1 < path->length && lattice_shows_column(lattice, column); column++)
        draw_arc(lattice, (Arc){column, codes_at(path, column), codes_at(path, column + 1)}, true,
                 ink);
}

void lattice_draw_arcs(const Lattice *lattice) {
    const Scene *scene = lattice->scene;
    Algorithm algorithm = scene->variant.algorithm;
    bool railed = is_railed(lattice);
    for (size_t column = lattice->first_column; lattice_shows_column(lattice, column + 1);
         column++) {
        draw_every_arc(lattice, column, railed);
        /* Among many states, other cells' winners would tangle with the focus's arcs. */
        bool crowded = scene->has_focus && column + 1 == scene->column && lattice->cell_height == 1;
        if (algorithm == ALGORITHM_VITERBI && !crowded)
            draw_winners(lattice, column + 1);
    }
    if (scene->best)
        draw_path(lattice, scene->best, scene->traced_from, INK_GOOD);
    if (scene->own)
        draw_path(lattice, scene->own, 0, INK_SECOND);
    if (scene->has_focus && scene->xi_to < 0)
        lattice_draw_fan(lattice, algorithm_sweep(algorithm), INK_FOCUS);
    if (scene->has_focus && algorithm == ALGORITHM_POSTERIOR)
        lattice_draw_fan(lattice, SWEEP_BACKWARD, INK_SECOND);
}

#include "render/lattice_layout.h"

#include "base/text.h"

enum {
    BOX_HEIGHT = 3,
    WIDEST_PITCH = 6,
    FRAME_ROWS = 2, /* the times above, and the sums below */
    NARROWEST_GAP = 10,
    WIDEST_GAP = 26,
    NARROWEST_TEXT = 5,
    WIDEST_LABEL = 12,
    MOST_COLUMNS_MEASURED = 12,
};

int lattice_best_height(const Model *model) {
    int states = model_state_count(model);
    return FRAME_ROWS + BOX_HEIGHT + (states - 1) * (states <= 3 ? WIDEST_PITCH : WIDEST_PITCH - 2);
}

int lattice_least_height(const Model *model) {
    return FRAME_ROWS + 2 * model_state_count(model) - 1;
}

static void lay_out_states(Lattice *lattice, Scroll *scroll) {
    const Scene *scene = lattice->scene;
    int states = model_state_count(scene->pen->model), room = lattice->grid->height - FRAME_ROWS;
    bool boxed = room >= BOX_HEIGHT * states;
    lattice->cell_height = boxed ? BOX_HEIGHT : 1;
    lattice->pitch =
        states > 1 ? CLAMP((room - lattice->cell_height) / (states - 1), 2, WIDEST_PITCH) : 1;
    lattice->states = CLAMP((room - lattice->cell_height) / lattice->pitch + 1, 1, states);
    /* Viterbi's winner is kept in sight too, if both fit. */
    int winner = scene->has_focus && scene->variant.algorithm == ALGORITHM_VITERBI
                     ? solver_pointer(scene->solver, scene->column, scene->state)
                     : -1;
    if (winner >= 0)
        scroll->state = CLAMP(scroll->state, winner - lattice->states + 1, winner);
    scroll->state = CLAMP(scroll->state, scene->state - lattice->states + 1, scene->state);
    lattice->first_state = scroll->state = CLAMP(scroll->state, 0, states - lattice->states);
    lattice->top = 1;
}

/* A short trellis is measured whole, so that its cells keep their size as it fills. */
static int widest_value(const Lattice *lattice, int budget) {
    const Scene *scene = lattice->scene;
    size_t columns = solver_columns(scene->solver);
    bool is_long = columns > MOST_COLUMNS_MEASURED;
    int widest = is_long ? budget : NARROWEST_TEXT;
    for (size_t column = is_long ? scene->column : 0;
         column < (is_long ? scene->column + 1 : columns); column++) {
        g_autoptr(Nums) values = variant_column(scene->solver, scene->variant, column);
        for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++) {
            int width =
                markup_width(pen_fitted(scene->pen, values->at[i], scene->pen->style, budget),
                             lattice->grid->ascii);
            widest = MAX(widest, width);
        }
    }
    return widest;
}

static void lay_out_columns(Lattice *lattice, Scroll *scroll) {
    const Scene *scene = lattice->scene;
    const Model *model = scene->pen->model;
    int label = (int)strlen("sum");
    for (int i = lattice->first_state; lattice_shows_state(lattice, i); i++)
        label = MAX(label, MIN(text_width(model_state(model, i)), WIDEST_LABEL));
    lattice->left = label + 2;
    size_t columns = solver_columns(scene->solver);
    int room = lattice->grid->width - lattice->left - 1;
    /* Cells take what a column may have if all are to be in sight, within reason. */
    int share =
        (room + NARROWEST_GAP) / (int)MIN(columns, MOST_COLUMNS_MEASURED) - NARROWEST_GAP - 2;
    int text = widest_value(lattice, CLAMP(share, 9, 18));
    lattice->cell_width = text + (text + 2 <= share ? 4 : 2);
    size_t fitting = (size_t)MAX(1, (room + NARROWEST_GAP) / (lattice->cell_width + NARROWEST_GAP));
    lattice->columns = MIN(fitting, columns);
    int spare = room - (int)lattice->columns * lattice->cell_width;
    lattice->gap =
        lattice->columns > 1 ? MIN(spare / ((int)lattice->columns - 1), WIDEST_GAP) : NARROWEST_GAP;

    /* The focus comes with the neighbour that it is made from, and with the next if there is room.
     */
    bool backward = scene->variant.algorithm == ALGORITHM_BACKWARD;
    size_t before = lattice->columns > (backward ? 2U : 1U),
           after = lattice->columns > (backward ? 1U : 2U);
    if (scroll->column + before > scene->column)
        scroll->column = scene->column - MIN(before, scene->column);
    if (scroll->column + lattice->columns <= scene->column + after)
        scroll->column = scene->column + after + 1 - lattice->columns;
    lattice->first_column = scroll->column = MIN(scroll->column, columns - lattice->columns);
}

Lattice lattice_lay_out(Grid *grid, const Scene *scene, Scroll *scroll) {
    Lattice lattice = {.scene = scene, .grid = grid};
    lay_out_states(&lattice, scroll);
    lay_out_columns(&lattice, scroll);
    return lattice;
}

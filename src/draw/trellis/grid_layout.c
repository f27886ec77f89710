#include "draw/trellis/grid_layout.h"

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

int trellis_grid_best_height(const Model *model) {
    int states = model_state_count(model);
    return FRAME_ROWS + BOX_HEIGHT + (states - 1) * (states <= 3 ? WIDEST_PITCH : WIDEST_PITCH - 2);
}

int trellis_grid_least_height(const Model *model) {
    return FRAME_ROWS + 2 * model_state_count(model) - 1;
}

static void lay_out_states(GridLayout *layout, Scroll *scroll) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    int states = model_state_count(snapshot->fmt->model), room = layout->grid->height - FRAME_ROWS;
    bool boxed = room >= BOX_HEIGHT * states;
    layout->cell_height = boxed ? BOX_HEIGHT : 1;
    layout->pitch =
        states > 1 ? CLAMP((room - layout->cell_height) / (states - 1), 2, WIDEST_PITCH) : 1;
    layout->states = CLAMP((room - layout->cell_height) / layout->pitch + 1, 1, states);
    /* Viterbi's winner is kept in sight too, if both fit. */
    int winner = snapshot->has_focus && snapshot->variant.algorithm == ALGORITHM_VITERBI
                     ? inference_pointer(snapshot->inference, snapshot->column, snapshot->state)
                     : -1;
    if (winner >= 0)
        scroll->state = CLAMP(scroll->state, winner - layout->states + 1, winner);
    scroll->state = CLAMP(scroll->state, snapshot->state - layout->states + 1, snapshot->state);
    layout->first_state = scroll->state = CLAMP(scroll->state, 0, states - layout->states);
    layout->top = 1;
}

/* A short trellis is measured whole, so that its cells keep their size as it fills. */
static int widest_value(const GridLayout *layout, int room) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    size_t columns = inference_columns(snapshot->inference);
    bool is_long = columns > MOST_COLUMNS_MEASURED;
    int widest = is_long ? room : NARROWEST_TEXT;
    for (size_t column = is_long ? snapshot->column : 0;
         column < (is_long ? snapshot->column + 1 : columns); column++) {
        g_autoptr(Nums) values = variant_column(snapshot->inference, snapshot->variant, column);
        for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++) {
            int width =
                markup_width(fmt_fitted(snapshot->fmt, values->at[i], snapshot->fmt->style, room),
                             layout->grid->ascii);
            widest = MAX(widest, width);
        }
    }
    return widest;
}

static void lay_out_columns(GridLayout *layout, Scroll *scroll) {
    const TrellisSnapshot *snapshot = layout->snapshot;
    const Model *model = snapshot->fmt->model;
    int label = (int)strlen("sum");
    for (int i = layout->first_state; grid_layout_shows_state(layout, i); i++)
        label = MAX(label, MIN(text_width(model_state(model, i)), WIDEST_LABEL));
    layout->left = label + 2;
    size_t columns = inference_columns(snapshot->inference);
    int room = layout->grid->width - layout->left - 1;
    /* Cells take what a column may have if all are to be in sight, within reason. */
    int share =
        (room + NARROWEST_GAP) / (int)MIN(columns, MOST_COLUMNS_MEASURED) - NARROWEST_GAP - 2;
    int text = widest_value(layout, CLAMP(share, 9, 18));
    layout->cell_width = text + (text + 2 <= share ? 4 : 2);
    size_t fitting = (size_t)MAX(1, (room + NARROWEST_GAP) / (layout->cell_width + NARROWEST_GAP));
    layout->columns = MIN(fitting, columns);
    int spare = room - (int)layout->columns * layout->cell_width;
    layout->gap =
        layout->columns > 1 ? MIN(spare / ((int)layout->columns - 1), WIDEST_GAP) : NARROWEST_GAP;

    /* The focus comes with the neighbour that it is made from, and with the next if there is room.
     */
    bool backward = snapshot->variant.algorithm == ALGORITHM_BACKWARD;
    size_t before = layout->columns > (backward ? 2U : 1U),
           after = layout->columns > (backward ? 1U : 2U);
    if (scroll->column + before > snapshot->column)
        scroll->column = snapshot->column - MIN(before, snapshot->column);
    if (scroll->column + layout->columns <= snapshot->column + after)
        scroll->column = snapshot->column + after + 1 - layout->columns;
    layout->first_column = scroll->column = MIN(scroll->column, columns - layout->columns);
}

GridLayout grid_layout_of(Grid *grid, const TrellisSnapshot *snapshot, Scroll *scroll) {
    GridLayout layout = {.snapshot = snapshot, .grid = grid};
    lay_out_states(&layout, scroll);
    lay_out_columns(&layout, scroll);
    return layout;
}

#include "data/path.h"

Path path_of(G_GNUC_UNUSED const Model *model, const IndexList *states) {
    return (Path){index_list_ref(states), NULL};
}

void path_clear(Path *path) {
    g_clear_pointer(&path->states, index_list_unref);
    g_clear_pointer(&path->columns, index_list_unref);
}

TrellisArc path_arc(const Path *path, size_t step) {
    TrellisCell from = step ? path_cell(path, step - 1) : (TrellisCell){0, STATE_START};
    return (TrellisArc){from, step < path_length(path) ? path_cell(path, step)
                                                       : (TrellisCell){from.column, STATE_END}};
}

size_t path_first_step(const Path *path, size_t column) {
    size_t low = 0, high = path_length(path);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (path_cell(path, middle).column < column)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t path_find(const Path *path, TrellisCell cell) {
    for (size_t step = path_first_step(path, cell.column);
         step < path_length(path) && path_cell(path, step).column == cell.column; step++)
        if (path_cell(path, step).state == cell.state)
            return step;
    return path_length(path);
}

#include "hmm/infer/count_sums.h"

#include "hmm/model/numeric.h"

CountSums count_sums_new(const Model *model) {
    CountSums count_sums = {.model = model};
    size_t count = 0;
    for (Part part = 0; part < PART_COUNT; part++)
        count += (size_t)rows_count(&model->rows, part);
    count_sums.rows[0] = g_new0(Row *, count);
    for (Part part = 1; part < PART_COUNT; part++)
        count_sums.rows[part] = count_sums.rows[part - 1] + rows_count(&model->rows, part - 1);
    return count_sums;
}

static Row *zeros_like(const Model *model, RowId id) {
    if (model_row_has_densities(model, id))
        return row_of_zeros(NULL, model->channels.count * CHANNEL_SUMS);
    const Row *shape = rows_get(&model->rows, id);
    if (!shape || id.part == PART_END)
        return row_of_zeros(NULL, model_state_count(model));
    return row_of_zeros(shape, shape->width);
}

Row *count_sums_row(CountSums *count_sums, RowId id) {
    id = model_serving_row(count_sums->model, id);
    Row **row = &count_sums->rows[id.part][id.index];
    if (!*row)
        *row = zeros_like(count_sums->model, id);
    return *row;
}

void count_sums_add(CountSums *count_sums, Part part, int index, int entry, Num amount) {
    if (num_is_zero(amount))
        return;
    Row *row = count_sums_row(count_sums, (RowId){part, index});
    num_add_to(&row->values[row_position(row, entry)], amount);
}

void count_sums_emit(CountSums *count_sums, int emitter, Observation observation, Num amount) {
    const EmissionFamily *family = model_family(count_sums->model);
    if (family->count && !num_is_zero(amount) && !observation_is_missing(observation))
        family->count(count_sums->model, observation, amount,
                      count_sums_row(count_sums, (RowId){PART_EMISSION, emitter}));
}

/* Appends the sums to their own row again, which drops the zeros. */
static Row *finished(Row *row) {
    int count = row->count;
    row->count = 0;
    for (int e = 0; e < count; e++) {
        g_auto(Num) sum = row->values[e];
        row_append(row, row->indexes[e], sum);
    }
    return row;
}

Rows count_sums_finish(CountSums *count_sums) {
    Rows rows;
    rows_init(&rows, count_sums->model);
    FOR_EACH_ROW (id, &rows)
        if (count_sums->rows[id.part][id.index])
            rows_set(&rows, id, finished(count_sums->rows[id.part][id.index]));
    g_free(count_sums->rows[0]);
    return rows;
}

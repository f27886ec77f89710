#include "hmm/sample.h"

#include "base/memory.h"
#include "hmm/budget.h"

/* Running totals of each row, made when first needed. */
typedef struct {
    const Model *model;
    GRand *random;
    double **totals[PART_COUNT];
} Dice;

static int draw_position(GRand *random, const double *totals, int count) {
    double point = g_rand_double(random) * totals[count - 1];
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (totals[middle] <= point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double *running_totals(const Num *values, int count) {
    double *totals = g_new0(double, (size_t)count + 1);
    for (int e = 0; e < count; e++)
        totals[e] = (e ? totals[e - 1] : 0) + num_to_double(values[e]);
    return totals;
}

static int draw(Dice *dice, RowId id) {
    const Row *row = rows_get(&dice->model->rows, id);
    double **totals = &dice->totals[id.part][id.index];
    if (!*totals)
        *totals = running_totals(row->values, row->count);
    return row->indexes[draw_position(dice->random, *totals, row->count)];
}

/* Each choice is weighted by β, the chance of then stopping at the right time. */
static int draw_towards_end(Dice *dice, RowId id, Solver *stopping, size_t column) {
    const Row *row = rows_get(&dice->model->rows, id);
    g_autoptr(Nums) weights = nums_new((size_t)row->count);
    for (int e = 0; e < row->count; e++) {
        weights->at[e] = solver_cell(stopping, SWEEP_BACKWARD, column, row->indexes[e]);
        num_mul_by(&weights->at[e], row->values[e]);
    }
    nums_normalize(weights);
    g_autofree double *totals = running_totals(weights->at, row->count);
    return row->count ? row->indexes[draw_position(dice->random, totals, row->count)] : 0;
}

static void walk(Dice *dice, Sequence *sequence, Solver *stopping, Watch *watch) {
    const Model *model = dice->model;
    size_t columns = sequence->labels->length, silent = columns - sequence_length(sequence);
    for (size_t column = 0, from = 0; column < columns && !watch_stopped(watch); column++) {
        if (column % 4096 == 0)
            watch_continue(watch, "sampling", (double)column / (double)columns);
        RowId move = {column ? PART_TRANSITION : PART_START, (int)from};
        int to = stopping ? draw_towards_end(dice, move, stopping, column) : draw(dice, move);
        codes_set(sequence->labels, column, to);
        RowId emitter = {PART_EMISSION, model_emitter(model, (int)from, to)};
        if (column >= silent && !watch_stopped(watch))
            codes_set(sequence->symbols, column - silent,
                      model_is_chain(model) ? emitter.index % model_state_count(model)
                                            : draw(dice, emitter));
        from = (size_t)to;
    }
}

static bool check_drawable(const Model *model, GError **error) {
    if (model->row_rule == ROWS_PARTIAL)
        return FAIL(error, "partial rows cannot be sampled from; `normalize` makes them whole");
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        bool may_be_empty =
            model_has_end(model) && (id.part == PART_TRANSITION || id.part == PART_END);
        if (row && !row->count && !may_be_empty) {
            g_autofree char *name = model_row_name(model, id);
            return FAIL(error, "%s is all zeros, so it cannot be sampled from", name);
        }
    }
    return true;
}

bool sample_into(Problem *problem, Study *study, size_t length, size_t count, GRand *random,
                 GError **error) {
    const Model *model = study_model(study_rescaled(study));
    Engine *engine = study_engine(study_rescaled(study), error);
    int width = codes_width_for(model_symbol_count(model)) +
                codes_width_for(model_state_count(model)) + model_has_end(model);
    if (!engine || !check_drawable(model, error) ||
        !memory_check((double)count * ((double)length * width + SEQUENCE_OVERHEAD_BYTES), error))
        return false;
    g_autoptr(Solver) stopping = NULL;
    if (model_has_end(model)) {
        g_autoptr(Sequence) unseen = sequence_new(codes_new(length, 0));
        stopping = solver_new(engine, unseen, &floating_system);
        if (!solver_is_possible(stopping))
            return FAIL(error, "this model cannot stop after exactly %zu symbols", length);
    }
    Dice dice = {.model = model, .random = random};
    for (Part part = 0; part < PART_COUNT; part++)
        dice.totals[part] = g_new0(double *, (size_t)rows_count(&model->rows, part) + 1);
    bool ok = true;
    for (size_t s = 0; s < count && ok; s++) {
        g_autoptr(Sequence) sequence = sequence_new(codes_new(length, model_symbol_count(model)));
        sequence->labels = codes_new(model_columns(model, length), model_state_count(model));
        walk(&dice, sequence, stopping, study->watch);
        ok = !watch_stopped(study->watch) && problem_add(problem, sequence, error);
    }
    problem->current = 0;
    problem->sampled_from = model_ref(study_model(study));
    FOR_EACH_ROW (id, &model->rows)
        g_free(dice.totals[id.part][id.index]);
    for (Part part = 0; part < PART_COUNT; part++)
        g_free(dice.totals[part]);
    return ok;
}

/* `count` decimals above 0 that sum to 1, in hundredths if there are few. */
static Nums *random_shares(GRand *random, int count) {
    int64_t whole = 100;
    while (whole < 10 * (int64_t)count)
        whole *= 10;
    g_autofree double *totals = g_new0(double, (size_t)count + 1);
    for (int k = 0; k < count; k++)
        totals[k + 1] = totals[k] + g_rand_double_range(random, 0.1, 1);
    Nums *shares = nums_new((size_t)count);
    double spare = (double)(whole - count) / totals[count];
    for (int k = 0; k < count; k++)
        shares->at[k] =
            num_ratio(1 + llround(totals[k + 1] * spare) - llround(totals[k] * spare), whole);
    return shares;
}

static bool is_free(const Model *model, RowId id) {
    return id.part != PART_END && !model_is_frozen(model, id);
}

bool model_randomize(Model *model, GRand *random, bool all, GError **error) {
    double parameters = 0;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *old = rows_get(&model->rows, id);
        parameters += old && !all ? old->count : names_count(model_entry_names(model, id.part));
    }
    if (model_state_count(model) == 0)
        return FAIL(error, "there are no states yet; declare them with `states`");
    if (!budget_check_ahead((Budget){.parameters = parameters}, error))
        return false;
    FOR_EACH_ROW (id, &model->rows) {
        const Row *old = rows_get(&model->rows, id);
        int width = names_count(model_entry_names(model, id.part));
        int count = old && !all ? old->count : width;
        if (!is_free(model, id) || count == 0)
            continue;
        /* The chance of stopping stays, and the transitions share the rest. */
        bool stops = id.part == PART_TRANSITION && model_has_end(model);
        g_auto(Num) rest = num_sub(NUM_ONE, stops ? model_end(model, id.index) : NUM_ZERO);
        num_replace(&rest, budget_factor(rest, parameters));
        g_autoptr(Nums) shares = random_shares(random, count);
        Row *row = row_new(width);
        row->typed = TYPED_DECIMAL;
        for (int e = 0; e < count; e++) {
            num_mul_by(&shares->at[e], rest);
            row_append(row, count == width ? e : old->indexes[e], shares->at[e]);
        }
        rows_set(&model->rows, id, row);
    }
    model->names_from_data = false;
    return true;
}

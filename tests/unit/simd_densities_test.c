/* The kernels for counts and measurements, against the plain recurrence. */
#include "hmm/infer/counts.h"
#include "hmm/infer/sweep.h"
#include "hmm/model/numeric.h"
#include "random_model.h"
#include "suites.h"

static const Channels channels = {2, {DISTRIBUTION_NORMAL, DISTRIBUTION_POISSON}};

static Model *numeric_model(GRand *random, Shape shape, double spread) {
    Model *model = random_model(random, shape);
    model_set_channels(model, &channels);
    for (int i = 0; i < rows_count(&model->rows, PART_EMISSION); i++) {
        Density densities[] = {
            {.mean = spread * g_rand_double(random), .sd = g_rand_double_range(random, 0.01, 2)},
            {.mean = i == 2 ? 0 : 10 * spread * g_rand_double(random)}};
        rows_set(&model->rows, (RowId){PART_EMISSION, i}, density_row(&channels, densities));
    }
    return model;
}

static Sequence *numeric_sequence(GRand *random, size_t length, double spread) {
    Sequence *sequence = sequence_new_numeric(channels.count);
    for (size_t t = 0; t < length; t++) {
        double values[] = {spread * g_rand_double(random),
                           floor(10 * spread * pow(g_rand_double(random), 3))};
        for (int c = 0; c < channels.count; c++)
            values[c] = g_rand_double(random) < 0.15 ? NAN : values[c];
        sequence_add_values(sequence, values);
    }
    return sequence;
}

/* A density far out is only as good as the last digit of its logarithm. */
static void assert_same_ln(Num actual, Num expected) {
    ck_assert(num_is_zero(actual) == num_is_zero(expected));
    if (!num_is_zero(expected))
        ck_assert_double_eq_tol(num_ln(actual), num_ln(expected),
                                1e-10 + 1e-14 * fabs(num_ln(expected)));
}

static void assert_same_last_columns(Inference *inference) {
    size_t last = inference_columns(inference) - 1;
    for (SweepKind kind = 0; kind < SWEEP_KINDS; kind++) {
        Sweep sweep = {inference_compiled(inference), inference_sequence(inference),
                       &floating_system, kind, 0};
        g_autofree Vector *first = sweep_begin(&sweep);
        g_autofree Vector *plain = sweep_advance_plainly(&sweep, first, 0, last);
        for (int i = 0; i < model_state_count(inference_model(inference)); i++)
            assert_same_ln(inference_cell(inference, kind, sweep_mirror(&sweep, last), i),
                           floating_system.at(plain, (size_t)i));
    }
}

/* The chance that a position's values came from an emitter. */
static double chance_of_emitter(Inference *inference, size_t position, int emitter) {
    const Model *model = inference_model(inference);
    ArcEnds arc = model_emitter_arc(model, emitter);
    if (model_arcs_emit(model))
        return num_to_double(inference_xi(inference, position, arc.from, arc.to));
    size_t column = model->emits == EMITS_ARRIVAL ? position + 1 : position;
    g_autoptr(Nums) gamma = inference_gamma(inference, column);
    return num_to_double(gamma->at[emitter]);
}

static void assert_sums_by_definition(Inference *inference, const Counts *counts, int emitter) {
    const Sequence *sequence = inference_sequence(inference);
    double powers[2][3] = {{0}};
    for (size_t t = 0; t < sequence_length(sequence); t++) {
        double chance = chance_of_emitter(inference, t, emitter);
        for (int c = 0; c < channels.count; c++) {
            double x = sequence_values(sequence, t)[c];
            for (int power = 0; power < 3 && !isnan(x); power++)
                powers[c][power] += chance * pow(x, power);
        }
    }
    const Row *row = rows_get(&counts->rows, (RowId){PART_EMISSION, emitter});
    for (int c = 0; c < channels.count; c++) {
        double weight = num_to_double(density_sum(row, c, SUM_WEIGHTS));
        double mean = num_to_double(density_sum(row, c, SUM_MEAN));
        double squares = num_to_double(density_sum(row, c, SUM_SQUARES));
        double found[] = {weight, weight * mean, squares + weight * mean * mean};
        for (int power = 0; power < 3; power++)
            ck_assert_double_eq_tol(found[power], powers[c][power],
                                    1e-7 * (fabs(powers[c][power]) + 1e-3));
    }
}

static void assert_moves_by_definition(Inference *inference, const Counts *counts, int from,
                                       int to) {
    double sum = 0;
    for (size_t t = 0; t + 1 < inference_columns(inference); t++)
        sum += num_to_double(inference_xi(inference, t, from, to));
    ck_assert_double_eq_tol(num_to_double(counts_moves(counts, from, to)), sum,
                            1e-7 * (sum + 1e-3));
}

/* With a wide spread, most states are thousands of powers of two behind in every column. */
START_TEST(densities_agree_with_the_plain_recurrence)
{
    static const char *const lanes[] = {"2", "4", "8"};
    static const int sizes[] = {1, 2, 3, 5, 9, 17, 40};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_setenv("HMMLAB_LANES", lanes[_i / 7 % 3], TRUE);
    Shape shape = {sizes[_i % 7], 2, (Emits)(_i % 4), _i % 3 == 0, _i % 5 < 2 ? 0.3 : 0};
    double spread = _i % 3 == 1 ? 200 : _i % 3 ? 0.3 : 3;
    g_autoptr(Model) model = numeric_model(random, shape, spread);
    g_autoptr(Sequence) sequence = numeric_sequence(random, _i % 14 == 6 ? 900 : 1 + _i, spread);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    ck_assert_ptr_nonnull(compiled_simd(compiled, &floating_system, SIMD_CELLS));
    g_autoptr(Inference) inference = inference_new(compiled, sequence, &floating_system);
    g_auto(Num) likelihood = inference_likelihood(inference);
    assert_same_last_columns(inference);
    g_autoptr(Nums) terms = inference_final_terms(inference, SWEEP_FORWARD);
    assert_num(nums_sum(terms), likelihood);
    if (num_is_zero(likelihood))
        return;
    const IndexList *path = inference_best_path(inference);
    for (size_t t = 1; t < path->length; t++)
        ck_assert_int_eq(index_list_at(path, t - 1),
                         inference_pointer(inference, t, index_list_at(path, t)));
    g_auto(Counts) counts = counts_expected(
        compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
    assert_sums_by_definition(inference, &counts, 0);
    assert_sums_by_definition(inference, &counts, model_emitter(model, 0, shape.states - 1));
    assert_sums_by_definition(inference, &counts, model_emitter(model, shape.states - 1, 0));
    assert_moves_by_definition(inference, &counts, 0, shape.states - 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, densities_agree_with_the_plain_recurrence, 0, 84);
}

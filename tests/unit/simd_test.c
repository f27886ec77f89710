/* The floating kernels against exact arithmetic, on each width of vector. */
#include "hmm/infer/corpus.h"
#include "hmm/infer/counts.h"
#include "hmm/model/silent.h"
#include "random_model.h"
#include "suites.h"

static const char *const lane_settings[] = {"2", "4", "8"};
enum { WIDTHS = G_N_ELEMENTS(lane_settings) };

static void set_row(Model *model, Part part, int index, const char *text) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    Row *row = row_new((int)g_strv_length(words));
    for (int k = 0; words[k]; k++) {
        Literal literal;
        ck_assert(literal_parse(words[k], &literal, NULL));
        row_append_literal(row, k, &literal);
        num_clear(&literal.value);
    }
    rows_set(&model->rows, (RowId){part, index}, row);
}

/* A walk along arcs that exist, with symbols that they can emit, and some of those missing.
 */
static Sequence *possible_sequence(GRand *random, const Model *model, size_t length) {
    IndexList *symbols = index_list_new(length, model_symbol_count(model));
    const Row *choices = rows_get(&model->rows, (RowId){PART_START, 0});
    int state = choices->indexes[g_rand_int_range(random, 0, choices->count)];
    for (size_t t = 0; t < length; t++) {
        int from = state;
        choices = rows_get(&model->rows, (RowId){PART_TRANSITION, from});
        if (choices->count && (t || !model_first_column_emits(model)))
            state = choices->indexes[g_rand_int_range(random, 0, choices->count)];
        int symbol = model_emitter(model, from, state);
        if (model_is_chain(model)) {
            symbol %= model_state_count(model);
        } else {
            choices = rows_get(&model->rows, (RowId){PART_EMISSION, symbol});
            symbol = choices->indexes[g_rand_int_range(random, 0, choices->count)];
        }
        index_list_set(symbols, t, g_rand_double(random) < 0.1 ? SYMBOL_MISSING : symbol);
    }
    return sequence_new(symbols);
}

static void assert_same_counts(const Model *model, const Counts *actual, const Counts *expected) {
    ck_assert_int_eq(actual->impossible, expected->impossible);
    assert_num(num_copy(actual->probability), expected->probability);
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&actual->rows, id), *right = rows_get(&expected->rows, id);
        ck_assert_int_eq(row ? row->count : 0, right ? right->count : 0);
        for (int e = 0; right && e < right->count; e++)
            assert_num(num_copy(row_at(row, right->indexes[e])), right->values[e]);
    }
}

static void assert_same_columns(Inference *fast, Inference *exact) {
    size_t columns = inference_columns(exact);
    for (SweepKind kind = 0; kind < SWEEP_KINDS; kind++)
        for (size_t t = 0; t < columns; t += columns / 3 + 1)
            for (int i = 0; i < model_state_count(inference_model(exact)); i++) {
                g_auto(Num) cell = inference_cell(exact, kind, t, i);
                assert_num(inference_cell(fast, kind, t, i), cell);
            }
}

static void compare_with_exact(const Model *model, const Sequence *sequence, bool with_counts) {
    Sequences one = {&sequence, 1};
    g_autoptr(CompiledModel) reference = compiled_new(model, NULL);
    g_autoptr(Inference) exact = inference_new(reference, sequence, &exact_system);
    g_auto(Num) likelihood = inference_likelihood(exact);
    g_auto(Num) best = inference_best_probability(exact);
    g_auto(Counts) counts = {0};
    if (with_counts)
        counts = counts_expected(reference, one, &exact_system);
    for (int width = 0; width < WIDTHS; width++) {
        g_setenv("HMMLAB_LANES", lane_settings[width], TRUE);
        g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
        g_autoptr(Inference) fast = inference_new(compiled, sequence, &floating_system);
        ck_assert(inference_is_possible(fast) == !num_is_zero(likelihood));
        assert_num(inference_likelihood(fast), likelihood);
        assert_num(corpus_likelihood(compiled, one, &floating_system), likelihood);
        assert_same_columns(fast, exact);
        const IndexList *path = inference_best_path(fast),
                        *likeliest = inference_posterior_path(fast);
        assert_num(inference_best_probability(fast), best);
        assert_num(inference_likelihood(fast), likelihood);
        if (!num_is_zero(likelihood)) {
            ck_assert(index_list_equal(path, inference_best_path(exact)));
            ck_assert(index_list_equal(likeliest, inference_posterior_path(exact)));
        }
        if (with_counts) {
            g_auto(Counts) rounded = counts_expected(compiled, one, &floating_system);
            assert_same_counts(model, &rounded, &counts);
        }
    }
}

/* Each size of small tiling, a tile and a bit, and whole tiles. */
static const int sizes[] = {1, 2, 3, 4, 5, 8, 9, 16, 19};
enum { SIZES = G_N_ELEMENTS(sizes) };

static Shape shape_for(int number) {
    return (Shape){.states = sizes[number / 4 % SIZES],
                   .symbols = 2 + number % 3,
                   .emits = (Emits)(number % 4),
                   .has_end = number % 5 < 2,
                   .zeros = number / (4 * SIZES) % 2 ? 0.7 : 0};
}

START_TEST(every_size_and_convention_agrees_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Model) model = random_model(random, shape_for(_i));
    g_autoptr(Sequence) likely = possible_sequence(random, model, 12);
    g_autoptr(Sequence) any = random_sequence(random, model, 1 + (size_t)_i % 4);
    compare_with_exact(model, likely, true);
    compare_with_exact(model, any, true);
}
END_TEST

START_TEST(plain_chains_agree_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    Shape shape = shape_for(_i);
    shape.symbols = 0;
    shape.zeros = 0.3;
    g_autoptr(Model) model = random_model(random, shape);
    g_autoptr(Sequence) sequence = possible_sequence(random, model, 12);
    compare_with_exact(model, sequence, true);
}
END_TEST

static void shrink_some(GRand *random, Model *model, int power_of_ten) {
    g_auto(Num) factor = num_pow(num_int(10), power_of_ten);
    FOR_EACH_ROW (id, &model->rows) {
        const Row *row = rows_get(&model->rows, id);
        if (!row)
            continue;
        g_autoptr(Nums) values = row_values(row);
        for (int e = 0; e < row->count; e++)
            if (g_rand_double(random) < 0.4)
                num_mul_by(&values->at[row->indexes[e]], factor);
        rows_set(&model->rows, id, row_from_values(values->at, row->width, row->typed));
    }
}

/* Too many symbols to fold into the matrix; and, with zeros, too many to keep whole rows. */
START_TEST(large_alphabets_agree_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    static const Shape shapes[] = {{.states = 2, .symbols = 9000},
                                   {.states = 3, .symbols = 33000, .zeros = 0.95},
                                   {.states = 9, .symbols = 9000, .zeros = 0.9}};
    Shape shape = shapes[_i / 4];
    shape.emits = (Emits)(_i % 4);
    shape.symbols /= shape.emits == EMITS_ARC ? shape.states : 1;
    g_autoptr(Model) model = random_model(random, shape);
    g_autoptr(Sequence) sequence = possible_sequence(random, model, 10);
    compare_with_exact(model, sequence, true);
}
END_TEST

/* As in a tagger, only the strips of the few states that are not 0 are visited. */
START_TEST(few_emitters_agree_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Model) model =
        random_model(random, (Shape){.states = 70, .symbols = 2000, .zeros = 0.9});
    if (_i % 2)
        shrink_some(random, model, -60);
    g_autoptr(Sequence) sequence = possible_sequence(random, model, 5);
    compare_with_exact(model, sequence, true);
}
END_TEST

/* Some parameters are scaled by 1e-40, which plain kernels take, or by 1e-400. */
START_TEST(tiny_parameters_agree_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    Shape shape = shape_for(_i);
    shape.states = MIN(shape.states, 9);
    shape.zeros = 0.4;
    g_autoptr(Model) model = random_model(random, shape);
    shrink_some(random, model, _i % 3 ? -40 : -400);
    g_autoptr(Sequence) sequence = possible_sequence(random, model, 6);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    Sequences one = {(const Sequence *const *)&sequence, 1};
    g_auto(Counts) exact = counts_expected(compiled, one, &exact_system);
    g_auto(Counts) best = counts_of_best_paths(compiled, one, &exact_system);
    /* Paths may differ by less than the tolerance of a tie, so only their values are compared. */
    for (int width = 0; width < WIDTHS; width++) {
        g_setenv("HMMLAB_LANES", lane_settings[width], TRUE);
        g_autoptr(CompiledModel) fast = compiled_new(model, NULL);
        g_auto(Counts) rounded = counts_expected(fast, one, &floating_system);
        assert_same_counts(model, &rounded, &exact);
        g_auto(Counts) path = counts_of_best_paths(fast, one, &floating_system);
        assert_num(num_copy(path.probability), best.probability);
    }
}
END_TEST

/* Only Y can emit the last symbol, by when it is far behind X. */
static Model *model_with_a_straggler(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    Model *model = random_model(random, (Shape){.states = 2, .symbols = 3});
    set_row(model, PART_START, 0, "1/2 1/2");
    set_row(model, PART_TRANSITION, 0, "1 0");
    set_row(model, PART_TRANSITION, 1, "0 1");
    set_row(model, PART_EMISSION, 0, "9/10 1/10 0");
    set_row(model, PART_EMISSION, 1, "1/10 4/5 1/10");
    return model;
}

static Sequence *run_then(size_t length, int symbol, int last) {
    IndexList *symbols = index_list_new(length + 1, 3);
    index_list_fill(symbols, symbol);
    index_list_set(symbols, length, last);
    return sequence_new(symbols);
}

START_TEST(a_state_far_behind_is_not_lost)
{
    g_autoptr(Model) model = model_with_a_straggler();
    g_autoptr(Sequence) short_run = run_then(400, 0, 2);
    compare_with_exact(model, short_run, true);

    /* Over many blocks, every guess at the best state is wrong until the last symbol. */
    enum { LENGTH = 20000 };
    g_autoptr(Sequence) sequence = run_then(LENGTH, 0, 2);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_autoptr(Inference) inference = inference_new(compiled, sequence, &floating_system);
    g_autoptr(IndexList) all_y = index_list_new(LENGTH + 1, 2);
    index_list_fill(all_y, 1);
    ck_assert(index_list_equal(inference_best_path(inference), all_y));
    ck_assert(index_list_equal(inference_posterior_path(inference), all_y));
    ck_assert_double_eq_tol(num_ln(inference_likelihood(inference)),
                            log(0.5) + (LENGTH + 1) * log(0.1), 1e-8);
    g_auto(Counts) counts = counts_expected(
        compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
    assert_num(counts_visits(&counts, 1), num_int(LENGTH + 1));
    assert_num(counts_visits(&counts, 0), NUM_ZERO);
}
END_TEST

START_TEST(rounding_does_not_break_a_tie)
{
    g_autoptr(Model) model = model_with_a_straggler();
    set_row(model, PART_EMISSION, 0, "1/10 3/10 3/5");
    set_row(model, PART_EMISSION, 1, "3/5 3/10 1/10");
    IndexList *symbols = index_list_new(3, 3);
    for (int t = 0; t < 3; t++)
        index_list_set(symbols, (size_t)t, (_i + t * (1 + _i / 3)) % 3);
    g_autoptr(Sequence) sequence = sequence_new(symbols);
    compare_with_exact(model, sequence, false);
}
END_TEST

static void make_left_to_right(Model *model) {
    int states = model_state_count(model);
    for (int i = 0; i < states; i++) {
        Row *row = row_new(states);
        row_append(row, i, i + 1 < states ? num_ratio(1, 2) : NUM_ONE);
        if (i + 1 < states)
            row_append(row, i + 1, num_ratio(1, 2));
        rows_set(&model->rows, (RowId){PART_TRANSITION, i}, row);
    }
}

/* Sums of counts by the definition, from the cells of a floating trellis. */
static void assert_moves_add_up(Inference *inference, const Counts *counts, int from) {
    const Row *row = rows_get(&counts->rows, (RowId){PART_TRANSITION, from});
    for (int e = 0; row && e < row->count; e++) {
        Num sum = NUM_ZERO;
        for (size_t t = 0; t + 1 < inference_columns(inference); t++)
            num_add_to(&sum, inference_xi(inference, t, from, row->indexes[e]));
        assert_num(row->values[e], sum);
    }
}

static void assert_means_of_gamma(Inference *inference, size_t first, size_t count, size_t bins) {
    g_autofree double *means = inference_gamma_means(inference, first, count, bins);
    size_t states = (size_t)model_state_count(inference_model(inference));
    for (size_t bin = 0; bin < bins; bin++) {
        size_t from = first + bin * count / bins, to = first + (bin + 1) * count / bins;
        double sum = 0;
        for (size_t t = from; t < to; t++) {
            g_autoptr(Nums) gamma = inference_gamma(inference, t);
            sum += num_to_double(gamma->at[states - 1]);
        }
        ck_assert_double_eq_tol(means[bin * states + states - 1], sum / (double)(to - from), 1e-9);
    }
}

static void assert_paths_follow_the_trellis(Inference *inference) {
    size_t last = inference_columns(inference) - 1;
    const IndexList *path = inference_best_path(inference),
                    *likeliest = inference_posterior_path(inference);
    size_t wrong = 0;
    for (size_t t = 1; t <= last; t++) {
        g_autoptr(Nums) gamma = inference_gamma(inference, t);
        wrong +=
            index_list_at(path, t - 1) != inference_pointer(inference, t, index_list_at(path, t));
        wrong += index_list_at(likeliest, t) != (int)nums_best(gamma);
    }
    ck_assert_uint_eq(wrong, 0);
}

static Num sum_of_gamma(Inference *inference, int state) {
    Num sum = NUM_ZERO;
    for (size_t t = 0; t < inference_columns(inference); t++) {
        g_autoptr(Nums) gamma = inference_gamma(inference, t);
        num_add_to(&sum, gamma->at[state]);
    }
    return sum;
}

/* Too long for exact arithmetic, so the reference is the plain floating recurrence. */
START_TEST(long_sequences_agree_with_the_plain_recurrence)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    static const int states[] = {2, 7, 17};
    g_setenv("HMMLAB_LANES", lane_settings[_i / 2 % WIDTHS], TRUE);
    g_autoptr(Model) model = random_model(
        random, (Shape){.states = states[_i / 8], .symbols = 3, .emits = (Emits)(_i / 2 % 4)});
    if (_i % 2)
        make_left_to_right(model);
    g_autoptr(Sequence) sequence = random_sequence(random, model, 20000 / (size_t)states[_i / 8]);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_autoptr(Inference) inference = inference_new(compiled, sequence, &floating_system);
    size_t last = inference_columns(inference) - 1;
    for (SweepKind kind = 0; kind < SWEEP_KINDS; kind++) {
        Sweep sweep = {compiled, sequence, &floating_system, .kind = kind};
        g_autofree Vector *first = sweep_begin(&sweep);
        g_autofree Vector *plain = sweep_advance_plainly(&sweep, first, 0, last);
        for (int i = 0; i < model_state_count(model); i++)
            assert_num(inference_cell(inference, kind, sweep_mirror(&sweep, last), i),
                       floating_system.at(plain, (size_t)i));
    }
    assert_paths_follow_the_trellis(inference);
    g_auto(Counts) counts = counts_expected(
        compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
    assert_moves_add_up(inference, &counts, 0);
    assert_means_of_gamma(inference, 5, last - 4, 7);
    assert_means_of_gamma(inference, 0, 30, 30);
}
END_TEST

/* Left to right, δ never forgets its start, so Viterbi's second half is done twice. */
START_TEST(two_halves_agree_with_one_sweep)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Model) model = random_model(
        random, (Shape){.states = 45, .symbols = 3, .emits = (Emits)(_i / 2), .has_end = _i > 3});
    if (_i % 2)
        make_left_to_right(model);
    g_autoptr(Sequence) sequence = random_sequence(random, model, _i % 2 ? 5001 : 1001);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_autoptr(Inference) halves = inference_new(compiled, sequence, &floating_system);
    g_autoptr(Inference) whole = inference_new(compiled, sequence, &floating_system);
    g_autoptr(Nums) terms = inference_final_terms(whole, SWEEP_FORWARD);
    assert_num(inference_likelihood(halves), nums_sum(terms));
    assert_paths_follow_the_trellis(halves);
    assert_num(inference_best_probability(halves), inference_best_probability(whole));
    g_auto(Counts) counts = counts_expected(
        compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
    assert_num(counts_visits(&counts, 44), sum_of_gamma(whole, 44));
    assert_means_of_gamma(whole, 1, 1000, 7);
}
END_TEST

/* Every third state is silent, and leads to no silent state declared after it. */
static Model *silent_model(GRand *random, Shape shape) {
    Model *model = random_model(random, shape);
    for (int s = 1; s < shape.states; s += 3) {
        RowId id = {PART_TRANSITION, s};
        g_autoptr(Nums) values = row_values(rows_get(&model->rows, id));
        for (int later = s; later < shape.states; later += 3) {
            num_clear(&values->at[later]);
            values->at[later] = NUM_ZERO;
        }
        rows_set(&model->rows, id, row_from_values(values->at, shape.states, TYPED_FRACTION));
        ck_assert(model_set_silent(model, s, NULL));
    }
    return model;
}

START_TEST(silent_states_agree_with_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_setenv("HMMLAB_LANES", lane_settings[_i % WIDTHS], TRUE);
    Shape shape = {2 + _i % 7, 3, EMITS_STATE, .has_end = _i % 2, .zeros = _i % 5 * 0.15};
    g_autoptr(Model) model = silent_model(random, shape);
    g_autoptr(GPtrArray) store = g_ptr_array_new_with_free_func((GDestroyNotify)sequence_unref);
    for (size_t s = 0; s < 6; s++)
        g_ptr_array_add(store, random_sequence(random, model, 1 + s * 3 % 5));
    Sequences all = {(const Sequence *const *)store->pdata, store->len};
    compare_with_exact(model, all.at[3], true);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_auto(Counts) exact = counts_expected(compiled, all, &exact_system);
    g_auto(Counts) rounded = counts_expected(compiled, all, &floating_system);
    assert_same_counts(model, &rounded, &exact);
    g_autoptr(GPtrArray) right = corpus_decode(compiled, all, &exact_system, DECODE_VITERBI);
    g_autoptr(GPtrArray) paths = corpus_decode(compiled, all, &floating_system, DECODE_VITERBI);
    for (size_t s = 0; s < all.count; s++)
        ck_assert(right->pdata[s] ? index_list_equal(paths->pdata[s], right->pdata[s])
                                  : !paths->pdata[s]);
}
END_TEST

/* s0 and s2 keep to themselves, and s2 is far behind by the last symbol, which only it can emit. */
START_TEST(a_state_far_behind_is_not_lost_among_silent_states)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_autoptr(Model) model = silent_model(random, (Shape){3, 3, .emits = EMITS_STATE});
    set_row(model, PART_START, 0, "0 1 0");
    set_row(model, PART_TRANSITION, 0, "1 0 0");
    set_row(model, PART_TRANSITION, 1, "1/2 0 1/2");
    set_row(model, PART_TRANSITION, 2, "0 0 1");
    set_row(model, PART_EMISSION, 0, "9/10 1/10 0");
    set_row(model, PART_EMISSION, 2, "1/10 4/5 1/10");
    size_t length = 500 + 50 * (size_t)_i;
    g_autoptr(Sequence) sequence = run_then(length, 0, 2);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_autoptr(Inference) inference = inference_new(compiled, sequence, &floating_system);
    double ln = log(0.5) + (double)(length + 1) * log(0.1);
    ck_assert_double_eq_tol(num_ln(inference_likelihood(inference)), ln, 1e-10);
    ck_assert_int_eq(index_list_at(inference_best_path(inference), 1), 2);
    ck_assert_double_eq_tol(num_ln(inference_best_probability(inference)), ln, 1e-10);
}
END_TEST

/* Too long for one block of α or of pointers. */
START_TEST(a_long_sequence_with_silent_states_agrees_with_the_plain_recurrence)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(Model) model = silent_model(random, (Shape){4, 3, .emits = EMITS_STATE});
    enum { LENGTH = 180000 };
    g_autoptr(Sequence) sequence = random_sequence(random, model, LENGTH);
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_autoptr(Inference) plain = inference_new(compiled, sequence, &floating_system);
    g_autoptr(Nums) terms = inference_final_terms(plain, SWEEP_VITERBI);
    const IndexList *path = inference_best_path(plain);
    assert_num(inference_best_probability(plain), terms->at[nums_best(terms)]);
    double ln_path = num_ln(model_start(model, index_list_at(path, 0)));
    for (size_t k = 0, t = 0; k < path->length; k++) {
        int state = index_list_at(path, k);
        if (k)
            ln_path += num_ln(model_transition(model, index_list_at(path, k - 1), state));
        if (!model_is_silent(model, state))
            ln_path += num_ln(model_emission(model, state, sequence_at(sequence, t++)));
    }
    ck_assert_double_eq_tol(ln_path, num_ln(terms->at[nums_best(terms)]), 1e-4);
    g_auto(Counts) counts = counts_expected(
        compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
    Num emitted = counts_visits(&counts, 0);
    for (int state = 2; state < 4; state++)
        num_add_to(&emitted, counts_visits(&counts, state));
    assert_num(emitted, num_int(LENGTH));
}
END_TEST

enum { CORPUS = 300 };

START_TEST(neither_threads_nor_lanes_change_a_bit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Model) model = random_model(random, (Shape){.states = _i ? 24 : 6, .symbols = 5});
    g_autoptr(GPtrArray) store = g_ptr_array_new_with_free_func((GDestroyNotify)sequence_unref);
    for (size_t s = 0; s < CORPUS; s++)
        g_ptr_array_add(store, random_sequence(random, model, s == 7 ? 30000 : 1 + s * 37 % 1000));
    Sequences all = {(const Sequence *const *)store->pdata, CORPUS};
    Counts counts[WIDTHS];
    GPtrArray *paths[WIDTHS];
    for (int k = 0; k < WIDTHS; k++) {
        g_setenv("HMMLAB_LANES", lane_settings[k], TRUE);
        g_setenv("HMMLAB_THREADS", k ? lane_settings[k] : "1", TRUE);
        g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
        counts[k] = counts_expected(compiled, all, &floating_system);
        paths[k] = corpus_decode(compiled, all, &floating_system, DECODE_POSTERIOR);
        assert_num(corpus_likelihood(compiled, all, &floating_system), counts[0].probability);
    }
    assert_num(row_sum(rows_get(&counts[0].rows, (RowId){PART_START, 0})), num_int(CORPUS));
    for (int k = WIDTHS - 1; k >= 0; k--) {
        ck_assert_int_eq(num_compare(counts[k].probability, counts[0].probability), 0);
        FOR_EACH_ROW (id, &model->rows) {
            const Row *row = rows_get(&counts[k].rows, id), *first = rows_get(&counts[0].rows, id);
            ck_assert_mem_eq(row->values, first->values, (size_t)first->count * sizeof(Num));
        }
        for (size_t s = 0; s < CORPUS; s++)
            ck_assert(index_list_equal(paths[k]->pdata[s], paths[0]->pdata[s]));
        counts_clear(&counts[k]);
        g_ptr_array_unref(paths[k]);
    }
}
END_TEST

START_TEST(an_impossible_sequence_is_named_and_the_rest_are_decoded)
{
    const NumberSystem *system = _i ? &floating_system : &exact_system;
    g_autoptr(Model) model = model_with_a_straggler();
    set_row(model, PART_EMISSION, 1, "0 4/5 1/5");
    g_autoptr(Sequence) possible = run_then(3, 1, 2);
    g_autoptr(Sequence) impossible = run_then(3, 0, 2);
    Sequences all = {(const Sequence *const[]){possible, impossible, possible, impossible}, 4};
    g_autoptr(CompiledModel) compiled = compiled_new(model, NULL);
    g_auto(Counts) expected = counts_expected(compiled, all, system);
    g_auto(Counts) best = counts_of_best_paths(compiled, all, system);
    ck_assert_int_eq(expected.impossible, 1);
    ck_assert_int_eq(best.impossible, 1);
    ck_assert_ptr_null(rows_get(&expected.rows, (RowId){PART_START, 0}));
    ck_assert_ptr_null(rows_get(&best.rows, (RowId){PART_START, 0}));
    for (Decoder decoder = DECODE_VITERBI; decoder <= DECODE_POSTERIOR; decoder++) {
        g_autoptr(GPtrArray) paths = corpus_decode(compiled, all, system, decoder);
        ck_assert_ptr_null(paths->pdata[1]);
        ck_assert_int_eq(index_list_at(paths->pdata[2], 0), 1);
    }
}
END_TEST

static bool stop_at_zero(G_GNUC_UNUSED const char *task, double fraction, void *left) {
    ck_assert(fraction >= 0 && fraction <= 1);
    return --*(int *)left > 0;
}

START_TEST(interrupted_work_leaves_paths_that_can_be_read)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Model) model = random_model(random, (Shape){.states = 40, .symbols = 3});
    g_autoptr(Sequence) sequence = random_sequence(random, model, 4000);
    g_setenv("HMMLAB_THREADS", "1", TRUE); /* so that every report is made */
    int left = 1 + _i / 3 * 3;
    Progress progress = {.report = stop_at_zero, .user = &left};
    g_autoptr(CompiledModel) compiled = compiled_new(model, &progress);
    g_autoptr(Inference) inference = inference_new(compiled, sequence, &floating_system);
    if (_i % 3 == 2) {
        g_auto(Counts) counts = counts_expected(
            compiled, (Sequences){(const Sequence *const *)&sequence, 1}, &floating_system);
        ck_assert_int_eq(counts.impossible, -1);
    } else {
        const IndexList *path =
            _i % 3 ? inference_best_path(inference) : inference_posterior_path(inference);
        ck_assert_int_ge(index_list_at(path, 2000), 0);
    }
    ck_assert(progress.stopped);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_size_and_convention_agrees_with_exact, 0, 8 * SIZES);
    tcase_add_loop_test(tests, plain_chains_agree_with_exact, 0, 4 * SIZES);
    tcase_add_loop_test(tests, large_alphabets_agree_with_exact, 0, 12);
    tcase_add_loop_test(tests, few_emitters_agree_with_exact, 0, 4);
    tcase_add_loop_test(tests, tiny_parameters_agree_with_exact, 0, 4 * (SIZES - 2));
    tcase_add_test(tests, a_state_far_behind_is_not_lost);
    tcase_add_loop_test(tests, rounding_does_not_break_a_tie, 0, 6);
    tcase_add_loop_test(tests, long_sequences_agree_with_the_plain_recurrence, 0, 24);
    tcase_add_loop_test(tests, two_halves_agree_with_one_sweep, 0, 8);
    tcase_add_loop_test(tests, silent_states_agree_with_exact, 0, 42);
    tcase_add_loop_test(tests, a_state_far_behind_is_not_lost_among_silent_states, 0, 6);
    tcase_add_test(tests, a_long_sequence_with_silent_states_agrees_with_the_plain_recurrence);
    tcase_add_loop_test(tests, neither_threads_nor_lanes_change_a_bit, 0, 2);
    tcase_add_loop_test(tests, an_impossible_sequence_is_named_and_the_rest_are_decoded, 0, 2);
    tcase_add_loop_test(tests, interrupted_work_leaves_paths_that_can_be_read, 0, 6);
}

#include "hmm/solver.h"

#include "hmm/arithmetic.h"
#include "hmm/fast/decode.h"
#include "hmm/fast/product.h"

struct Solver {
    Engine *engine;
    Sequence *sequence;
    const NumberSystem *system;
    Trellis *trellises[SWEEP_KINDS];
    bool has_likelihood, has_best_probability;
    Num likelihood, best_probability;
    Codes *best_path, *posterior_path;
};

Solver *solver_new(Engine *engine, const Sequence *sequence, const NumberSystem *system) {
    Solver *solver = g_new0(Solver, 1);
    solver->engine = engine_ref(engine);
    solver->sequence = sequence_ref(sequence);
    solver->system = system;
    return solver;
}

void solver_free(Solver *solver) {
    for (SweepKind kind = 0; kind < SWEEP_KINDS; kind++)
        g_clear_pointer(&solver->trellises[kind], trellis_free);
    num_clear(&solver->likelihood);
    num_clear(&solver->best_probability);
    codes_unref(solver->best_path);
    codes_unref(solver->posterior_path);
    sequence_unref(solver->sequence);
    engine_unref(solver->engine);
    g_free(solver);
}

Engine *solver_engine(const Solver *solver) {
    return solver->engine;
}

const Model *solver_model(const Solver *solver) {
    return engine_model(solver->engine);
}

const Sequence *solver_sequence(const Solver *solver) {
    return solver->sequence;
}

const NumberSystem *solver_system(const Solver *solver) {
    return solver->system;
}

size_t solver_columns(const Solver *solver) {
    return model_columns(solver_model(solver), sequence_length(solver->sequence));
}

int solver_symbol(const Solver *solver, size_t column) {
    return sequence_symbol_into(solver->sequence, solver_model(solver), column);
}

static Trellis *trellis_of(Solver *solver, SweepKind kind) {
    if (!solver->trellises[kind])
        solver->trellises[kind] =
            trellis_new((Sweep){solver->engine, solver->sequence, solver->system, kind});
    return solver->trellises[kind];
}

Num solver_cell(Solver *solver, SweepKind kind, size_t column, int state) {
    return trellis_cell(trellis_of(solver, kind), column, state);
}

Nums *solver_column(Solver *solver, SweepKind kind, size_t column) {
    return trellis_column(trellis_of(solver, kind), column);
}

Num solver_column_sum(Solver *solver, SweepKind kind, size_t column) {
    g_autoptr(Nums) values = solver_column(solver, kind, column);
    return nums_sum(values);
}

Nums *solver_final_terms(Solver *solver, SweepKind kind) {
    Nums *terms = solver_column(solver, kind, solver_columns(solver) - 1);
    for (size_t i = 0; i < terms->count; i++)
        num_mul_by(&terms->at[i], model_end(solver_model(solver), (int)i));
    return terms;
}

static Num find_likelihood(Solver *solver) {
    if (solver->system == &exact_system && !solver->trellises[SWEEP_FORWARD] &&
        arithmetic_prefers_product(solver->engine, solver->sequence))
        return product_likelihood(solver->engine, solver->sequence);
    g_autoptr(Nums) terms = solver_final_terms(solver, SWEEP_FORWARD);
    return nums_sum(terms);
}

Num solver_likelihood(Solver *solver) {
    if (!solver->has_likelihood)
        solver->likelihood = find_likelihood(solver);
    solver->has_likelihood = true;
    return num_copy(solver->likelihood);
}

Num solver_best_probability(Solver *solver) {
    if (!solver->has_best_probability) {
        g_autoptr(Nums) terms = solver_final_terms(solver, SWEEP_VITERBI);
        solver->best_probability = num_copy(terms->at[nums_best(terms)]);
    }
    solver->has_best_probability = true;
    return num_copy(solver->best_probability);
}

bool solver_is_possible(Solver *solver) {
    bool by_best_path = solver->best_path || solver->has_best_probability;
    if (!by_best_path && !solver->has_likelihood && engine_allows_everything(solver->engine))
        return true;
    g_auto(Num) evidence =
        by_best_path ? solver_best_probability(solver) : solver_likelihood(solver);
    return !num_is_zero(evidence);
}

static void mark_best(Terms *terms) {
    Num largest = NUM_ZERO;
    for (size_t k = 0; k < terms->count; k++)
        if (num_compare(terms->at[k].product, largest) > 0)
            largest = terms->at[k].product;
    for (size_t k = 0; k < terms->count; k++) {
        terms->at[k].best = num_rank(terms->at[k].product, largest) == 0;
        if (terms->at[k].best && !terms->best_count++)
            terms->winner = (int)k;
    }
}

Terms *solver_terms(Solver *solver, SweepKind kind, size_t column, int state) {
    const Arcs *arcs = engine_arcs(solver->engine);
    bool backward = kind == SWEEP_BACKWARD;
    bool is_first = column == (backward ? solver_columns(solver) - 1 : 0);
    const size_t *first = backward ? arcs->first_out : arcs->first_in;
    const int *others = (backward ? arcs->to : arcs->sources) + first[state];
    size_t count = is_first ? 0 : first[state + 1] - first[state];

    Terms *terms = g_malloc0(sizeof(Terms) + count * sizeof(Term));
    terms->count = count;
    terms->winner = -1;
    terms->symbol = is_first ? SYMBOL_MISSING : solver_symbol(solver, column + backward);
    for (size_t k = 0; k < count; k++) {
        Term *term = &terms->at[k];
        term->other = others[k];
        term->from = backward ? state : term->other;
        term->to = backward ? term->other : state;
        term->neighbour =
            solver_cell(solver, kind, backward ? column + 1 : column - 1, term->other);
        g_auto(Num) weight =
            model_arc_weight(solver_model(solver), term->from, term->to, terms->symbol);
        term->product = num_mul(term->neighbour, weight);
    }
    if (kind == SWEEP_VITERBI)
        mark_best(terms);
    return terms;
}

void terms_free(Terms *terms) {
    for (size_t k = 0; k < terms->count; k++) {
        num_clear(&terms->at[k].neighbour);
        num_clear(&terms->at[k].product);
    }
    g_free(terms);
}

int solver_pointer(Solver *solver, size_t column, int state) {
    g_autoptr(Terms) terms = solver_terms(solver, SWEEP_VITERBI, column, state);
    return terms->winner < 0 ? -1 : terms->at[terms->winner].other;
}

static Nums *alpha_times_beta(Solver *solver, size_t column) {
    Nums *products = solver_column(solver, SWEEP_FORWARD, column);
    g_autoptr(Nums) beta = solver_column(solver, SWEEP_BACKWARD, column);
    for (size_t i = 0; i < products->count; i++)
        num_mul_by(&products->at[i], beta->at[i]);
    return products;
}

static Nums *exact_gamma(Solver *solver, size_t column) {
    const Vector *alpha = trellis_vector(trellis_of(solver, SWEEP_FORWARD), column);
    const Vector *beta = trellis_vector(trellis_of(solver, SWEEP_BACKWARD), column);
    return exact_shares_of_products(alpha, beta);
}

Nums *solver_gamma(Solver *solver, size_t column) {
    if (solver->system == &exact_system)
        return exact_gamma(solver, column);
    Nums *gamma = alpha_times_beta(solver, column);
    nums_normalize(gamma);
    return gamma;
}

Num solver_xi(Solver *solver, size_t column, int from, int to) {
    g_auto(Num) likelihood = solver_likelihood(solver);
    g_auto(Num) alpha = solver_cell(solver, SWEEP_FORWARD, column, from);
    g_auto(Num) beta = solver_cell(solver, SWEEP_BACKWARD, column + 1, to);
    Num xi = model_arc_weight(solver_model(solver), from, to, solver_symbol(solver, column + 1));
    num_mul_by(&xi, alpha);
    num_mul_by(&xi, beta);
    if (!num_is_zero(likelihood))
        num_div_by(&xi, likelihood);
    return xi;
}

static bool keep_going(const Solver *solver, const char *task, size_t done) {
    return watch_continue(engine_watch(solver->engine), task,
                          (double)done / (double)solver_columns(solver));
}

double *solver_gamma_means(Solver *solver, size_t first, size_t count, size_t bins) {
    size_t states = (size_t)model_state_count(solver_model(solver));
    Bins parts = {first, count, bins};
    double *means = g_new0(double, bins *states);
    /* The result is rounded anyway, so an exact solver need not multiply its fractions. */
    g_auto(Walk) walk;
    walk_init(&walk, engine_tiling(solver->engine, true), engine_watch(solver->engine), "decoding",
              3 * (double)solver_columns(solver));
    decode_occupancy(&walk, solver->sequence, parts, means);
    for (size_t k = 0; k < bins * states; k++)
        means[k] /= (double)(bin_start(parts, k / states + 1) - bin_start(parts, k / states));
    return means;
}

static Codes *path_new(const Solver *solver) {
    return codes_new(solver_columns(solver), model_state_count(solver_model(solver)));
}

static Num decode_floating(Solver *solver, bool is_viterbi, Codes *path) {
    g_auto(Walk) walk;
    walk_init(&walk, engine_tiling(solver->engine, !is_viterbi), engine_watch(solver->engine),
              "decoding", (double)path->length * (is_viterbi ? 1.1 : 3));
    Wide probability = is_viterbi ? decode_viterbi(&walk, solver->sequence, path)
                                  : decode_posterior(&walk, solver->sequence, path);
    if (probability.mantissa == 0 || watch_stopped(walk.watch))
        codes_fill(path, 0);
    return num_of_wide(probability);
}

static void trace_back(Solver *solver, Codes *path) {
    g_autoptr(Nums) last = solver_final_terms(solver, SWEEP_VITERBI);
    int state = (int)nums_best(last);
    for (size_t column = path->length; column-- > 0;) {
        codes_set(path, column, state);
        if (column && keep_going(solver, "tracing back", path->length - column)) {
            int pointer = solver_pointer(solver, column, state);
            state = MAX(pointer, 0);
        }
    }
}

const Codes *solver_best_path(Solver *solver) {
    if (solver->best_path)
        return solver->best_path;
    solver->best_path = path_new(solver);
    if (solver->system == &floating_system) {
        solver->best_probability = decode_floating(solver, true, solver->best_path);
        solver->has_best_probability = true;
    } else {
        trace_back(solver, solver->best_path);
    }
    return solver->best_path;
}

/* Rounded products settle most columns, and spare multiplying long fractions. */
static int likeliest_state(Solver *solver, size_t column) {
    g_autoptr(Nums) alpha = solver_column(solver, SWEEP_FORWARD, column);
    g_autoptr(Nums) beta = solver_column(solver, SWEEP_BACKWARD, column);
    g_autoptr(Nums) products = nums_new(alpha->count);
    for (size_t i = 0; i < alpha->count; i++)
        products->at[i] = num_mul(num_rounded(alpha->at[i]), num_rounded(beta->at[i]));
    size_t best = nums_best(products);
    for (size_t i = best + 1; i < alpha->count; i++)
        if (num_rank(products->at[i], products->at[best]) >= 0) {
            g_autoptr(Nums) exact = exact_gamma(solver, column);
            return (int)nums_best(exact);
        }
    return (int)best;
}

const Codes *solver_posterior_path(Solver *solver) {
    if (solver->posterior_path)
        return solver->posterior_path;
    Codes *path = solver->posterior_path = path_new(solver);
    if (solver->system == &floating_system) {
        solver->likelihood = decode_floating(solver, false, path);
        solver->has_likelihood = true;
        return path;
    }
    for (size_t column = 0; column < path->length; column++)
        codes_set(path, column,
                  keep_going(solver, "decoding", column) ? likeliest_state(solver, column) : 0);
    return path;
}

/* The textbook's recurrences with a GMP rational in each cell.
 * Usage: gmp_peer likelihood|viterbi|posterior INPUT
 * INPUT holds three sizes (states, symbols, length), the model's fractions, and the symbols.
 * Prints the likelihood, or the last cell of the table of δ or γ. */
#include <stdio.h>

#include <glib.h>
#include <gmp.h>
#include <stdbool.h>

typedef struct {
    size_t states, alphabet, length;
    mpq_ptr start, moves, emissions, symbols;
} Input;

static mpq_ptr rationals(size_t count, FILE *input) {
    mpq_ptr values = g_new(__mpq_struct, count);
    for (size_t k = 0; k < count; k++) {
        mpq_init(values + k);
        if (input && !mpq_inp_str(values + k, input, 10))
            g_error("the input is too short");
        mpq_canonicalize(values + k);
    }
    return values;
}

static size_t whole(mpq_srcptr value) {
    return mpz_get_ui(mpq_numref(value));
}

static mpq_srcptr emission(const Input *in, size_t state, size_t t) {
    return in->emissions + state * in->alphabet + whole(in->symbols + t);
}

static mpq_ptr forward(const Input *in, bool maximum) {
    size_t n = in->states;
    mpq_ptr table = rationals(in->length * n, NULL), term = rationals(1, NULL);
    for (size_t k = 0; k < in->length * n; k++) {
        size_t t = k / n, j = k % n;
        if (t == 0)
            mpq_set(table + k, in->start + j);
        for (size_t i = 0; t && i < n; i++) {
            mpq_mul(term, table + (t - 1) * n + i, in->moves + i * n + j);
            if (!maximum)
                mpq_add(table + k, table + k, term);
            else if (mpq_cmp(term, table + k) > 0)
                mpq_swap(table + k, term);
        }
        mpq_mul(table + k, table + k, emission(in, j, t));
    }
    return table;
}

static mpq_ptr backward(const Input *in) {
    size_t n = in->states;
    mpq_ptr table = rationals(in->length * n, NULL), term = rationals(1, NULL);
    for (size_t k = in->length * n; k-- > 0;) {
        size_t t = k / n, i = k % n;
        mpq_set_ui(table + k, t + 1 == in->length, 1);
        for (size_t j = 0; t + 1 < in->length && j < n; j++) {
            mpq_mul(term, in->moves + i * n + j, emission(in, j, t + 1));
            mpq_mul(term, term, table + (t + 1) * n + j);
            mpq_add(table + k, table + k, term);
        }
    }
    return table;
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!file)
        return 2;
    mpq_ptr sizes = rationals(3, file);
    Input in = {.states = whole(sizes), .alphabet = whole(sizes + 1), .length = whole(sizes + 2)};
    in.start = rationals(in.states, file);
    in.moves = rationals(in.states * in.states, file);
    in.emissions = rationals(in.states * in.alphabet, file);
    in.symbols = rationals(in.length, file);
    fclose(file);

    size_t count = in.length * in.states;
    mpq_ptr cells = forward(&in, g_str_equal(argv[1], "viterbi")), likelihood = rationals(1, NULL);
    for (size_t k = count - in.states; k < count; k++)
        mpq_add(likelihood, likelihood, cells + k);
    if (g_str_equal(argv[1], "posterior")) {
        mpq_ptr beta = backward(&in);
        for (size_t k = 0; k < count; k++) {
            mpq_mul(cells + k, cells + k, beta + k);
            mpq_div(cells + k, cells + k, likelihood);
        }
    }
    gmp_printf("%Qd\n", g_str_equal(argv[1], "likelihood") ? likelihood : cells + count - 1);
    return 0;
}

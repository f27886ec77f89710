/* Times one job of GHMM.
 * Usage: ghmm_peer JOB MODEL SYMBOLS PATH
 * MODEL holds doubles: the two sizes, then start, transitions and emissions. SYMBOLS, and the PATH
 * that is written, hold ints. Prints the seconds and a value to compare. */
#include <ghmm/ghmm.h>

#include <ghmm/foba.h>
#include <ghmm/reestimate.h>
#include <ghmm/viterbi.h>
#include <glib.h>
#include <stdlib.h>

/* Debian's GHMM leaves these undefined. Discrete models never call them. */
static void never_called(void) {
    abort();
}
void clapack_dgetrf(void) __attribute__((alias("never_called")));
void clapack_dgetri(void) __attribute__((alias("never_called")));
void clapack_dpotrf(void) __attribute__((alias("never_called")));

static void *contents(const char *path, size_t *bytes) {
    char *data = NULL;
    if (!g_file_get_contents(path, &data, bytes, NULL))
        g_error("cannot read %s", path);
    return data;
}

/* GHMM lists only the arcs that exist. */
static ghmm_dmodel *model_from(const double *numbers) {
    int states = (int)numbers[0], symbols = (int)numbers[1];
    const double *start = numbers + 2, *moves = start + states;
    const double *emissions = moves + (size_t)states * states;
    g_autofree int *in = g_new0(int, states), *out = g_new0(int, states);
    for (int k = 0; k < states * states; k++) {
        out[k / states] += moves[k] > 0;
        in[k % states] += moves[k] > 0;
    }
    ghmm_dmodel *model = ghmm_dmodel_calloc(symbols, states, GHMM_kDiscreteHMM, in, out);
    model->prior = -1;
    for (int i = 0; i < states; i++) {
        model->s[i].pi = start[i];
        model->s[i].in_states = model->s[i].out_states = 0;
        memcpy(model->s[i].b, emissions + (size_t)i * symbols, symbols * sizeof(double));
    }
    for (int k = 0; k < states * states; k++) {
        if (moves[k] == 0)
            continue;
        ghmm_dstate *from = &model->s[k / states], *to = &model->s[k % states];
        from->out_id[from->out_states] = k % states;
        from->out_a[from->out_states++] = moves[k];
        to->in_id[to->in_states] = k / states;
        to->in_a[to->in_states++] = moves[k];
    }
    return model;
}

static double **table_new(int length, int states) {
    double **rows = g_new(double *, length), *cells = g_new0(double, (size_t)length *states);
    for (int t = 0; t < length; t++)
        rows[t] = cells + (size_t)t * states;
    return rows;
}

static int *posterior_path(ghmm_dmodel *model, const int *symbols, int length, double *value) {
    double **alpha = table_new(length, model->N), **beta = table_new(length, model->N);
    double *scale = g_new(double, length);
    ghmm_dmodel_forward(model, symbols, length, alpha, scale, value);
    ghmm_dmodel_backward(model, symbols, length, beta, scale);
    int *path = g_new(int, length);
    for (int t = 0; t < length; t++) {
        int best = 0;
        for (int i = 1; i < model->N; i++)
            best = alpha[t][i] * beta[t][i] > alpha[t][best] * beta[t][best] ? i : best;
        path[t] = best;
    }
    return path;
}

static double train_once(ghmm_dmodel *model, int *symbols, int length) {
    ghmm_dseq *sequences = ghmm_dseq_calloc(1);
    sequences->seq[0] = symbols;
    sequences->seq_len[0] = length;
    sequences->seq_w[0] = sequences->total_w = 1;
    ghmm_dmodel_baum_welch_nstep(model, sequences, 1, 0);
    return model->s[0].out_a[0];
}

int main(int argc, char **argv) {
    if (argc != 5)
        return 2;
    size_t bytes = 0;
    ghmm_dmodel *model = model_from(contents(argv[2], &bytes));
    int *symbols = contents(argv[3], &bytes), *path = NULL;
    int length = (int)(bytes / sizeof(int)), path_length = length;
    double value = 0;
    gint64 begun = g_get_monotonic_time();
    if (g_str_equal(argv[1], "likelihood"))
        ghmm_dmodel_logp(model, symbols, length, &value);
    else if (g_str_equal(argv[1], "lean"))
        ghmm_dmodel_forward_lean(model, symbols, length, &value);
    else if (g_str_equal(argv[1], "viterbi"))
        path = ghmm_dmodel_viterbi(model, symbols, length, &path_length, &value);
    else if (g_str_equal(argv[1], "posterior"))
        path = posterior_path(model, symbols, length, &value);
    else
        value = train_once(model, symbols, length);
    printf("%g %.17g\n", (double)(g_get_monotonic_time() - begun) / 1e6, value);
    return path && !g_file_set_contents(argv[4], (char *)path, (gssize)bytes, NULL);
}

#include "hmm/simd/densities.h"

#include "hmm/simd/kernels.h"

static void set_terms(ChannelTerms terms, size_t slot, Density density) {
    terms.mean[slot] = density.mean;
    terms.centre[slot] = density.mean;
    if (density.distribution == DISTRIBUTION_NORMAL) {
        terms.slope[slot] = sqrt(0.5 / G_LN2) / density.sd;
        terms.constant[slot] = density_ln(density, density.mean) / G_LN2;
    } else {
        /* Not −∞, which a count of 0 would turn into NaN. */
        terms.slope[slot] = density.mean > 0 ? log2(density.mean) : 2 * LEAST_LN_DENSITY;
        terms.constant[slot] = -density.mean / G_LN2;
    }
}

static gpointer table_log_factorials(G_GNUC_UNUSED gpointer data) {
    static double logarithms[TABLED_COUNTS];
    for (size_t x = 2; x < TABLED_COUNTS; x++)
        logarithms[x] = logarithms[x - 1] + log2((double)x);
    return logarithms;
}

DensityTable *density_table_new(const Model *model, int *emitters, size_t slots, size_t stride) {
    DensityTable *table =
        g_malloc(sizeof *table + (size_t)model->channels.count * sizeof(ChannelTerms));
    table->model = model;
    table->emitters = emitters;
    table->slots = slots;
    table->stride = stride;
    table->channels = (size_t)model->channels.count;
    table->padding = g_new0(double, (1 + 4 * table->channels) * stride);
    for (size_t i = table->slots; i < stride; i++)
        table->padding[i] = -INFINITY;
    for (size_t c = 0; c < table->channels; c++) {
        double *first = table->padding + (1 + 4 * c) * stride;
        table->terms[c] =
            (ChannelTerms){first, first + stride, first + 2 * stride, first + 3 * stride};
        for (size_t i = 0; i < table->slots; i++)
            if (emitters[i] == NO_EMITTER)
                table->terms[c].constant[i] = -INFINITY;
            else
                set_terms(table->terms[c], i, model_density(model, emitters[i], (int)c));
    }
    table->kernels = kernels_for(TILE);
    static GOnce once = G_ONCE_INIT;
    table->log_factorials = g_once(&once, table_log_factorials, NULL);
    return table;
}

DensityTable *density_table_of_states(const Model *model, size_t stride) {
    int states = model_state_count(model);
    int *emitters = g_new(int, states);
    for (int i = 0; i < states; i++)
        emitters[i] = model_is_silent(model, i) ? NO_EMITTER : i;
    return density_table_new(model, emitters, (size_t)states, stride);
}

void density_table_free(DensityTable *table) {
    g_free(table->emitters);
    g_free(table->padding);
    g_free(table);
}

double density_table_large(const DensityTable *table, size_t channel, size_t slot, double x) {
    Density density = {DISTRIBUTION_POISSON, .mean = table->terms[channel].mean[slot]};
    return density_ln(density, x) / G_LN2;
}

bool density_block_place(DensityBlock *block, const DensityTable *table, const double *values,
                         size_t count) {
    if (block->capacity && block->values == values && block->count == count)
        return false;
    if (count >= block->capacity) {
        density_block_clear(block);
        block->capacity = MAX(count, TILE) + 1;
        /* A vector of positions may reach past the last. */
        size_t rows = block->capacity + TILE;
        block->rows = cells_new(rows * table->stride, &block->memory);
        block->offsets = g_new(int64_t, rows);
        block->offsets[0] = 0;
        block->has_shifts = false;
    }
    block->values = values;
    block->count = count;
    return true;
}

void density_block_clear(DensityBlock *block) {
    g_free(block->memory);
    g_free(block->offsets);
}

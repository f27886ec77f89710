#include "hmm/arithmetic.h"

const char *const arithmetic_words[] = {"auto", "exact", "float", NULL};

/* Work is counted in multiplications of machine words, about a nanosecond each. */
static const struct { double bits, work; } automatic = {32768, 4e7}, forced = {4e7, 2e10};

/* Exact counts become parameters, whose size multiplies in the next round. */
enum { AUTOMATIC_COUNT_BITS = 16384, SAMPLED_SYMBOLS = 2000, OVERHEAD_WORDS = 16 };

static double row_bits(const Model *model, Part part, int only_entry, double enough) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Num));
    for (RowId id = {part, 0}; id.index < rows_count(&model->rows, part); id.index++) {
        const Row *row = rows_get(&model->rows, id);
        if (row && only_entry >= 0) {
            Num value = row_at(row, only_entry);
            g_array_append_val(values, value);
        } else if (row) {
            g_array_append_vals(values, row->values, (guint)row->count);
        }
    }
    return nums_denominator_bits((const Num *)values->data, values->len, enough);
}

/* How much the shared denominator grows in a column, on average over the first symbols. */
static double bits_per_column(const Model *model, const Sequence *sequence, double enough) {
    size_t sampled = MIN(sequence_length(sequence), SAMPLED_SYMBOLS);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double total = 0;
    for (size_t t = 0; t < sampled; t++) {
        int symbol = codes_at(sequence->symbols, t);
        if (symbol == SYMBOL_MISSING)
            continue;
        gpointer bits = g_hash_table_lookup(seen, GINT_TO_POINTER(symbol));
        if (!bits) {
            bits = GSIZE_TO_POINTER((size_t)row_bits(model, PART_EMISSION, symbol, enough) + 1);
            g_hash_table_insert(seen, GINT_TO_POINTER(symbol), bits);
        }
        total += (double)GPOINTER_TO_SIZE(bits);
    }
    return total / (double)sampled + row_bits(model, PART_TRANSITION, -1, enough);
}

const NumberSystem *arithmetic_choose(Engine *engine, const Sequence *const *sequences,
                                      size_t count, Arithmetic arithmetic, Job job,
                                      GError **error) {
    const Model *model = engine_model(engine);
    if (arithmetic == ARITHMETIC_FLOAT || model_is_rounded(model))
        return &floating_system;
    bool is_forced = arithmetic == ARITHMETIC_EXACT;
    double most_bits = is_forced           ? forced.bits
                       : job == JOB_COUNTS ? AUTOMATIC_COUNT_BITS
                                           : automatic.bits;
    double most_work = is_forced ? forced.work : automatic.work;
    double columns = 0, arcs = (double)engine_arcs(engine)->count;
    for (size_t s = 0; s < count; s++)
        columns += (double)sequence_length(sequences[s]);
    if (!is_forced && columns * (arcs + 1) * OVERHEAD_WORDS > most_work)
        return &floating_system;

    double step_bits = bits_per_column(model, sequences[0], most_bits / columns) + 1;
    double bits = step_bits * columns + row_bits(model, PART_START, -1, most_bits) +
                  row_bits(model, PART_END, -1, most_bits);
    double words = bits / 64;
    /* A step multiplies a long number by a short one; counting multiplies two long ones. */
    double work = columns * arcs * (OVERHEAD_WORDS + words / 2 * (1 + step_bits / 64));
    if (job == JOB_COUNTS && is_forced)
        work *= sqrt(words);
    if (bits <= most_bits && work <= most_work)
        return &exact_system;
    if (!is_forced)
        return &floating_system;
    return FAIL_NULL(error,
                     "too large for exact arithmetic: %.0f columns of fractions that grow to %.2g "
                     "digits or more, some %.1g operations. `set arithmetic auto` rounds instead",
                     columns, bits * log10(2), work);
}

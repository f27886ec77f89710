#include "hmm/simd/weights.h"

enum {
    ALWAYS_WHOLE = 1 << 17,
    MOST_ZEROS_PER_ENTRY = 4,
    SLOTS_AT_ONCE = 64,
    ENTRIES_AT_ONCE = 512
};

static int entry_count(Slot slot) {
    return slot.emissions && slot.factor.mantissa != 0 ? slot.emissions->count : 0;
}

/* Leaves first[code + 1] at the start of each row; `put` moves it to the end. */
static void index_rows(Weights *table, size_t codes, SlotSource source, const void *data) {
    table->first = g_new0(size_t, codes + 2);
    table->slots = g_new(uint32_t, table->size);
    for (size_t s = 0; s < table->width; s++) {
        Slot slot = source(s, data);
        if (slot.factor.mantissa != 0)
            table->first[2]++;
        for (int e = 0; e < entry_count(slot); e++)
            table->first[slot.emissions->indexes[e] + 3]++;
    }
    for (size_t code = 2; code <= codes; code++)
        table->first[code + 1] += table->first[code];
}

/* The weight's mantissa may be as little as 1/4. */
static inline void put(Weights *table, size_t code, size_t slot, ExtendedDouble weight) {
    size_t position = table->first ? table->first[code + 1]++ : code * table->width + slot;
    if (table->first)
        table->slots[position] = (uint32_t)slot;
    if (weight.exponent > ilogb(LEAST_WEIGHT) + 1) {
        table->entries.values[position] = weight.mantissa * power_of_two(weight.exponent);
        return;
    }
    table->entries.values[position] = weight.mantissa;
    table->entries.shifts[position] = (double)weight.exponent;
    table->is_extended = true;
}

static void put_entries(Weights *table, size_t index, Slot slot, int from, int to) {
    const Num *values = slot.emissions->values;
    ExtendedDouble emission = {0};
    for (int e = from; e < to; e++) {
        /* A smoothed row has one fraction over and over. */
        if (e == from || !num_is_exact(values[e]) || !num_is_same(values[e], values[e - 1]))
            emission = num_to_extended(values[e]);
        ExtendedDouble weight = {slot.factor.mantissa * emission.mantissa,
                                 slot.factor.exponent + emission.exponent};
        put(table, (size_t)slot.emissions->indexes[e] + 1, index, weight);
    }
}

/* Whole rows are filled a patch at a time, which stays in the cache. */
static void put_slots(Weights *table, size_t first, size_t count, const Slot *slots) {
    int longest = 0;
    for (size_t s = 0; s < count; s++) {
        if (slots[s].factor.mantissa != 0)
            put(table, 0, first + s, slots[s].factor);
        longest = MAX(longest, entry_count(slots[s]));
    }
    for (int e = 0; e < longest; e += ENTRIES_AT_ONCE)
        for (size_t s = 0; s < count; s++)
            if (e < entry_count(slots[s]))
                put_entries(table, first + s, slots[s], e,
                            MIN(e + ENTRIES_AT_ONCE, entry_count(slots[s])));
}

void weights_init(Weights *table, size_t width, size_t codes, SlotSource source, const void *data) {
    *table = (Weights){.width = width, .size = width * codes};
    if (codes > 1 && table->size > ALWAYS_WHOLE) {
        size_t entries = 0;
        for (size_t s = 0; s < width; s++) {
            Slot slot = source(s, data);
            if (slot.factor.mantissa != 0)
                entries += 1 + (size_t)entry_count(slot);
        }
        if (table->size > entries * (MOST_ZEROS_PER_ENTRY + 1)) {
            table->size = entries;
            index_rows(table, codes, source, data);
        }
    }
    table->entries = cells_new(table->size, &table->memory);
    size_t at_once = table->first ? 1 : SLOTS_AT_ONCE;
    for (size_t first = 0; first < width; first += at_once) {
        Slot slots[SLOTS_AT_ONCE];
        size_t count = MIN(at_once, width - first);
        for (size_t s = 0; s < count; s++)
            slots[s] = source(first + s, data);
        put_slots(table, first, count, slots);
    }
}

void weights_clear(Weights *table) {
    g_free(table->first);
    g_free(table->slots);
    g_free(table->memory);
}

size_t weights_search(const Weights *table, size_t code, size_t slot) {
    size_t low = table->first[code];
    for (size_t count = table->first[code + 1] - low; count > 1; count -= count / 2)
        low += table->slots[low + count / 2] <= slot ? count / 2 : 0;
    return low;
}

void weights_expand(const Weights *table, Cells entries, size_t code, Cells row) {
    memset(row.values, 0, table->width * sizeof(double));
    for (size_t e = table->first[code]; e < table->first[code + 1]; e++) {
        row.values[table->slots[e]] = entries.values[e];
        row.shifts[table->slots[e]] = entries.shifts[e];
    }
}

void weights_compress(const Weights *table, Cells entries, size_t code, Cells row) {
    for (size_t e = table->first[code]; e < table->first[code + 1]; e++) {
        entries.values[e] = row.values[table->slots[e]];
        entries.shifts[e] = row.shifts[table->slots[e]];
    }
}

#include "hmm/model/row.h"

enum { GROWTH_OF_A_FULL_ROW = 64, WIDEST_NARROW_ROW = 8 };

/* Training makes many rows in each round, so a narrow one is a single piece of memory. */
static bool is_narrow(int width) {
    return width <= WIDEST_NARROW_ROW;
}

Row *row_new(int width) {
    int capacity = is_narrow(width) ? width : 0;
    Row *row = g_malloc(sizeof(Row) + (size_t)capacity * ROW_ENTRY_BYTES);
    *row = (Row){.holders = 1, .width = width, .capacity = capacity};
    if (is_narrow(width)) {
        row->values = row->room;
        row->indexes = (int *)(row->room + capacity);
    }
    return row;
}

static void reserve(Row *row, int capacity) {
    row->capacity = capacity;
    row->indexes = g_renew(int, row->indexes, capacity);
    row->values = g_renew(Num, row->values, capacity);
    if (row->places)
        row->places = g_realloc(row->places, (gsize)capacity);
}

Row *row_of_zeros(const Row *shape, int width) {
    Row *row = row_new(width);
    row->count = shape ? shape->count : width;
    if (row->count > row->capacity)
        reserve(row, row->count);
    for (int e = 0; e < row->count; e++) {
        row->indexes[e] = shape ? shape->indexes[e] : e;
        row->values[e] = NUM_ZERO;
    }
    return row;
}

Row *row_from_values(const Num *values, int width, Typed typed) {
    Row *row = row_new(width);
    row->typed = typed;
    for (int k = 0; k < width; k++)
        row_append(row, k, values[k]);
    return row;
}

Row *row_uniform(int width, Num each) {
    Row *row = row_new(width);
    g_auto(Num) reduced = num_reduced(each);
    for (int k = 0; k < width; k++)
        row_append(row, k, reduced);
    return row;
}

Row *row_ref(const Row *row) {
    Row *held = (Row *)row;
    if (held)
        held->holders++;
    return held;
}

void row_unref(Row *row) {
    /* A last holder can meet no other thread, and so spares the slow subtraction. */
    if (!row || (row->holders > 1 && --row->holders > 0))
        return;
    for (int e = 0; e < row->count; e++)
        if (row->values[e].kind == NUM_BIG)
            num_clear(&row->values[e]);
    if (row->values != row->room) {
        g_free(row->indexes);
        g_free(row->values);
    }
    g_free(row->places);
    g_free(row);
}

void row_append(Row *row, int index, Num value) {
    if (num_is_zero(value))
        return;
    if (row->count == row->capacity) {
        /* A row that has begun with no zeros is likely to go on so. */
        bool looks_full =
            index == row->count && (size_t)index * GROWTH_OF_A_FULL_ROW >= (size_t)row->width;
        reserve(row, looks_full ? row->width : MIN(row->width, MAX(8, 2 * row->capacity)));
    }
    if (value.kind == NUM_BIG) {
        value = num_reduced(value);
        row->long_bytes += num_held_bytes(value);
    }
    if (row->places)
        row->places[row->count] = 0;
    row->indexes[row->count] = index;
    row->values[row->count++] = value;
    row->rounded |= !num_is_exact(value);
    row->computed = true;
}

static void set_places(Row *row, int position, int places) {
    if (places <= 0)
        return;
    if (!row->places)
        row->places = g_malloc0((gsize)row->capacity);
    row->places[position] = (guint8)MIN(places, G_MAXUINT8);
}

void row_append_literal(Row *row, int index, const Literal *literal) {
    bool computed = row->computed;
    row_append(row, index, literal->value);
    row->computed = computed;
    if (num_is_zero(literal->value))
        return;
    row->typed = MAX(row->typed, literal->typed);
    set_places(row, row->count - 1, literal->places);
}

int row_position(const Row *row, int index) {
    if (row->count == row->width)
        return index;
    int low = 0, high = row->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (row->indexes[middle] < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low < row->count && row->indexes[low] == index ? low : -1;
}

Num row_at(const Row *row, int index) {
    int position = row ? row_position(row, index) : -1;
    return position < 0 ? NUM_ZERO : row->values[position];
}

int row_places(const Row *row, int index) {
    int position = row && row->places ? row_position(row, index) : -1;
    return position < 0 ? 0 : row->places[position];
}

Nums *row_values(const Row *row) {
    Nums *values = nums_new((size_t)row->width);
    for (int e = 0; e < row->count; e++)
        values->at[row->indexes[e]] = num_copy(row->values[e]);
    return values;
}

Num row_sum(const Row *row) {
    return row ? num_sum(row->values, (size_t)row->count) : NUM_ZERO;
}

Row *row_scaled(const Row *row, Num factor) {
    Row *scaled = row_new(row->width);
    scaled->typed = row->typed;
    for (int e = 0; e < row->count; e++) {
        g_auto(Num) value = num_mul(row->values[e], factor);
        row_append(scaled, row->indexes[e], value);
    }
    return scaled;
}

Row *row_moved(const Row *row, const int *moved, int width) {
    g_autoptr(Nums) values = nums_new((size_t)width);
    for (int e = 0; e < row->count; e++)
        values->at[moved[row->indexes[e]]] = num_copy(row->values[e]);
    Row *result = row_from_values(values->at, width, row->typed);
    for (int e = 0; row->places && e < row->count; e++)
        set_places(result, row_position(result, moved[row->indexes[e]]), row->places[e]);
    result->computed = row->computed;
    return result;
}

bool row_equal(const Row *a, const Row *b) {
    if (a == b || !a || !b)
        return a == b;
    if (a->count != b->count)
        return false;
    for (int e = 0; e < a->count; e++)
        if (a->indexes[e] != b->indexes[e] || num_rank(a->values[e], b->values[e]) != 0)
            return false;
    return true;
}

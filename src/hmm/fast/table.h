/* A row of weights for each code. A code is a symbol plus one, as Codes stores it, so row 0 is for
 * a missing symbol. A large table that is mostly zeros keeps only its other entries. */
#pragma once

#include "hmm/fast/cells.h"
#include "hmm/row.h"

/* What one slot of each row holds: `factor`, times the symbol's entry in `emissions`. */
typedef struct {
    Wide factor;
    const Row *emissions;
} Slot;

typedef struct {
    size_t width, size; /* of a row; of all the entries */
    size_t *first;      /* where each row's entries begin; NULL if whole rows are kept */
    uint32_t *slots;    /* the slot of each entry, ascending in a row */
    Cells entries;
    bool is_wide; /* some weight is too small for the plain kernels */
    void *memory;
} Table;

/* Takes the slots one at a time, so that a large matrix needs no list of them. */
typedef Slot (*SlotSource)(size_t slot, const void *data);

void table_init(Table *table, size_t width, size_t codes, SlotSource source, const void *data);
void table_clear(Table *table);

/* Where an entry that is not 0 is kept. */
size_t table_position(const Table *table, size_t code, size_t slot);

void table_expand(const Table *table, Cells entries, size_t code, Cells row);
void table_compress(const Table *table, Cells entries, size_t code, Cells row);

/* A row of `entries`, which are the table's own or sums in their shape. It may be in `room`. */
static inline Cells table_row(const Table *table, Cells entries, size_t code, Cells room) {
    if (!table->first)
        return cells_from(entries, code * table->width);
    table_expand(table, entries, code, room);
    return room;
}

/* Keeps the changes to a row that table_row gave. */
static inline void table_keep_row(const Table *table, Cells entries, size_t code, Cells row) {
    if (table->first)
        table_compress(table, entries, code, row);
}

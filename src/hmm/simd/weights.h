/* A row of weights for each code. A code is a symbol plus one, as IndexList stores it, so row 0 is
 * for a missing symbol. A large table that is mostly zeros keeps only its other entries. */
#pragma once

#include "hmm/model/row.h"
#include "hmm/simd/cells.h"

/* What one slot of each row holds: `factor`, times the symbol's entry in `emissions`. */
typedef struct {
    ExtendedDouble factor;
    const Row *emissions;
} Slot;

typedef struct {
    size_t width, size; /* of a row; of all the entries */
    size_t *first;      /* where each row's entries begin; NULL if whole rows are kept */
    uint32_t *slots;    /* the slot of each entry, ascending in a row */
    Cells entries;
    bool is_extended; /* some weight is too small for the plain kernels */
    void *memory;
} Weights;

/* Takes the slots one at a time, so that a large matrix needs no list of them. */
typedef Slot (*SlotSource)(size_t slot, const void *data);

void weights_init(Weights *table, size_t width, size_t codes, SlotSource source, const void *data);
void weights_clear(Weights *table);

size_t weights_search(const Weights *table, size_t code, size_t slot);

/* Where an entry that is not 0 is kept. */
static inline size_t weights_position(const Weights *table, size_t code, size_t slot) {
    return table->first ? weights_search(table, code, slot) : code * table->width + slot;
}

void weights_expand(const Weights *table, Cells entries, size_t code, Cells row);
void weights_compress(const Weights *table, Cells entries, size_t code, Cells row);

/* A row of `entries`, which are the table's own or sums in their shape. It may be in `room`. */
static inline Cells weights_row(const Weights *table, Cells entries, size_t code, Cells room) {
    if (!table->first)
        return cells_from(entries, code * table->width);
    weights_expand(table, entries, code, room);
    return room;
}

/* Keeps the changes to a row that weights_row gave. */
static inline void weights_keep_row(const Weights *table, Cells entries, size_t code, Cells row) {
    if (table->first)
        weights_compress(table, entries, code, row);
}

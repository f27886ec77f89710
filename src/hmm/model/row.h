/* One row of probabilities or counts. It holds the entries that are not zero. Shared rows never
 * change. */
#pragma once

#include "hmm/num/literal.h"

#include <stdatomic.h>

typedef struct {
    atomic_int holders;
    int width;
    int count, capacity;
    int *indexes; /* ascending */
    Num *values;
    guint8 *places; /* for row_places; NULL until a decimal is typed */
    Typed typed;    /* how its author wrote it, which is how it is shown and saved */
    bool rounded;
    bool computed;     /* some entry was not typed */
    double long_bytes; /* that its values hold, by num_held_bytes */
    Num room[];        /* for the values and then the indexes of a narrow row */
} Row;

enum { ROW_ENTRY_BYTES = sizeof(int) + sizeof(Num) };

Row *row_new(int width);
/* Zeros to add to, at the indexes of `shape`; without one, at all of `width`. */
Row *row_of_zeros(const Row *shape, int width);
/* From `width` values, which stay the caller's. */
Row *row_from_values(const Num *values, int width, Typed typed);
/* With `each` in every entry. */
Row *row_uniform(int width, Num each);
Row *row_ref(const Row *row);
void row_unref(Row *row); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Row, row_unref)

/* Building: indexes must ascend. */
void row_append(Row *row, int index, Num value);
/* Also notes how the entry was typed. */
void row_append_literal(Row *row, int index, const Literal *literal);

/* Where `values` has an entry, or -1. */
int row_position(const Row *row, int index);
/* Borrowed. A null row is all zeros. */
Num row_at(const Row *row, int index);
/* The decimal places typed for an entry; 0 if it is 0, or was not typed as a decimal. */
int row_places(const Row *row, int index);
Nums *row_values(const Row *row);
Num row_sum(const Row *row);
Row *row_scaled(const Row *row, Num factor);
/* The same entries, with entry k at index `moved[k]` of a row of `width`. */
Row *row_moved(const Row *row, const int *moved, int width);
bool row_equal(const Row *a, const Row *b);

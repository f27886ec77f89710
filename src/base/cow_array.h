/* Numbered items that are counted by reference. Copies share what they have in common, so keeping
 * one for `undo` before each change costs the same however many items there are. NULL is empty. */
#pragma once

#include <glib.h>

enum { COW_ARRAY_LEVEL_BITS = 7, COW_ARRAY_BRANCHES = 1 << COW_ARRAY_LEVEL_BITS };

typedef struct {
    void (*ref)(gpointer item);
    void (*unref)(gpointer item);
} ItemRefs;

/* A node. At level 0 it holds items, and above that nodes. */
typedef struct {
    gatomicrefcount holders;
    guint level, width;
    const ItemRefs *kind;
    gpointer at[];
} CowArray;

/* Each takes NULL. */
CowArray *cow_array_ref(CowArray *array);
void cow_array_unref(CowArray *array);

static inline guint cow_array_branch(const CowArray *array, guint index) {
    return index >> (array->level * COW_ARRAY_LEVEL_BITS) & (COW_ARRAY_BRANCHES - 1);
}

/* `index` is below the array's size. */
static inline gpointer cow_array_at(const CowArray *array, guint index) {
    while (array && array->level)
        array = array->at[cow_array_branch(array, index)];
    return array ? array->at[cow_array_branch(array, index)] : NULL;
}

/* Takes over `item`, which may be NULL. Other holders do not see the change. A array keeps the size
 * and the kind that it was first given. */
void cow_array_put(CowArray **array, guint size, const ItemRefs *kind, guint index, gpointer item);

/* The first index from `from` on with an item that `other`, which is of the same size, does not
 * have there; or G_MAXUINT. */
guint cow_array_next_apart(const CowArray *array, const CowArray *other, guint from);

/* Numbered items that are counted by reference. Copies share what they have in common, so keeping
 * one for `undo` before each change costs the same however many items there are. NULL is empty. */
#pragma once

#include <glib.h>

enum { SHARED_ARRAY_LEVEL_BITS = 7, SHARED_ARRAY_BRANCHES = 1 << SHARED_ARRAY_LEVEL_BITS };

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
} SharedArray;

/* Each takes NULL. */
SharedArray *shared_array_ref(SharedArray *array);
void shared_array_unref(SharedArray *array);

static inline guint shared_array_branch(const SharedArray *array, guint index) {
    return index >> (array->level * SHARED_ARRAY_LEVEL_BITS) & (SHARED_ARRAY_BRANCHES - 1);
}

/* `index` is below the array's size. */
static inline gpointer shared_array_at(const SharedArray *array, guint index) {
    while (array && array->level)
        array = array->at[shared_array_branch(array, index)];
    return array ? array->at[shared_array_branch(array, index)] : NULL;
}

/* Takes over `item`, which may be NULL. Other holders do not see the change. A array keeps the size
 * and the kind that it was first given. */
void shared_array_put(SharedArray **array, guint size, const ItemRefs *kind, guint index,
                      gpointer item);

/* The first index from `from` on with an item that `other`, which is of the same size, does not
 * have there; or G_MAXUINT. */
guint shared_array_next_apart(const SharedArray *array, const SharedArray *other, guint from);

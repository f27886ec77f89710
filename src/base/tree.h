/* Numbered items that are counted by reference. Copies share what they have in common, so keeping
 * one for `undo` before each change costs the same however many items there are. NULL is empty. */
#pragma once

#include <glib.h>

enum { TREE_LEVEL_BITS = 7, TREE_BRANCHES = 1 << TREE_LEVEL_BITS };

typedef struct {
    void (*ref)(gpointer item);
    void (*unref)(gpointer item);
} ItemKind;

/* A node. At level 0 it holds items, and above that nodes. */
typedef struct {
    gatomicrefcount holders;
    guint level, width;
    const ItemKind *kind;
    gpointer at[];
} Tree;

/* Each takes NULL. */
Tree *tree_ref(Tree *tree);
void tree_unref(Tree *tree);

static inline guint tree_branch(const Tree *tree, guint index) {
    return index >> (tree->level * TREE_LEVEL_BITS) & (TREE_BRANCHES - 1);
}

/* `index` is below the tree's size. */
static inline gpointer tree_at(const Tree *tree, guint index) {
    while (tree && tree->level)
        tree = tree->at[tree_branch(tree, index)];
    return tree ? tree->at[tree_branch(tree, index)] : NULL;
}

/* Takes over `item`, which may be NULL. Other holders do not see the change. A tree keeps the size
 * and the kind that it was first given. */
void tree_put(Tree **tree, guint size, const ItemKind *kind, guint index, gpointer item);

/* The first index from `from` on with an item that `other`, which is of the same size, does not
 * have there; or G_MAXUINT. */
guint tree_next_apart(const Tree *tree, const Tree *other, guint from);

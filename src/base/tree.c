#include "base/tree.h"

Tree *tree_ref(Tree *tree) {
    if (tree)
        g_atomic_ref_count_inc(&tree->holders);
    return tree;
}

void tree_unref(Tree *tree) {
    if (!tree || !g_atomic_ref_count_dec(&tree->holders))
        return;
    for (guint k = 0; k < tree->width; k++)
        if (tree->level)
            tree_unref(tree->at[k]);
        else if (tree->at[k])
            tree->kind->unref(tree->at[k]);
    g_free(tree);
}

static Tree *node_new(guint level, guint width, const ItemKind *kind) {
    Tree *node = g_malloc0(sizeof(Tree) + width * sizeof(gpointer));
    g_atomic_ref_count_init(&node->holders);
    node->level = level;
    node->width = width;
    node->kind = kind;
    return node;
}

static Tree *root_new(guint size, const ItemKind *kind) {
    guint level = 0, last = size - 1;
    for (; last >= TREE_BRANCHES; last >>= TREE_LEVEL_BITS)
        level++;
    return node_new(level, last + 1, kind);
}

/* Takes over `node`, and returns one like it that has no other holder. */
static Tree *unshared(Tree *node) {
    if (g_atomic_ref_count_compare(&node->holders, 1))
        return node;
    Tree *own = node_new(node->level, node->width, node->kind);
    for (guint k = 0; k < node->width; k++) {
        own->at[k] = node->at[k];
        if (node->level)
            tree_ref(node->at[k]);
        else if (node->at[k])
            node->kind->ref(node->at[k]);
    }
    tree_unref(node);
    return own;
}

void tree_put(Tree **tree, guint size, const ItemKind *kind, guint index, gpointer item) {
    Tree *node = *tree = *tree ? unshared(*tree) : root_new(size, kind);
    while (node->level) {
        gpointer *below = &node->at[tree_branch(node, index)];
        node = *below = *below ? unshared(*below) : node_new(node->level - 1, TREE_BRANCHES, kind);
    }
    gpointer old = node->at[tree_branch(node, index)];
    node->at[tree_branch(node, index)] = item;
    if (old)
        kind->unref(old);
}

guint tree_next_apart(const Tree *tree, const Tree *other, guint from) {
    if (!tree || tree == other)
        return G_MAXUINT;
    guint shift = tree->level * TREE_LEVEL_BITS;
    for (guint k = from >> shift; k < tree->width; k++) {
        gconstpointer ours = tree->at[k], theirs = other ? other->at[k] : NULL;
        if (!ours || ours == theirs)
            continue;
        guint first = k << shift;
        guint within = tree->level ? tree_next_apart(ours, theirs, MAX(from, first) - first) : 0;
        if (within != G_MAXUINT)
            return first + within;
    }
    return G_MAXUINT;
}

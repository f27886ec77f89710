#include "base/cow_array.h"

CowArray *cow_array_ref(CowArray *array) {
    if (array)
        g_atomic_ref_count_inc(&array->holders);
    return array;
}

void cow_array_unref(CowArray *array) {
    if (!array || !g_atomic_ref_count_dec(&array->holders))
        return;
    for (guint k = 0; k < array->width; k++)
        if (array->level)
            cow_array_unref(array->at[k]);
        else if (array->at[k])
            array->kind->unref(array->at[k]);
    g_free(array);
}

static CowArray *node_new(guint level, guint width, const ItemRefs *kind) {
    CowArray *node = g_malloc0(sizeof(CowArray) + width * sizeof(gpointer));
    g_atomic_ref_count_init(&node->holders);
    node->level = level;
    node->width = width;
    node->kind = kind;
    return node;
}

static CowArray *root_new(guint size, const ItemRefs *kind) {
    guint level = 0, last = size - 1;
    for (; last >= COW_ARRAY_BRANCHES; last >>= COW_ARRAY_LEVEL_BITS)
        level++;
    return node_new(level, last + 1, kind);
}

/* Takes over `node`, and returns one like it that has no other holder. */
static CowArray *unshared(CowArray *node) {
    if (g_atomic_ref_count_compare(&node->holders, 1))
        return node;
    CowArray *own = node_new(node->level, node->width, node->kind);
    for (guint k = 0; k < node->width; k++) {
        own->at[k] = node->at[k];
        if (node->level)
            cow_array_ref(node->at[k]);
        else if (node->at[k])
            node->kind->ref(node->at[k]);
    }
    cow_array_unref(node);
    return own;
}

void cow_array_put(CowArray **array, guint size, const ItemRefs *kind, guint index, gpointer item) {
    CowArray *node = *array = *array ? unshared(*array) : root_new(size, kind);
    while (node->level) {
        gpointer *below = &node->at[cow_array_branch(node, index)];
        node = *below =
            *below ? unshared(*below) : node_new(node->level - 1, COW_ARRAY_BRANCHES, kind);
    }
    gpointer old = node->at[cow_array_branch(node, index)];
    node->at[cow_array_branch(node, index)] = item;
    if (old)
        kind->unref(old);
}

guint cow_array_next_apart(const CowArray *array, const CowArray *other, guint from) {
    if (!array || array == other)
        return G_MAXUINT;
    guint shift = array->level * COW_ARRAY_LEVEL_BITS;
    for (guint k = from >> shift; k < array->width; k++) {
        gconstpointer ours = array->at[k], theirs = other ? other->at[k] : NULL;
        if (!ours || ours == theirs)
            continue;
        guint first = k << shift;
        guint within =
            array->level ? cow_array_next_apart(ours, theirs, MAX(from, first) - first) : 0;
        if (within != G_MAXUINT)
            return first + within;
    }
    return G_MAXUINT;
}

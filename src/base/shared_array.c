#include "base/shared_array.h"

SharedArray *shared_array_ref(SharedArray *array) {
    if (array)
        g_atomic_ref_count_inc(&array->holders);
    return array;
}

void shared_array_unref(SharedArray *array) {
    if (!array || !g_atomic_ref_count_dec(&array->holders))
        return;
    for (guint k = 0; k < array->width; k++)
        if (array->level)
            shared_array_unref(array->at[k]);
        else if (array->at[k])
            array->kind->unref(array->at[k]);
    g_free(array);
}

static SharedArray *node_new(guint level, guint width, const ItemRefs *kind) {
    SharedArray *node = g_malloc0(sizeof(SharedArray) + width * sizeof(gpointer));
    g_atomic_ref_count_init(&node->holders);
    node->level = level;
    node->width = width;
    node->kind = kind;
    return node;
}

static SharedArray *root_new(guint size, const ItemRefs *kind) {
    guint level = 0, last = size - 1;
    for (; last >= SHARED_ARRAY_BRANCHES; last >>= SHARED_ARRAY_LEVEL_BITS)
        level++;
    return node_new(level, last + 1, kind);
}

/* Takes over `node`, and returns one like it that has no other holder. */
static SharedArray *unshared(SharedArray *node) {
    if (g_atomic_ref_count_compare(&node->holders, 1))
        return node;
    SharedArray *own = node_new(node->level, node->width, node->kind);
    for (guint k = 0; k < node->width; k++) {
        own->at[k] = node->at[k];
        if (node->level)
            shared_array_ref(node->at[k]);
        else if (node->at[k])
            node->kind->ref(node->at[k]);
    }
    shared_array_unref(node);
    return own;
}

void shared_array_put(SharedArray **array, guint size, const ItemRefs *kind, guint index,
                      gpointer item) {
    SharedArray *node = *array = *array ? unshared(*array) : root_new(size, kind);
    while (node->level) {
        gpointer *below = &node->at[shared_array_branch(node, index)];
        node = *below =
            *below ? unshared(*below) : node_new(node->level - 1, SHARED_ARRAY_BRANCHES, kind);
    }
    gpointer old = node->at[shared_array_branch(node, index)];
    node->at[shared_array_branch(node, index)] = item;
    if (old)
        kind->unref(old);
}

guint shared_array_next_apart(const SharedArray *array, const SharedArray *other, guint from) {
    if (!array || array == other)
        return G_MAXUINT;
    guint shift = array->level * SHARED_ARRAY_LEVEL_BITS;
    for (guint k = from >> shift; k < array->width; k++) {
        gconstpointer ours = array->at[k], theirs = other ? other->at[k] : NULL;
        if (!ours || ours == theirs)
            continue;
        guint first = k << shift;
        guint within =
            array->level ? shared_array_next_apart(ours, theirs, MAX(from, first) - first) : 0;
        if (within != G_MAXUINT)
            return first + within;
    }
    return G_MAXUINT;
}

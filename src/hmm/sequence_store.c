#include "hmm/sequence_store.h"

#include "base/limits.h"

enum { LEVELS = 3, LEVEL_BITS = 7, BRANCHES = 1 << LEVEL_BITS };
G_STATIC_ASSERT(MAX_SEQUENCES <= 1 << (LEVELS * LEVEL_BITS));

/* A node of a tree. At level 0 it holds sequences, and above that nodes. */
struct SequenceStore {
    gatomicrefcount holders;
    int level;
    gpointer at[BRANCHES];
};

static guint branch(guint index, int level) {
    return index >> (level * LEVEL_BITS) & (BRANCHES - 1);
}

SequenceStore *sequence_store_ref(SequenceStore *store) {
    if (store)
        g_atomic_ref_count_inc(&store->holders);
    return store;
}

void sequence_store_unref(SequenceStore *store) {
    if (!store || !g_atomic_ref_count_dec(&store->holders))
        return;
    for (int k = 0; k < BRANCHES; k++)
        if (store->level)
            sequence_store_unref(store->at[k]);
        else if (store->at[k])
            sequence_unref(store->at[k]);
    g_free(store);
}

const Sequence *sequence_store_at(const SequenceStore *store, guint index) {
    while (store->level)
        store = store->at[branch(index, store->level)];
    return store->at[branch(index, 0)];
}

/* Takes over `node`, and returns one like it that has no other holder. */
static SequenceStore *unshared(SequenceStore *node, int level) {
    if (node && g_atomic_ref_count_compare(&node->holders, 1))
        return node;
    SequenceStore *own = g_new0(SequenceStore, 1);
    g_atomic_ref_count_init(&own->holders);
    own->level = level;
    for (int k = 0; node && k < BRANCHES; k++)
        if (node->at[k])
            own->at[k] =
                level ? (gpointer)sequence_store_ref(node->at[k]) : sequence_ref(node->at[k]);
    sequence_store_unref(node);
    return own;
}

void sequence_store_put(SequenceStore **store, guint index, const Sequence *sequence) {
    SequenceStore *node = *store = unshared(*store, LEVELS - 1);
    while (node->level) {
        gpointer *below = &node->at[branch(index, node->level)];
        node = *below = unshared(*below, node->level - 1);
    }
    Sequence *old = node->at[branch(index, 0)];
    node->at[branch(index, 0)] = sequence_ref(sequence);
    if (old)
        sequence_unref(old);
}

static double codes_bytes_apart(const Codes *codes, const Codes *other) {
    bool shared = !codes || (other && codes->data == other->data);
    return shared ? 0 : (double)codes->length * codes->width;
}

static double sequence_bytes_apart(const Sequence *sequence, const Sequence *other) {
    return SEQUENCE_OVERHEAD_BYTES +
           codes_bytes_apart(sequence->symbols, other ? other->symbols : NULL) +
           codes_bytes_apart(sequence->labels, other ? other->labels : NULL);
}

double sequence_store_bytes_apart(const SequenceStore *store, const SequenceStore *other) {
    double bytes = 0;
    for (int k = 0; store && store != other && k < BRANCHES; k++) {
        gconstpointer ours = store->at[k], theirs = other ? other->at[k] : NULL;
        if (ours && ours != theirs)
            bytes += store->level ? sequence_store_bytes_apart(ours, theirs)
                                  : sequence_bytes_apart(ours, theirs);
    }
    return bytes;
}

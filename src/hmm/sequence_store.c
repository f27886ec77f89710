#include "hmm/sequence_store.h"

#include "base/limits.h"

static void hold(gpointer sequence) {
    sequence_ref(sequence);
}

static void release(gpointer sequence) {
    sequence_unref(sequence);
}

void sequence_store_put(Tree **store, guint index, const Sequence *sequence) {
    static const ItemKind kind = {hold, release};
    tree_put(store, MAX_SEQUENCES, &kind, index, sequence_ref(sequence));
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

double sequence_store_bytes_apart(const Tree *store, const Tree *other) {
    double bytes = 0;
    for (guint s = 0; (s = tree_next_apart(store, other, s)) != G_MAXUINT; s++)
        bytes += sequence_bytes_apart(tree_at(store, s), tree_at(other, s));
    return bytes;
}

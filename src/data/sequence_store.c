#include "data/sequence_store.h"

#include "base/limits.h"

static void hold(gpointer sequence) {
    sequence_ref(sequence);
}

static void release(gpointer sequence) {
    sequence_unref(sequence);
}

void sequence_store_put(CowArray **store, guint index, const Sequence *sequence) {
    static const ItemRefs kind = {hold, release};
    cow_array_put(store, MAX_SEQUENCES, &kind, index, sequence_ref(sequence));
}

static double index_list_bytes_apart(const IndexList *codes, const IndexList *other) {
    bool shared = !codes || (other && codes->data == other->data);
    return shared ? 0 : (double)codes->length * codes->width;
}

static double sequence_bytes_apart(const Sequence *sequence, const Sequence *other) {
    return SEQUENCE_OVERHEAD_BYTES +
           index_list_bytes_apart(sequence->symbols, other ? other->symbols : NULL) +
           index_list_bytes_apart(sequence->labels, other ? other->labels : NULL);
}

double sequence_store_bytes_apart(const CowArray *store, const CowArray *other) {
    double bytes = 0;
    for (guint s = 0; (s = cow_array_next_apart(store, other, s)) != G_MAXUINT; s++)
        bytes += sequence_bytes_apart(cow_array_at(store, s), cow_array_at(other, s));
    return bytes;
}

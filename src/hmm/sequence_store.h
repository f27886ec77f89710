/* A numbered set of sequences. Copies share what they have in common, so that keeping one for
 * `undo` before each change costs the same however many sequences there are. NULL is empty. */
#pragma once

#include "hmm/sequence.h"

typedef struct SequenceStore SequenceStore;

SequenceStore *sequence_store_ref(SequenceStore *store);
void sequence_store_unref(SequenceStore *store);

const Sequence *sequence_store_at(const SequenceStore *store, guint index);
/* Shares `sequence`. Other holders of the store do not see the change. */
void sequence_store_put(SequenceStore **store, guint index, const Sequence *sequence);

/* About the memory that `store` holds and `other` does not. */
double sequence_store_bytes_apart(const SequenceStore *store, const SequenceStore *other);

/* A numbered set of sequences. */
#pragma once

#include "base/tree.h"
#include "hmm/sequence.h"

/* Shares `sequence`. Other holders of the store do not see the change. */
void sequence_store_put(Tree **store, guint index, const Sequence *sequence);

/* About the memory that `store` holds and `other` does not. */
double sequence_store_bytes_apart(const Tree *store, const Tree *other);

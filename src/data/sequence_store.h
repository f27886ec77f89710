/* A numbered set of sequences. */
#pragma once

#include "base/cow_array.h"
#include "data/sequence.h"

/* Shares `sequence`. Other holders of the store do not see the change. */
void sequence_store_put(CowArray **store, guint index, const Sequence *sequence);

/* About the memory that `store` holds and `other` does not. */
double sequence_store_bytes_apart(const CowArray *store, const CowArray *other);

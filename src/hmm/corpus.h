/* Jobs over many sequences at once. */
#pragma once

#include "hmm/counts.h"

/* The product of the likelihoods. */
Num corpus_likelihood(Engine *engine, Sequences sequences, const NumberSystem *system);

typedef enum { DECODE_VITERBI, DECODE_POSTERIOR } Decoder;

/* A Codes for each sequence, or NULL where it is impossible. */
GPtrArray *corpus_decode(Engine *engine, Sequences sequences, const NumberSystem *system,
                         Decoder decoder);

/* Viterbi's paths as above, and the product of their probabilities. */
GPtrArray *corpus_best_paths(Engine *engine, Sequences sequences, const NumberSystem *system,
                             Num *probability);

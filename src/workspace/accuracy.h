/* A decoding, compared with the labels. */
#pragma once

#include "workspace/decoding.h"

typedef struct {
    size_t right, of;
} HitCount;

typedef struct {
    HitCount symbols, unknown, sequences;
} Accuracy;

/* Over the sequences that have labels. */
Accuracy decoding_accuracy(const Decoding *decoding);

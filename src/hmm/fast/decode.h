/* Paths, in floating arithmetic. Each function returns 0 for an impossible sequence, and its path
 * then means nothing. */
#pragma once

#include "hmm/fast/walk.h"

/* Returns the path's probability. */
Wide decode_viterbi(Walk *walk, const Sequence *sequence, Codes *path);

/* Returns the likelihood. */
Wide decode_posterior(Walk *walk, const Sequence *sequence, Codes *path);

/* Counts along known paths. They are whole numbers, so no fractions are added. */
#pragma once

#include "hmm/counts.h"

/* `paths` has one for each sequence, or NULL where there is none. The model needs only its names.
 */
Rows census_take(const Model *model, Sequences sequences, const Codes *const *paths, Watch *watch);

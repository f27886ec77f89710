/* Where the chain is now, and where it goes next. */
#pragma once

#include "hmm/study.h"

/* α over its column's sum. Fails if the symbols so far are impossible. */
Nums *study_filter(Study *study, size_t column, GError **error);

/* The filter of the column before, moved one step; past the data, the last filter moved on; with
 * no data, the start moved on. It sums to less than 1 where the model may have stopped. The rows
 * are rescaled. */
Nums *study_predict(Study *study, size_t column, GError **error);

/* A distribution over states, `steps` transitions later. The engine must be ready. */
Nums *study_move_on(Study *study, const Nums *states, size_t steps, GError **error);

/* The chance of each symbol on the step out of `before`; out of the start if that is NULL, which
 * is for a first column that emits. */
Nums *predict_symbols(const Model *model, const Nums *before);

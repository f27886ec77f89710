/* Baum-Welch's E step, in floating arithmetic. */
#pragma once

#include "infer/count_sums.h"
#include "infer/counts.h"

/* Fills a new sum, and sets the `probability` and `impossible` of `counts`. */
void expect_counts(CountSums *count_sums, CompiledModel *compiled, Sequences sequences,
                   Counts *counts);

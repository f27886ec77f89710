/* Baum-Welch's E step, in floating arithmetic. */
#pragma once

#include "hmm/counts.h"
#include "hmm/tally.h"

/* Fills a new tally, and sets the `probability` and `impossible` of `counts`. */
void expect_counts(Tally *tally, Engine *engine, Sequences sequences, Counts *counts);

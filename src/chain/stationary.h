/* The long run of the Markov chain under a model, with its rows rescaled. */
#pragma once

#include "workspace/analysis.h"

/* One stationary distribution for each closed class of states, as Nums. Every mixture of them is
 * stationary too, so it is unique only if there is just one. */
GPtrArray *chain_stationary(Analysis *analysis, GError **error);

/* The expected number of consecutive steps in a state. Fails if it is never left. */
bool chain_duration(Analysis *analysis, int state, Num *duration, GError **error);

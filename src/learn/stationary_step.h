/* The M step under `start stationary`. The start then depends on the transitions, so their best
 * values are no longer ratios of counts, and have to be searched for. */
#pragma once

#include "learn/reestimate.h"

/* `model` has the ratios of counts. Moves its transitions to where
 *     Σ starts(j) · ln stationary(j)  +  Σ moves(i,j) · ln a(i,j)
 * is largest, and gives it their stationary distribution as its start. */
void reestimate_stationary(const Reestimation *reestimation, Model *model);

/* Why a sequence cannot happen. */
#pragma once

#include "hmm/solver.h"

/* Of an impossible sequence: "it ends at position 3, where only Y is left, and ...". */
char *diagnose_impossible(Solver *solver);

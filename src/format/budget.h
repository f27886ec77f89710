/* A short literal can be a long number: 1e-9999 takes 4 kB. Readers keep a running total. */
#pragma once

#include "base/error.h"
#include "num/num.h"

bool budget_spend(double *bytes_so_far, Num value, GError **error);

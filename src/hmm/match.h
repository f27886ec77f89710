/* Pairs the states of two models of the same shape, whatever they are called. */
#pragma once

#include "hmm/model.h"

/* For each state of `model`, the state of `other` that plays its part. */
int *match_states(const Model *model, const Model *other);

/* The other model's counterpart of a parameter. */
Parameter match_parameter(const Model *model, const int *match, Parameter parameter);

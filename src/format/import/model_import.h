/* Loads a model from a file of any kind that hmmlab knows. */
#pragma once

#include "format/import/layout.h"
#include "format/import/source.h"
#include "hmm/problem.h"

/* A whole model; or, if the options name a part, `in_hand` with that part from a table. If the
 * only fault is a row's sum, it sets the error and still returns the problem. */
Problem *model_import(const Problem *in_hand, Source *source, const MatrixOptions *options,
                      GPtrArray *notes, GError **error);

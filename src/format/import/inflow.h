/* The bytes of a stream, inflated if it is gzipped, and within the limit on a file's size. */
#pragma once

#include "base/error.h"
#include "base/watch.h"

#include <stdio.h>

enum { INFLOW_BLOCK_BYTES = 1 << 16 };

typedef struct Inflow Inflow;

/* The stream and the name stay the caller's. */
Inflow *inflow_new(FILE *stream, const char *name, Watch *watch, GError **error);
void inflow_free(Inflow *inflow); /* takes NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inflow, inflow_free)

/* A pipe or a gzipped file shows its size only at its end. This takes in the rest of one, so that
 * if it is too long, it is refused before the slower work of making sense of it. */
bool inflow_read_ahead(Inflow *inflow, GError **error);

/* Appends up to a block, which may be nothing before the end. */
bool inflow_next(Inflow *inflow, GString *bytes, GError **error);
bool inflow_ended(const Inflow *inflow);

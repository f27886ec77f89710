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

/* Appends up to a block, which may be nothing before the end. */
bool inflow_next(Inflow *inflow, GString *bytes, GError **error);
bool inflow_ended(const Inflow *inflow);

/* Whether the whole may be longer than this, by what has been seen of it. */
bool inflow_may_exceed(const Inflow *inflow, guint64 bytes);
/* Goes back to the start, which it can do once. Until then, what a pipe gave stays in memory. */
bool inflow_restart(Inflow *inflow, GError **error);

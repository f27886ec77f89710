/* Text that is written as it is made, so that it may be of any length. */
#pragma once

#include "base/outlet.h"
#include "base/watch.h"

typedef struct {
    GString *text; /* not yet written; its last bytes stay, for writers to look back at */
    Outlet outlet;
    Watch *watch;
    GError *error; /* once it is set, nothing more is written */
} Spout;

/* False if writing has failed or was interrupted. `done` is the share of the whole. */
bool spout_drain(Spout *spout, double done);

/* The same, but only once enough has gathered. */
static inline bool spout_continue(Spout *spout, size_t done, size_t whole) {
    enum { ENOUGH_BYTES = 1 << 18 };
    return spout->text->len < ENOUGH_BYTES || spout_drain(spout, (double)done / (double)whole);
}

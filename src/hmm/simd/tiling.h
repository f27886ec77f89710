/* A model laid out for the vector kernels.
 *
 * States are grouped into tiles of eight. A strip holds the weights from one state into one tile,
 * and only strips with an arc are kept, so cost follows the arcs. The layout, and with it every
 * rounding, is the same whatever the width of the processor's vectors. */
#pragma once

#include "hmm/simd/densities.h"
#include "hmm/simd/simd.h"
#include "hmm/simd/weights.h"

enum { TILE = 8 };

static inline size_t whole_tiles(size_t count) {
    return (count + TILE - 1) / TILE * TILE;
}

/* Where a step takes in its symbol. */
typedef enum {
    EMIT_FOLDED,  /* the matrix has a row of strips for each symbol */
    EMIT_BEFORE,  /* the sources are multiplied by their emissions */
    EMIT_AFTER,   /* the targets are */
    EMIT_ON_ARCS, /* each weight of the matrix is multiplied by the density on its arc */
} EmitAt;

typedef struct {
    uint32_t slot, target; /* of its first weight */
} Strip;

/* The arcs in one direction. */
typedef struct {
    EmitAt emit_at;
    int *first;          /* the strips of tile k are first[k] up to first[k + 1] */
    int *sources;        /* of each strip, ascending in a tile */
    Weights matrix;      /* a row has the plain strips, and then those of each action */
    size_t action_width; /* the slots that each of those takes */
    uint32_t
        *density_slots; /* with EMIT_ON_ARCS, where a row of densities has each of those slots */
    /* With few emitters, the strips of source i are by_source[first_of[i]] up to those of i + 1. */
    int *first_of;
    Strip *by_source;
} TiledArcs;

typedef struct Kernels Kernels;

typedef struct {
    const Model *model;
    const Kernels *kernels;
    size_t states, stride; /* the stride is the states, padded to 2, 4 or whole tiles */
    size_t tile;           /* the width of a strip: TILE, or the stride if that is less */
    bool is_small; /* one tile, with every strip, and folded unless it has densities: a column fits
                      in registers */
    bool is_compact; /* up to 64 states, which emit, with a backward set of arcs that has every
                        strip */
    bool is_full;    /* the states emit, and every arc has a weight that the plain kernels take */
    bool has_few_emitters; /* most states cannot emit most symbols, as in a tagger */
    ExtendedDouble *start, *end;
    Weights emissions;           /* a slot for each state; none with `emits arc` */
    TiledArcs forward, backward; /* backward is empty until tiling_add_backward */
    DensityTable *densities;     /* in place of the emissions, if those are numbers */
    GPtrArray *chain_rows;       /* the emissions of a plain chain */
} Tiling;

Tiling *tiling_new(const Model *model, const Arcs *arcs);
void tiling_add_backward(Tiling *tiling, const Arcs *arcs);
void tiling_free(Tiling *tiling);

/* About what one step costs, in weights multiplied. */
static inline size_t tiling_step_work(const Tiling *tiling) {
    enum { OVERHEAD = 32 };
    const DensityTable *table = tiling->densities;
    size_t emitting = table ? (16 + 2 * table->channels) * table->stride : tiling->stride;
    return tiling->forward.action_width + emitting + OVERHEAD;
}

/* An emitter's row, which a plain chain has too. */
const Row *tiling_emissions(const Tiling *tiling, int emitter);

/* The slot of the forward matrix that holds an arc. */
size_t tiling_slot(const Tiling *tiling, int from, int to, int action);

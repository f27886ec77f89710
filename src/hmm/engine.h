/* A finished model, made ready for the sweep: its arcs, and their weights in each number system. */
#pragma once

#include "base/watch.h"
#include "hmm/sequence.h"
#include "num/vector.h"

/* The transitions that are not zero, ordered by `from` and then `to`. */
typedef struct {
    size_t count;
    int *from, *to;
    size_t *first_out; /* the arcs out of i are first_out[i] up to first_out[i + 1] */
    size_t *first_in;  /* the states with an arc into j are sources[first_in[j]] and on */
    int *sources;
} Arcs;

void arcs_init(Arcs *arcs, const Model *model);
void arcs_clear(Arcs *arcs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arcs, arcs_clear)

typedef struct Engine Engine;

/* The model must pass model_check_complete. `watch` may be NULL. */
Engine *engine_new(const Model *model, Watch *watch);
Engine *engine_ref(Engine *engine);
void engine_unref(Engine *engine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Engine, engine_unref)

const Model *engine_model(const Engine *engine);
const Arcs *engine_arcs(const Engine *engine);
Watch *engine_watch(const Engine *engine);

/* A tagger has too many symbols to keep the weights of them all. */
enum { ENGINE_KEPT_WEIGHTS = 1 << 21 };

/* The weight of each arc on a symbol. It lasts until the next call. */
const Vector *engine_weights(Engine *engine, const NumberSystem *system, int symbol);

/* The model as the floating kernels need it, made when first asked for. */
typedef struct Tiling Tiling;
const Tiling *engine_tiling(Engine *engine, bool with_backward);

/* About the memory that an engine for this model takes, once it has done every kind of job. */
double engine_bytes(const Model *model);

/* True only if the model's zeros, if any, can rule out no sequence. */
bool engine_allows_everything(const Engine *engine);

/* A finished model, made ready for the sweep: its arcs, and their weights in each number system. */
#pragma once

#include "base/progress.h"
#include "data/sequence.h"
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

typedef struct CompiledModel CompiledModel;

/* The model must pass model_check_complete. `progress` may be NULL. */
CompiledModel *compiled_new(const Model *model, Progress *progress);
CompiledModel *compiled_ref(CompiledModel *compiled);
void compiled_unref(CompiledModel *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CompiledModel, compiled_unref)

const Model *compiled_model(const CompiledModel *compiled);
const Arcs *compiled_arcs(const CompiledModel *compiled);
Progress *compiled_progress(const CompiledModel *compiled);

/* A tagger has too many symbols to keep the weights of them all. */
enum { MOST_KEPT_WEIGHTS = 1 << 21 };

/* The weight of each arc on a symbol. It lasts until the next call. */
const Vector *compiled_weights(CompiledModel *compiled, const NumberSystem *system, int symbol);

/* The model as the floating kernels need it, made when first asked for. */
typedef struct Tiling Tiling;
const Tiling *compiled_tiling(CompiledModel *compiled, bool with_backward);

/* About the memory that a compiled model for this model takes, once it has done every kind of job.
 */
double compiled_bytes(const Model *model);

/* True only if the model's zeros, if any, can rule out no sequence. */
bool compiled_allows_everything(const CompiledModel *compiled);

/* The four trellises, and the ways that books scale them. */
#pragma once

#include "document/formatter.h"
#include "workspace/analysis.h"

typedef enum {
    ALGORITHM_FORWARD,
    ALGORITHM_BACKWARD,
    ALGORITHM_POSTERIOR,
    ALGORITHM_VITERBI,
    ALGORITHMS
} Algorithm;

typedef enum { SCALING_RAW, SCALING_NORMALIZED, SCALING_RABINER, SCALING_BISHOP } Scaling;
/* Those that have a word and a table. Bishop's is only for marking a student's β. */
enum { SCALINGS = SCALING_BISHOP };

/* Both end with NULL. */
extern const char *const algorithm_words[], *const scaling_words[];

typedef struct {
    Algorithm algorithm;
    Scaling scaling;
} TrellisVariant;

/* The posterior's is forward. */
SweepKind algorithm_sweep(Algorithm algorithm);

/* For the current sequence, which for the posterior must be possible. */
Inference *algorithm_inference(Analysis *analysis, Algorithm algorithm, GError **error);

/* Bishop's goes by the same word as Rabiner's. */
const char *scaling_word(Scaling scaling);

/* The posterior never is. */
bool variant_is_scaled(TrellisVariant variant);

/* A column as shown. The posterior's is γ, whatever the scaling. */
Nums *variant_column(Inference *inference, TrellisVariant variant, size_t column);

/* What the raw column is multiplied by. */
Num variant_factor(Inference *inference, TrellisVariant variant, size_t column);

/* The part of that factor which this column adds to its neighbour's: Rabiner's c. */
Num variant_step_factor(Inference *inference, TrellisVariant variant, size_t column);

/* The figure beside a column, and its heading: its sum, Rabiner's factor, and so on. */
Num variant_margin(Inference *inference, TrellisVariant variant, size_t column);
const char *variant_margin_name(const Model *model, TrellisVariant variant);

/* α, β̂, σ ... */
const char *variant_letter(const Model *model, TrellisVariant variant);
/* ψ or τ */
const char *pointer_letter(const Model *model);
/* What a cell of the variant is: "α(t,i) = P(...)". */
const char *variant_definition(Formatter *fmt, TrellisVariant variant);

/* The last symbol seen by this column, as it was typed; "" if there is none yet. */
const char *column_word(const Inference *inference, size_t column);

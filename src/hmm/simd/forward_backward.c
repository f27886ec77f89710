#include "hmm/simd/forward_backward.h"

/* Σ α·β at a checkpoint. */
static ExtendedDouble likelihood_at(const BlockSweep *sweep, size_t block) {
    const ExtendedDouble *alpha = block_sweep_checkpoint(sweep, SWEEP_FORWARD, block),
                         *beta = block_sweep_checkpoint(sweep, SWEEP_BACKWARD, block);
    ExtendedDouble sum = {0};
    for (size_t i = 0; i < sweep->tiling->states; i++)
        if (alpha[i].mantissa != 0)
            sum = extended_add(sum, extended_mul(alpha[i], beta[i]));
    return sum;
}

static SweepKind inward_kind(const BlockSweep *half) {
    return half->half ? SWEEP_BACKWARD : SWEEP_FORWARD;
}

static size_t blocks_in(const BlockSweep *half) {
    return half->half ? half->blocks - half->middle : half->middle;
}

/* Counted from the half's outer end. */
static size_t nth_block(const BlockSweep *half, size_t n) {
    return half->half ? half->blocks - 1 - n : n;
}

/* The checkpoints on the two sides of a block: towards the middle, and away from it. */
static size_t inner_side(const BlockSweep *half, size_t block) {
    return half->half ? block : block + 1;
}

static size_t outer_side(const BlockSweep *half, size_t block) {
    return half->half ? block + 1 : block;
}

typedef struct {
    PosteriorUse use; /* NULL if only the likelihood is wanted */
    void *data;
} Outward;

/* A sequence without halves turns round at its last block, which is therefore filled just once. */
static bool is_turning_block(const BlockSweep *half, size_t block) {
    return !half->half && block + 1 == half->blocks;
}

static void sweep_inward(BlockSweep *half, void *data) {
    const Outward *outward = data;
    SweepKind kind = inward_kind(half);
    for (size_t n = 0; n < blocks_in(half); n++) {
        size_t b = nth_block(half, n), from = outer_side(half, b), to = inner_side(half, b);
        ExtendedDouble *column = block_sweep_checkpoint(half, kind, to);
        memcpy(column, block_sweep_checkpoint(half, kind, from),
               half->tiling->states * sizeof(ExtendedDouble));
        if (outward->use && is_turning_block(half, b)) {
            block_sweep_fill_both(half, b);
            block_sweep_keep(half, kind, b);
        } else {
            block_sweep_advance(half, half->sequence, kind, column,
                                block_sweep_first_column(half, from),
                                block_sweep_first_column(half, to));
        }
    }
}

static void sweep_outward(BlockSweep *half, void *data) {
    const Outward *outward = data;
    SweepKind fresh = half->half ? SWEEP_FORWARD : SWEEP_BACKWARD;
    for (size_t n = blocks_in(half); n-- > 0;) {
        size_t b = nth_block(half, n);
        if (!is_turning_block(half, b))
            block_sweep_fill_both(half, b);
        if (progress_stopped(half->progress))
            return;
        if (n)
            block_sweep_keep(half, fresh, b);
        /* The likelihood as this block has it, so that rounding cannot build up along the way. */
        ExtendedDouble inverse =
            extended_div(EXTENDED_ONE, likelihood_at(half, inner_side(half, b)));
        inverse.exponent += block_offset(&half->ahead, 0, half->ahead.steps);
        outward->use(half, &(Posterior){&half->ahead, &half->behind, inverse}, outward->data);
    }
}

ExtendedDouble forward_backward(BlockSweep *sweep, const Sequence *sequence, PosteriorUse use,
                                void *data) {
    Outward outward = {use, data};
    block_sweep_begin(sweep, sequence);
    block_sweep_in_halves(sweep, sweep_inward, &outward);
    if (progress_stopped(sweep->progress))
        return (ExtendedDouble){0};
    ExtendedDouble likelihood = likelihood_at(sweep, sweep->middle);
    if (use && likelihood.mantissa != 0)
        block_sweep_in_halves(sweep, sweep_outward, &outward);
    return likelihood;
}

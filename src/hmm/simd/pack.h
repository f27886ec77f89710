/* Arithmetic on LANES cells at once. `extended` is a constant wherever these are inlined, so a
 * plain kernel has no trace of the shifts. */
#pragma once

#include "hmm/simd/kernels.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#ifdef __clang__
#define UNROLLED /* it unrolls by itself, and the hint would act before the sizes are known */
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double))));
typedef uint64_t Bits __attribute__((vector_size(sizeof(Lanes))));
typedef int64_t Mask __attribute__((vector_size(sizeof(Lanes))));

typedef struct {
    Lanes value, shift;
} Pack;

/* What is known when a kernel is compiled. */
typedef struct {
    size_t size; /* the stride of a small tiling, or 0 */
    bool extended;
    Combine combine;
    EmitAt emit_at; /* of a small tiling, which has densities unless its matrix is folded */
} KernelShape;

INLINE size_t stride_of(const Tiling *tiling, KernelShape shape) {
    return shape.size ? shape.size : tiling->stride;
}

INLINE Lanes spread(double x) {
    return x - (Lanes){0};
}

INLINE Lanes choose(Mask mask, Lanes yes, Lanes no) {
    return (Lanes)((mask & (Mask)yes) | (~mask & (Mask)no));
}

INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return LANES_MAX(a, b); // NOLINT(portability-simd-intrinsics)
}

INLINE double largest_lane(Lanes x) {
    double lanes[LANES];
    memcpy(lanes, &x, sizeof x);
    UNROLLED for (int half = LANES / 2; half; half /= 2) {
        UNROLLED for (int k = 0; k < half; k++) {
            lanes[k] = MAX(lanes[k], lanes[k + half]);
        }
    }
    return lanes[0];
}

INLINE Pack pack_zero(void) {
    return (Pack){spread(0), spread(SHIFT_OF_ZERO)};
}

INLINE Pack load(Cells cells, size_t index, bool extended) {
    Pack x = pack_zero();
    memcpy(&x.value, cells.values + index, sizeof(Lanes));
    if (extended)
        memcpy(&x.shift, cells.shifts + index, sizeof(Lanes));
    return x;
}

/* In tables and sums, a zero may have any shift. */
INLINE Pack load_entries(Cells cells, size_t index, bool extended) {
    Pack x = load(cells, index, extended);
    return (Pack){x.value, choose(x.value == 0, spread(SHIFT_OF_ZERO), x.shift)};
}

INLINE Pack load_one(Cells cells, size_t index, bool extended) {
    return (Pack){spread(cells.values[index]), spread(extended ? cells.shifts[index] : 0)};
}

INLINE void store(Cells cells, size_t index, Pack x, bool extended) {
    memcpy(cells.values + index, &x.value, sizeof(Lanes));
    if (extended)
        memcpy(cells.shifts + index, &x.shift, sizeof(Lanes));
}

INLINE Pack times(Pack a, Pack b) {
    return (Pack){a.value * b.value, a.shift + b.shift};
}

/* The value that x has under another shift. A gap over 500 is cut short: the result is negligible
 * either way, and stays clear of slow subnormal numbers. */
INLINE Lanes aligned(Pack x, Lanes shift, bool extended) {
    if (!extended)
        return x.value;
    Lanes gap = lanes_max(x.shift - shift, spread(-500));
    return x.value * (Lanes)((Bits)(gap + (0x1p52 + 1023)) << 52);
}

INLINE Pack combined(Pack a, Pack b, Combine combine, bool extended) {
    Lanes shift = lanes_max(a.shift, b.shift);
    Lanes x = aligned(a, shift, extended), y = aligned(b, shift, extended);
    return (Pack){combine == COMBINE_SUM ? x + y : lanes_max(x, y), shift};
}

INLINE void add_to(Cells sums, size_t index, Pack x, bool extended) {
    store(sums, index, combined(load_entries(sums, index, extended), x, COMBINE_SUM, extended),
          extended);
}

/* Moves the exponent of each value into its shift. */
INLINE Pack normalized(Pack x) {
    Bits bits = (Bits)x.value;
    Lanes exponent = (Lanes)(bits >> 52 | (Bits)spread(0x1p52)) - (0x1p52 + 1023);
    Lanes mantissa = (Lanes)((bits & ~(Bits)spread(INFINITY)) | (Bits)spread(1));
    Mask is_zero = x.value == 0;
    return (Pack){(Lanes)(~is_zero & (Mask)mantissa),
                  choose(is_zero, spread(SHIFT_OF_ZERO), x.shift + exponent)};
}

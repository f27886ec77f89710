#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#endif
#include "hmm/simd/cells.h"

#include <sys/mman.h>

enum { LINE = 64, PER_LINE = LINE / sizeof(double), HUGE_PAGE = 1 << 21 };

/* Touching a large table for the first time, a small page at a time, costs more than filling it. */
static void ask_for_huge_pages(G_GNUC_UNUSED char *start, G_GNUC_UNUSED size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    if (bytes >= skipped + HUGE_PAGE)
        madvise(start + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

static Cells allocate(size_t count, void **memory, gpointer (*allocator)(gsize, gsize)) {
    size_t padded = (count + PER_LINE - 1) / PER_LINE * PER_LINE;
    double *start = *memory = allocator(2 * padded + PER_LINE, sizeof(double));
    start += -(uintptr_t)start % LINE / sizeof(double);
    ask_for_huge_pages((char *)start, padded * sizeof(double));
    return (Cells){start, start + padded};
}

Cells cells_new(size_t count, void **memory) {
    return allocate(count, memory, g_malloc0_n);
}

Cells cells_new_unset(size_t count, void **memory) {
    return allocate(count, memory, g_malloc_n);
}

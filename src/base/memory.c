#include "base/memory.h"

#include <unistd.h>

enum { NOT_WORTH_ASKING = 1 << 24, KEPT_SPARE = 1 << 26 };

bool memory_check(double bytes, GError **error) {
    if (bytes < NOT_WORTH_ASKING)
        return true;
    /* The system may promise more than it has. Pages that are never touched cost nothing. */
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    g_autofree void *trial = bytes < installed ? g_try_malloc((gsize)bytes + KEPT_SPARE) : NULL;
    return trial || FAIL(error,
                         "this would take about %.0f MB more memory, and there is not so "
                         "much free",
                         bytes / 1e6);
}

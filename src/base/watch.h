/* Progress and interruption of long work.
 *
 * Once stopped, a watch stays stopped. Computations then return early with values that mean
 * nothing, and the shell throws the command's result away, so callers need not test each step. */
#pragma once

#include <stdbool.h>

typedef struct {
    /* Returns false to stop. Only the main thread may call it. */
    bool (*report)(const char *task, double fraction, void *user);
    void *user;
    bool stopped;
    bool serial; /* set for a task of parallel_for, whose inner loops start no threads */
} Watch;

/* Call about once a millisecond. A null watch never stops. */
static inline bool watch_continue(Watch *watch, const char *task, double fraction) {
    if (!watch)
        return true;
    if (!watch->stopped && watch->report && !watch->report(task, fraction, watch->user))
        watch->stopped = true;
    return !watch->stopped;
}

static inline bool watch_stopped(const Watch *watch) {
    return watch && watch->stopped;
}

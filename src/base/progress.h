/* Progress and interruption of long work.
 *
 * Once stopped, a Progress stays stopped. Computations then return early with values that mean
 * nothing, and the shell throws the command's result away, so callers need not test each step. */
#pragma once

#include <stdbool.h>

typedef struct {
    /* Returns false to stop. Only the main thread may call it. */
    bool (*report)(const char *task, double fraction, void *user);
    void *user;
    bool stopped;
    bool serial; /* set for a task of parallel_for, whose inner loops start no threads */
} Progress;

/* Call about once a millisecond. A null Progress never stops. */
static inline bool progress_continue(Progress *progress, const char *task, double fraction) {
    if (!progress)
        return true;
    if (!progress->stopped && progress->report && !progress->report(task, fraction, progress->user))
        progress->stopped = true;
    return !progress->stopped;
}

static inline bool progress_stopped(const Progress *progress) {
    return progress && progress->stopped;
}

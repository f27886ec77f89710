/* Independent tasks, spread over the processors. */
#pragma once

#include "base/progress.h"

#include <stddef.h>

/* `progress` is the task's own, and lasts until the task returns. It stops when the caller's does.
 */
typedef void (*Task)(size_t index, Progress *progress, void *data);

/* Runs tasks 0 to count − 1, and returns when all are done. Once `progress` (which may be NULL) has
 * stopped, the rest are skipped. Its report is called only on the calling thread, with `name`.
 *
 * A task that passes its own progress, or a copy, to parallel_for gets a plain loop. The
 * environment variable HMMLAB_THREADS sets the number of threads. */
void parallel_for(size_t count, Progress *progress, const char *name, Task task, void *data);

/* How many tasks parallel_for would run at once with this progress. */
size_t parallel_threads(const Progress *progress);

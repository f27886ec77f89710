#include "hmm/parallel.h"

#include <glib.h>
#include <stdatomic.h>

enum { MOST_THREADS = 16, MICROSECONDS_BETWEEN_REPORTS = 1000 };

typedef struct {
    size_t count;
    Task task;
    void *data;
    const char *name;
    Watch *watch;
    GThread *caller;
    atomic_size_t taken, done;
    atomic_bool stopped;
    GAsyncQueue *finished; /* each thread leaves a token here */
} Team;

static bool report(G_GNUC_UNUSED const char *name, double fraction, void *user) {
    Team *team = user;
    if (g_thread_self() == team->caller &&
        !watch_continue(team->watch, team->name,
                        ((double)team->done + fraction) / (double)team->count))
        team->stopped = true;
    return !team->stopped;
}

static void work(Team *team) {
    Watch watch = {.report = report, .user = team, .serial = true};
    for (size_t index; watch_continue(&watch, NULL, 0) && (index = team->taken++) < team->count;) {
        team->task(index, &watch, team->data);
        team->done++;
    }
}

static gpointer help(gpointer data) {
    Team *team = data;
    work(team);
    g_async_queue_push(team->finished, team);
    return NULL;
}

size_t parallel_threads(const Watch *watch) {
    if (watch && watch->serial)
        return 1;
    const char *setting = g_getenv("HMMLAB_THREADS");
    guint64 threads = setting ? g_ascii_strtoull(setting, NULL, 10) : g_get_num_processors();
    return CLAMP(threads, 1, MOST_THREADS);
}

void parallel_for(size_t count, Watch *watch, const char *name, Task task, void *data) {
    if (count == 1 && watch && !watch->stopped) {
        task(0, watch, data); /* which leaves the threads to its inner loops */
        return;
    }
    g_autoptr(GAsyncQueue) finished = g_async_queue_new();
    Team team = {count, task, data, name, watch, g_thread_self(), .finished = finished};
    GThread *helpers[MOST_THREADS];
    size_t wanted = MIN(count, parallel_threads(watch)), started = 0;
    while (started + 1 < wanted && (helpers[started] = g_thread_try_new(NULL, help, &team, NULL)))
        started++;
    work(&team);
    for (size_t waiting = started; waiting; report(name, 0, &team))
        waiting -= g_async_queue_timeout_pop(finished, MICROSECONDS_BETWEEN_REPORTS) != NULL;
    while (started)
        g_thread_join(helpers[--started]);
}

#include "base/parallel.h"
#include "suites.h"

#include <glib.h>

enum { OUTER = 12, INNER = 5 };

typedef struct {
    GThread *thread;
    int runs[OUTER][INNER];
    int strays; /* calls that came on the wrong thread */
} Record;

typedef struct {
    Record *record;
    size_t outer;
    GThread *thread;
} Inner;

static void inner_task(size_t index, G_GNUC_UNUSED Progress *progress, void *data) {
    const Inner *inner = data;
    inner->record->runs[inner->outer][index]++;
    if (g_thread_self() != inner->thread)
        g_atomic_int_inc(&inner->record->strays);
}

static void outer_task(size_t index, Progress *progress, void *record) {
    parallel_for(INNER, progress, "inner", inner_task, &(Inner){record, index, g_thread_self()});
}

static bool note_thread(G_GNUC_UNUSED const char *task, G_GNUC_UNUSED double fraction, void *user) {
    Record *record = user;
    if (g_thread_self() != record->thread)
        g_atomic_int_inc(&record->strays);
    return true;
}

START_TEST(each_task_runs_once_and_inner_loops_stay_on_their_thread)
{
    g_setenv("HMMLAB_THREADS", _i ? "4" : "1", TRUE);
    Record record = {.thread = g_thread_self()};
    parallel_for(OUTER, &(Progress){.report = note_thread, .user = &record}, "outer", outer_task,
                 &record);
    ck_assert_int_eq(record.strays, 0);
    for (int k = 0; k < OUTER * INNER; k++)
        ck_assert_int_eq(record.runs[k / INNER][k % INNER], 1);
}
END_TEST

static bool stop_once_begun(G_GNUC_UNUSED const char *task, G_GNUC_UNUSED double fraction,
                            void *begun) {
    return g_atomic_int_get((int *)begun) == 0;
}

static void endless_task(G_GNUC_UNUSED size_t index, Progress *progress, void *begun) {
    g_atomic_int_inc((int *)begun);
    while (progress_continue(progress, "waiting", 0))
        g_thread_yield();
}

START_TEST(a_stop_reaches_every_task_and_skips_the_rest)
{
    g_setenv("HMMLAB_THREADS", "3", TRUE);
    int begun = 0;
    Progress progress = {.report = stop_once_begun, .user = &begun};
    parallel_for(OUTER, &progress, "waiting", endless_task, &begun);
    ck_assert(progress.stopped);
    ck_assert(begun >= 1 && begun <= 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_task_runs_once_and_inner_loops_stay_on_their_thread, 0, 2);
    tcase_add_test(tests, a_stop_reaches_every_task_and_skips_the_rest);
}

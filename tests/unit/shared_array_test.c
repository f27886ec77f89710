/* Trees that share their parts, against plain arrays. */
#include "base/shared_array.h"
#include "suites.h"

enum { ITEMS = 5, VERSIONS = 4, STEPS = 600 };

static const guint sizes[] = {1, 3, 128, 129, 5000, 128 * 128, 128 * 128 + 1};

/* An item is the count of its holders. */
static void hold(gpointer item) {
    ++*(int *)item;
}

static void release(gpointer item) {
    --*(int *)item;
}

static void assert_apart(const SharedArray *array, const SharedArray *other, gpointer *ours,
                         gpointer *theirs, guint size) {
    guint expected = G_MAXUINT, wrong = 0;
    for (guint i = size; i-- > 0;) {
        expected = ours[i] && ours[i] != theirs[i] ? i : expected;
        wrong += shared_array_at(array, i) != ours[i] ||
                 shared_array_next_apart(array, other, i) != expected;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(shared_array_next_apart(array, other, size), G_MAXUINT);
}

START_TEST(each_version_keeps_its_own_items)
{
    static const ItemRefs kind = {hold, release};
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    guint size = sizes[_i];
    int holders[ITEMS] = {0};
    SharedArray *arrays[VERSIONS] = {0};
    g_autofree gpointer *plain = g_new0(gpointer, (size_t)VERSIONS * size);
    for (int step = 0; step < STEPS; step++) {
        size_t v = g_rand_int(random) % VERSIONS, from = g_rand_int(random) % VERSIONS;
        if (step % 20 == 0 && from != v) {
            shared_array_unref(arrays[v]);
            arrays[v] = shared_array_ref(arrays[from]);
            memcpy(plain + v * size, plain + from * size, size * sizeof(gpointer));
        }
        guint index = step % 7 ? g_rand_int(random) % size : size - 1;
        int *item = step % 5 ? &holders[g_rand_int(random) % ITEMS] : NULL;
        if (item)
            hold(item);
        shared_array_put(&arrays[v], size, &kind, index, item);
        plain[v * size + index] = item;
    }
    for (size_t v = 0; v < VERSIONS; v++) {
        size_t next = (v + 1) % VERSIONS;
        assert_apart(arrays[v], arrays[next], plain + v * size, plain + next * size, size);
    }
    for (size_t v = 0; v < VERSIONS; v++)
        shared_array_unref(arrays[v]);
    for (int item = 0; item < ITEMS; item++)
        ck_assert_int_eq(holders[item], 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_version_keeps_its_own_items, 0, G_N_ELEMENTS(sizes));
}

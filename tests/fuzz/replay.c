/* Runs a fuzz target on each file of its corpus, as a test. */
#include "../unit/suites.h"
#include "target.h"

#include <glib.h>
#include <string.h>

static GPtrArray *paths;

START_TEST(an_input_of_the_corpus_is_handled)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(paths->pdata[_i], &bytes, &size, NULL));
    ck_assert_int_eq(LLVMFuzzerTestOneInput((const uint8_t *)bytes, size), 0);
}
END_TEST

/* A program NAME_replay has the corpus of NAME. */
void add_tests(TCase *tests) {
    g_autofree char *name = g_path_get_basename(g_get_prgname());
    *strrchr(name, '_') = '\0';
    g_autofree char *folder = g_build_filename(g_getenv("FUZZ_CORPUS"), name, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    paths = g_ptr_array_new();
    for (const char *file; listing && (file = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, file, NULL));
    tcase_add_loop_test(tests, an_input_of_the_corpus_is_handled, 0, (int)paths->len);
}

#include "suites.h"

#include <glib.h>
#include <stdlib.h>

enum { SECONDS_PER_TEST = 120 };

int main(int argc, char **argv) {
    g_set_prgname(argc ? argv[0] : "hmmlab");
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, SECONDS_PER_TEST);
    add_tests(tests);
    Suite *suite = suite_create(g_get_prgname());
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Observations are counted before they are read, and never counted too high. */
#include "base/limits.h"
#include "format/import/data.h"
#include "suites.h"

enum { REPEATS = 9000 };

static const struct {
    DataKind kind;
    const char *record;
    size_t observations;
} samples[] = {
    {DATA_FASTA, ">a name; #1\nACGT ac\n;remark\n\n  #another\nNN\n", 8},
    {DATA_FASTA, ">a\r\nACG\r\nT\r\n", 4},
    {DATA_CHARACTERS, "# remark\nHT, T;H\n\n , \nTTH\n", 7},
};

/* The message, or NULL if there was room. */
static char *refusal(int sample, size_t room) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < REPEATS; i++)
        g_string_append(text, samples[sample].record);
    g_autoptr(Problem) problem = problem_new();
    problem->observations = MAX_OBSERVATIONS - room;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    FILE *stream = fmemopen(text->str, text->len, "r");
    g_autoptr(Source) source = source_new(stream, "data", NULL, NULL);
    DataOptions options = {.kind = samples[sample].kind, .add = true};
    bool read = data_read(problem, source, &options, notes, &error);
    fclose(stream);
    return read ? NULL : g_strdup(error->message);
}

START_TEST(what_just_fits_is_read)
{
    g_autofree char *message = refusal(_i, REPEATS * samples[_i].observations);
    ck_assert_pstr_eq(message, NULL);
}
END_TEST

/* The reader itself would name a line. */
START_TEST(one_more_is_refused_before_reading)
{
    g_autofree char *message = refusal(_i, REPEATS * samples[_i].observations - 1);
    ck_assert_pstr_eq(message, "data: the data may have at most 300000000 observations");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_just_fits_is_read, 0, G_N_ELEMENTS(samples));
    tcase_add_loop_test(tests, one_more_is_refused_before_reading, 0, G_N_ELEMENTS(samples));
}

/* A gzipped stream, wherever it is split, cut or damaged. */
#include "format/import/gzip.h"
#include "suites.h"

/* From Python's zlib: a member with a name, an empty one, a stored one with an extra field, and one
 * with every part of a header. */
static guint8 stream[] =
    "\x1F\x8B\x08\x08\x00\x00\x00\x00\x00\x03\x61\x2E\x66\x61\x00\xF3\x08\xF1\x80\x43\x00\x41\xAD"
    "\xC7\x45\x0C\x00\x00\x00"
    "\x1F\x8B\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00"
    "\x1F\x8B\x08\x04\x00\x00\x00\x00\x00\x03\x06\x00\x42\x43\x02\x00\x01\x00\x01\x03\x00\xFC\xFF"
    "\x54\x54\x48\x8C\x0E\x24\x32\x03\x00\x00\x00"
    "\x1F\x8B\x08\x1E\x00\x00\x00\x00\x00\x03\x06\x00\x42\x43\x02\x00\x01\x00\x61\x2E\x66\x61\x00"
    "\x68\x69\x00\xF9\x3F\xF3\xE0\x02\x00\xEC\x3E\xAC\x99\x02\x00\x00\x00";
static const char text[] = "HTHTHTHTHTHTTTHH\n";
enum { LENGTH = sizeof stream - 1, MEMBERS = 4 };

/* NULL if it is refused. */
static char *inflated(size_t length, size_t first, size_t later, guint32 most) {
    Gzip *gzip = gzip_new();
    GString *out = g_string_new(NULL);
    bool sound = true;
    for (size_t at = 0, size = first; sound && (at < length || !gzip_may_end(gzip)); size = later) {
        Input input = {stream + at, MIN(size, length - at)};
        at += input.length;
        do
            sound = gzip_inflate(gzip, &input, out, most);
        while (sound && input.length);
    }
    gzip_free(gzip);
    return g_string_free(out, !sound);
}

START_TEST(a_stream_may_be_split_anywhere)
{
    for (size_t later = 1; later <= LENGTH; later++)
        for (guint32 most = 1; most <= 4096; most *= 8) {
            g_autofree char *found = inflated(LENGTH, (size_t)_i, later, most);
            ck_assert_msg(g_strcmp0(found, text) == 0, "%zu at a time, out %u", later, most);
        }
}
END_TEST

START_TEST(a_stream_may_end_only_between_members)
{
    int whole = 0;
    for (size_t length = 1; length <= LENGTH; length++) {
        g_autofree char *found = inflated(length, (size_t)_i, (size_t)_i, 4096);
        whole += found != NULL;
    }
    ck_assert_int_eq(whole, MEMBERS);
}
END_TEST

START_TEST(a_changed_bit_never_changes_the_text)
{
    for (size_t at = 0; at < LENGTH; at++) {
        stream[at] ^= (guint8)(1 << _i);
        g_autofree char *found = inflated(LENGTH, LENGTH, LENGTH, 4096);
        stream[at] ^= (guint8)(1 << _i);
        ck_assert_msg(!found || g_str_equal(found, text), "byte %zu gave %s", at, found);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_stream_may_be_split_anywhere, 1, LENGTH);
    tcase_add_loop_test(tests, a_stream_may_end_only_between_members, 1, 20);
    tcase_add_loop_test(tests, a_changed_bit_never_changes_the_text, 0, 8);
}

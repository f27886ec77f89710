/* Writing a file so that a failure or a kill leaves the old one whole. */
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *path;
    char *target, *temporary; /* the draft becomes the target; both NULL when writing in place */
    int descriptor;           /* -1 until the first bytes, so that a refusal touches nothing */
} Writing;

static bool fail(const Writing *writing, GError **error) {
    return FAIL(error, "cannot write %s: %s", writing->path, g_strerror(errno));
}

static bool is_same_file(const GStatBuf *a, const GStatBuf *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* N for /dev/fd/N or a link to it, such as /dev/stdout; otherwise -1. */
static int named_descriptor(const char *path) {
    enum { MOST_LINKS = 40 };
    g_autofree char *descriptors = realpath("/dev/fd", NULL), *at = g_strdup(path);
    for (int links = 0; descriptors && links < MOST_LINKS; links++) {
        g_autofree char *folder = g_path_get_dirname(at), *name = g_path_get_basename(at);
        g_autofree char *real_folder = realpath(folder, NULL), *link = g_file_read_link(at, NULL);
        guint64 number = 0;
        if (g_strcmp0(real_folder, descriptors) == 0 &&
            g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL))
            return (int)number;
        if (!link)
            break;
        g_free(at);
        at = g_build_filename(g_path_is_absolute(link) ? "" : folder, link, NULL);
    }
    return -1;
}

/* The descriptor by which this file is already open, or -1. Renaming over such a file would lose
 * both what it holds and the rest of the output. */
static int open_descriptor(const char *path) {
    int named = named_descriptor(path);
    GStatBuf file, output;
    if (named >= 0 || g_stat(path, &file) != 0)
        return named;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &output) == 0 && is_same_file(&file, &output))
            return descriptor;
    return -1;
}

bool file_is_ordinary(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && open_descriptor(path) < 0;
}

static int open_for(Writing *writing) {
    const char *path = writing->path;
    int already_open = open_descriptor(path);
    if (already_open >= 0)
        return fcntl(already_open, F_DUPFD_CLOEXEC, 0);
    GStatBuf old;
    bool exists = g_stat(path, &old) == 0;
    bool dangling = !exists && g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    /* Renaming over a link, pipe or device would replace it with a plain file. */
    if (dangling || (exists && !S_ISREG(old.st_mode)))
        return open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    writing->target = exists ? realpath(path, NULL) : g_strdup(path);
    if (!writing->target || (exists && g_access(path, W_OK) != 0))
        return -1;
    writing->temporary = g_strconcat(writing->target, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(writing->temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
    /* The umask must not narrow the old file's mode. Some file systems have no modes. */
    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

static bool write_piece(void *user, const char *bytes, size_t length, GError **error) {
    Writing *writing = user;
    if (writing->descriptor < 0)
        writing->descriptor = open_for(writing);
    if (writing->descriptor < 0)
        return fail(writing, error);
    for (size_t done = 0; done < length;) {
        ssize_t written = write(writing->descriptor, bytes + done, length - done);
        if (written < 0)
            return fail(writing, error);
        done += (size_t)written;
    }
    return true;
}

/* Ends a writing that has begun. It takes effect only if all is `well`. */
static bool finish(const Writing *writing, bool well, GError **error) {
    const char *temporary = writing->temporary;
    if (well && temporary && fsync(writing->descriptor) != 0)
        well = fail(writing, error);
    if (close(writing->descriptor) != 0 && well)
        well = fail(writing, error);
    if (well && temporary && rename(temporary, writing->target) != 0)
        well = fail(writing, error);
    if (!well && temporary)
        unlink(temporary);
    return well;
}

bool file_fill(const char *path, Contents contents, void *user, GError **error) {
    Writing writing = {.path = path, .descriptor = -1};
    bool well = contents((Writer){write_piece, &writing}, user, error);
    if (writing.descriptor >= 0)
        well = finish(&writing, well, error);
    g_free(writing.target);
    g_free(writing.temporary);
    return well;
}

bool send_string(Writer writer, void *string, GError **error) {
    return writer_write(writer, string, error);
}

bool file_write(const char *path, const char *bytes, size_t length, GError **error) {
    return file_fill(path, send_string, &(GString){.str = (char *)bytes, .len = length}, error);
}

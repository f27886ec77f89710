#include "base/backup.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER "replaced"

enum { MAX_BACKUP_BYTES = 100000000, MAX_ALL_BACKUP_BYTES = 500000000, MAX_BACKUPS = 1000 };
enum { BLOCK = 1 << 16 };

typedef FILE OpenFile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenFile, fclose)

/* One spelling for every way to name a file, even one that has since been deleted. */
static char *full_path(const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_canonicalize_filename(real_folder ? name : path, real_folder);
}

char *backup_path(const char *path) {
    g_autofree char *full = full_path(path), *folder = state_file_path(FOLDER);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, full, -1);
    return g_build_filename(folder, name, NULL);
}

bool backup_send(Writer writer, void *source, GError **error) {
    g_autoptr(OpenFile) stream = fopen(source, "rb");
    char block[BLOCK];
    while (stream) {
        size_t count = fread(block, 1, sizeof block, stream);
        if (ferror(stream))
            break;
        if (!writer.write(writer.user, block, count, error))
            return false;
        if (count < sizeof block)
            return true;
    }
    return FAIL(error, "cannot read %s: %s", (char *)source, g_strerror(errno));
}

bool backup_check_size(const char *path, GError **error) {
    GStatBuf status;
    return g_stat(path, &status) != 0 || status.st_size <= MAX_BACKUP_BYTES ||
           FAIL(error, "it is over the limit of %d MB", MAX_BACKUP_BYTES / 1000000);
}

char *backup_begin(const char *path, GError **error) {
    if (!backup_check_size(path, error))
        return NULL;
    g_autofree char *backup = backup_path(path), *folder = g_path_get_dirname(backup);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *copy = g_strdup_printf("%s.%ld", backup, (long)getpid());
    return file_fill(copy, backup_send, (char *)path, error) ? g_steal_pointer(&copy) : NULL;
}

static bool matches_stream(void *stream, const char *bytes, size_t length,
                           G_GNUC_UNUSED GError **error) {
    char block[BLOCK];
    return fread(block, 1, sizeof block, stream) == length && memcmp(block, bytes, length) == 0;
}

static bool have_same_bytes(const char *a, const char *b) {
    g_autoptr(OpenFile) stream = fopen(a, "rb");
    return stream && backup_send((Writer){matches_stream, stream}, (char *)b, NULL);
}

typedef struct {
    char *path;
    gint64 time, bytes;
} Backup;

static int newest_first(gconstpointer a, gconstpointer b) {
    gint64 first = ((const Backup *)a)->time, second = ((const Backup *)b)->time;
    return (first < second) - (first > second);
}

static void drop_oldest(void) {
    g_autofree char *folder = state_file_path(FOLDER);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) backups = g_array_new(false, false, sizeof(Backup));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_stat(path, &status) != 0)
            continue;
        Backup backup = {g_steal_pointer(&path), file_change_time(&status), status.st_size};
        g_array_append_val(backups, backup);
    }
    g_array_sort(backups, newest_first);
    gint64 bytes = 0;
    for (guint b = 0; b < backups->len; b++) {
        Backup backup = g_array_index(backups, Backup, b);
        bytes += backup.bytes;
        if (b >= MAX_BACKUPS || bytes > MAX_ALL_BACKUP_BYTES)
            g_unlink(backup.path);
        g_free(backup.path);
    }
}

void backup_finish(const char *path, const char *copy) {
    g_autofree char *backup = backup_path(path);
    if (g_file_test(backup, G_FILE_TEST_EXISTS) && have_same_bytes(path, copy))
        g_unlink(copy);
    else if (g_rename(copy, backup) == 0)
        drop_oldest();
}

void backup_forget(const char *path) {
    g_autofree char *backup = backup_path(path);
    g_unlink(backup);
}

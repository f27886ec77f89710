#include "tutor/lesson/lesson_progress.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { PROGRESS_FORMAT = 1 };

#define HEAD "hmmlab progress"

void lesson_progress_clear(LessonProgress *progress) {
    g_clear_pointer(&progress->file, g_key_file_unref);
}

static char *group_of(const char *lesson) {
    g_autofree char *escaped = g_uri_escape_string(lesson, "/", FALSE);
    return g_strconcat("lesson ", escaped, NULL);
}

static bool places_are_whole(GKeyFile *file) {
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    g_autoptr(GError) fault = NULL;
    for (char **group = groups; *group && !fault; group++)
        if (!g_str_equal(*group, HEAD) &&
            g_key_file_get_integer(file, *group, "screen", &fault) > 0)
            g_key_file_get_boolean(file, *group, "finished", &fault);
    return !fault;
}

bool lesson_progress_parse(LessonProgress *progress, const char *bytes, size_t length) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    bool readable = g_utf8_validate_len(bytes, length, NULL) &&
                    g_key_file_load_from_data(file, bytes, length, G_KEY_FILE_NONE, NULL);
    int format = readable ? g_key_file_get_integer(file, HEAD, "format", NULL) : 0;
    bool usable = format == PROGRESS_FORMAT && places_are_whole(file);
    *progress = (LessonProgress){usable ? g_steal_pointer(&file) : g_key_file_new(),
                                 format > PROGRESS_FORMAT};
    return usable || progress->is_newer;
}

static bool set_aside(const char *path, GError **warning) {
    g_autofree char *aside = g_strconcat(path, ".damaged-XXXXXX", NULL);
    int descriptor = g_mkstemp(aside);
    if (descriptor < 0 || close(descriptor) != 0 || g_rename(path, aside) != 0)
        return FAIL(warning, "%s is damaged, and cannot be moved: %s", path, g_strerror(errno));
    error_set(warning, "The record of your progress was damaged; it is kept as %s", aside);
    return true;
}

/* Returns whether the file may be replaced. */
static bool load_locked(LessonProgress *progress, const char *path, GError **warning) {
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_autoptr(GError) fault = NULL;
    bool found = g_file_get_contents(path, &bytes, &length, &fault);
    bool whole = lesson_progress_parse(progress, found ? bytes : "", length);
    if (!found)
        return g_error_matches(fault, G_FILE_ERROR, G_FILE_ERROR_NOENT) ||
               FAIL(warning, "Progress is not kept: %s", fault->message);
    if (progress->is_newer)
        return FAIL(warning, "Progress is not kept: %s is from a newer hmmlab", path);
    return whole || set_aside(path, warning);
}

/* The file itself is replaced by renaming, so the lock is on another. Closing releases it. Where
 * there is no locking, going on without is better than keeping nothing. */
static int take_lock(void) {
    g_autofree char *path = state_file_path("progress.lock");
    int descriptor = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
    return descriptor;
}

static void store_locked(LessonProgress *progress, const char *path, const char *lesson,
                         LessonPlace place, GError **error) {
    g_autofree char *group = group_of(lesson);
    place.finished |= lesson_progress_place(progress, lesson).finished;
    g_key_file_set_integer(progress->file, HEAD, "format", PROGRESS_FORMAT);
    g_key_file_set_string(progress->file, HEAD, "latest", strchr(group, ' ') + 1);
    g_key_file_set_integer(progress->file, group, "screen", (int)place.page + 1);
    g_key_file_set_boolean(progress->file, group, "finished", place.finished);
    gsize length = 0;
    g_autofree char *text = g_key_file_to_data(progress->file, &length, NULL);
    if (!file_write(path, text, length, error))
        g_prefix_error(error, "Progress is not kept: ");
}

/* Records nothing if `lesson` is NULL. */
static void update(LessonProgress *progress, const char *lesson, LessonPlace place,
                   GError **warning) {
    g_autofree char *path = state_file_path("progress");
    int lock = take_lock();
    if (load_locked(progress, path, warning) && lesson)
        store_locked(progress, path, lesson, place, warning && !*warning ? warning : NULL);
    if (lock >= 0)
        close(lock);
}

void lesson_progress_load(LessonProgress *progress, GError **warning) {
    update(progress, NULL, (LessonPlace){0}, warning);
}

void lesson_progress_record(const char *lesson, LessonPlace place, GError **warning) {
    g_auto(LessonProgress) progress = {0};
    update(&progress, lesson, place, warning);
}

LessonPlace lesson_progress_place(const LessonProgress *progress, const char *lesson) {
    g_autofree char *group = group_of(lesson);
    int screen = g_key_file_get_integer(progress->file, group, "screen", NULL);
    return (LessonPlace){(guint)(MAX(screen, 1) - 1),
                         g_key_file_get_boolean(progress->file, group, "finished", NULL)};
}

char *lesson_progress_latest(const LessonProgress *progress) {
    g_autofree char *escaped = g_key_file_get_string(progress->file, HEAD, "latest", NULL);
    return g_uri_unescape_string(escaped, NULL);
}

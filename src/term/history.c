#include "term/history.h"

#include "base/files.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <readline/history.h>

enum { LINES_KEPT = 2000, LONGEST_LINE_KEPT = 10000, TRIM_AT_BYTES = 400000 };

/* The file is one line of text for each entry, and its name carries the format's version. */
#define HISTORY_FILE "history-1"

/* Closing the result lets go. Without the lock, history still works for one copy. */
static int lock_history(void) {
    g_autofree char *path = state_file_path("history.lock");
    int descriptor = open(path, O_RDWR | O_CREAT, 0600);
    if (descriptor >= 0)
        fcntl(descriptor, F_SETLKW, &(struct flock){.l_type = F_WRLCK});
    return descriptor;
}

void history_open(void) {
    g_autofree char *path = state_file_path(HISTORY_FILE);
    int lock = lock_history();
    int file = open(path, O_RDWR | O_CREAT, 0600);
    if (file >= 0) {
        bool is_long = lseek(file, 0, SEEK_END) > TRIM_AT_BYTES;
        close(file);
        if (is_long)
            history_truncate_file(path, LINES_KEPT);
    }
    stifle_history(LINES_KEPT);
    read_history(path);
    if (lock >= 0)
        close(lock);
}

void history_remember(const char *line) {
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (!line[strspn(line, " \t")] || (last && g_str_equal(last->line, line)))
        return;
    add_history(line);
    if (strlen(line) > LONGEST_LINE_KEPT)
        return;
    g_autofree char *path = state_file_path(HISTORY_FILE);
    int lock = lock_history();
    append_history(1, path);
    if (lock >= 0)
        close(lock);
}

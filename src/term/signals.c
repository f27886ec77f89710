#include "term/signals.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_pending, leaving_signal;
static const char *volatile last_words;
static struct termios first_mode;
static bool has_first_mode;

static void note_signal(int number) {
    if (number == SIGINT)
        interrupt_pending = 1;
    else
        leaving_signal = number;
}

static void restore_terminal(void) {
    const char *escapes = last_words;
    if (escapes && write(STDOUT_FILENO, escapes, strlen(escapes)) >= 0)
        last_words = NULL;
    if (has_first_mode)
        tcsetattr(STDIN_FILENO, TCSANOW, &first_mode);
}

/* Large jobs ask before they take memory, but a small allocation can fail too. */
static void leave_for_lack_of_memory(void) {
    static const char message[] = "hmmlab: out of memory\n";
    restore_terminal();
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_FAILURE);
}

/* GMP ends the program as soon as malloc fails, and so does GLib if it cannot word its error. */
static void note_abort(int number) {
    if (errno == ENOMEM)
        leave_for_lack_of_memory();
    restore_terminal();
    raise(number);
}

static void note_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                            gpointer data) {
    if (errno == ENOMEM)
        leave_for_lack_of_memory();
    g_log_default_handler(domain, level, message, data);
}

/* Without SA_RESTART, so that a blocked read wakes. A signal that the parent ignores, as under
 * nohup, stays ignored. */
static void handle(int number, void (*handler)(int), int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags}, inherited;
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

void signals_install(void) {
    handle(SIGINT, note_signal, 0);
    handle(SIGTERM, note_signal, 0);
    handle(SIGHUP, note_signal, 0);
    handle(SIGXFSZ, SIG_IGN, 0); /* a write past a quota should fail, not kill */
    has_first_mode = tcgetattr(STDIN_FILENO, &first_mode) == 0;
    handle(SIGABRT, note_abort, (int)SA_RESETHAND);
    handle(SIGTRAP, note_abort, (int)SA_RESETHAND);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, note_glib_error, NULL);
}

bool signals_take_interrupt(void) {
    if (!interrupt_pending)
        return false;
    interrupt_pending = 0;
    return true;
}

bool signals_must_leave(void) {
    return leaving_signal;
}

void signals_pass_on(bool interrupted) {
    int number = leaving_signal ? leaving_signal : interrupted ? SIGINT : 0;
    if (!number)
        return;
    handle(number, SIG_DFL, 0);
    raise(number);
}

void signals_set_last_words(const char *escapes) {
    last_words = escapes;
}

Wait signals_wait_for_input(int timeout_ms) {
    sigset_t ours, before;
    sigemptyset(&ours);
    sigaddset(&ours, SIGINT);
    sigaddset(&ours, SIGTERM);
    sigaddset(&ours, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &ours, &before);
    Wait outcome = WAIT_SIGNAL;
    if (!interrupt_pending && !leaving_signal) {
        fd_set input;
        FD_ZERO(&input);
        FD_SET(STDIN_FILENO, &input);
        struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};
        int ready =
            pselect(STDIN_FILENO + 1, &input, NULL, NULL, timeout_ms ? &timeout : NULL, &before);
        outcome = ready > 0        ? WAIT_READY
                  : ready == 0     ? WAIT_TIMEOUT
                  : errno == EINTR ? WAIT_SIGNAL
                                   : WAIT_FAILED;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return outcome;
}

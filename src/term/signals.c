#include "term/signals.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

static volatile sig_atomic_t interrupt_pending, leaving_signal;
static const char *volatile last_words;
static struct termios first_mode;

static void note_signal(int number) {
    if (number == SIGINT)
        interrupt_pending = 1;
    else
        leaving_signal = number;
}

/* GMP and GLib abort when memory runs out. */
static void restore_terminal(int number) {
    const char *escapes = last_words;
    if (escapes && write(STDOUT_FILENO, escapes, strlen(escapes)) >= 0)
        last_words = NULL;
    tcsetattr(STDIN_FILENO, TCSANOW, &first_mode);
    raise(number);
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
    if (tcgetattr(STDIN_FILENO, &first_mode) == 0) {
        handle(SIGABRT, restore_terminal, (int)SA_RESETHAND);
        handle(SIGTRAP, restore_terminal, (int)SA_RESETHAND);
    }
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

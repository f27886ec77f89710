/* Signals only set flags. Everything else happens where it is safe. */
#pragma once

#include <stdbool.h>

void signals_install(void);

/* Whether Ctrl-C was pressed since the last call. */
bool signals_take_interrupt(void);
/* A hang-up or a request to terminate has come. */
bool signals_must_leave(void);
/* Whether such a request comes before the end. A browser closes its tab without one. */
bool signals_warn_before_the_end(void);
/* If a signal ended the work, dies by it, so that the parent can tell. */
void signals_pass_on(bool interrupted);

/* A terminal that is asked to marks where a paste begins and ends. Terminfo has no standard names
 * for these. */
#define PASTE_MARKS_ON "\033[?2004h"
#define PASTE_MARKS_OFF "\033[?2004l"

/* While the terminal is changed: what to write to it, before its mode is put back, if a signal
 * kills the program. It must stay valid. NULL once the terminal is as we found it. */
void signals_set_last_words(int descriptor, const char *escapes);

/* Waits for standard input, a signal, or `timeout_ms` if that is not 0. A signal that comes just
 * before the wait still ends it. */
typedef enum { WAIT_READY, WAIT_SIGNAL, WAIT_TIMEOUT, WAIT_FAILED } Wait;
Wait signals_wait_for_input(int timeout_ms);

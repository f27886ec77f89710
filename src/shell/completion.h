/* What could finish the word being typed. */
#pragma once

#include "shell/session.h"

/* The characters that end a word, for completion. */
#define COMPLETION_BREAKS " \t;(),=:>+*^"

typedef struct {
    GPtrArray *words; /* strings, which it owns */
    bool files;       /* file names fit here too */
} Completions;

/* `before` is the line up to the start of the word. */
Completions complete(const Session *session, const char *before, const char *word);

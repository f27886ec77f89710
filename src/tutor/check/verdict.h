/* What is said of one answer. */
#pragma once

#include <stdbool.h>

/* Both strings are markup that the formatter owns, and neither gives the answer away. */
typedef struct {
    bool correct;
    const char *why;  /* names a mistake only if it gives this very answer; "" if none does */
    const char *hint; /* how to work it out; "" for a right answer, or if there is none */
} Verdict;

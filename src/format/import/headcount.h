/* Counts sequences and observations, so that too many are refused before any is stored. Where in
 * doubt it counts less. */
#pragma once

#include "format/import/reading.h"

typedef struct {
    const char *remarks;    /* from one of these to the end of the line is no data */
    const char *separators; /* nor are these, or white space */
    char boundary;          /* begins a new sequence: a remark at a line's start, \n, or NUL */
    bool in_words;          /* else each character is an observation */
} Markings;

bool headcount_check(Reading *reading, Markings markings, GError **error);

/* A number as a student gives it, and the values that it can rightly stand for. */
#pragma once

#include "hmm/study.h"

typedef struct {
    Num value;
    Num low, high; /* apart only for a decimal of two or more significant digits */
    Num unit;      /* the worth of a decimal's last digit; 0 for a fraction or a sum */
} Reading;

void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* A number, an expression, max{...}, or working such as "1/48 + 11/108 = 53/432 ≈ 0.1227". */
bool reading_parse(Study *study, const char *text, Reading *reading, GError **error);

bool reading_matches(const Reading *reading, Num x);
bool reading_overlaps(const Reading *reading, Num low, Num high);

/* A number as a student gives it, and the values that it can rightly stand for. */
#pragma once

#include "expr/effort.h"
#include "hmm/study.h"

typedef struct {
    Num value;
    Num low, high; /* apart only for a decimal of two or more significant digits */
    Num unit;      /* the worth of a decimal's last digit; 0 for a fraction or a product */
} Figure;

void figure_clear(Figure *figure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figure, figure_clear)

Figure figure_copy(const Figure *figure);
/* Moves `other` into `figure`. */
void figure_take(Figure *figure, Figure *other);

/* A number, an expression, max{...}, or working such as "1/48 + 11/108 = 53/432 ≈ 0.1227". */
bool figure_parse(Study *study, const char *text, Effort *effort, Figure *figure, GError **error);

/* A copy in which a decimal such as 0.1 or 0.0000 stands for all that rounds to it. */
Figure figure_widened(const Figure *figure);
/* Whether it is x rounded to one significant digit or none, which is too few. */
bool figure_is_rough(const Figure *figure, Num x);
bool figure_matches(const Figure *figure, Num x);
bool figure_overlaps(const Figure *figure, Num low, Num high);

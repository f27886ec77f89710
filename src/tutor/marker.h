/* What every way of reading a student's table shares: the true values, and the cells as numbers. */
#pragma once

#include "tutor/figure.h"

typedef struct {
    Study *study;
    Solver *solver;
    Study *empty;        /* in which a cell can name no quantity */
    GHashTable *figures; /* each text is read once */
    Effort effort;       /* on all of them */
} Marker;

void marker_init(Marker *marker, Study *study, Solver *solver);
void marker_clear(Marker *marker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Marker, marker_clear)

/* Borrowed; NULL if the text is no number. */
const Figure *marker_read(Marker *marker, const char *text);

/* The same, but owned, and for a table of logarithms unless `log_base` is 0. */
bool marker_read_probability(Marker *marker, const char *text, double log_base, Figure *cell);
/* False if some text was not read for the work that it would take. */
bool marker_check_effort(const Marker *marker, const char *name, GError **error);
/* What a spreadsheet makes of 1/3: 3-Jan, 01/03/2027, 2027-01-03 or 03.01.2027. */
bool looks_like_date(const char *text);

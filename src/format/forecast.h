/* Tells from its spelling that a text is past a limit, in a fraction of the time that reading it
 * would take. It may miss an excess, so the readers still keep count. */
#pragma once

#include "hmm/budget.h"

typedef struct {
    Budget budget;
    size_t sequences;
    size_t characters;      /* in the lines of data: its length, if each symbol is one character */
    const char *first_data; /* the first such line, or NULL */
} Forecast;

/* Adds the numbers of a row, a table or any other text. */
void forecast_numbers(Budget *budget, const char *text, size_t length);

/* Of a model file. It fails, with the place, at the line that passes a limit. */
bool forecast_model_file(Forecast *forecast, const char *text, const char *name, GError **error);

/* What every way of reading a student's table shares: the true values, and the cells as numbers. */
#pragma once

#include "tutor/check/student_number.h"

typedef struct {
    Analysis *analysis;
    Inference *inference;
    Analysis *empty;      /* in which a cell can name no quantity */
    GHashTable *numbers;  /* each text is read once */
    WorkLimit work_limit; /* on all of them */
} CellReader;

void cell_reader_init(CellReader *reader, Analysis *analysis, Inference *inference);
void cell_reader_clear(CellReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CellReader, cell_reader_clear)

/* Borrowed; NULL if the text is no number. */
const StudentNumber *cell_reader_number(CellReader *reader, const char *text);

/* The same, but owned, and for a table of logarithms unless `log_base` is 0. */
bool cell_reader_probability(CellReader *reader, const char *text, double log_base,
                             StudentNumber *cell);
/* False if some text was not read for the work that it would take. */
bool cell_reader_check_work(const CellReader *reader, const char *name, GError **error);
/* What a spreadsheet makes of 1/3: 3-Jan, 01/03/2027, 2027-01-03 or 03.01.2027. */
bool looks_like_date(const char *text);

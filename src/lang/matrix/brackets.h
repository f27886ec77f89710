/* A matrix in brackets: [[0.7, 0.3], [0.4, 0.6]], [0.7 0.3; 0.4 0.6] or {'X': {'X': 0.7, ... */
#pragma once

#include "lang/matrix/matrix_layout.h"
#include "lang/matrix/row_loader.h"

/* `opening` is the first bracket in `text`. A dictionary may leave out entries that are
 * 0. Sets the options that say where the names are. */
Spreadsheet *brackets_parse(const char *text, const char *opening, const RowLoader *loader,
                            MatrixOptions *options, GError **error);

/* One part of a model from a table. */
#pragma once

#include "lang/matrix/matrix_layout.h"
#include "lang/matrix/row_loader.h"

/* Rows and columns with names are matched by name. A model that has no states, or no symbols,
 * takes those of the table. */
bool matrix_fill(RowLoader *loader, Spreadsheet *sheet, const MatrixOptions *options,
                 GError **error);

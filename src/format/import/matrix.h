/* One part of a model from a table. */
#pragma once

#include "format/import/filler.h"
#include "format/import/layout.h"

/* Rows and columns with names are matched by name. A model that has no states, or no symbols,
 * takes those of the table. */
bool matrix_fill(Filler *filler, Spreadsheet *sheet, const MatrixOptions *options, GError **error);

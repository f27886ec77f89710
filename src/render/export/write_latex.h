/* A report as LaTeX, with booktabs tables. */
#pragma once

#include "render/report.h"

/* What write_latex needs, for latex_begin_file. */
extern const char latex_report_preamble[];

void write_latex(GString *out, const Report *report);

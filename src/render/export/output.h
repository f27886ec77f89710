/* Chooses the writer for a report. */
#pragma once

#include "render/report.h"

/* A word for each Format, ending with NULL. */
extern const char *const format_words[];

/* The format that a file's extension names. */
bool format_of_path(const char *path, Format *format, GError **error);

/* The report in its page's format. Fails if it has no form in that one. */
GString *report_write(Report *report, GError **error);

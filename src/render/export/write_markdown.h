/* A report as Markdown, with GitHub's pipe tables. */
#pragma once

#include "render/report.h"

void write_markdown(GString *out, const Report *report);

/* On one line, and escaped so that it stays text, in a table too. */
void markdown_append_markup(GString *out, const char *markup);
/* The same for sentences, where `backquotes` set code and a newline breaks the line. */
void markdown_append_prose(GString *out, const char *markup);

/* A report as one JSON object on one line. */
#pragma once

#include "render/report.h"

void write_json(GString *out, const Report *report);

void json_append_markup(GString *out, const char *markup);
/* A list of names. */
void json_append_path(GString *out, const Names *names, const Codes *path);

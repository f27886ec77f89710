/* Paths of any length, as text or JSON. */
#pragma once

#include "render/report.h"

/* `print`'s path: a line of text, or the JSON object's "value". It takes a share of the path. */
void report_pour_path(Report *report, const Codes *path);

/* The report as JSON, beginning with "paths": a list of states for each of these Codes. */
void pour_json_paths(Spout *spout, const Report *report, const GPtrArray *paths);

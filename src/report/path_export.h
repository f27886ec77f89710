/* Paths of any length, as text or JSON. */
#pragma once

#include "document/report.h"

/* `print`'s path: a line of text, or the JSON object's "value". It takes a share of the path. */
void report_stream_path(Report *report, const IndexList *path);

/* The report as JSON, beginning with "paths": a list of states for each of these IndexList. */
void stream_json_paths(BufferedWriter *buffered, const Report *report, const GPtrArray *paths);

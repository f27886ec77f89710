/* A report as one JSON object on one line. */
#pragma once

#include "hmm/speller.h"
#include "render/report.h"

void write_json(GString *out, const Report *report);
/* The same, in an object that the caller has begun. */
void json_end_report(GString *out, const Report *report, bool has_members);

void json_append_markup(GString *out, const char *markup);
/* For the entries of a list of these names. */
Speller *json_speller(const Names *names);
/* The whole list. */
void json_append_path(GString *out, const Names *names, const Codes *path);

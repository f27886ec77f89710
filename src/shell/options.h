/* Arguments that several commands take: the words that choose a table's variant, and a file. */
#pragma once

#include "io/text_reader.h"
#include "shell/command.h"

#define TABLE_WORDS                                                                                \
    "raw normalized scaled fraction decimal ln log2 log10 across down terms values all from to "   \
    "top"
#define TABLE_ARGUMENTS "[VARIANT...]"

/* Takes what it knows and leaves the rest. A word for a form of number changes the report's
 * formatter. */
bool scan_table_options(Call *call, TableOptions *options, GError **error);
/* The same, but anything else is an error. */
bool scan_all_options(Call *call, TableOptions *options, GError **error);
/* Appends the index of each state named, up to the first option. */
bool scan_states(Call *call, GArray *states, GError **error);

/* A word for each NumForm, ending with NULL. */
extern const char *const form_words[];
/* Takes one of those, if it comes next, for the report's formatter. */
bool scan_number_form(Call *call);

/* A file to read, where - is a pipe. */
TextReader *call_open_text(Call *call, const char *path, GError **error);

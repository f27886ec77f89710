/* Text as JSON writes it. */
#pragma once

#include <glib.h>

void json_append_string(GString *out, const char *text);

/* Errors are GErrors whose message is written for the user. */
#pragma once

#include <glib.h>
#include <stdbool.h>

void error_set(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds text to the end of an error that is already set. */
void error_append(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts "FILE:LINE: " before an error that is already set. Returns false. */
bool error_at(GError **error, const char *file, size_t line);

#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_NULL(error, ...) (error_set(error, __VA_ARGS__), NULL)

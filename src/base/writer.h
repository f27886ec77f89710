/* Somewhere that takes bytes, a piece at a time. */
#pragma once

#include "base/error.h"

typedef struct {
    bool (*write)(void *user, const char *bytes, size_t length, GError **error);
    void *user;
} Writer;

static inline bool writer_write(Writer writer, const GString *bytes, GError **error) {
    return writer.write(writer.user, bytes->str, bytes->len, error);
}

/* Somewhere that takes bytes, a piece at a time. */
#pragma once

#include "base/error.h"

typedef struct {
    bool (*write)(void *user, const char *bytes, size_t length, GError **error);
    void *user;
} Outlet;

static inline bool outlet_write(Outlet outlet, const GString *bytes, GError **error) {
    return outlet.write(outlet.user, bytes->str, bytes->len, error);
}

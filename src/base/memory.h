/* GMP and GLib cannot survive a failed allocation, so a large job asks first. */
#pragma once

#include "base/error.h"

/* Fails unless this many more bytes are to be had. */
bool memory_check(double bytes, GError **error);

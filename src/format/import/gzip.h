/* Inflates a gzipped stream, which may hold several members, as those of bgzip do. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    guint8 *bytes;
    size_t length;
} Input;

typedef struct Gzip Gzip;

bool gzip_begins(Input input);

Gzip *gzip_new(void);
void gzip_free(Gzip *gzip); /* takes NULL */
void gzip_restart(Gzip *gzip);

/* Takes from `input`, and appends at most `most` bytes. An empty input is the end of the stream.
 * False if it is damaged or cut short. */
bool gzip_inflate(Gzip *gzip, Input *input, GString *out, guint32 most);
/* Whether the latest member is whole. */
bool gzip_may_end(const Gzip *gzip);

/* The inflated size of an open file, by its own account. */
guint64 gzip_claimed_size(int file, off_t size);

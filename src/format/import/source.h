/* The text of a stream, gzipped or not, a block at a time. It is UTF-8, and lines end in \n. */
#pragma once

#include "base/error.h"
#include "base/watch.h"

#include <stdio.h>

enum { SOURCE_BLOCK_BYTES = 1 << 16 };

typedef struct Source Source;

/* A line without its end, or a part of a very long one. Parts are cut between words if there are
 * any. The text ends with a NUL, and may be changed. */
typedef struct {
    char *text;
    size_t length;
    bool starts_line, ends_line;
} Piece;

typedef bool (*PieceTaker)(Piece *piece, void *user, GError **error);

/* Reads the first block. The stream and the name stay the caller's. */
Source *source_new(FILE *stream, const char *name, Watch *watch, GError **error);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

const char *source_name(const Source *source);
/* In lower case, and without any .gz. */
bool source_has_extension(const Source *source, const char *extension);
Watch *source_watch(const Source *source);

/* The first lines, up to some thousands of bytes, by which to tell what kind of file it is. */
const char *source_head(const Source *source);

/* Each takes all of the text, so call just one, once. */
char *source_text(Source *source, GError **error);
/* A run of empty lines comes as one. An error gets the place. */
bool source_each_piece(Source *source, PieceTaker take, void *user, GError **error);

/* The files of lessons/, compiled in so that the program needs nothing beside it. */
#pragma once

#include <string.h>

typedef struct {
    const char *path; /* from lessons/, such as "models/coin.hmm" */
    const char *text;
} BuiltinFile;

/* In the order that the makefiles list them. The last has a null path. */
extern const BuiltinFile builtin_files[];

/* NULL if there is no such file. */
static inline const char *builtin_text(const char *path) {
    for (const BuiltinFile *file = builtin_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

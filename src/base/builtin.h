/* The files of lessons/, compiled in so that the program needs nothing beside it. */
#pragma once

typedef struct {
    const char *path; /* from lessons/, such as "models/coin.hmm" */
    const char *text;
} BuiltinFile;

/* In the order that the makefiles list them. The last has a null path. */
extern const BuiltinFile builtin_files[];

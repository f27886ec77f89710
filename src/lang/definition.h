/* The lines that define a model and its data. They are the same at the prompt and in a file, and
 * none of them can touch anything but the workspace. */
#pragma once

#include "base/scan.h"
#include "workspace/workspace.h"

enum { MODEL_FORMAT_VERSION = 2 };

/* Applies definitions to a workspace. After a failure the workspace is fit only to be thrown away.
 * Row sums are not checked here: a later line, such as `end`, may yet put them right. */
typedef struct {
    Workspace *workspace;
    GPtrArray *notes; /* of strings for the user, which it owns */
    /* What this definer made, and so may change in place. */
    Model *own_model;
    Sequence *own_sequence;
    int format;     /* that a `format` line gave, or 0 */
    RowId last_row; /* the latest that was defined */
} Definer;

typedef struct {
    const char *keyword;
    bool (*apply)(Definer *definer, Scanner *arguments, GError **error);
} Definition;

/* NULL if there is none. */
const Definition *definition_find(const char *keyword);
const char *definition_nearest(const char *word);

bool definition_apply(const Definition *definition, Definer *definer, Scanner *arguments,
                      GError **error);

/* For the files that implement definitions. */
Model *definer_model(Definer *definer);
void definer_note(Definer *definer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Copies of the files that hmmlab replaced, in the state folder: the latest for each path. */
#pragma once

#include "base/files.h"

/* Fails if the file is too large to be kept. */
bool backup_check_size(const char *path, GError **error);

/* Copies a file that is about to be replaced. Returns the copy's path, for backup_finish. */
char *backup_begin(const char *path, GError **error);
/* The copy takes the place of the earlier backup, unless the file turns out not to have changed. */
void backup_finish(const char *path, const char *copy);
/* The file was replaced without a copy, so an earlier backup is not what it last held. */
void backup_forget(const char *path);

/* Where the backup of a file is, if it has one. */
char *backup_path(const char *path);
/* Contents: the bytes of the file whose path is `source`. */
bool backup_send(Writer writer, void *source, GError **error);

/* The files that one build may see: some held in memory, and some folders of the disk.
 *
 * Paths are matched as Windows would where they must be, so backslashes and the wrong letter case
 * still find the file. Set a Files up on one thread; any number may then read through it. */
#pragma once

#include "content/disk.h"
#include "engine/base/reader.h"

typedef struct Files Files;

/* Sees nothing until it is given something. */
Files *files_new(void);
/* Sees the whole disk: for the user's own files on the command line. */
Files *files_new_unconfined(void);
/* Sees what `under` sees, which may be NULL and must outlive it, unless it is told otherwise. */
Files *files_new_over(Files *under);
void files_free(Files *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Files, files_free)

/* Lets it see the disk under `folder`. Neither `..` nor a symbolic link leads out. */
void files_allow(Files *files, const char *folder);

/* Gives `path` these bytes, whatever the disk holds. NULL bytes hide the file. */
void files_put(Files *files, const char *path, GBytes *bytes);

/* Makes it look for each path only once, for files that are not being edited. */
void files_remember(Files *files);

/* Valid for as long as `files` is. */
Reader files_reader(Files *files);

/* Reads through `files`, as Reader.read does. */
GBytes *files_read(Files *files, const char *path, GError **error);

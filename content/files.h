/* The files that one build may see: some held in memory, and some folders of the disk.
 *
 * Paths are matched as Windows would where they must be, so backslashes and the wrong letter case
 * still find the file. Set a Files up on one thread; any number may then read through it. */
#pragma once

#include "engine/base/reader.h"

enum { FILES_SIZE_LIMIT = 16 << 20 };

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

/* Reads one file or pipe that the user named. Past FILES_SIZE_LIMIT it is refused. */
GBytes *file_read(const char *path, GError **error);

/* Replaces a file whole or not at all. A device or pipe, such as /dev/stdout, is written to. */
gboolean file_write(const char *path, const void *data, size_t size, GError **error);

/* Writes in place, as a compiler does: for an output that is made again on each run. */
gboolean file_overwrite(const char *path, const void *data, size_t size, GError **error);

/* Writes a file that can be made again, at `name` under `folder`, with the folders on the way. */
gboolean file_write_under(const char *folder, const char *name, GBytes *bytes, GError **error);

/* Makes a folder and those on the way to it. */
gboolean folder_make(const char *path, GError **error);

/* `path` from `folder`, or NULL if it is not under it. Links are not followed. The caller frees it.
 */
char *path_within(const char *folder, const char *path);

/* The names in a folder, sorted; none if it cannot be read. */
GStrv folder_list(const char *folder);

/* Refuses a folder that holds anything. One that is not there will do. */
gboolean folder_require_empty(const char *folder, GError **error);

/* The paths of the files under a folder, sorted, without hidden ones. Links to folders are not
 * followed. */
GPtrArray *folder_walk(const char *folder);

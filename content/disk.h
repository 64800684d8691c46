/* Plain reading, writing and listing of the disk, with errors in words. */
#pragma once

#include <glib.h>

enum { FILES_SIZE_LIMIT = 16 << 20 };

/* Sets the error for a file that cannot be read, by its errno, and returns NULL. */
GBytes *file_refuse(const char *path, int code, GError **error);

/* Reads one file or pipe that the user named. Past FILES_SIZE_LIMIT it is refused. */
GBytes *file_read(const char *path, GError **error);

/* Replaces a file whole or not at all. A device or pipe, such as /dev/stdout, is written to. */
gboolean file_write(const char *path, const void *data, size_t size, GError **error);
gboolean file_write_bytes(const char *path, GBytes *bytes, GError **error);

/* Writes in place, as a compiler does: for an output that is made again on each run. */
gboolean file_overwrite(const char *path, const void *data, size_t size, GError **error);

/* Writes a file that can be made again, at `name` under `folder`, with the folders on the way. */
gboolean file_write_under(const char *folder, const char *name, GBytes *bytes, GError **error);

/* Makes a folder and those on the way to it. */
gboolean folder_make(const char *path, GError **error);

/* What the paths under an absolute folder start with. The caller frees it. */
char *folder_prefix(const char *folder);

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

/* Zip files, whole, in memory. Nothing here touches the disk, so no name in one can do harm. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;      /* with forward slashes */
    GBytes *bytes;   /* NULL where it is refused */
    char *refusal;   /* why, in words */
    gint64 modified; /* seconds since 1970 */
} ZipEntry;

/* An empty list of ZipEntry, and a way to add to one. */
GPtrArray *zip_entries_new(void);
ZipEntry *zip_entries_add(GPtrArray *entries, const char *path, GBytes *bytes);

gboolean zip_has_signature(GBytes *bytes);

/* The files of a zip, without its folders. One that is a link, is broken, has a path that leads
 * out, is larger than `file_limit` bytes or takes the sum past `total_limit` is listed as refused.
 * NULL when the zip itself cannot be read; `name` is for that message. */
GPtrArray *zip_read(GBytes *zip, const char *name, size_t file_limit, size_t total_limit,
                    GError **error);

/* The same entries always give the same bytes. A file that starts with `#!` is executable. */
GBytes *zip_write(const GPtrArray *entries);

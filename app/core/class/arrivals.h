/* The files under the paths that an instructor imports, out of their zips, each with its sender. */
#pragma once

#include "app/core/class/identify.h"
#include "db/gradebook.h"

typedef struct {
    FileRecord file;  /* with a reason where it is refused */
    const char *name; /* its path among its sender's files */
    GBytes *bytes;    /* NULL where it is refused */
} Arrival;

typedef struct {
    GArray *list; /* Arrival */
    GStringChunk *strings;
} Arrivals;

/* Fails only for a path that does not exist. The file at `book` is passed over. */
Arrivals *arrivals_gather(const char *const *paths, const char *book, const Identifier *identifier,
                          GError **error);
void arrivals_free(Arrivals *arrivals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arrivals, arrivals_free)

/* How the engine gets at files: only through a reader that its caller hands in. */
#pragma once

#include <glib.h>

typedef struct {
    /* Returns the file's bytes, or NULL and a G_FILE_ERROR. A reader may forgive backslashes and
     * letter case; `*found`, which the caller frees, is then the path as it is really spelled.
     * `found` may be NULL. Any thread may call this. */
    GBytes *(*read)(void *data, const char *path, char **found, GError **error);
    void *data;
} Reader;

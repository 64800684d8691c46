/* Apart from disk.c, so that a program which does not call this loads no GIO. */
#include "content/disk.h"

#include <gio/gio.h>

gboolean file_write(const char *path, const void *data, size_t size, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_replace_contents(file, size ? data : "", size, NULL, FALSE, G_FILE_CREATE_NONE,
                                   NULL, NULL, error);
}

gboolean file_write_bytes(const char *path, GBytes *bytes, GError **error) {
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

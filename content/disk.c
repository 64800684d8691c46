#include "content/disk.h"

#include "engine/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

GBytes *file_refuse(const char *path, int code, GError **error) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot read %s: %s"), path,
                g_strerror(code));
    return NULL;
}

GBytes *file_read(const char *path, GError **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return file_refuse(path, errno, error);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 15];
    ssize_t count = 0;
    while (bytes->len <= FILES_SIZE_LIMIT &&
           (count = TEMP_FAILURE_RETRY(read(file, block, sizeof block))) > 0)
        g_byte_array_append(bytes, block, count);
    int code = errno;
    close(file);
    if (count < 0)
        return file_refuse(path, code, error);
    if (bytes->len > FILES_SIZE_LIMIT) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    _("%s is larger than the limit of %d MiB"), path, FILES_SIZE_LIMIT >> 20);
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

gboolean file_overwrite(const char *path, const void *data, size_t size, GError **error) {
    FILE *file = fopen(path, "wbe");
    bool written = file && (!size || fwrite(data, size, 1, file) == 1);
    if (file && fclose(file) == 0 && written)
        return TRUE;
    int code = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot write %s: %s"), path,
                g_strerror(code));
    return FALSE;
}

gboolean folder_make(const char *path, GError **error) {
    if (g_mkdir_with_parents(path, 0777) == 0)
        return TRUE;
    int code = errno;
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code),
                _("cannot make the folder %s: %s"), path, g_strerror(code));
    return FALSE;
}

gboolean file_write_under(const char *folder, const char *name, GBytes *bytes, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    return folder_make(parent, error) &&
           g_file_set_contents_full(
               path, size ? data : "", (gssize)size,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

char *folder_prefix(const char *folder) {
    return g_strconcat(folder, folder[1] ? "/" : "", NULL);
}

char *path_within(const char *folder, const char *path) {
    g_autofree char *parent = g_canonicalize_filename(folder, NULL);
    g_autofree char *prefix = folder_prefix(parent);
    g_autofree char *file = g_canonicalize_filename(path, NULL);
    return g_str_has_prefix(file, prefix) && file[1] ? g_strdup(file + strlen(prefix)) : NULL;
}

GStrv folder_list(const char *folder) {
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_compare);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

gboolean folder_require_empty(const char *folder, GError **error) {
    g_auto(GStrv) present = folder_list(folder);
    if (*present)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                    _("%s is not empty; choose a new folder, so that nothing is overwritten"),
                    folder);
    return !*present;
}

GPtrArray *folder_walk(const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name; name++) {
        if (**name == '.')
            continue;
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_extend_and_steal(paths, folder_walk(path));
    }
    return paths;
}

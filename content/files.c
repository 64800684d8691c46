#include "content/files.h"

#include "engine/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Files {
    GHashTable *held;   /* folded path -> GBytes, or NULL for a hidden file */
    GPtrArray *folders; /* real paths, each ending in a slash */
    Files *under;
    GHashTable *remembered; /* path -> Outcome; NULL unless files_remember was called */
    GMutex turn;            /* for `remembered` */
};

typedef struct {
    GBytes *bytes;
    char *found;
    GError *error;
} Outcome;

Files *files_new_over(Files *under) {
    Files *files = g_new0(Files, 1);
    g_mutex_init(&files->turn);
    files->under = under;
    files->held =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    files->folders = g_ptr_array_new_with_free_func(g_free);
    return files;
}

Files *files_new(void) {
    return files_new_over(NULL);
}

Files *files_new_unconfined(void) {
    Files *files = files_new();
    files_allow(files, "/");
    return files;
}

void files_free(Files *files) {
    g_hash_table_unref(files->held);
    g_ptr_array_unref(files->folders);
    g_clear_pointer(&files->remembered, g_hash_table_unref);
    g_mutex_clear(&files->turn);
    g_free(files);
}

/* What the paths under an absolute folder start with. */
static char *as_prefix(const char *folder) {
    return g_strconcat(folder, folder[1] ? "/" : "", NULL);
}

void files_allow(Files *files, const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    if (real)
        g_ptr_array_add(files->folders, as_prefix(real));
}

static char *fold(const char *path) {
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *absolute = g_canonicalize_filename(slashed, NULL);
    return g_ascii_strdown(absolute, -1);
}

void files_put(Files *files, const char *path, GBytes *bytes) {
    g_hash_table_insert(files->held, fold(path), bytes ? g_bytes_ref(bytes) : NULL);
}

static GBytes *refuse(const char *path, int code, GError **error) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("cannot read %s: %s"), path,
                g_strerror(code));
    return NULL;
}

GBytes *file_read(const char *path, GError **error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return refuse(path, errno, error);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 15];
    ssize_t count = 0;
    while (bytes->len <= FILES_SIZE_LIMIT &&
           (count = TEMP_FAILURE_RETRY(read(file, block, sizeof block))) > 0)
        g_byte_array_append(bytes, block, count);
    int code = errno;
    close(file);
    if (count < 0)
        return refuse(path, code, error);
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

char *path_within(const char *folder, const char *path) {
    g_autofree char *parent = g_canonicalize_filename(folder, NULL);
    g_autofree char *prefix = as_prefix(parent);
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

/* `path` with each part that does not exist replaced by one that differs only in letter case. */
static char *respell(const char *path) {
    g_auto(GStrv) parts = g_strsplit_set(path, "/\\", -1);
    GString *spelled = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autofree char *folder = g_strdup(spelled->len ? spelled->str : ".");
        size_t start = spelled->len;
        g_string_append(spelled, *part);
        if (**part && !g_file_test(spelled->str, G_FILE_TEST_EXISTS)) {
            g_auto(GStrv) names = folder_list(folder);
            char **name = names;
            while (*name && g_ascii_strcasecmp(*name, *part) != 0)
                name++;
            if (*name)
                g_string_overwrite(spelled, start, *name);
        }
        if (part[1])
            g_string_append_c(spelled, '/');
    }
    return g_string_free(spelled, FALSE);
}

static bool is_held(const Files *files, const char *path) {
    g_autofree char *key = fold(path);
    return g_hash_table_contains(files->held, key);
}

static const char *allowed_folder(const Files *files, const char *path) {
    for (guint i = 0; i < files->folders->len; i++)
        if (g_str_has_prefix(path, files->folders->pdata[i]))
            return files->folders->pdata[i];
    return NULL;
}

/* Whether `path` goes straight down from an allowed folder to a plain file, as nearly all do. It is
 * then its own real path, and the parts above that folder need no look. */
static bool is_direct(const Files *files, const char *path) {
    const char *folder = allowed_folder(files, path);
    if (!folder || strstr(path, "/.") || strstr(path, "//"))
        return false;
    g_autofree char *part = g_strdup(path);
    struct stat status;
    for (char *slash = part + strlen(folder); (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (lstat(part, &status) != 0 || !S_ISDIR(status.st_mode))
            return false;
    }
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static GBytes *read_found(const char *path, char **found, GError **error) {
    GBytes *bytes = file_read(path, error);
    if (bytes && found)
        *found = g_strdup(path);
    return bytes;
}

static GBytes *read_path(void *data, const char *path, char **found, GError **error);

/* What is out of reach reads as missing, so a source cannot learn which files exist. */
static GBytes *look_for(const Files *files, const char *path, char **found, GError **error) {
    g_autofree char *key = g_hash_table_size(files->held) ? fold(path) : NULL;
    void *held;
    if (key && g_hash_table_lookup_extended(files->held, key, NULL, &held)) {
        if (held && found)
            *found = g_strdelimit(g_strdup(path), "\\", '/');
        return held ? g_bytes_ref(held) : refuse(path, ENOENT, error);
    }
    if (!files->folders->len && files->under)
        return read_path(files->under, path, found, error);
    if (is_direct(files, path))
        return read_found(path, found, error);
    g_autofree char *spelled =
        g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup(path) : respell(path);
    g_autofree char *real = realpath(spelled, NULL);
    if (real && is_held(files, real)) /* by another name */
        return refuse(path, ENOENT, error);
    if (!real || !allowed_folder(files, real))
        return files->under ? read_path(files->under, path, found, error)
                            : refuse(path, ENOENT, error);
    if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return refuse(path, g_file_test(real, G_FILE_TEST_IS_DIR) ? EISDIR : EINVAL, error);
    return read_found(spelled, found, error);
}

static void outcome_free(void *data) {
    Outcome *outcome = data;
    g_bytes_unref(outcome->bytes);
    g_free(outcome->found);
    g_clear_error(&outcome->error);
    g_free(outcome);
}

void files_remember(Files *files) {
    files->remembered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, outcome_free);
}

static GBytes *read_path(void *data, const char *path, char **found, GError **error) {
    Files *files = data;
    if (!files->remembered)
        return look_for(files, path, found, error);
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&files->turn);
    Outcome *outcome = g_hash_table_lookup(files->remembered, path);
    if (!outcome) {
        outcome = g_new0(Outcome, 1);
        outcome->bytes = look_for(files, path, &outcome->found, &outcome->error);
        g_hash_table_insert(files->remembered, g_strdup(path), outcome);
    }
    if (!outcome->bytes) {
        g_propagate_error(error, g_error_copy(outcome->error));
        return NULL;
    }
    if (found)
        *found = g_strdup(outcome->found);
    return g_bytes_ref(outcome->bytes);
}

Reader files_reader(Files *files) {
    return (Reader){read_path, files};
}

GBytes *files_read(Files *files, const char *path, GError **error) {
    return read_path(files, path, NULL, error);
}

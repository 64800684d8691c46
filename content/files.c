#include "content/files.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>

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

void files_allow(Files *files, const char *folder) {
    g_autofree char *real = realpath(folder, NULL);
    if (real)
        g_ptr_array_add(files->folders, folder_prefix(real));
}

static char *fold(const char *path) {
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *absolute = g_canonicalize_filename(slashed, NULL);
    return g_ascii_strdown(absolute, -1);
}

void files_put(Files *files, const char *path, GBytes *bytes) {
    g_hash_table_insert(files->held, fold(path), bytes ? g_bytes_ref(bytes) : NULL);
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
        return held ? g_bytes_ref(held) : file_refuse(path, ENOENT, error);
    }
    if (!files->folders->len && files->under)
        return read_path(files->under, path, found, error);
    if (is_direct(files, path))
        return read_found(path, found, error);
    g_autofree char *spelled =
        g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup(path) : respell(path);
    g_autofree char *real = realpath(spelled, NULL);
    if (real && is_held(files, real)) /* by another name */
        return file_refuse(path, ENOENT, error);
    if (!real || !allowed_folder(files, real))
        return files->under ? read_path(files->under, path, found, error)
                            : file_refuse(path, ENOENT, error);
    if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return file_refuse(path, g_file_test(real, G_FILE_TEST_IS_DIR) ? EISDIR : EINVAL, error);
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

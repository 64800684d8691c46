#include "content/generate/output.h"

#include "content/generate/pool.h"
#include "content/zip.h"
#include "engine/base/text.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define RECORD_NAME ".generated"
#define RECORD_HEAD "zeropage-generated 1\n"

typedef enum { FILE_WRITE, FILE_KEEP, FILE_CONFLICT } Plan;

typedef struct {
    Pool *pool;
    const char *folder;
    GHashTable *recorded; /* a name to its hash */
} Output;

static const char *hash_of(Pool *pool, GBytes *bytes) {
    return pool_take(pool, g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes));
}

static char *path_of(const Output *self, const char *name) {
    return pool_take(self->pool, g_build_filename(self->folder, name, NULL));
}

/* NULL where there is no file, and "" for one that cannot be read. */
static const char *hash_on_disk(const Output *self, const char *name) {
    g_autoptr(GBytes) bytes = file_read(path_of(self, name), NULL);
    return bytes                                                  ? hash_of(self->pool, bytes)
           : g_file_test(path_of(self, name), G_FILE_TEST_EXISTS) ? ""
                                                                  : NULL;
}

/* Without a record that it can read, it takes every file for the author's. */
static void read_record(Output *self) {
    g_autoptr(GBytes) bytes = file_read(path_of(self, RECORD_NAME), NULL);
    const char *text = bytes ? pool_take(self->pool, text_from_bytes(bytes)) : "";
    const GPtrArray *lines =
        pool_matches(self->pool, "(?m)^[0-9a-f]{64} (?:[\\w-]+/)*[\\w-][\\w.-]*$",
                     g_str_has_prefix(text, RECORD_HEAD) ? text : "");
    FOR_EACH (char, line, lines) {
        char *space = strchr(line, ' ');
        *space = '\0';
        g_hash_table_insert(self->recorded, space + 1, line);
    }
}

static Plan plan_for(const Output *self, const ZipEntry *file) {
    const char *present = hash_on_disk(self, file->path),
               *wanted = hash_of(self->pool, file->bytes);
    const char *before = g_hash_table_lookup(self->recorded, file->path);
    if (!present || g_str_equal(present, wanted) || g_strcmp0(present, before) == 0)
        return FILE_WRITE;
    return g_strcmp0(before, wanted) == 0 ? FILE_KEEP : FILE_CONFLICT;
}

static bool set_aside(const Output *self, const char *name, Diagnostics *diagnostics,
                      GError **error) {
    const char *path = path_of(self, name), *aside = pool_print(self->pool, "%s.edited", path);
    for (int n = 2; g_file_test(aside, G_FILE_TEST_EXISTS); n++)
        aside = pool_print(self->pool, "%s.edited-%d", path, n);
    g_autoptr(GFile) from = g_file_new_for_path(path);
    g_autoptr(GFile) to = g_file_new_for_path(aside);
    if (!g_file_move(from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
        return false;
    diagnostics_add(diagnostics, SEVERITY_WARNING, "edit-set-aside", (Span){path},
                    _("your version is now %s"), aside);
    return true;
}

static void remove_stale(const Output *self) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->recorded);
    for (void *name, *hash; g_hash_table_iter_next(&each, &name, &hash);)
        if (g_strcmp0(hash_on_disk(self, name), hash) == 0 && g_remove(path_of(self, name)) == 0 &&
            strchr(name, '/'))
            g_rmdir(pool_take(self->pool, g_path_get_dirname(path_of(self, name))));
}

static bool write_files(Output *self, const GPtrArray *files, Diagnostics *diagnostics,
                        GError **error) {
    GString *record = g_string_append(pool_string(self->pool), RECORD_HEAD);
    FOR_EACH (const ZipEntry, file, files) {
        Plan plan = plan_for(self, file);
        if (plan == FILE_KEEP)
            diagnostics_add(diagnostics, SEVERITY_NOTE, "edit-kept",
                            (Span){path_of(self, file->path)},
                            _("your edits to this file are kept"));
        else if ((plan == FILE_CONFLICT && !set_aside(self, file->path, diagnostics, error)) ||
                 !file_write_under(self->folder, file->path, file->bytes, error))
            return false;
        g_string_append_printf(record, "%s %s\n", hash_of(self->pool, file->bytes), file->path);
        g_hash_table_remove(self->recorded, file->path);
    }
    remove_stale(self);
    return file_write(path_of(self, RECORD_NAME), record->str, record->len, error);
}

bool generated_write(const Generated *generated, const char *folder, bool replace,
                     Diagnostics *diagnostics, GError **error) {
    g_autoptr(GHashTable) recorded = g_hash_table_new(g_str_hash, g_str_equal);
    Output output = {pool_new(), folder, recorded};
    read_record(&output);
    bool clear = true;
    FOR_EACH (const ZipEntry, file, generated->files)
        if (!replace && plan_for(&output, file) == FILE_CONFLICT) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "edited",
                            (Span){path_of(&output, file->path)},
                            _("generating would overwrite your version of this file"));
            clear = false;
        }
    bool written = clear && write_files(&output, generated->files, diagnostics, error);
    pool_free(output.pool);
    return written;
}

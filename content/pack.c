#include "content/pack.h"

#include "content/withhold.h"
#include "content/zip.h"

#include <glib/gi18n-lib.h>

enum { UNPACKED_LIMIT = 64 << 20 };

static GPtrArray *every_file(const Course *course, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) entries = zip_entries_new();
    g_autoptr(GPtrArray) paths = folder_walk(course->folder);
    for (guint i = 0; i < paths->len; i++) {
        if (g_str_has_suffix(paths->pdata[i], PACK_SUFFIX))
            continue;
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = files_read(course->files, paths->pdata[i], &error);
        if (!bytes) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, "unreadable", (Span){0}, "%s",
                            error->message);
            return NULL;
        }
        g_autofree char *name = path_within(course->folder, paths->pdata[i]);
        zip_entries_add(entries, name, bytes);
    }
    return g_steal_pointer(&entries);
}

GBytes *pack_write(const Course *course, bool graded, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) entries =
        graded ? course_withhold_solutions(course, diagnostics) : every_file(course, diagnostics);
    if (!entries)
        return NULL;
    size_t total = 0;
    for (guint i = 0; i < entries->len; i++)
        total += g_bytes_get_size(((const ZipEntry *)entries->pdata[i])->bytes);
    g_autoptr(GBytes) zip = total <= UNPACKED_LIMIT ? zip_write(entries) : NULL;
    if (zip && g_bytes_get_size(zip) <= FILES_SIZE_LIMIT)
        return g_steal_pointer(&zip);
    diagnostics_add(diagnostics, SEVERITY_ERROR, "limit", (Span){course->folder},
                    _("the course is past a pack's limit of %d MiB, or %d MiB unpacked"),
                    FILES_SIZE_LIMIT >> 20, UNPACKED_LIMIT >> 20);
    return NULL;
}

/* What the paths of the course start with: "" or, where its folder was zipped whole, "NAME/". */
static char *find_root(const GPtrArray *entries) {
    const char *outline = NULL;
    for (guint i = 0; i < entries->len; i++) {
        const char *path = ((const ZipEntry *)entries->pdata[i])->path;
        g_autofree char *name = g_path_get_basename(path);
        if (g_str_equal(name, "course.ini") && (!outline || strlen(path) < strlen(outline)))
            outline = path;
    }
    return outline ? g_strndup(outline, strlen(outline) - strlen("course.ini")) : NULL;
}

static bool unpack(GBytes *zip, const char *path, const char *folder, GError **error) {
    g_autoptr(GPtrArray) entries = zip_read(zip, path, FILES_SIZE_LIMIT, UNPACKED_LIMIT, error);
    if (!entries)
        return false;
    for (guint i = 0; i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        if (entry->refusal) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("%s has the file %s, and %s"),
                        path, entry->path, entry->refusal);
            return false;
        }
    }
    g_autofree char *root = find_root(entries);
    if (!root)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("%s is not a course pack: it has no course.ini"), path);
    bool written = root != NULL;
    for (guint i = 0; written && i < entries->len; i++) {
        const ZipEntry *entry = entries->pdata[i];
        if (g_str_has_prefix(entry->path, root))
            written = file_write_under(folder, entry->path + strlen(root), entry->bytes, error);
    }
    return written;
}

char *pack_unpack(const char *path, const char *cache, GError **error) {
    g_autoptr(GBytes) zip = file_read(path, error);
    if (!zip)
        return NULL;
    if (!zip_has_signature(zip)) {
        g_set_error(
            error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
            _("%s is not a course: give a .zpcourse file, or the folder that has course.ini"),
            path);
        return NULL;
    }
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, zip);
    g_autofree char *folder = g_build_filename(cache, hash, NULL);
    /* The mark is written last, so a folder that was left half made is made again. */
    g_autofree char *mark = g_strconcat(folder, ".whole", NULL);
    bool whole =
        (g_file_test(mark, G_FILE_TEST_EXISTS) && g_file_test(folder, G_FILE_TEST_IS_DIR)) ||
        (unpack(zip, path, folder, error) && file_write(mark, "", 0, error));
    return whole ? g_steal_pointer(&folder) : NULL;
}

#include "app/core/project_file.h"

#include "content/files.h"
#include "engine/base/text.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* The path, what it held, and what it holds. The name's ending is the format's version. */
#define DRAFT_TYPE "(aymayay)"
#define DRAFT_ENDING ".draft1"

enum { LONGEST_WRITE_SECONDS = 60 };

static void hold(GBytes **place, GBytes *bytes) {
    GBytes *old = *place;
    *place = bytes ? g_bytes_ref(bytes) : NULL;
    g_bytes_unref(old);
}

static bool same(GBytes *a, GBytes *b) {
    return a == b || (a && b && g_bytes_equal(a, b));
}

static char *draft_path(const char *drafts, const char *path) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    return g_strconcat(drafts, "/", name, DRAFT_ENDING, NULL);
}

static ProjectFile *read_draft(const char *path) {
    char *data;
    gsize size;
    if (!g_str_has_suffix(path, DRAFT_ENDING) || !g_file_get_contents(path, &data, &size, NULL))
        return NULL;
    g_autoptr(GVariant) draft = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(DRAFT_TYPE), data, size, FALSE, g_free, data));
    g_autoptr(GVariant) base = NULL, bytes = NULL;
    ProjectFile *file = g_new0(ProjectFile, 1);
    g_variant_get(draft, "(^aym@ay@ay)", &file->path, &base, &bytes);
    file->base = base ? g_variant_get_data_as_bytes(base) : NULL;
    file->bytes = g_variant_get_data_as_bytes(bytes);
    hold(&file->drafted, file->bytes);
    if (!g_path_is_absolute(file->path))
        g_clear_pointer(&file, project_file_free);
    return file;
}

static GVariant *variant_of(GBytes *bytes) {
    return bytes ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE) : NULL;
}

static bool keep_draft(ProjectFile *file, const char *drafts, GError **error) {
    GBytes *wanted = project_file_is_edited(file) ? file->bytes : NULL;
    if (same(wanted, file->drafted) && !file->written)
        return true;
    g_autofree char *path = draft_path(drafts, file->path);
    if (wanted) {
        g_autoptr(GVariant) draft = g_variant_ref_sink(
            g_variant_new("(^aym@ay@ay)", file->path, variant_of(file->base), variant_of(wanted)));
        if (!folder_make(drafts, error) ||
            !g_file_set_contents_full(path, g_variant_get_data(draft),
                                      (gssize)g_variant_get_size(draft),
                                      G_FILE_SET_CONTENTS_CONSISTENT, 0600, error))
            return false;
    } else {
        g_remove(path);
    }
    hold(&file->drafted, wanted);
    return true;
}

/* A program that is killed as it writes a draft leaves the temporary file. */
static void remove_if_abandoned(const char *path) {
    GStatBuf status;
    if (strstr(path, DRAFT_ENDING ".") && g_stat(path, &status) == 0 &&
        status.st_mtime < time(NULL) - LONGEST_WRITE_SECONDS)
        g_remove(path);
}

GPtrArray *project_file_list_drafts(const char *drafts, const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) kept = folder_walk(drafts);
    for (guint i = 0; i < kept->len; i++) {
        remove_if_abandoned(kept->pdata[i]);
        g_autoptr(ProjectFile) file = read_draft(kept->pdata[i]);
        g_autofree char *name = file ? path_within(folder, file->path) : NULL;
        if (name)
            g_ptr_array_add(paths, g_strdup(file->path));
    }
    return paths;
}

/* A file that is not there is no failure. */
static bool look(ProjectFile *file, GError **error) {
    bool there = g_file_test(file->path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GBytes) disk = there ? file_read(file->path, error) : NULL;
    if (there && !disk)
        return false;
    hold(&file->disk, disk);
    return true;
}

ProjectFile *project_file_load(const char *path, const char *drafts, const char *otherwise,
                               GError **error) {
    g_autofree char *kept = draft_path(drafts, path);
    g_autoptr(ProjectFile) file = read_draft(kept);
    if (file) {
        look(file, NULL);
        if (same(file->bytes, file->disk))
            project_file_keep_mine(file);
        return g_steal_pointer(&file);
    }
    file = g_new0(ProjectFile, 1);
    file->path = g_strdup(path);
    if (otherwise && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        file->bytes = text_to_bytes(otherwise);
        return g_steal_pointer(&file);
    }
    file->disk = file_read(path, error);
    project_file_take_disk(file);
    return file->disk ? g_steal_pointer(&file) : NULL;
}

ProjectFile *project_file_copy(const ProjectFile *file) {
    ProjectFile *copy = g_new0(ProjectFile, 1);
    copy->path = g_strdup(file->path);
    hold(&copy->bytes, file->bytes);
    hold(&copy->base, file->base);
    hold(&copy->disk, file->disk);
    hold(&copy->drafted, file->drafted);
    return copy;
}

void project_file_free(ProjectFile *file) {
    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_bytes_unref(file->base);
    g_bytes_unref(file->disk);
    g_bytes_unref(file->drafted);
    g_free(file);
}

void project_file_set(ProjectFile *file, GBytes *bytes) {
    hold(&file->bytes, bytes);
}

bool project_file_is_edited(const ProjectFile *file) {
    return !same(file->bytes, file->base);
}

bool project_file_in_conflict(const ProjectFile *file) {
    return !same(file->disk, file->base);
}

void project_file_keep_mine(ProjectFile *file) {
    hold(&file->base, file->disk);
}

void project_file_take_disk(ProjectFile *file) {
    if (file->disk)
        hold(&file->bytes, file->disk);
    hold(&file->base, file->bytes);
}

bool project_file_sync(ProjectFile *file, const char *drafts, bool save, GError **error) {
    bool fine = look(file, save ? error : NULL) || !save;
    file->written = false;
    if (fine && save && project_file_is_edited(file) && !project_file_in_conflict(file)) {
        g_autofree char *parent = g_path_get_dirname(file->path);
        fine = file->written =
            folder_make(parent, error) && file_write_bytes(file->path, file->bytes, error);
    }
    if (file->written) {
        hold(&file->disk, file->bytes);
        hold(&file->base, file->bytes);
    }
    return keep_draft(file, drafts, fine ? error : NULL) && fine;
}

char *project_file_leave(ProjectFile *file, const char *drafts, GError **error) {
    /* Another copy may have written or removed the draft since this one was made. */
    hold(&file->drafted, project_file_is_edited(file) ? NULL : file->bytes);
    if (project_file_sync(file, drafts, false, NULL) || file->drafted == file->bytes)
        return NULL;
    g_autofree char *home = g_path_get_dirname(file->path);
    g_autofree char *name = g_path_get_basename(file->path);
    const char *folder = g_access(home, W_OK) == 0 ? home : g_get_tmp_dir();
    g_autofree char *path = g_strdup_printf("%s/%s.unsaved-%08x", folder, name, g_random_int());
    bool written = file_write_bytes(path, file->bytes, error);
    return written ? g_steal_pointer(&path) : NULL;
}

bool project_file_merge(ProjectFile *file, const ProjectFile *synced) {
    hold(&file->disk, synced->disk);
    hold(&file->drafted, synced->drafted);
    if (synced->written || same(file->bytes, file->disk))
        project_file_keep_mine(file);
    if (!file->disk || project_file_is_edited(file) || !project_file_in_conflict(file))
        return false;
    project_file_take_disk(file);
    return true;
}

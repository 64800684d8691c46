#include "app/core/profiles.h"

#include "content/files.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

enum { BACKUPS_KEPT = 10, SECONDS_BETWEEN_BACKUPS = 3600 };

GStrv profiles_list(const Setup *setup) {
    g_autofree char *data = setup_data_folder(setup);
    g_autofree char *folder = g_build_filename(data, "profiles", NULL);
    g_auto(GStrv) files = folder_list(folder);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **file = files; *file; file++)
        if (g_str_has_suffix(*file, ".db")) {
            *strrchr(*file, '.') = '\0';
            g_strv_builder_add(names, *file);
        }
    return g_strv_builder_end(names);
}

/* Backups are numbered, since a lab machine's clock cannot be trusted to order them. */
static char *backup_folder(const Setup *setup) {
    g_autofree char *data = setup_data_folder(setup);
    return g_build_filename(data, "backups", setup_profile_name(setup), NULL);
}

/* Their paths, newest first. */
static GPtrArray *list_backups(const Setup *setup) {
    g_autofree char *folder = backup_folder(setup);
    g_auto(GStrv) names = folder_list(folder);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name; name++)
        if (g_pattern_match_simple("??????.db", *name))
            g_ptr_array_insert(paths, 0, g_build_filename(folder, *name, NULL));
    return paths;
}

static bool write_bytes(const char *path, GBytes *bytes, GError **error) {
    return g_file_set_contents_full(
        path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

bool profiles_back_up(const Setup *setup, GError **error) {
    g_autofree char *path = setup_profile_path(setup, error);
    g_autoptr(GBytes) bytes = path ? database_snapshot(path, error) : NULL;
    if (!bytes)
        return false;
    g_autoptr(GPtrArray) backups = list_backups(setup);
    g_autoptr(GBytes) last = backups->len ? database_snapshot(backups->pdata[0], NULL) : NULL;
    if (last && g_bytes_equal(last, bytes))
        return true;
    guint64 number =
        backups->len ? g_ascii_strtoull(strrchr(backups->pdata[0], '/') + 1, NULL, 10) : 0;
    g_autofree char *folder = backup_folder(setup);
    g_autofree char *copy = g_strdup_printf("%s/%06" G_GUINT64_FORMAT ".db", folder, number + 1);
    if (!folder_make(folder, error) || !write_bytes(copy, bytes, error))
        return false;
    for (guint i = BACKUPS_KEPT - 1; i < backups->len; i++)
        g_remove(backups->pdata[i]);
    return true;
}

static bool backup_is_due(const GPtrArray *backups) {
    GStatBuf newest;
    return !backups->len || g_stat(backups->pdata[0], &newest) != 0 ||
           ABS(time(NULL) - newest.st_mtime) > SECONDS_BETWEEN_BACKUPS;
}

Profile *profiles_open(const Setup *setup, const char *course, GError **error) {
    g_autofree char *path = setup_profile_path(setup, error);
    if (!path)
        return NULL;
    g_autoptr(GPtrArray) backups = list_backups(setup);
    GStatBuf file;
    bool exists = g_stat(path, &file) == 0;
    if (exists && !file.st_size && backups->len) {
        g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED, "%s: %s", path,
                    _("the file is empty"));
        return NULL;
    }
    g_autoptr(Profile) profile = profile_open(path, course, error);
    /* A backup that cannot be written is no reason to keep a student from working. */
    g_autoptr(GError) failure = NULL;
    if (profile && exists && backup_is_due(backups) && !profiles_back_up(setup, &failure) &&
        g_error_matches(failure, DATABASE_ERROR, DATABASE_ERROR_DAMAGED)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return g_steal_pointer(&profile);
}

char *profiles_last_good_copy(const Setup *setup, GDateTime **taken) {
    g_autoptr(GPtrArray) backups = list_backups(setup);
    for (guint i = 0; i < backups->len; i++) {
        g_autoptr(GBytes) bytes = database_snapshot(backups->pdata[i], NULL);
        GStatBuf file;
        if (!bytes || g_stat(backups->pdata[i], &file) != 0)
            continue;
        if (taken)
            *taken = g_date_time_new_from_unix_local(file.st_mtime);
        return g_ptr_array_steal_index(backups, i);
    }
    return NULL;
}

static bool move(const char *from, const char *to, GError **error) {
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) target = g_file_new_for_path(to);
    return g_file_move(source, target, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

char *profiles_recover(const Setup *setup, const char *copy, GError **error) {
    g_autofree char *path = setup_profile_path(setup, error);
    g_autoptr(GBytes) bytes = path && copy ? database_snapshot(copy, error) : NULL;
    if (!path || (copy && !bytes))
        return NULL;
    g_autofree char *aside = NULL;
    for (int number = 1; !aside || g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.set-aside-%d", path, number);
    }
    /* The journal belongs to the old file, and SQLite would play it into the new one. */
    g_autofree char *journal = g_strconcat(path, "-journal", NULL);
    g_autofree char *journal_aside = g_strconcat(aside, "-journal", NULL);
    if ((g_file_test(journal, G_FILE_TEST_EXISTS) && !move(journal, journal_aside, error)) ||
        !move(path, aside, error) || (bytes && !write_bytes(path, bytes, error)))
        return NULL;
    return g_steal_pointer(&aside);
}

bool profiles_merge_file(Profile *profile, const char *path, MergeCounts *added, GError **error) {
    g_autoptr(GBytes) bytes = database_snapshot(path, error);
    g_autoptr(Profile) other = bytes ? profile_from_bytes(bytes, path, "", error) : NULL;
    return other && profile_merge(profile, other, added, error);
}

bool profiles_export(const Setup *setup, const char *path, GError **error) {
    g_autofree char *own = setup_profile_path(setup, error);
    g_autoptr(Profile) source = own ? profiles_open(setup, "", error) : NULL;
    g_autoptr(Profile) target = source ? profile_open(path, "", error) : NULL;
    return target && profiles_merge_file(target, own, &(MergeCounts){0}, error);
}

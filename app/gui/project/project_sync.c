/* The window and the disk: saving, drafts, and noticing what other programs do. It looks every
 * second, since a network folder gives no notice of a change. */
#include "app/gui/common/jobs.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/project_private.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

/* A large or slow folder is listed less often: for one part in this many of the time. */
enum { LISTING_SHARE = 100, LONGEST_REST = 10 * G_USEC_PER_SEC };

typedef struct {
    Project *project;
    char *drafts;
    GPtrArray *files; /* ProjectFile: a copy for each document */
    bool save, lists;
    GPtrArray *paths;
    guint64 stamp;
    gint64 next_listing;
    GError *error;
} Sync;

static void list_files(Sync *sync) {
    gint64 start = g_get_monotonic_time();
    sync->paths = project_list(sync->project->folder);
    for (guint i = 0; i < sync->paths->len; i++) {
        struct stat status = {0};
        stat(sync->paths->pdata[i], &status);
        sync->stamp = sync->stamp * 31 + g_str_hash(sync->paths->pdata[i]) + status.st_size +
                      status.st_mtim.tv_sec + status.st_mtim.tv_nsec;
    }
    sync->next_listing =
        start + MIN((g_get_monotonic_time() - start) * LISTING_SHARE, LONGEST_REST);
}

static void sync_files(void *data) {
    Sync *sync = data;
    for (guint i = 0; i < sync->files->len; i++)
        project_file_sync(sync->files->pdata[i], sync->drafts, sync->save,
                          sync->error ? NULL : &sync->error);
    if (sync->lists)
        list_files(sync);
}

static void report(ZpProjectWindow *self, const Sync *sync) {
    GtkWidget *widget = GTK_WIDGET(self);
    if (sync->error && sync->save)
        widget_alert(widget, _("Could Not Save"), sync->error->message);
    else if (sync->error && !self->warned_of_drafts)
        widget_alert(widget, _("Unsaved Changes Cannot Be Kept Safe"), sync->error->message);
    else if (sync->save && self->conflict)
        widget_toast(GTK_WIDGET(self), _("Not saved: first choose which version to keep"));
    self->warned_of_drafts |= sync->error != NULL;
}

static void on_synced(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    Sync *sync = data;
    self->syncing = false;
    if (self->ended)
        return;
    documents_collect(self);
    bool changed = sync->paths && sync->stamp != self->stamp && self->stamp;
    for (guint i = 0; i < sync->files->len; i++) {
        const ProjectFile *synced = sync->files->pdata[i];
        Document *document = documents_find(self, synced->path);
        if (!document || !project_file_merge(document->file, synced))
            continue;
        g_autofree char *name = g_filename_display_basename(document->file->path);
        widget_toast(GTK_WIDGET(self), _("“%s” changed on disk, and was reloaded"), name);
        documents_reflect(self, document);
        changed = true;
    }
    if (sync->paths) {
        self->stamp = sync->stamp;
        self->next_listing = sync->next_listing;
        zp_file_list_set_paths(self->files, self->project, sync->paths);
    }
    if (changed)
        play_build(self);
    project_window_refresh(self);
    report(self, sync);
    bool closes = self->closing && sync->save && !project_window_has_edits(self);
    self->closing &= !sync->save;
    if (closes)
        gtk_window_destroy(GTK_WINDOW(self));
    else if (self->sync_again)
        sync_start(self);
}

static void sync_free(void *data) {
    Sync *sync = data;
    project_unref(sync->project);
    g_free(sync->drafts);
    g_clear_pointer(&sync->files, g_ptr_array_unref);
    g_clear_pointer(&sync->paths, g_ptr_array_unref);
    g_clear_error(&sync->error);
    g_free(sync);
}

static Sync *sync_new(ZpProjectWindow *self) {
    Sync *sync = g_new(Sync, 1);
    *sync = (Sync){project_ref(self->project), g_strdup(self->drafts),
                   g_ptr_array_new_with_free_func((GDestroyNotify)project_file_free),
                   self->save_wanted};
    documents_collect(self);
    for (guint i = 0; i < self->documents->len; i++)
        g_ptr_array_add(sync->files,
                        project_file_copy(((Document *)self->documents->pdata[i])->file));
    return sync;
}

void sync_start(ZpProjectWindow *self) {
    static const JobKind kind = {sync_files, on_synced, sync_free};
    self->sync_again = self->syncing;
    if (self->syncing)
        return;
    Sync *sync = sync_new(self);
    sync->lists =
        !self->project->rom_only && (sync->save || g_get_monotonic_time() >= self->next_listing);
    self->syncing = true;
    self->save_wanted = false;
    job_start(LANE_DISK, &kind, self, sync);
}

static void leave_files(void *data) {
    Sync *sync = data;
    for (guint i = 0; i < sync->files->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *rescued = project_file_leave(sync->files->pdata[i], sync->drafts, &error);
        if (rescued)
            g_printerr(
                _("Your work could not be saved in its usual place. Your drafts are in %s\n"),
                rescued);
        else if (error)
            g_printerr("%s\n", error->message);
    }
}

void sync_leave(ZpProjectWindow *self) {
    static const JobKind kind = {leave_files, NULL, sync_free};
    Sync *sync = sync_new(self);
    for (guint i = 0; self->discarded && i < sync->files->len; i++)
        project_file_take_disk(sync->files->pdata[i]);
    job_start(LANE_DISK, &kind, self, sync);
}

static void list_drafts(void *data) {
    Sync *sync = data;
    sync->paths = project_file_list_drafts(sync->drafts, sync->project->folder);
}

static void on_drafts_listed(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    const GPtrArray *paths = ((Sync *)data)->paths;
    if (self->ended || !paths->len)
        return;
    for (guint i = 0; i < paths->len; i++)
        documents_open(self, paths->pdata[i], HIDDEN_LINE);
    widget_toast(GTK_WIDGET(self), _("Your unsaved changes from last time are back"));
}

void sync_restore_drafts(ZpProjectWindow *self) {
    static const JobKind kind = {list_drafts, on_drafts_listed, sync_free};
    job_start(LANE_DISK, &kind, self, sync_new(self));
}

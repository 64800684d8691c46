/* Adding, renaming and removing a project's files. */
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/project_private.h"
#include "content/files.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Project *project;
    char *drafts;
    ProjectFile *file; /* the one that is to go, or NULL */
    char *path;        /* the one that is to come, or NULL */
    GError *error;
} Change;

static void make_change(void *data) {
    Change *change = data;
    const char *folder = change->project->folder;
    if (!change->file)
        project_add_file(folder, change->path, &change->error);
    else if (!project_file_sync(change->file, change->drafts, true, &change->error))
        return;
    else if (change->path)
        project_rename_file(folder, change->file->path, change->path, &change->error);
    else
        project_trash_file(change->file->path, &change->error);
}

static void on_changed(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    const Change *change = data;
    const char *path = !change->error ? change->path : change->file ? change->file->path : NULL;
    if (self->ended)
        return;
    if (change->error)
        widget_alert(owner, _("Nothing Was Changed"), change->error->message);
    else if (!change->file)
        widget_toast(owner,
                     _("To use it, include it in a source or name it in the project’s settings"));
    if (path)
        documents_open(self, path, change->file ? 0 : 1);
    self->next_listing = 0;
    sync_start(self);
}

static void change_free(void *data) {
    Change *change = data;
    project_unref(change->project);
    g_free(change->drafts);
    g_clear_pointer(&change->file, project_file_free);
    g_free(change->path);
    g_clear_error(&change->error);
    g_free(change);
}

static void on_answered(ZpProjectWindow *self, const char *response, AdwMessageDialog *dialog) {
    static const JobKind kind = {make_change, on_changed, change_free};
    GtkWidget *entry = adw_message_dialog_get_extra_child(dialog);
    Document *going =
        g_str_equal(response, "add") ? NULL : g_object_get_data(G_OBJECT(dialog), "document");
    g_autofree char *path =
        entry ? g_canonicalize_filename(gtk_editable_get_text(GTK_EDITABLE(entry)),
                                        self->project->folder)
              : NULL;
    if (g_str_equal(response, "close") || (going && g_strcmp0(path, going->file->path) == 0))
        return;
    Change change = {project_ref(self->project), g_strdup(self->drafts),
                     going ? documents_close(self, going) : NULL, g_steal_pointer(&path)};
    job_start(LANE_DISK, &kind, self, g_memdup2(&change, sizeof change));
}

static AdwMessageDialog *ask(ZpProjectWindow *self, const char *heading, const char *body,
                             const char *response, const char *verb) {
    AdwMessageDialog *dialog = widget_ask(GTK_WIDGET(self), heading, body, _("Cancel"));
    adw_message_dialog_add_response(dialog, response, verb);
    adw_message_dialog_set_response_appearance(dialog, response, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, response);
    g_object_set_data(G_OBJECT(dialog), "document", self->shown);
    signal_follow(dialog, "response", on_answered, self);
    return dialog;
}

/* The name is selected without its folder and its ending. */
static void add_entry(AdwMessageDialog *dialog, const char *name) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    const char *slash = strrchr(name, '/'), *start = slash ? slash + 1 : name;
    widget_set_name(entry, _("File Name"));
    adw_message_dialog_set_extra_child(dialog, entry);
    gtk_widget_grab_focus(entry);
    gtk_editable_select_region(GTK_EDITABLE(entry), (int)g_utf8_pointer_to_offset(name, start),
                               (int)g_utf8_pointer_to_offset(name, strchrnul(start, '.')));
}

void names_ask_for_new(ZpProjectWindow *self) {
    add_entry(ask(self, _("New File"),
                  _("End its name in .s for a source, .inc for an include, or .chr for tiles."),
                  "add", _("Add")),
              "");
}

void names_ask_to_rename(ZpProjectWindow *self) {
    add_entry(ask(self, _("Rename the File"),
                  _("Change its name too wherever a source or the project’s settings have it."),
                  "rename", _("Rename")),
              gtk_label_get_text(self->file_name));
}

void names_ask_to_trash(ZpProjectWindow *self) {
    AdwMessageDialog *dialog =
        ask(self, _("Move the File to the Trash?"), gtk_label_get_text(self->file_name), "trash",
            _("Move to Trash"));
    adw_message_dialog_set_response_appearance(dialog, "trash", ADW_RESPONSE_DESTRUCTIVE);
}

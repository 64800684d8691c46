/* The open files, each with its editor or its tiles. */
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/project_private.h"
#include "content/files.h"

#include <glib/gi18n-lib.h>

enum { SETTLE_MILLISECONDS = 300 };

static void document_free(void *data) {
    g_clear_pointer(&((Document *)data)->file, project_file_free);
    g_free(data);
}

Document *documents_find(ZpProjectWindow *self, const char *path) {
    for (guint i = 0; i < self->documents->len; i++)
        if (g_str_equal(((Document *)self->documents->pdata[i])->file->path, path))
            return self->documents->pdata[i];
    return NULL;
}

void documents_collect(ZpProjectWindow *self) {
    for (guint i = 0; i < self->documents->len; i++) {
        Document *document = self->documents->pdata[i];
        g_autofree char *text = document->typed ? zp_editor_dup_text(document->editor) : NULL;
        if (text)
            project_file_set_text(document->file, text);
        document->typed = false;
    }
}

static char *text_of(const Document *document) {
    FileKind kind = project_file_kind(document->file->path);
    return kind == FILE_TILES || kind == FILE_PALETTE || kind == FILE_ROM
               ? NULL
               : project_file_text(document->file);
}

static void show_view(ZpProjectWindow *self) {
    Document *document = self->shown;
    bool has_tiles = zp_tile_editor_show(self->tiles, document->file->path, document->file->bytes);
    bool drawing = has_tiles && (document->wants_tiles || !document->editor);
    self->updating = true;
    gtk_toggle_button_set_active(drawing ? self->tiles_button : self->code_button, TRUE);
    self->updating = false;
    gtk_widget_set_visible(self->switcher, has_tiles && document->editor);
    gtk_stack_set_visible_child_name(self->views, drawing            ? "tiles"
                                                  : document->editor ? "code"
                                                                     : "nothing");
}

static gboolean on_settled(void *data) {
    ZpProjectWindow *self = data;
    self->settle_timer = 0;
    sync_start(self);
    play_build(self);
    colours_show(self);
    if (self->shown)
        show_view(self);
    return G_SOURCE_REMOVE;
}

/* The timer is not put off by more typing, so a crash can lose no more than its length. */
void documents_changed(ZpProjectWindow *self) {
    if (!self->settle_timer)
        self->settle_timer = g_timeout_add(SETTLE_MILLISECONDS, on_settled, self);
    project_window_refresh(self);
}

static void on_edited(ZpProjectWindow *self, ZpEditor *editor) {
    if (self->updating)
        return;
    documents_find(self, zp_editor_get_path(editor))->typed = true;
    documents_changed(self);
}

void documents_reflect(ZpProjectWindow *self, Document *document) {
    g_autofree char *text = document->editor ? text_of(document) : NULL;
    self->updating = true;
    if (text)
        zp_editor_patch(document->editor, text);
    self->updating = false;
    if (document == self->shown)
        show_view(self);
    colours_show(self);
}

void documents_mark(ZpProjectWindow *self, Document *document) {
    if (!self->build || !document || !document->editor)
        return;
    zp_editor_set_diagnostics(document->editor, self->build->diagnostics);
    zp_editor_set_program(document->editor, self->build->program);
    zp_diagnostic_list_show(self->diagnostics, self->build->diagnostics, document->file->path);
}

static void make_editor(ZpProjectWindow *self, Document *document) {
    g_autofree char *text = text_of(document);
    if (!text)
        return;
    document->editor = g_object_new(ZP_TYPE_EDITOR, NULL);
    zp_editor_load(document->editor, document->file->path, text);
    gtk_stack_add_child(self->editors, GTK_WIDGET(document->editor));
    signal_follow(document->editor, "edited", on_edited, self);
    signal_follow(document->editor, "line-activated", documents_open, self);
}

void documents_show(ZpProjectWindow *self, Document *document) {
    const char *path = document->file->path;
    documents_collect(self);
    if (!document->editor)
        make_editor(self, document);
    if (document->editor)
        gtk_stack_set_visible_child(self->editors, GTK_WIDGET(document->editor));
    if (document != self->shown)
        documents_mark(self, document);
    self->shown = document;
    g_autofree char *inside = path_within(self->project->folder, path);
    g_autofree char *name = g_filename_display_name(inside ? inside : path);
    gtk_label_set_text(self->file_name, name);
    zp_file_list_select(self->files, path);
    show_view(self);
    project_window_refresh(self);
}

static void arrive(ZpProjectWindow *self, Document *document, int line) {
    if (line < 0 || g_strcmp0(self->wanted, document->file->path) != 0)
        return;
    bool first = !self->shown;
    document->wants_tiles &= line == 0;
    documents_show(self, document);
    if (line > 0 && document->editor)
        zp_editor_go_to(document->editor, line, 0);
    else if (first && !self->project->rom_only)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-stage", NULL);
}

typedef struct {
    Project *project;
    char *path, *drafts;
    int line;
    ProjectFile *file;
    GError *error;
} Loading;

static void load(void *data) {
    Loading *loading = data;
    const Project *project = loading->project;
    g_autofree char *name = path_within(project->folder, loading->path);
    const char *guess = g_strcmp0(name, PROJECT_SETTINGS) == 0 ? project->guess : NULL;
    loading->file = project_file_load(loading->path, loading->drafts, guess, &loading->error);
}

static void on_loaded(void *owner, void *data) {
    ZpProjectWindow *self = owner;
    Loading *loading = data;
    if (self->ended)
        return;
    if (!loading->file) {
        widget_alert(owner, _("Could Not Open the File"), loading->error->message);
        return;
    }
    Document *document = documents_find(self, loading->path);
    if (!document) {
        document = g_new(Document, 1);
        *document = (Document){.file = g_steal_pointer(&loading->file), .wants_tiles = true};
        g_ptr_array_add(self->documents, document);
        if (project_file_is_edited(document->file) || self->project->rom_only)
            documents_changed(self);
    }
    colours_show(self);
    arrive(self, document, loading->line);
}

static void loading_free(void *data) {
    Loading *loading = data;
    project_unref(loading->project);
    g_free(loading->path);
    g_free(loading->drafts);
    g_clear_pointer(&loading->file, project_file_free);
    g_clear_error(&loading->error);
    g_free(loading);
}

void documents_open(ZpProjectWindow *self, const char *path, int line) {
    static const JobKind kind = {load, on_loaded, loading_free};
    if (line >= 0) {
        g_free(self->wanted);
        self->wanted = g_strdup(path);
    }
    if (documents_find(self, path) && line >= 0) {
        arrive(self, documents_find(self, path), line);
        return;
    }
    Loading *loading = g_new(Loading, 1);
    *loading = (Loading){project_ref(self->project), g_strdup(path), g_strdup(self->drafts), line};
    job_start(LANE_DISK, &kind, self, loading);
}

ProjectFile *documents_close(ZpProjectWindow *self, Document *document) {
    documents_collect(self);
    ProjectFile *file = g_steal_pointer(&document->file);
    if (document == self->shown) {
        self->shown = NULL;
        gtk_label_set_text(self->file_name, "");
        gtk_widget_hide(self->switcher);
        gtk_stack_set_visible_child_name(self->views, "nothing");
    }
    if (document->editor)
        gtk_stack_remove(self->editors, GTK_WIDGET(document->editor));
    g_ptr_array_remove(self->documents, document);
    colours_show(self);
    project_window_refresh(self);
    return file;
}

void documents_change(ZpProjectWindow *self, Document *document, GBytes *bytes) {
    project_file_set(document->file, bytes);
    documents_reflect(self, document);
    documents_changed(self);
}

static void on_drawn(ZpProjectWindow *self, GBytes *bytes) {
    documents_change(self, self->shown, bytes);
}

static void on_view_toggled(ZpProjectWindow *self) {
    if (self->updating || !self->shown)
        return;
    self->shown->wants_tiles = gtk_toggle_button_get_active(self->tiles_button);
    documents_show(self, self->shown);
}

static void on_file_chosen(ZpProjectWindow *self, const char *path) {
    documents_open(self, path, 0);
}

void documents_init(ZpProjectWindow *self) {
    self->documents = g_ptr_array_new_with_free_func(document_free);
    signal_follow(self->tiles, "drawn", on_drawn, self);
    signal_follow(self->tiles_button, "toggled", on_view_toggled, self);
    signal_follow(self->files, "file-chosen", on_file_chosen, self);
    signal_follow(self->diagnostics, "line-activated", documents_open, self);
    signal_follow(self->play, "line-activated", documents_open, self);
}

#include "app/gui/common/appearance.h"
#include "app/gui/common/column.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/project/launch.h"
#include "app/gui/project/project_private.h"
#include "app/gui/shell/preferences.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(ZpProjectWindow, zp_project_window, ADW_TYPE_APPLICATION_WINDOW)

static bool is_edited(const Document *document) {
    return document->typed || project_file_is_edited(document->file);
}

bool project_window_has_edits(ZpProjectWindow *self) {
    for (guint i = 0; i < self->documents->len; i++)
        if (is_edited(self->documents->pdata[i]))
            return true;
    return false;
}

static void enable(ZpProjectWindow *self, const char *name, bool enabled) {
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), name);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void show_conflict(ZpProjectWindow *self) {
    const ProjectFile *file = self->conflict ? self->conflict->file : NULL;
    gtk_widget_set_visible(self->banner, file != NULL);
    if (!file)
        return;
    g_autofree char *name = g_filename_display_basename(file->path);
    g_autofree char *text =
        file->disk
            ? g_strdup_printf(_("“%s” has changed on disk, and you have edited it here."), name)
            : g_strdup_printf(_("“%s” is no longer on the disk."), name);
    gtk_label_set_text(self->banner_text, text);
    gtk_widget_set_visible(self->reload, file->disk != NULL);
}

void project_window_refresh(ZpProjectWindow *self) {
    const Project *project = self->project;
    self->conflict = NULL;
    for (guint i = 0; i < self->documents->len; i++) {
        Document *document = self->documents->pdata[i];
        zp_file_list_set_edited(self->files, document->file->path, is_edited(document));
        if (project_file_in_conflict(document->file) &&
            (!self->conflict || document == self->shown))
            self->conflict = document;
    }
    show_conflict(self);

    bool edited = project_window_has_edits(self), in_tool = adw_bin_get_child(self->tool);
    g_autofree char *name =
        self->build && self->build->settings
            ? g_strdup(self->build->settings->title)
            : g_filename_display_basename(project->rom_only ? project->first : project->folder);
    g_autofree char *place = g_filename_display_name(project->folder);
    gtk_window_set_title(GTK_WINDOW(self), name);
    adw_window_title_set_title(self->title, name);
    adw_window_title_set_subtitle(self->title, edited ? _("Unsaved changes") : place);
    enable(self, "save", edited);
    enable(self, "play", !in_tool);
    enable(self, "toggle-outline", !in_tool && !project->rom_only);
    enable(self, "export-rom", !in_tool);
    enable(self, "export-sources", !project->rom_only);
    enable(self, "new-file", !project->rom_only);
    bool movable = !in_tool && !project->rom_only && self->shown && self->shown->file->disk &&
                   self->shown != self->conflict;
    enable(self, "rename-file", movable);
    enable(self, "trash-file", movable);
    enable(self, "settings", !project->rom_only);
}

static void show_tool(ZpProjectWindow *self, GtkWidget *tool) {
    gtk_stack_set_visible_child(self->pages, tool ? GTK_WIDGET(self->tool) : self->work);
    adw_bin_set_child(self->tool, tool);
    project_window_refresh(self);
}

static void save(ZpProjectWindow *self) {
    self->save_wanted = true;
    sync_start(self);
}

static void play(ZpProjectWindow *self) {
    self->start_wanted = true;
    play_build(self);
}

static void stop(ZpProjectWindow *self) {
    gtk_widget_hide(GTK_WIDGET(self->play));
    gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-stage", NULL);
}

static void export_rom(ZpProjectWindow *self) {
    self->rom_wanted = true;
    play_build(self);
}

static void open_settings(ZpProjectWindow *self) {
    g_autofree char *path = g_build_filename(self->project->folder, PROJECT_SETTINGS, NULL);
    documents_open(self, path, 1);
}

static void keep_mine(ZpProjectWindow *self) {
    if (!self->conflict)
        return;
    project_file_keep_mine(self->conflict->file);
    project_window_refresh(self);
    save(self);
}

static void take_disk(ZpProjectWindow *self) {
    if (!self->conflict)
        return;
    documents_collect(self);
    project_file_take_disk(self->conflict->file);
    documents_reflect(self, self->conflict);
    documents_changed(self);
}

static void toggle_sidebar(ZpProjectWindow *self) {
    gtk_widget_set_visible(self->sidebar, !gtk_widget_get_visible(self->sidebar));
}

static void focus_files(ZpProjectWindow *self) {
    gtk_widget_set_visible(self->sidebar, !self->project->rom_only);
    gtk_widget_grab_focus(GTK_WIDGET(self->files));
}

static void focus_editor(ZpProjectWindow *self) {
    GtkWidget *view = gtk_stack_get_visible_child(self->views);
    if (view == GTK_WIDGET(self->editors))
        view = gtk_stack_get_visible_child(self->editors);
    if (!gtk_widget_get_visible(self->centre))
        view = GTK_WIDGET(self->play);
    if (view)
        gtk_widget_grab_focus(view);
}

static void focus_game(ZpProjectWindow *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->play));
}

static void toggle_tiles(ZpProjectWindow *self) {
    if (self->project->rom_only) {
        gtk_widget_set_visible(self->centre, !gtk_widget_get_visible(self->centre));
    } else if (self->shown) {
        self->shown->wants_tiles = !gtk_toggle_button_get_active(self->tiles_button);
        documents_show(self, self->shown);
    }
    focus_editor(self);
}

static void show_course(G_GNUC_UNUSED ZpProjectWindow *self) {
    g_application_activate(g_application_get_default());
}

static void leave_game(ZpProjectWindow *self) {
    if (gtk_window_is_fullscreen(GTK_WINDOW(self)))
        gtk_window_unfullscreen(GTK_WINDOW(self));
    else
        focus_editor(self);
}

/* Only a game fills the screen, and then it has it to itself. */
static void on_fullscreen(ZpProjectWindow *self) {
    bool alone =
        gtk_window_is_fullscreen(GTK_WINDOW(self)) && gtk_widget_get_mapped(GTK_WIDGET(self->play));
    gtk_widget_set_visible(self->header, !alone);
    gtk_widget_set_visible(self->sidebar, !alone && !self->project->rom_only);
    gtk_widget_set_visible(self->centre, !alone && !self->project->rom_only);
    zp_play_view_set_bare(self->play, alone);
}

/* Where the main window has an action of the same name, they share its keys. */
static void add_actions(ZpProjectWindow *self) {
    static const struct {
        const char *name;
        void (*run)(ZpProjectWindow *self);
    } actions[] = {
        {"save", save},
        {"play", play},
        {"stop", stop},
        {"export-rom", export_rom},
        {"export-sources", play_ask_export},
        {"new-file", names_ask_for_new},
        {"rename-file", names_ask_to_rename},
        {"trash-file", names_ask_to_trash},
        {"leave-game", leave_game},
        {"settings", open_settings},
        {"keep-mine", keep_mine},
        {"take-disk", take_disk},
        {"tiles", toggle_tiles},
        {"toggle-outline", toggle_sidebar},
        {"focus-outline", focus_files},
        {"focus-stage", focus_editor},
        {"focus-answer", focus_game},
        {"show-lesson", show_course},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        signal_follow(action, "activate", actions[i].run, self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
}

static void on_close_answered(ZpProjectWindow *self, const char *response) {
    self->closing = g_str_equal(response, "save");
    self->discarded = g_str_equal(response, "discard");
    if (self->closing)
        save(self);
    else if (self->discarded)
        gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean zp_project_window_close_request(GtkWindow *window) {
    ZpProjectWindow *self = ZP_PROJECT_WINDOW(window);
    documents_collect(self);
    if (!project_window_has_edits(self))
        return FALSE;
    AdwMessageDialog *dialog =
        widget_ask(GTK_WIDGET(self), _("Save Changes?"),
                   _("This project has changes that are not saved."), _("Cancel"));
    adw_message_dialog_add_responses(dialog, "discard", _("Discard"), "save", _("Save All"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    signal_follow(dialog, "response", on_close_answered, self);
    return TRUE;
}

static gboolean on_watch(void *data) {
    ZpProjectWindow *self = data;
    play_keep_battery(self);
    if (!self->table)
        colours_show(self);
    if (!self->syncing)
        sync_start(self);
    return G_SOURCE_CONTINUE;
}

static ZpProjectWindow *find_window(GtkApplication *application, const Project *project) {
    for (GList *link = gtk_application_get_windows(application); link; link = link->next) {
        const Project *open =
            ZP_IS_PROJECT_WINDOW(link->data) ? ZP_PROJECT_WINDOW(link->data)->project : NULL;
        if (open && open->rom_only == project->rom_only &&
            g_str_equal(open->folder, project->folder) &&
            (!open->rom_only || g_str_equal(open->first, project->first)))
            return link->data;
    }
    return NULL;
}

static void add_stop_button(ZpProjectWindow *self) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "tooltip-text",
                     _("Stop Playing"), "action-name", "win.stop", NULL);
    widget_set_name(button, _("Stop Playing"));
    zp_play_view_pack(self->play, button, GTK_PACK_START);
}

static ZpProjectWindow *window_new(GtkApplication *application, ZpSession *session,
                                   Project *project) {
    ZpProjectWindow *self =
        g_object_new(zp_project_window_get_type(), "application", application, NULL);
    const Setup *setup = zp_session_get_setup(session);
    g_autofree char *data = setup_data_folder(setup);
    g_autofree char *owner = g_uri_escape_string(setup_profile_name(setup), NULL, TRUE);
    self->session = g_object_ref(session);
    self->project = project_ref(project);
    self->drafts = g_build_filename(data, "unsaved", owner, NULL);
    self->watch_timer = g_timeout_add_seconds(1, on_watch, self);
    self->start_wanted = project->rom_only;
    preferences_attach(GTK_APPLICATION_WINDOW(self), session);
    launch_add_actions(GTK_APPLICATION_WINDOW(self), session);
    gtk_widget_set_visible(self->sidebar_button, !project->rom_only);
    g_signal_connect(self, "notify::fullscreened", G_CALLBACK(on_fullscreen), NULL);
    on_fullscreen(self);
    if (!project->rom_only) {
        add_stop_button(self);
        sync_restore_drafts(self);
    }
    return self;
}

GtkWidget *zp_project_window_present(GtkApplication *application, ZpSession *session,
                                     Project *project) {
    ZpProjectWindow *self = find_window(application, project);
    if (self) {
        /* Another program of the same folder may have been asked for. */
        project_unref(self->project);
        self->project = project_ref(project);
    } else {
        self = window_new(application, session, project);
    }
    if (project->first)
        documents_open(self, project->first, 0);
    project_window_refresh(self);
    sync_start(self);
    play_build(self);
    gtk_window_present(GTK_WINDOW(self));
    return GTK_WIDGET(self);
}

static const char *owner_of(ZpSession *session) {
    return setup_profile_name(zp_session_get_setup(session));
}

void zp_project_window_end_others(GtkApplication *application, ZpSession *session) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (GList *link = windows; link; link = link->next)
        if (ZP_IS_PROJECT_WINDOW(link->data) &&
            !g_str_equal(owner_of(ZP_PROJECT_WINDOW(link->data)->session), owner_of(session)))
            gtk_window_destroy(link->data);
}

/* This comes with every way of ending, while the editors still have their text. */
static void zp_project_window_unrealize(GtkWidget *widget) {
    ZpProjectWindow *self = ZP_PROJECT_WINDOW(widget);
    play_keep_battery(self);
    sync_leave(self);
    self->ended = true;
    g_clear_handle_id(&self->settle_timer, g_source_remove);
    g_clear_handle_id(&self->watch_timer, g_source_remove);
    GTK_WIDGET_CLASS(zp_project_window_parent_class)->unrealize(widget);
}

static void zp_project_window_finalize(GObject *object) {
    ZpProjectWindow *self = ZP_PROJECT_WINDOW(object);
    g_object_unref(self->session);
    project_unref(self->project);
    g_ptr_array_unref(self->documents);
    g_clear_pointer(&self->build, project_build_free);
    g_ptr_array_unref(self->tables);
    g_bytes_unref(self->battery);
    g_free(self->drafts);
    g_free(self->wanted);
    g_free(self->export_folder);
    G_OBJECT_CLASS(zp_project_window_parent_class)->finalize(object);
}

static void zp_project_window_class_init(ZpProjectWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_project_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = zp_project_window_close_request;
    widget->unrealize = zp_project_window_unrealize;
    signal_new(class, "show-tool", GTK_TYPE_WIDGET);
    g_type_ensure(zp_file_list_get_type());
    g_type_ensure(zp_tile_editor_get_type());
    g_type_ensure(ZP_TYPE_DIAGNOSTIC_LIST);
    g_type_ensure(ZP_TYPE_PLAY_VIEW);
    g_type_ensure(ZP_TYPE_COLUMN);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/project/project_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, title);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, pages);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, views);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, editors);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, tool);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, work);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, header);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, sidebar);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, centre);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, banner);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, reload);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, problems);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, switcher);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, sidebar_button);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, code_button);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, tiles_button);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, file_name);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, banner_text);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, outcome);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, outcome_icon);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, files);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, tiles);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, diagnostics);
    gtk_widget_class_bind_template_child(widget, ZpProjectWindow, play);
}

static void zp_project_window_init(ZpProjectWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "show-tool", G_CALLBACK(show_tool), NULL);
    add_actions(self);
    documents_init(self);
    colours_init(self);
}

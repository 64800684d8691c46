#include "app/gui/shell/application.h"

#include "app/core/lab.h"
#include "app/gui/class/class_window.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/generate/generator_window.h"
#include "app/gui/play/devices.h"
#include "app/gui/play/keys_dialog.h"
#include "app/gui/project/launch.h"
#include "app/gui/project/project_window.h"
#include "app/gui/shell/desktop.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>

struct _ZpApplication {
    AdwApplication parent_instance;
    const Setup *setup;
    Bookmark place;
    const char *project;    /* until it is opened */
    ZpSession *interrupted; /* the session that a signal ended */
};

G_DEFINE_FINAL_TYPE(ZpApplication, zp_application, ADW_TYPE_APPLICATION)

/* shortcuts.ui lists these for the student, with the keys that widgets bind themselves. */
static const struct {
    const char *action, *keys[4];
} accelerators[] = {
    {"app.quit", {"<Control>q"}},
    {"app.shortcuts", {"<Control>question"}},
    {"window.close", {"<Control>w"}},
    {"win.check", {"<Control>Return", "<Control>KP_Enter"}},
    {"win.play", {"F5"}},
    {"win.next", {"<Control>n"}},
    {"win.previous-lesson", {"<Alt>Left"}},
    {"win.next-lesson", {"<Alt>Right"}},
    {"win.search", {"<Control>k"}},
    {"win.reference::", {"F1"}},
    {"win.toggle-outline", {"<Control>b"}},
    {"win.focus-outline", {"<Alt>1"}},
    {"win.focus-stage", {"<Alt>2"}},
    {"win.focus-answer", {"<Alt>3"}},
    {"win.show-lesson", {"<Control>l"}},
    {"win.zoom::in", {"<Control>plus", "<Control>equal", "<Control>KP_Add"}},
    {"win.zoom::out", {"<Control>minus", "<Control>KP_Subtract"}},
    {"win.zoom::reset", {"<Control>0"}},
    {"win.new-project", {"<Control><Shift>n"}},
    {"win.open-file", {"<Control>o"}},
    {"win.open-folder", {"<Control><Shift>o"}},
    {"win.new-file", {"<Control>n"}},
    {"win.rename-file", {"F2"}},
    {"win.save", {"<Control>s"}},
    {"win.tiles", {"<Control>t"}},
    {"win.export-rom", {"<Control>e"}},
    {"win.export-sources", {"<Control><Shift>e"}},
    {"exercise.debug", {"<Control>d"}},
    {"exercise.hint", {"F2"}},
    {"exercise.history", {"<Control><Shift>h"}},
};

static GtkWindow *active_window(void *application) {
    return gtk_application_get_active_window(application);
}

static void on_quit(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *target,
                    void *self) {
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void on_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *target,
                     void *self) {
    adw_show_about_window(active_window(self), "application-name", g_get_application_name(),
                          "application-icon", APPLICATION_ID, "version", ZEROPAGE_VERSION,
                          "developer-name", _("NES programming in 6502 assembly"), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

static void on_shortcuts(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *target,
                         void *self) {
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/shell/shortcuts.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
    g_object_set(window, "transient-for", active_window(self), "section-name",
                 ZP_IS_PROJECT_WINDOW(active_window(self)) ? "projects" : "course", NULL);
    gtk_window_present(window);
}

static void on_keys(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *target,
                    void *self) {
    zp_keys_dialog_present(active_window(self));
}

static void on_generate(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *target,
                        void *self) {
    if (sign_in_window())
        zp_generator_window_present(self,
                                    zp_session_get_setup(zp_window_get_session(sign_in_window())));
}

/* There is nobody to ask, so what cannot be stored is rescued as the program ends. */
static gboolean on_signal(void *data) {
    ZpApplication *self = data;
    if (sign_in_window())
        g_set_object(&self->interrupted, zp_window_get_session(sign_in_window()));
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(data));
    for (GList *window = windows; window; window = window->next) {
        if (ZP_IS_WINDOW(window->data))
            zp_window_save(window->data);
        gtk_window_destroy(window->data);
    }
    g_application_quit(data);
    return G_SOURCE_CONTINUE;
}

static void rescue(ZpSession *session) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = zp_session_rescue(session, g_get_home_dir(), NULL);
    if (!folder)
        folder = zp_session_rescue(session, g_get_tmp_dir(), &error);
    if (folder)
        g_printerr(_("Your work could not be saved in its usual place. Your drafts are in %s\n"),
                   folder);
    else
        g_printerr("%s\n", error->message);
}

static void zp_application_startup(GApplication *application) {
    static const GActionEntry actions[] = {
        {"quit", on_quit},         {"about", on_about}, {"shortcuts", on_shortcuts},
        {"generate", on_generate}, {"keys", on_keys},   {"keys-changed"},
    };
    G_APPLICATION_CLASS(zp_application_parent_class)->startup(application);
    desktop_join_accessibility_bus();
    gtk_source_init();
    appearance_init();
    gtk_window_set_default_icon_name(APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    for (size_t i = 0; i < G_N_ELEMENTS(accelerators); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), accelerators[i].action,
                                              accelerators[i].keys);
    g_unix_signal_add(SIGTERM, on_signal, application);
    g_unix_signal_add(SIGINT, on_signal, application);
    g_unix_signal_add(SIGHUP, on_signal, application);
}

static gboolean open_project(void *data) {
    ZpApplication *self = data;
    if (self->project && sign_in_window())
        launch_open(GTK_WIDGET(sign_in_window()), zp_window_get_session(sign_in_window()),
                    g_steal_pointer(&self->project));
    return G_SOURCE_REMOVE;
}

static void on_window_added(void *self) {
    g_idle_add(open_project, self);
}

static void zp_application_activate(GApplication *application) {
    ZpApplication *self = ZP_APPLICATION(application);
    bool asks = lab_get()->shared_login && !self->setup->profile;
    /* A project needs the main window only to ask who is working. */
    g_autoptr(ZpSession) session =
        self->project && !asks ? zp_session_open(self->setup, self->place.course, NULL) : NULL;
    if (self->project && asks)
        g_signal_connect(self, "window-added", G_CALLBACK(on_window_added), NULL);
    if (session)
        launch_open(NULL, session, g_steal_pointer(&self->project));
    else if (sign_in_window())
        gtk_window_present(GTK_WINDOW(sign_in_window()));
    else if (self->place.class_file)
        zp_class_window_present(self->setup, self->place.class_file);
    else if (asks)
        sign_in_ask(self->setup, self->place);
    else
        sign_in(self->setup, self->place, NULL);
}

static void zp_application_shutdown(GApplication *application) {
    ZpApplication *self = ZP_APPLICATION(application);
    jobs_finish();
    if (self->interrupted && zp_session_has_unsaved_work(self->interrupted))
        rescue(self->interrupted);
    g_clear_object(&self->interrupted);
    devices_close();
    G_APPLICATION_CLASS(zp_application_parent_class)->shutdown(application);
}

int zp_application_run(const Setup *setup, Bookmark place, const char *project) {
    /* A second launch may name another profile or course, so each is a process of its own. */
    g_autoptr(ZpApplication) self =
        g_object_new(zp_application_get_type(), "application-id", APPLICATION_ID, "flags",
                     G_APPLICATION_NON_UNIQUE, NULL);
    self->setup = setup;
    self->place = place;
    self->project = project;
    return g_application_run(G_APPLICATION(self), 0, NULL);
}

static void zp_application_class_init(ZpApplicationClass *class) {
    GApplicationClass *application = G_APPLICATION_CLASS(class);
    application->startup = zp_application_startup;
    application->activate = zp_application_activate;
    application->shutdown = zp_application_shutdown;
}

static void zp_application_init(G_GNUC_UNUSED ZpApplication *self) {
}

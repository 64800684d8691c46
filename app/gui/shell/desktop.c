#include "app/gui/shell/desktop.h"

#include <gtk/gtk.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 400 };

static char **given_environment;

/* Returns when the portal has answered, or is known not to be there. */
static void ask_portal(void) {
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    if (!bus)
        return;
    g_autoptr(GVariant) reply G_GNUC_UNUSED = g_dbus_connection_call_sync(
        bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
        "org.freedesktop.DBus.Properties", "GetAll",
        g_variant_new("(s)", "org.freedesktop.portal.Settings"), NULL, G_DBUS_CALL_FLAGS_NONE, -1,
        NULL, NULL);
}

/* A child asks, since GIO would keep this process on a bus that it had once joined. */
static bool portal_answers(void) {
    int ends[2];
    if (pipe(ends) != 0)
        return true;
    pid_t child = fork();
    if (child == 0) {
        ask_portal();
        _exit(0);
    }
    close(ends[1]);
    bool ended = poll(&(struct pollfd){.fd = ends[0]}, 1, PATIENCE_MILLISECONDS) > 0;
    close(ends[0]);
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    return ended;
}

void desktop_prepare(void) {
    given_environment = g_get_environ();

    /* Each short-lived worker would otherwise keep a heap of its own: 8 MB in all. */
    mallopt(M_ARENA_MAX, 2);

    /* With no GPU, GL takes twice as long to start and four times the memory, and nothing here
     * needs it. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    if (g_strcmp0(g_getenv("GSK_RENDERER"), "cairo") == 0)
        g_setenv("GDK_DEBUG", "gl-disable", FALSE);

    /* GTK and libadwaita would each wait 25 seconds for a silent portal. */
    if (!portal_answers()) {
        g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
        g_setenv("ADW_DISABLE_PORTAL", "1", FALSE);
    }
}

/* GTK 4.8 files its accessible objects under the default application's path on the session bus,
 * even when there is no such bus. With no default application it makes a path up, and it settles on
 * one as soon as some widget has the focus. */
void desktop_join_accessibility_bus(void) {
    GApplication *application = g_application_get_default();
    if (g_application_get_dbus_object_path(application))
        return;
    g_application_set_default(NULL);
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", gtk_button_new(), NULL);
    gtk_widget_grab_focus(gtk_window_get_child(window));
    gtk_window_destroy(window);
    g_application_set_default(application);
}

bool desktop_launch(const Setup *setup, GError **error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_autofree char *data = setup_data_folder(setup), *course = setup_course_folder(setup);
    const char *arguments[] = {
        program,    "--data-dir", data, "--profile", setup_profile_name(setup),
        "--course", course,       NULL};
    return program && g_spawn_async(NULL, (char **)arguments, given_environment, G_SPAWN_DEFAULT,
                                    NULL, NULL, NULL, error);
}

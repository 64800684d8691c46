#include "app/gui/shell/desktop.h"

#include <gio/gio.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 400 };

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

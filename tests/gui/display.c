#include "tests/gui/display.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <sys/prctl.h>

static GSubprocess *servers[3];
static Display *connection;
static Window root, pinged;

static void die_with_parent(G_GNUC_UNUSED void *data) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

GSubprocessLauncher *display_launcher(GSubprocessFlags flags) {
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, NULL, NULL);
    return launcher;
}

/* Each of the servers prints one line when it is ready. The caller frees it. */
static char *start_server(GSubprocess **server, const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        display_launcher(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    *server = g_subprocess_launcher_spawnv(launcher, arguments, &error);
    g_assert_no_error(error);
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(*server));
    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(output), FALSE);
    char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    if (!line)
        g_error("%s did not start", arguments[0]);
    return line;
}

/* A window may go between any two requests. */
static int ignore_error(G_GNUC_UNUSED Display *display, G_GNUC_UNUSED XErrorEvent *error) {
    return 0;
}

static void connect_to_server(void) {
    connection = XOpenDisplay(NULL);
    g_assert_nonnull(connection);
    root = DefaultRootWindow(connection);
    XSetErrorHandler(ignore_error);
    /* On a busy machine, a key could be down for long enough to repeat. */
    XAutoRepeatOff(connection);
    XSelectInput(connection, root, SubstructureNotifyMask);
    XSync(connection, False);
}

void display_start(void) {
    /* Without -noreset the server resets whenever its last client leaves. */
    g_autofree char *number = start_server(
        &servers[0], (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24",
                                      "-nolisten", "tcp", "-noreset", NULL});
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
    connect_to_server();
    g_unsetenv("WAYLAND_DISPLAY");
    g_unsetenv("NO_AT_BRIDGE");
    g_unsetenv("GTK_A11Y");
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);

    g_autofree char *config = g_test_build_filename(G_TEST_DIST, "tests/gui/bus.conf", NULL);
    g_autofree char *address =
        start_server(&servers[1], (const char *[]){"dbus-daemon", "--config-file", config,
                                                   "--print-address", NULL});
    g_setenv("AT_SPI_BUS_ADDRESS", address, TRUE);
    g_free(start_server(&servers[2], (const char *[]){"stdbuf", "-oL", REGISTRY_PROGRAM, NULL}));
}

void display_stop(void) {
    XCloseDisplay(connection);
    for (int i = G_N_ELEMENTS(servers) - 1; i >= 0; i--) {
        g_subprocess_send_signal(servers[i], SIGTERM);
        g_subprocess_wait(servers[i], NULL, NULL);
        g_clear_object(&servers[i]);
    }
}

static Atom atom(const char *name) {
    return XInternAtom(connection, name, False);
}

/* The caller frees it with XFree. */
static void *property_of(Window window, const char *name) {
    Atom type;
    int format;
    unsigned long count, left;
    unsigned char *value = NULL;
    XGetWindowProperty(connection, window, atom(name), 0, 1024, False, AnyPropertyType, &type,
                       &format, &count, &left, &value);
    return value;
}

static bool is_on_show(Window window) {
    XWindowAttributes attributes;
    return XGetWindowAttributes(connection, window, &attributes) &&
           attributes.map_state == IsViewable && !attributes.override_redirect;
}

WindowId display_find_window(const char *title) {
    Window ignored, *windows = NULL, found = 0;
    unsigned count = 0;
    XQueryTree(connection, root, &ignored, &ignored, &windows, &count);
    while (!found && count-- > 0) {
        char *name =
            is_on_show(windows[count]) ? property_of(windows[count], "_NET_WM_NAME") : NULL;
        if (name && g_regex_match_simple(title, name, 0, 0))
            found = windows[count];
        XFree(name);
    }
    XFree(windows);
    return found;
}

static Window focused_window(void) {
    Window window;
    int fallback;
    XGetInputFocus(connection, &window, &fallback);
    return window == PointerRoot || window == root ? 0 : window;
}

bool display_focus(WindowId window) {
    if (!window)
        return false;
    XRaiseWindow(connection, window);
    XSetInputFocus(connection, window, RevertToNone, CurrentTime);
    return focused_window() == window;
}

void display_keep_focus(void) {
    if (!focused_window())
        display_focus(display_find_window(""));
}

/* GDK reads an event from the server only when it has handled those before. The ping goes to the
 * hidden window that leads the others, since the input may have closed the one that it went to. */
void display_ping(void) {
    Window *leader = property_of(display_find_window(""), "WM_CLIENT_LEADER");
    pinged = leader ? *leader : 0;
    XFree(leader);
    XEvent ping = {.xclient = {.type = ClientMessage,
                               .window = pinged,
                               .message_type = atom("WM_PROTOCOLS"),
                               .format = 32,
                               .data.l = {(long)atom("_NET_WM_PING"), CurrentTime, (long)pinged}}};
    XSync(connection, True);
    if (pinged)
        XSendEvent(connection, pinged, False, NoEventMask, &ping);
}

bool display_has_answered(void) {
    XWindowAttributes attributes;
    if (!XGetWindowAttributes(connection, pinged, &attributes))
        return true;
    for (XEvent event; XCheckTypedEvent(connection, ClientMessage, &event);)
        if (event.xclient.data.l[0] == (long)atom("_NET_WM_PING"))
            return true;
    return false;
}

GBytes *display_read_pixels(int x, int y, int width, int height) {
    XImage *image = XGetImage(connection, root, x, y, width, height, 0xFFFFFF, ZPixmap);
    if (!image)
        return NULL;
    GBytes *pixels = g_bytes_new(image->data, (size_t)image->bytes_per_line * image->height);
    XDestroyImage(image);
    return pixels;
}

#include "tests/gui/display.h"

#include <signal.h>
#include <sys/prctl.h>

static GSubprocess *servers[3];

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

void display_start(void) {
    /* Without -noreset the server resets whenever its last client leaves. */
    g_autofree char *number = start_server(
        &servers[0], (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24",
                                      "-nolisten", "tcp", "-noreset", NULL});
    g_autofree char *display = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", display, TRUE);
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
    for (int i = G_N_ELEMENTS(servers) - 1; i >= 0; i--) {
        g_subprocess_send_signal(servers[i], SIGTERM);
        g_subprocess_wait(servers[i], NULL, NULL);
        g_clear_object(&servers[i]);
    }
}

/* The window as a classroom needs it: shared logins, failing disks, bare desktops, and access. */
#include "tests/gui/driver.h"

#include <glib/gstdio.h>
#include <signal.h>

#define SAMPLE "--course", support_source("tests/gui/course")
#define READY "Doubles the amount. To do"

static const char *progress(const char *data, const char *profile) {
    return CLI("progress", SAMPLE, "--data-dir", data, "--profile", profile, "--json").out;
}

static void pass_on_the_command_line(const char *data, const char *profile) {
    Outcome outcome =
        CLI("check", "double", support_source("tests/gui/course/exercises/double/solution.s"),
            SAMPLE, "--data-dir", data, "--profile", profile);
    g_assert_cmpint(outcome.status, ==, 0);
}

static void choose_from_menu(const char *item) {
    driver_press("Main Menu");
    driver_press(item);
}

static void test_no_draft_is_lost(void) {
    const char *blocked = support_write(support_folder(), "not-a-folder", "");
    START(SAMPLE, "--data-dir", blocked, "--exercise", "double");
    driver_wait_for("Your work is not being saved");
    driver_wait_for("Doubles the amount. To do");
    driver_type("; first\n");
    driver_keys("alt+Right alt+Left");
    driver_wait_for_text("=Code", "; first");
    driver_keys("ctrl+q");
    driver_screenshot("unsaved");
    driver_press("Keep Working");

    g_assert_no_errno(g_unlink(blocked));
    driver_press("Try Again");
    driver_wait_until_gone("Your work is not being saved");
    driver_signal(SIGKILL);

    START(SAMPLE, "--data-dir", blocked);
    driver_wait_for_text("=Code", "; first");
    driver_type("; second\n");
    driver_wait_for_text("=Code", "; second");
    driver_signal(SIGTERM);

    START(SAMPLE, "--data-dir", blocked);
    driver_wait_for_text("=Code", "; second");
    driver_quit();
}

static void test_another_place(void) {
    const char *blocked = support_write(support_folder(), "not-a-folder", ""),
               *stick = support_folder();
    START(SAMPLE, "--data-dir", blocked, "--exercise", "double");
    driver_wait_for(READY);
    driver_type("lda amount\nasl\n");
    driver_wait_for("Passed: 1 of 1");
    driver_press("Save Elsewhere");
    driver_choose_file("Keep Work in This Folder", stick);
    driver_wait_for(support_path(stick, "profiles/default.db"));
    driver_signal(SIGKILL);
    assert_contains(progress(stick, "default"), "\"passed\":true");
}

static void test_rescue(void) {
    const char *home = support_folder(), *blocked = support_write(home, "not-a-folder", "");
    driver_setenv("HOME", home);
    START(SAMPLE, "--data-dir", blocked, "--exercise", "double");
    driver_wait_for(READY);
    driver_type("; rescued");
    driver_signal(SIGTERM);
    assert_contains(RUN("grep", "-rl", "; rescued", home).out, "/double.s");
}

static void test_shared_login(void) {
    const char *settings = support_folder(), *data = support_folder(), *stick = support_folder();
    support_write(settings, "zeropage/lab.ini", "[lab]\nshared-login = yes\nsolutions = never\n");
    pass_on_the_command_line(data, "Ana");
    pass_on_the_command_line(stick, "Ben");
    driver_setenv("XDG_CONFIG_DIRS", settings);
    START(SAMPLE, "--data-dir", data);
    driver_wait_for("but not private");
    driver_wait_for_focus("Work as Ana");
    driver_screenshot("picker");
    driver_assert_all_named();
    driver_set_text("Your name", "Ben");
    driver_press("=Start");
    driver_wait_for("0 of 3 exercises");

    choose_from_menu("Merge Work");
    driver_choose_file("Merge Exported Work", support_path(stick, "profiles/Ben.db"));
    driver_wait_for("New attempts: 1");
    driver_wait_until_gone("0 of 3 exercises");

    choose_from_menu("Switch Profile");
    driver_set_text("Your name", " ana ");
    driver_press("=Start");
    driver_wait_until_gone("=Ben");
    driver_wait_for("=Ana");
    driver_press("Exercise Menu");
    driver_press("Model Solution");
    driver_wait_for("turned off on this computer");
    driver_signal(SIGTERM);
}

static bool ana_has_passed(const void *data) {
    return g_file_test(support_path(data, "profiles/Ana.db"), G_FILE_TEST_EXISTS) &&
           strstr(progress(data, "Ana"), "\"passed\":true");
}

static void test_export_and_language(void) {
    const char *data = support_folder(), *settings = support_folder(), *stick = support_folder();
    const char *copy = support_write(stick, "profiles/Ana.db", "");
    g_assert_no_errno(g_unlink(copy));
    pass_on_the_command_line(data, "Ana");
    driver_setenv("XDG_CONFIG_HOME", settings);
    START(SAMPLE, "--data-dir", data, "--profile", "Ana");
    choose_from_menu("Export Work");
    driver_choose_file("Export Your Work", copy);
    driver_wait_until(ana_has_passed, stick, "the exported work");

    driver_focus_window("Zero Page");
    driver_keys("F10");
    driver_wait_for("About Zero Page");
    driver_keys("Up");
    driver_wait_for_focus("About Zero Page");
    driver_press("Language");
    driver_press("English");
    driver_wait_for("at the next start");
    g_assert_cmpstr(support_read(support_path(settings, "zeropage/language")), ==, "en");
    driver_signal(SIGTERM);
}

static void test_damaged_profile(void) {
    const char *data = support_folder();
    START(SAMPLE, "--data-dir", data, "--exercise", "double");
    driver_wait_for(READY);
    driver_type("; kept\n");
    driver_quit();

    const char *profile = support_write(data, "profiles/default.db", "not a database at all");
    LAUNCH(SAMPLE, "--data-dir", data);
    driver_wait_for("There is a good copy");
    g_assert_cmpstr(support_read(profile), ==, "not a database at all");
    driver_press("Use the Copy");
    driver_wait_for("The damaged file is kept");
    driver_wait_for_text("=Code", "; kept");
    driver_signal(SIGTERM);
}

static GDBusMessage *swallow_calls(G_GNUC_UNUSED GDBusConnection *bus, GDBusMessage *message,
                                   gboolean incoming, G_GNUC_UNUSED void *data) {
    if (!incoming || g_dbus_message_get_message_type(message) != G_DBUS_MESSAGE_TYPE_METHOD_CALL)
        return message;

    g_object_unref(message);
    return NULL;
}

/* The tests' own bus stands in for a session's, with a portal on it that never replies. */
static void test_silent_portal(void) {

    const char *address = g_getenv("AT_SPI_BUS_ADDRESS");
    g_autoptr(GDBusConnection) portal =
        g_dbus_connection_new_for_address_sync(address,
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, NULL);
    g_dbus_connection_add_filter(portal, swallow_calls, NULL, NULL);
    g_autoptr(GVariant) owned = g_dbus_connection_call_sync(
        portal, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
        "RequestName", g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0), NULL,
        G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
    g_assert_nonnull(owned);
    driver_setenv("DBUS_SESSION_BUS_ADDRESS", address);
    START(SAMPLE);
    driver_wait_for(READY);
    driver_quit();

    g_dbus_connection_close_sync(portal, NULL, NULL);
}

static void test_access(void) {
    driver_setenv("ADW_DEBUG_HIGH_CONTRAST", "1");
    START(SAMPLE, "--exercise", "double");
    driver_wait_for(READY);
    driver_type("nop\n");
    driver_wait_for_description("=Code", "Not yet: 0 of 1");
    driver_assert_all_reachable();

    driver_keys("ctrl+plus ctrl+plus ctrl+plus ctrl+plus ctrl+plus F5");
    driver_wait_for_focus("Game screen");
    driver_assert_all_named();
    /* GTK 4.8 still lists the lesson, which now lies behind the game. */
    driver_skip_inside((const char *const[]){"Lesson text", NULL});
    driver_assert_all_reachable();
    driver_resize(1024, 600);
    driver_screenshot("access");
    driver_quit();
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/lab/no-draft-is-lost", test_no_draft_is_lost);
    g_test_add_func("/lab/another-place", test_another_place);
    g_test_add_func("/lab/rescue", test_rescue);
    g_test_add_func("/lab/shared-login", test_shared_login);
    g_test_add_func("/lab/export-and-language", test_export_and_language);
    g_test_add_func("/lab/damaged-profile", test_damaged_profile);
    g_test_add_func("/lab/silent-portal", test_silent_portal);
    g_test_add_func("/lab/access", test_access);
    return driver_run_tests();
}

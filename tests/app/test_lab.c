/* The machine-wide settings, and the doctor. */
#include "tests/support/support.h"

#include <glib/gstdio.h>

static const char *configure(const char *text) {
    const char *folder = support_folder();
    support_write(folder, "zeropage/lab.ini", text);
    g_setenv("XDG_CONFIG_DIRS", folder, TRUE);
    g_setenv("HOME", folder, TRUE);
    return folder;
}

static void test_settings_hold_and_options_win(void) {
    const char *folder =
        configure("\xEF\xBB\xBF[Lab]\r\nCourse = mine\r\ndata-dir = ~/work/$USER\r\n");
    support_write(folder, "zeropage/mine/course.ini",
                  "[course]\nid=a\ntitle=A\n[part]\nlesson=one\n");
    support_write(folder, "zeropage/mine/one/lesson.md", "# The lab's own\n");
    assert_contains(CLI("list").out, "The lab's own");
    assert_contains(CLI("list", "--course", support_source("lessons")).out, "move-player");
    g_assert_cmpint(CLI("progress").status, ==, 0);
    const char *data = support_path(support_path(folder, "work"), g_get_user_name());
    g_assert_true(g_file_test(support_path(data, "profiles/default.db"), G_FILE_TEST_EXISTS));
}

static void test_a_mistake_stops_work_going_astray(void) {
    configure("[lab]\nsolutions = sometimes\ndata-dri = /srv/work\n");
    Outcome outcome = CLI("progress");
    g_assert_cmpint(outcome.status, !=, 0);
    assert_contains(outcome.err, "lab.ini:2:1: error: \"sometimes\" is not one of: on-request,");
    assert_contains(outcome.err, "lab.ini:3:1: error: `data-dri` is not a key");
    g_assert_cmpint(CLI("profile", "recover").status, ==, 2);
    g_assert_cmpint(CLI("doctor").status, ==, 1);
}

static void test_a_path_is_only_a_path(void) {
    const char *const values[] = {"/srv/a ; ours", "/srv/a # ours",  "\"/srv/a\"",
                                  "'/srv/a'",      "$HOME/a",        "/srv/${USER}",
                                  "\\\\srv\\a",    "/srv/a\n  b = 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *text = g_strdup_printf("[lab]\ndata-dir = %s\n", values[i]);
        configure(text);
        assert_contains(CLI("progress").err, "lab.ini:2:1: error: write only the path");
    }
}

static void test_doctor(void) {
    const char *folder = configure("[lab]\ndata-dir = data\nhand-in-dir = box\nlanguage = tlh\n");
    support_write(folder, "zeropage/data/profiles/ana.db",
                  "This was a profile, before the damage.");
    Outcome ailing = CLI("doctor");
    g_assert_cmpint(ailing.status, ==, 1);
    assert_contains(ailing.out, "✗ Hand-ins cannot be written");
    assert_contains(ailing.out, "! There is no translation");
    assert_contains(ailing.out, "profile recover --profile 'ana'");

    support_write(folder, "zeropage/box/readme", "");
    CLI("profile", "recover", "--profile", "ana");
    Outcome well = CLI("doctor");
    g_assert_cmpint(well.status, ==, 0);
    assert_contains(well.out, "✓ The grader works.");
    const char *box = support_path(folder, "zeropage/box");
    g_chmod(box, 0777);
    assert_contains(CLI("doctor").out, "! Students can delete");
    g_chmod(box, 01733);
    assert_contains(CLI("doctor").out, "! Instructors will not be able to read");
    g_chmod(box, 03773);
    assert_contains(CLI("doctor").out, "✓ Hand-ins go to");
    const char *not_a_folder = support_path(folder, "zeropage/box/readme");
    assert_contains(CLI("doctor", "--data-dir", not_a_folder).out, "✗ Work cannot be saved");
}

static void test_spanish_with_no_locale(void) {
    configure("[lab]\nlanguage = ES\n");
    const char *answer = support_write(support_folder(), "a.s", "set_start: lad #1\n");
    const char *const locales[] = {"C", "es_ES.UTF-8", "xx_XX"};
    for (size_t i = 0; i < G_N_ELEMENTS(locales); i++) {
        g_setenv("LC_ALL", locales[i], TRUE);
        Outcome outcome = CLI("check", "set-start", answer, "--no-save");
        assert_contains(outcome.err, "a.s:1:12: error: `lad` no es una instrucción");
    }
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    assert_contains(CLI("list").out, "Mueve al jugador");
}

/* Text that is added or changed needs `po/update`, and its translation. */
static void test_the_course_is_translated_whole(void) {
    const char *template = support_path(support_folder(), "course.pot");
    g_assert_cmpint(CLI("course", "messages", "-o", template).status, ==, 0);
    Outcome outcome =
        RUN("msgcmp", "--no-fuzzy-matching", support_source("lessons/po/es.po"), template);
    g_assert_cmpstr(outcome.err, ==, "");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_unsetenv("XDG_CONFIG_HOME");
    g_test_add_func("/lab/settings", test_settings_hold_and_options_win);
    g_test_add_func("/lab/mistake", test_a_mistake_stops_work_going_astray);
    g_test_add_func("/lab/paths", test_a_path_is_only_a_path);
    g_test_add_func("/lab/doctor", test_doctor);
    g_test_add_func("/lab/spanish", test_spanish_with_no_locale);
    g_test_add_func("/lab/course-is-translated", test_the_course_is_translated_whole);
    return g_test_run();
}

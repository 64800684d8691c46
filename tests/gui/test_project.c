#include "tests/gui/driver.h"

#include <signal.h>

/* Counts its power-ons in battery RAM. */
static const char counter[] = ".segment \"HEADER\"\r\n.byte \"NES\", $1A, 2, 1, 2\r\n"
                              ".code\r\nstart: inc $6000\r\nstay: jmp stay\r\n"
                              ".segment \"VECTORS\"\r\n.addr stay, start, stay\r\n";

static bool game_is_white(G_GNUC_UNUSED const void *data) {
    return (driver_colour("Game screen") & 0xE0E0E0) == 0xE0E0E0;
}

static bool game_is_dark(G_GNUC_UNUSED const void *data) {
    return (driver_colour("Game screen") & 0x808080) == 0;
}

/* The Makefile is written last. */
static bool stock_tools_build(const void *folder) {
    return RUN("make", "-C", folder).status == 0;
}

/* Under its final name: until the rename it is a temporary file that a kill would orphan. */
static bool has_draft(const void *data_folder) {
    return RUN("grep", "-rq", "--include=*.draft1", "; two", data_folder).status == 0;
}

static void open_project(const char *path, const char *title) {
    g_autofree char *folder = g_path_get_dirname(path);
    LAUNCH("--data-dir", support_path(folder, ".data"), path);
    driver_focus_window(title);
}

static void test_draw_play_export(void) {
    const char *folder = support_folder(), *project = support_path(folder, "mine");
    const char *rom = support_path(folder, "out.nes"), *sources = support_path(folder, "sources");
    START("--course", support_source("tests/gui/course"));
    driver_keys("ctrl+shift+n");
    driver_press("Start from Blank Cartridge");
    driver_choose_file("Name the Project", project);
    driver_focus_window("^mine$");
    driver_wait_for("=tiles.chr");
    driver_wait_for("Builds");
    driver_keys("alt+1 Down Down Down Down Return");
    driver_wait_for("Tile $00");
    driver_wait_for("Colour 3 is $30, in main.s");
    driver_keys("F5");
    driver_wait_for_focus("Game screen");
    driver_assert_all_named();
    driver_wait_until(game_is_dark, NULL, "the game's backdrop");
    driver_keys("alt+2 f Return 3");
    driver_wait_until(game_is_white, NULL, "the tile in the running game");

    driver_press("Debug the Game");
    driver_wait_for("Edit Line");
    driver_keys("Escape");
    driver_wait_until_gone("Edit Line");
    driver_keys("ctrl+s");
    driver_wait_until_gone("Unsaved changes");
    g_assert_cmpint((uint8_t)support_read(support_path(project, "tiles.chr"))[15], ==, 0xFF);
    driver_keys("ctrl+e");
    driver_choose_file("Export ROM", rom);
    driver_wait_for_file(rom);
    driver_focus_window("^mine$");
    driver_keys("ctrl+shift+e");
    driver_choose_file("Name a Folder", sources);
    driver_wait_until(stock_tools_build, sources, "the exported sources");
    g_assert_cmpint(RUN("cmp", rom, support_path(sources, "game.nes")).status, ==, 0);
    driver_signal(SIGTERM);
}

static void test_start_from_game(void) {
    const char *project = support_path(support_folder(), "mine");
    START(support_source("tests/gui/course/course.ini"));
    driver_keys("ctrl+shift+n");
    driver_press("Start from Tint");
    driver_choose_file("Name the Project", project);
    driver_focus_window("^mine$");
    driver_wait_for("Builds");
    driver_keys("ctrl+n");
    driver_focus_window("New File");
    driver_type("more.chr\n");
    driver_wait_for("Tile $00");

    driver_keys("alt+2 Return 3 F2");
    driver_focus_window("Rename the File");
    driver_type("other\n");
    driver_wait_until_gone("=more.chr");
    driver_wait_for("Tile $00");
    g_assert_cmpint((uint8_t)support_read(support_path(project, "other.chr"))[0], ==, 0x80);
    driver_press("Remove the File");
    driver_press("Move to Trash");
    driver_wait_until_gone("=other.chr");
    driver_signal(SIGTERM);
    g_assert_false(g_file_test(support_path(project, "other.chr"), G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(support_path(project, "games/tint/main.s"), G_FILE_TEST_EXISTS));
}

static bool holds_last(const void *path) {
    return g_str_equal(support_read(path), "; last\n");
}

static void test_nothing_is_lost(void) {
    const char *folder = support_path(support_folder(), "mine");
    const char *path = support_write(folder, "main.s", counter);
    open_project(path, "^mine$");
    driver_wait_for_focus("=Code");
    driver_type("; one\n");
    driver_wait_for_text("=Code", "; one\n");
    driver_signal(SIGTERM);

    open_project(path, "^mine$");
    driver_wait_for_text("=Code", "; one\n");
    support_write(folder, "main.s", "; theirs\n");
    driver_wait_for("has changed on disk");
    driver_keys("ctrl+s");
    driver_type("; two\n");
    driver_wait_until(has_draft, support_path(folder, ".data"), "the draft");
    driver_signal(SIGKILL);
    g_assert_cmpstr(support_read(path), ==, "; theirs\n");

    open_project(path, "^mine$");
    driver_press("Save Mine");
    driver_wait_until_gone("Unsaved changes");
    assert_contains(support_read(path), "; two");
    assert_contains(support_read(path), "; one\r\n");
    support_write(folder, "main.s", "; later\n");
    driver_wait_for_text("=Code", "; later");
    driver_set_text("=Code", "; last\n");
    driver_keys("ctrl+w");
    driver_wait_for("Save Changes?");
    driver_press("Save All");
    driver_wait_until(holds_last, path, "the save on closing");
    driver_signal(SIGTERM);
}

static void test_shared_login(void) {
    const char *settings = support_folder();
    support_write(settings, "zeropage/lab.ini", "[lab]\nshared-login = yes\n");
    driver_setenv("XDG_CONFIG_DIRS", settings);
    START("--course", support_source("tests/gui/course"),
          support_write(support_folder(), "mine/main.s", counter));
    driver_set_text("Your name", "Ana");
    driver_press("=Start");
    driver_wait_for("Builds");
    driver_signal(SIGTERM);
}

static bool has_counted(const void *data) {
    const char *const *watch = data;
    return support_read(watch[0])[0] == (char)(*watch[1] + 1);
}

static void test_battery(void) {
    const char *folder = support_folder(), *rom = support_path(folder, "count.nes");
    const char *save = support_path(folder, "count.sav");
    g_assert_cmpint(CLI("asm", support_write(folder, "a.s", counter), "-o", rom).status, ==, 0);
    open_project(rom, "^count.nes$");
    driver_wait_for_file(save);
    driver_signal(SIGTERM);

    char first = support_read(save)[0];
    open_project(rom, "^count.nes$");
    const char *watch[] = {save, &first};
    driver_wait_until(has_counted, watch, "the second power-on");
    driver_signal(SIGTERM);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/draw-play-export", test_draw_play_export);
    g_test_add_func("/project/start-from-game", test_start_from_game);
    g_test_add_func("/project/nothing-is-lost", test_nothing_is_lost);
    g_test_add_func("/project/shared-login", test_shared_login);
    g_test_add_func("/project/battery", test_battery);
    return driver_run_tests();
}

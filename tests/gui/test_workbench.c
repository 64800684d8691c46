#include "tests/gui/driver.h"

#define MAP "Map of the failing cases"

static void open_exercise(const char *exercise) {
    static const char *const long_parts[] = {"Lesson text", "Lessons", NULL};
    driver_skip_inside(long_parts);
    START("--data-dir", support_folder(), "--exercise", exercise);
}

static void open_answer(const char *exercise, const char *file) {
    open_exercise(exercise);
    const char *folder = support_path(support_source("lessons/exercises"), exercise);
    driver_set_text("=Code", support_read(support_path(folder, file)));
}

static void turn_view(const char *content) {
    driver_keys("ctrl+Page_Down");
    driver_wait_for(content);
}

static void test_failure_to_fix(void) {
    open_answer("move-player", "wrong-cmp-after-sbc.s");
    driver_wait_for(MAP);
    driver_screenshot("debug-verdict");
    driver_click(MAP, 0.04, 0.5);
    driver_wait_for_focus("Code being debugged");
    driver_wait_for_text("=Case", "buttons=Left");
    driver_assert_all_named();

    driver_keys("F7 F7 F7 F7 F7 F7");
    driver_wait_for("Line 42 just ran");
    driver_wait_for("Carry flag: 1, was 0");
    driver_screenshot("debug-case");
    driver_keys("F7");
    driver_wait_for("− 2 borrowed, so carry is clear");

    driver_keys("ctrl+e");
    driver_wait_for_focus("=Code");
    driver_keys("shift+End Delete ctrl+Return");
    driver_wait_for("Passed: 10 of 10");
    driver_quit();
}

static void test_cases(void) {
    open_answer("move-player", "wrong-cmp-after-sbc.s");
    driver_wait_for(MAP);
    /* The find bar pushes the line under the pointer out of sight, which the gutter must bear. */
    driver_click("=Code", 0.03, 0.97);
    driver_keys("ctrl+h");
    driver_wait_for("Replace All");
    driver_keys("Escape");
    driver_wait_for_focus("=Code");
    driver_keys("ctrl+d");
    driver_wait_for("Go to Line 42");
    driver_keys("ctrl+g");
    turn_view("Line 42 just ran");
    driver_wait_for("sbc #SPEED, Changed: A = 254, C = 0");
    turn_view("Where to return to the caller");
    turn_view("$00F0");
    turn_view("A watchpoint stops Run");
    turn_view("Routine: move_player");
    turn_view("x = 0, y = 0: fails");

    driver_click(MAP, 0.5, 0.5);
    driver_wait_for("This case passes");
    driver_keys("ctrl+t");
    driver_type("player_x=300\n");
    driver_wait_for("That is not a case");
    driver_keys("ctrl+a");
    driver_type("player_x=1 player_y=9 buttons=Left+Up\n");
    driver_wait_for("got 255");

    driver_click("=Watch", 0.5, 0.5);
    driver_click("Add a watchpoint", 0.5, 0.5);
    driver_type("player_y\n");
    driver_keys("shift+F8");
    driver_wait_for("player_y gets 7 from A. It held 9. Stopped by the watchpoint");
    driver_click("Code being debugged", 0.9, 0.5);
    driver_keys("ctrl+End Up Up F9 F8");
    driver_wait_for("Stopped at a breakpoint");
    driver_keys("Escape");
    driver_wait_for_focus("=Code");
    driver_quit();
}

static void test_scenario(void) {
    open_answer("ship-it", "wrong-mid-frame.s");
    driver_wait_for("outside vblank");
    driver_keys("ctrl+d");
    driver_wait_for("to PPUDATA. This is the end");
    driver_screenshot("debug-scenario");
    driver_keys("ctrl+Page_Up");
    driver_wait_for("of answer.s, in frame");
    driver_keys("shift+F6");
    driver_wait_for("scanline 241");
    driver_wait_for("nothing was found");
    driver_quit();
}

static void test_game(void) {
    open_exercise("add-sat");
    driver_wait_for("does not wrap to 0. To do");
    driver_keys("ctrl+d");
    driver_wait_for("This is the end");
    driver_keys("Escape F5");
    driver_wait_for_focus("Game screen");
    driver_keys("F8");
    driver_wait_for_focus("Code being debugged");
    driver_keys("F6");
    driver_wait_for("scanline 241");

    driver_click("Run backwards", 0.5, 0.5);
    driver_wait_for("At the start");
    driver_keys("F8");
    driver_wait_for("=Running");
    driver_keys("F8 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 F6 shift+F6");
    driver_wait_until_gone("=Running");
    driver_wait_for("just ran");
    driver_assert_all_named();
    turn_view("Sprite 0: x ");
    turn_view("The yellow frame");
    turn_view("Background palette 0");
    turn_view("nothing was found");
    driver_click("=Time", 0.5, 0.5);
    driver_wait_for("of vertical blank’s 2,273 cycles");
    driver_keys("Escape");
    driver_wait_for_focus("=Game screen");
    driver_quit();
}

static void test_example(void) {
    START("--course", support_source("tests/gui/course"), "--lesson", "blocks");
    driver_click("=Example", 0.9, 0.1);
    driver_wait_for_focus("=Example");
    driver_keys("ctrl+Return");
    driver_press("=Debug");
    driver_wait_for("At the start");
    driver_keys("F10");
    driver_wait_for("A gets the number 250");
    driver_keys("ctrl+e");
    driver_wait_for_focus("=Example");
    driver_quit();
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/workbench/failure-to-fix", test_failure_to_fix);
    g_test_add_func("/workbench/cases", test_cases);
    g_test_add_func("/workbench/scenario", test_scenario);
    g_test_add_func("/workbench/game", test_game);
    g_test_add_func("/workbench/example", test_example);
    return driver_run_tests();
}

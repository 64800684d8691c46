#include "tests/gui/driver.h"

#include "engine/nes/nes.h"

#include <signal.h>

#define SAMPLE "--course", support_source("tests/gui/course")
#define SCREEN "Game screen"

static const char *answer(const char *name) {
    return support_read(support_path(support_source("lessons/exercises/move-player"), name));
}

static bool picture_differs(const void *before) {
    return driver_picture(SCREEN) != *(const uint32_t *)before;
}

static void wait_for_movement(void) {
    uint32_t before = driver_picture(SCREEN);
    driver_wait_until(picture_differs, &before, "a change on the screen");
}

static bool colour_is(const void *colour) {
    return driver_colour(SCREEN) == (nes_colour(*(const uint8_t *)colour) & 0xFFFFFF);
}

static void wait_for_colour(uint8_t colour) {
    driver_wait_until(colour_is, &colour, "the game's colour");
}

static void test_main_job(void) {
    const char *data = support_folder();
    static const char *const long_parts[] = {"Lesson text", "Lessons", NULL};
    driver_skip_inside(long_parts);
    START("--data-dir", data, "--exercise", "move-player");
    driver_wait_for("Stops at the left edge. To do");
    driver_wait_for_focus("=Code");
    driver_assert_all_named();
    driver_screenshot("start");

    driver_type("lda nowhere\n");
    driver_wait_for("there is an error");
    driver_wait_for("nowhere");
    driver_screenshot("error");

    driver_set_text("=Code", answer("wrong-cmp-after-sbc.s"));
    driver_wait_for("Stops at the left edge. Failed");
    driver_wait_for("got 254");
    driver_press("Hint 1 of");
    driver_wait_for("Hint 2 of");
    driver_keys("ctrl+Return");
    driver_wait_for("=Recorded");
    driver_assert_all_named();
    driver_screenshot("failing");

    driver_keys("F5");
    driver_wait_for_focus(SCREEN);
    wait_for_movement();
    driver_keys("Return");
    wait_for_movement();
    driver_assert_all_named();
    driver_screenshot("playing");

    driver_set_text("=Code", answer("solution.s"));
    driver_wait_for("Passed: 10 of 10");
    driver_wait_for("Ran all 14,342,400 cases");
    driver_assert_all_named();
    driver_screenshot("passed");
    driver_quit();

    START("--data-dir", data);
    driver_wait_for("Passed: 10 of 10");
    driver_wait_for("Move the player, and stop at the edges. Passed");
    g_assert_cmpstr(driver_text("=Code"), ==, answer("solution.s"));
    driver_keys("ctrl+shift+h");
    driver_wait_for("Attempt 2: 10 of 10");
    driver_wait_for("Attempt 1:");
    driver_screenshot("history");
    driver_signal(SIGTERM);
}

/* A lesson has its text before it has laid that out. */
static bool link_is_followed(G_GNUC_UNUSED const void *data) {
    driver_click("Lesson text", 0.1, 0.15);
    return strstr(driver_text("Lesson text"), "nothing to do here") != NULL;
}

static void test_lesson(void) {
    START(SAMPLE, "--lesson", "blocks");
    driver_wait_for_text("Lesson text", "code and <angle> & brackets");
    driver_wait_for_text("Lesson text", "amount: .res 1");
    driver_wait_for("the result is zero");
    driver_wait_for("Two squares");
    driver_wait_for("The screen after 10 frames");
    driver_assert_all_named();
    driver_screenshot("blocks");

    driver_click("=Example", 0.9, 0.1);
    driver_wait_for_focus("=Example");
    driver_keys("End BackSpace 1 ctrl+Return");
    driver_wait_for("A = 5");
    driver_press("=Each Step");
    driver_wait_for("lda #251");

    driver_keys("ctrl+k");
    driver_type("marmalade");
    driver_wait_for("Lesson 3: The end");
    driver_keys("Return");
    driver_wait_for_text("Lesson text", "nothing to do here");
    driver_keys("ctrl+a");
    driver_type("sbc");
    driver_wait_for("Reference: sbc");
    driver_keys("Return");
    driver_wait_for_text("Reference text", "Subtract");
    driver_screenshot("search");

    driver_keys("alt+Left alt+Left");
    driver_wait_for_text("Lesson text", "Every block");
    driver_wait_until(link_is_followed, NULL, "the lesson's link");
    driver_quit();
}

static void test_questions(void) {
    START(SAMPLE, "--exercise", "carry-quiz");
    driver_wait_for_focus("=It is set");
    driver_keys("space");
    driver_set_text("What does A hold", "300");
    driver_press("=Check");
    driver_wait_for("Set means that nothing was borrowed.");
    driver_keys("F2");
    driver_wait_for("Only eight bits are kept.");
    driver_assert_all_named();
    driver_screenshot("quiz");

    driver_click("=It is clear", 0.1, 0.5);
    driver_set_text("What does A hold", "$2C");
    driver_press("=Check");
    driver_wait_for("Passed: 2 of 2");
    driver_press("=Next");
    driver_wait_for("Routine 1. To do");
    driver_wait_for_focus("=Code");
    driver_type("amount=64");
    driver_wait_for("Lesson 2: Questions. Passed");
    driver_quit();
}

static void test_editor(void) {
    START(SAMPLE, "--exercise", "double");
    driver_wait_for("Doubles the amount. To do");
    driver_type("lda amo");
    driver_wait_for("zero-page variable");
    driver_keys("Down Return Return");
    driver_type("lsr\n");
    driver_wait_for_text("=Code", "    lda amount\n    lsr\n    rts");
    driver_wait_for("Doubles the amount. Failed");

    driver_keys("Up Up End F12 ctrl+slash");
    driver_wait_for_text("=Code", "; amount: .res 1");
    driver_keys("ctrl+z ctrl+h");
    driver_type("lsr");
    driver_wait_for("=1 of 1");
    driver_set_text("Replace with", "asl");
    driver_press("Replace All");
    driver_wait_for("Passed: 1 of 1");
    driver_keys("Escape ctrl+End Up Up End ctrl+i");
    driver_wait_for("Shift left");
    driver_screenshot("editor");
    driver_keys("Escape");

    driver_press("Exercise Menu");
    driver_press("Reset to Starter");
    driver_wait_for_text("=Code", "double:\n    rts");
    driver_press("Undo");
    driver_wait_for_text("=Code", "asl");
    driver_quit();
}

static void test_history_and_solution(void) {
    START(SAMPLE, "--exercise", "double");
    driver_wait_for("Doubles the amount. To do");
    driver_keys("Home Home Return Up");
    driver_type("lda #7\n");
    driver_keys("ctrl+Return");
    driver_wait_for("=Recorded");
    driver_type("nop");
    driver_keys("ctrl+shift+h");
    driver_wait_for_text("Changes", "-     nop");
    driver_press("Restore");
    driver_wait_for_text("=Code", "\n    lda #7\n    \n    rts");

    driver_focus_window("Zero Page");
    driver_press("Exercise Menu");
    driver_press("Model Solution");
    driver_press("Open It");
    driver_wait_for_text("The model’s code", "asl a");
    driver_wait_for("4 bytes");
    driver_screenshot("solution");
    driver_signal(SIGTERM);
}

static bool has_sound(const void *path) {
    g_autofree int16_t *samples = NULL;
    gsize size = 0;
    g_file_get_contents(path, (char **)&samples, &size, NULL);
    for (gsize i = 0; i < size / sizeof *samples; i++)
        if (abs(samples[i]) > 1000)
            return true;
    return false;
}

static const char *with_line(const char *text, const char *before, const char *line) {
    const char *place = strstr(text, before) + strlen(before);
    char *longer = g_strdup_printf("%.*s%s%s", (int)(place - text), text, line, place);
    g_test_queue_free(longer);
    return longer;
}

static void test_play(void) {
    const char *folder = support_folder();
    const char *sound = support_path(folder, "sound.raw"), *rom = support_path(folder, "tint.nes");
    driver_setenv("SDL_AUDIODRIVER", "disk");
    driver_setenv("SDL_DISKAUDIOFILE", sound);
    START(SAMPLE, "--exercise", "double");
    driver_wait_for("Doubles the amount. To do");
    driver_keys("F5");
    wait_for_colour(17);
    driver_wait_for_focus(SCREEN);
    driver_keys("x");
    wait_for_colour(17 + 1);
    driver_wait_until(has_sound, sound, "sound");

    /* The press of A is still counted, so the game did not restart. */
    driver_keys("Escape");
    driver_type("asl\n");
    wait_for_colour(34 + 1);
    /* Typed, this could run as "sta $80" on the way. */
    driver_set_text("=Code", with_line(driver_text("=Code"), "asl\n", "sta $8000\n"));
    driver_wait_for("this write to $8000 is lost");
    driver_press("=Line 7");

    driver_press("Game Menu");
    driver_press("Players’ Keys");
    driver_focus_window("Players");
    driver_press("Player 1, A: X");
    driver_wait_for("Player 1, A: Press a key");
    driver_keys("space");
    driver_wait_for("Player 1, A: Space");
    driver_screenshot("keys");
    driver_keys("Escape");
    driver_focus_window("Zero Page");
    driver_keys("alt+2");
    driver_wait_for_focus(SCREEN);
    driver_keys("space");
    wait_for_colour(34 + 2);

    driver_keys("ctrl+s");
    driver_choose_file("Save ROM", rom);
    driver_wait_for_file(rom);
    driver_quit();
    g_assert_cmpint(CLI("run", rom, "--frames", "5").status, ==, 0);
}

static void test_bad_usage(void) {
    Outcome outcome = RUN(support_built("app/gui/zeropage"), SAMPLE, "--exercise", "triple");
    g_assert_cmpint(outcome.status, ==, 2);
    assert_contains(outcome.err, "no exercise \"triple\"");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/window/main-job", test_main_job);
    g_test_add_func("/window/lesson", test_lesson);
    g_test_add_func("/window/questions", test_questions);
    g_test_add_func("/window/editor", test_editor);
    g_test_add_func("/window/history-and-solution", test_history_and_solution);
    g_test_add_func("/window/play", test_play);

    g_test_add_func("/window/bad-usage", test_bad_usage);
    return driver_run_tests();
}

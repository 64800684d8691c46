/* "New Lesson from Source", as an author uses it. */
#include "tests/gui/driver.h"

#define TITLE "New Lesson from Source"
#define SOURCE(first)                                                                              \
    ".zeropage\nlives: .res 1\n.code\nbonus: lda lives\n" first "adc #3\nsta lives\nrts\n"

static bool has_clc(const void *path) {
    return strstr(support_read(path), "clc");
}

static void test_source_to_course(void) {
    const char *source = support_write(support_folder(), "bonus.s", SOURCE(""));
    const char *course = support_folder();
    driver_setenv("ADW_DEBUG_COLOR_SCHEME", "prefer-dark");
    START("--course", support_source("tests/gui/course"), "--data-dir", support_folder());
    driver_skip_inside((const char *const[]){"Preview of the lesson", NULL});
    driver_press("Main Menu");
    driver_press(TITLE);
    driver_focus_window(TITLE);
    driver_wait_for("1 lesson is ready");
    driver_wait_for_text("Preview of the lesson", "A potion gives 30 health");
    driver_assert_all_named();
    driver_screenshot("generator");
    driver_wait_for_text("Preview of the exercises", "Find the bug in drink");
    driver_wait_for_text("What was proved", "Ran all 101 cases");

    driver_press("Open Source");
    driver_choose_file("Open Source", source);
    driver_wait_for("depends on its entry state");
    driver_screenshot("generator-refusal");
    driver_set_text("=Source", SOURCE("clc\n"));
    driver_set_text("=Input ranges", "lives=1..9");
    driver_wait_for("1 lesson is ready");
    driver_wait_for_text("Preview of the lesson", "all 9 cases");
    driver_press("Save Source");
    driver_wait_until(has_clc, source, "the saved source");

    support_write(course, "course.ini", "; mine\n");
    driver_press("Create Course");
    driver_choose_file("Folder for the Course", course);
    driver_press("Set Aside");
    driver_wait_for_file(support_path(course, ".generated"));
    g_assert_cmpstr(support_read(support_path(course, "course.ini.edited")), ==, "; mine\n");
    g_assert_cmpint(CLI("course", "verify", course).status, ==, 0);
    driver_focus_window(TITLE);
    driver_quit();
}

static void test_sharing(void) {
    const char *folder = support_folder(), *course = support_path(folder, "course");
    const char *source = support_write(folder, "bonus.s", SOURCE("clc\n"));
    const char *pack = support_path(folder, "lab.zpcourse");
    g_assert_cmpint(CLI("generate", source, "-o", course).status, ==, 0);
    START("--course", course, "--data-dir", support_folder());
    driver_skip_inside((const char *const[]){"Lesson text", NULL});
    for (int has_formula = 0; has_formula < 2; has_formula++) {
        driver_press("Main Menu");
        driver_press("Share This Course");
        driver_press("As a Graded Pack");
        driver_choose_file("Save the Pack", pack);
        if (has_formula)
            break;
        driver_wait_for("needs a formula");
        driver_screenshot("sharing-refusal");
        driver_focus_window("Could Not Share");
        driver_keys("Escape");
        driver_wait_until_gone("needs a formula");
        g_assert_cmpint(CLI("generate", source, "--out", "lives=lives+3", "-o", course).status, ==,
                        0);
    }
    driver_wait_for_file(pack);
    driver_signal(SIGTERM);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/generate/source-to-course", test_source_to_course);
    g_test_add_func("/generate/sharing", test_sharing);
    return driver_run_tests();
}

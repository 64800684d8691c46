#include "tests/gui/driver.h"
#include "tests/support/classroom.h"

#include <sys/stat.h>

#define WINDOW "Class: lab.zpclass"

static void answer_form(const char *title, const char *const *fields) {
    driver_wait_for(fields[0]);
    driver_focus_window(title);
    for (; *fields; fields += 2)
        driver_set_text(fields[0], fields[1]);
    driver_screenshot(title);
    driver_keys("Return");
}
#define FORM(title, ...) answer_form(title, (const char *const[]){__VA_ARGS__, NULL})

static void test_download_to_upload(void) {
    const char *folder = support_folder(), *filled = support_path(folder, "filled.csv");
    g_autoptr(GString) copy = g_string_new(classroom_answer("wrong-cmp-after-sbc.s"));
    g_string_replace(copy, "SPEED", "STEP", 0);
    g_string_prepend(copy, ".include \"mine.inc\"\n");
    const char *zip = ZIP(support_path(folder, "submissions.zip"), "onestudent_1001_5001_lab.s",
                          classroom_answer("solution.s"), "twostudent_LATE_1002_5002_lab.s",
                          classroom_answer("wrong-cmp-after-sbc.s"), "fourstudent_1004_5004_lab.s",
                          copy->str, "fourstudent_1004_5005_mine.inc", "MINE = 1\n",
                          "threestudent_1003_5003_lab.s", "moveplayer: rts\n");
    const char *export =
        support_write(folder, "export.csv",
                      "Student,ID,SIS Login ID,Section,Lab (7)\n    Points Possible,,,,20.00\n"
                      "\"One, <b>Student\",1001,s1,A,\n\"Two, Student\",1002,s2,A,\n");
    LAUNCH("--data-dir", folder, support_path(folder, "lab.zpclass"));
    driver_wait_for("No Students Yet");
    driver_screenshot("class-empty");
    driver_press("Import a Download…");
    driver_choose_file("Import a Download or a File", zip);
    driver_wait_for("=10 / 10");
    driver_wait_for("got 254");
    driver_wait_for("Files that count for nobody: 1");
    driver_screenshot("class-marks");

    driver_press("=Debug");
    driver_wait_for("Go to Line");
    driver_screenshot("class-debug");
    driver_focus_window(WINDOW);
    driver_keys("Escape");

    driver_press("Assignment…");
    FORM("Assignment", "=Name", "Lab", "Percent off", "ten");
    driver_wait_for("\"ten\" is not a number");
    FORM("Assignment", "Percent off", "50");
    driver_wait_for("=4 / 10 late");
    driver_focus_window(WINDOW);
    driver_keys("ctrl+k");
    driver_type("onest");
    driver_wait_until_gone("=twostudent");
    driver_press("Adjust…");
    driver_wait_for("Reason, which");
    driver_wait_until_gone("Files read"); /* a toast that waited its turn has no names */
    driver_assert_all_named();
    FORM("Adjust, Extend or Comment", "Reason, which", "No <i>comments", "Points to add", "-1");
    driver_wait_for("=9 / 10*");
    driver_wait_for("No <i>comments");
    driver_screenshot("class-adjusted");

    driver_press("=Failures");
    driver_wait_for("=2 of 3");
    driver_screenshot("class-failures");
    driver_press("=Alike");
    driver_wait_for("100% alike");
    driver_wait_for_text("First student’s code", "STEP");
    driver_screenshot("class-alike");
    driver_press("=Unplaced");
    driver_wait_for("it defines no exercise's routine");
    driver_screenshot("class-unplaced");
    driver_press("=Dismiss");
    driver_wait_until_gone("it defines no exercise's routine");
    driver_press("=Restore");
    driver_press("Assign…");
    FORM("Assign by Hand", "Exercise’s id", "move-player");
    driver_wait_until_gone("it defines no exercise's routine");

    driver_focus_window(WINDOW);
    driver_keys("ctrl+e");
    driver_choose_file("Open Your Canvas or Moodle Export", export);
    FORM("Fill the Export", "Points possible", "");
    driver_choose_file("Save the File to Upload", filled);
    driver_wait_for_file(filled);
    driver_wait_for("fourstudent (1004) has a mark, but no row");
    driver_screenshot("class-filled");
    assert_contains(support_read(filled), "\"One, <b>Student\",1001,s1,A,18.00\n");
    driver_signal(SIGTERM);
}

static void test_regrade(void) {
    const char *folder = support_folder(), *course = support_path(folder, "course");
    const char *book = support_path(folder, "lab.zpclass");
    g_assert_cmpint(RUN("cp", "-r", support_source("tests/gui/course"), course).status, ==, 0);
    const char *contract = support_path(course, "exercises/double/exercise.ini");
    const char *answer = support_read(support_path(course, "exercises/double/solution.s"));
    CLI("class", "import", book, support_write(folder, "ann.s", answer), "--course", course);
    LAUNCH("--data-dir", folder, book);
    driver_wait_for("and none failed");
    driver_focus_window(WINDOW);
    driver_keys("ctrl+i");
    driver_choose_file("Import a Download or a File",
                       support_write(folder, "roster.CSV", "id,name\n007,Ann\n"));
    driver_wait_for("=007");
    g_autofree char *text = g_strconcat(support_read(contract), "points = 7\n", NULL);
    support_write(course, "exercises/double/exercise.ini", text);
    driver_press("=Regrade");
    driver_wait_for("Ann (007), double: from 1 / 1 to 7 / 7");
    driver_signal(SIGTERM);
}

static void test_hand_in(void) {
    const char *folder = support_folder(), *path = support_path(folder, "mine.zphandin");
    const char *course = support_source("tests/gui/course");
    static const char *const long_parts[] = {"Lesson text", "Lessons", NULL};
    driver_skip_inside(long_parts);
    START("--data-dir", folder, "--course", course, "--exercise", "double");
    driver_set_text("=Code", support_read(support_path(course, "exercises/double/solution.s")));
    driver_press("Main Menu");
    driver_press("Hand In…");
    FORM("Hand In Your Work", "=Your name", "Student One", "Your student id", "007");
    driver_choose_file("Save Your Hand-in", path);
    driver_wait_for("Exercises answered: 1");
    struct stat status;
    g_assert_cmpint(stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & S_IRWXO, ==, 0);
    driver_signal(SIGTERM);

    driver_setenv("ADW_DEBUG_COLOR_SCHEME", "prefer-dark");
    LAUNCH("--course", course, path);
    driver_wait_for("=007");
    driver_wait_for("and none failed");
    driver_screenshot("class-hand-in");
    driver_signal(SIGTERM);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/class/download-to-upload", test_download_to_upload);
    g_test_add_func("/class/regrade", test_regrade);
    g_test_add_func("/class/hand-in", test_hand_in);
    return driver_run_tests();
}

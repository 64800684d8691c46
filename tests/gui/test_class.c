#include "content/files.h"
#include "tests/gui/driver.h"
#include "tests/support/classroom.h"

#define WINDOW "Class: lab.zpclass"

static bool file_exists(const void *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

typedef struct {
    const char *path;
    GBytes *bytes;
} Snapshot;

static bool has_changed(const void *data) {
    const Snapshot *snapshot = data;
    g_autoptr(GBytes) now = file_read(snapshot->path, NULL);
    return !g_bytes_equal(now, snapshot->bytes);
}

static void answer_form(const char *title, const char *const *fields) {
    driver_wait_for(fields[0]);
    driver_focus_window(title);
    for (; *fields; fields += 2)
        driver_set_text(fields[0], fields[1]);
    driver_screenshot(title);
    driver_keys("Return");
}
#define FORM(title, ...) answer_form(title, (const char *const[]){__VA_ARGS__, NULL})

/* With no window manager, keys can be lost while the focus comes back from a form. */
static bool search_hides_the_others(G_GNUC_UNUSED const void *data) {
    driver_focus_window(WINDOW);
    driver_keys("ctrl+k ctrl+a");
    driver_type("onest");
    for (int look = 0; look < 10; look++, g_usleep(100000))
        if (!driver_shows("=twostudent"))
            return true;
    return false;
}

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
    driver_wait_until(search_hides_the_others, NULL, "a search for one student");
    driver_press("Adjust…");
    driver_wait_for("Reason, which");
    driver_wait_until_gone("Files read"); /* a toast that waited its turn has no names */
    driver_assert_all_named();
    FORM("Adjust, Extend or Comment", "Reason, which", "No <i>comments", "Points to add", "-1");
    driver_wait_for("=9 / 10*");
    Snapshot book = {support_path(folder, "lab.zpclass")};
    g_autoptr(GBytes) before = book.bytes = file_read(book.path, NULL);
    driver_press("=Regrade");
    driver_wait_until(has_changed, &book, "the regrade's runs");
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
    driver_press("Assign…");
    FORM("Assign by Hand", "Exercise’s id", "move-player");
    driver_wait_until_gone("it defines no exercise's routine");

    driver_focus_window(WINDOW);
    driver_keys("ctrl+e");
    driver_choose_file("Open Your Canvas or Moodle Export", export);
    FORM("Fill the Export", "Points possible", "");
    driver_choose_file("Save the File to Upload", filled);
    driver_wait_until(file_exists, filled, "the filled export");
    driver_wait_for("fourstudent (1004) has a mark, but no row");
    driver_screenshot("class-filled");
    assert_contains(support_read(filled), "\"One, <b>Student\",1001,s1,A,18.00\n");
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
    g_test_add_func("/class/hand-in", test_hand_in);
    return driver_run_tests();
}

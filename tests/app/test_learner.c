/* The learner's commands, run as a user would run them, on the bundled course. */
#include "tests/support/support.h"

#include <json-glib/json-glib.h>
#include <signal.h>

static JsonObject *parse(const char *text) {
    g_autoptr(GError) error = NULL;
    JsonNode *root = json_from_string(text, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)json_node_unref, root);
    return json_node_get_object(root);
}

static JsonObject *find(JsonObject *object, const char *list, const char *id) {
    JsonArray *items = json_object_get_array_member(object, list);
    for (guint i = 0; i < json_array_get_length(items); i++) {
        JsonObject *item = json_array_get_object_element(items, i);
        if (g_str_equal(json_object_get_string_member(item, "id"), id))
            return item;
    }
    g_error("no %s in %s", id, list);
}

static JsonObject *progress_of(const char *data, const char *exercise) {
    return find(parse(CLI("progress", "--json", "--data-dir", data).out), "exercises", exercise);
}

static const char *solution(void) {
    return support_source("lessons/exercises/add-sat/solution.s");
}

static void test_list(void) {
    JsonObject *lesson = find(parse(CLI("list", "--json").out), "lessons", "move-player");
    JsonObject *exercise = find(lesson, "exercises", "move-player");
    g_assert_cmpstr(json_object_get_string_member(exercise, "kind"), ==, "write");
    assert_contains(CLI("list").out, "pipe-collision");
}

static void test_start_check_and_progress(void) {
    const char *data = support_folder(), *file = support_path(data, "my answer.s");
    g_assert_cmpint(CLI("start", "add-sat", "-o", file).status, ==, 0);
    Outcome starter = CLI("check", "add-sat", file, "--data-dir", data, "--json");
    g_assert_cmpint(starter.status, ==, 1);
    g_assert_cmpstr(json_object_get_string_member(parse(starter.out), "verdict"), ==, "fail");

    support_write(data, "my answer.s", support_read(solution()));
    g_assert_cmpint(CLI("start", "add-sat", "-o", file).status, ==, 2);
    Outcome right = CLI("check", "add-sat", file, "--data-dir", data);
    g_assert_cmpint(right.status, ==, 0);
    assert_contains(right.out, "Ran all 65,536 cases, and none failed.");

    support_write(data, "my answer.s", "add_sat:\n  lad #1\n");
    Outcome broken = CLI("check", "add-sat", file, "--data-dir", data, "--json");
    g_assert_cmpint(broken.status, ==, 1);
    g_assert_cmpstr(json_object_get_string_member(parse(broken.out), "verdict"), ==, "error");
    assert_contains(broken.err, "my answer.s:2:3: error: ");
    CLI("check", "add-sat", file, "--data-dir", data, "--no-save");
    CLI("check", "add-sat", file, "--data-dir", data, "--profile", "other");

    JsonObject *standing = progress_of(data, "add-sat");
    g_assert_cmpint(json_object_get_int_member(standing, "attempts"), ==, 3);
    g_assert_true(json_object_get_boolean_member(standing, "passed"));
    g_assert_cmpint(json_object_get_int_member(standing, "score"), ==,
                    json_object_get_int_member(standing, "max_score"));
}

static void test_trouble_is_status_2(void) {
    const char *data = support_folder(), *file = support_write(data, "file", "");
    const Outcome outcomes[] = {
        CLI("chek"),
        CLI("check", "add-sat"),
        CLI("check", "add-sat", solution(), "--colour"),
        CLI("check", "add_sat", solution()),
        CLI("check", "add-sat", support_path(data, "missing.s")),
        CLI("check", "add-sat", data),
        CLI("check", "add-sat", solution(), "--jobs", "-1"),
        CLI("check", "add-sat", solution(), "--data-dir", file),
        CLI("check", "add-sat", solution(), "--data-dir", data, "--profile", "../up"),
        CLI("list", "--course", data),
        CLI("start", "add-sat"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        g_assert_cmpint(outcomes[i].status, ==, 2);
        assert_contains(outcomes[i].err, "error: ");
    }
}

static void test_slips_get_advice(void) {
    const char *data = support_folder();
    assert_contains(CLI("chek").err, "did you mean check?");
    assert_contains(CLI("class", "imprt").err, "did you mean class import?");
    assert_contains(CLI("--json", "list").err, "options come after");
    assert_contains(CLI("check", "add_sta", solution()).err, "did you mean add-sat?");
    assert_contains(CLI("check", solution(), "add-sat").err, "is a file");
    assert_contains(CLI("profile", "merge", support_path(data, "none"), "--data-dir", data).err,
                    "No such file");
    assert_contains(
        CLI("start", "add-sat", "-o", support_path(data, "a.s"), "--profile", "A B").out,
        "a.s' --profile 'A B'\n");
    const char *family = CLI("profile").err;
    assert_contains(family, "profile merge");
    g_assert_null(strstr(family, "class"));
    Outcome by_title =
        CLI("game", "firefly", "-o", support_path(data, "a.nes"), "--data-dir", data);
    assert_contains(by_title.out, "Firefly:");
}

static void wait_for_verdict(GDataInputStream *lines, const char *verdict) {
    g_autofree char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    g_assert_nonnull(line);
    g_assert_cmpstr(json_object_get_string_member(parse(line), "verdict"), ==, verdict);
}

static void test_watch(void) {
    const char *data = support_folder();
    const char *file = support_write(data, "a.s", "nonsense\n");
    g_autoptr(GSubprocess) watcher =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                         support_built("app/cli/zeropage-cli"), "check", "add-sat", file, "--watch",
                         "--json", "--data-dir", data, NULL);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(watcher));
    wait_for_verdict(lines, "error");
    support_write(data, "mine.inc", support_read(solution()));
    support_write(data, "a.s", ".include \"mine.inc\"\n");
    wait_for_verdict(lines, "pass");
    support_write(data, "mine.inc",
                  support_read(support_source("lessons/exercises/add-sat/starter.s")));
    wait_for_verdict(lines, "fail");
    g_subprocess_send_signal(watcher, SIGTERM);
    g_subprocess_wait(watcher, NULL, NULL);
    g_assert_cmpint(json_object_get_int_member(progress_of(data, "add-sat"), "attempts"), ==, 3);
}

static void test_the_game_becomes_the_students(void) {
    const char *data = support_folder(), *sources = support_path(data, "sources");
    g_autofree char *text =
        g_strconcat("\xEF\xBB\xBF", support_read(solution()), "\n.byte \"MADE BY ME\"\n", NULL);
    g_assert_cmpint(
        CLI("check", "add-sat", support_write(data, "a.s", text), "--data-dir", data).status, ==,
        0);
    const char *pinned =
        "amount = $10\n.org $8000\nsub_floor: sec\nsbc amount\nbcs :+\nlda #0\n: rts\n";
    g_assert_cmpint(
        CLI("check", "sub-floor", support_write(data, "b.s", pinned), "--data-dir", data).status,
        ==, 0);
    support_write(data, "place.inc", "X_START = 124\n");
    const char *in_two = support_write(
        data, "c.s",
        ".include \"place.inc\"\n.zeropage\nplayer_x: .res 1\nplayer_y: .res 1\n.code\n"
        "set_start: lda #X_START\nsta player_x\nlda #112\nsta player_y\nrts\n");
    g_assert_cmpint(CLI("check", "set-start", in_two, "--data-dir", data).status, ==, 0);
    const char *rom = support_path(data, "game.nes");
    Outcome built = CLI("game", "Firefly", "-o", rom, "--sources", sources, "--data-dir", data);
    assert_contains(built.err, "copy the files that it includes");
    assert_contains(built.err, "is left out of the game");
    assert_contains(built.out, ": 1 of its ");
    g_assert_cmpint(RUN("grep", "-q", "MADE BY ME", rom).status, ==, 0);
    g_assert_cmpint(RUN("make", "-C", sources).status, ==, 0);
    g_assert_cmpint(RUN("cmp", rom, support_path(sources, "collector.nes")).status, ==, 0);
    g_assert_cmpint(CLI("game", "collector", "--sources", sources, "--data-dir", data).status, ==,
                    2);
}

static void test_an_installed_copy_uses_its_own_course(void) {
    const char *stage = support_folder();
    g_assert_cmpint(RUN("meson", "install", "-C", support_built("."), "--no-rebuild", "--quiet",
                        "--destdir", stage)
                        .status,
                    ==, 0);
    g_autofree char *program =
        g_strchomp(g_strdup(RUN("find", stage, "-path", "*/bin/zeropage-cli").out));
    g_assert_cmpint(RUN(program, "check", "add-sat", solution(), "--no-save").status, ==, 0);
    RUN("find", stage, "-name", "course.ini", "-delete");
    assert_contains(RUN(program, "list").err, stage);
}

static void test_the_bundled_course_verifies(void) {
    Outcome outcome = CLI("course", "verify");
    g_assert_cmpstr(outcome.err, ==, "");
    g_assert_cmpint(outcome.status, ==, 0);
    assert_contains(outcome.out, "lessons: 35,");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/learner/list", test_list);
    g_test_add_func("/learner/start-check-progress", test_start_check_and_progress);
    g_test_add_func("/learner/trouble", test_trouble_is_status_2);
    g_test_add_func("/learner/slips", test_slips_get_advice);
    g_test_add_func("/learner/watch", test_watch);
    g_test_add_func("/learner/game", test_the_game_becomes_the_students);
    g_test_add_func("/learner/installed", test_an_installed_copy_uses_its_own_course);
    g_test_add_func("/learner/course-verifies", test_the_bundled_course_verifies);
    return g_test_run();
}

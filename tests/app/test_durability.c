/* Nothing that was acknowledged is lost: kills, crowds, full disks, lost folders, damage, merges.
 */
#include "app/core/profiles.h"
#include "engine/base/text.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>

static Setup new_setup(void) {
    return (Setup){.data_dir = (char *)support_folder()};
}

static const char *file_of(const Setup *setup) {
    return support_path(setup->data_dir, "profiles/default.db");
}

static Profile *open_profile(const Setup *setup) {
    g_autoptr(GError) error = NULL;
    Profile *profile = profiles_open(setup, "course", &error);
    g_assert_no_error(error);
    return profile;
}

static bool add(Profile *profile, const char *text, GError **error) {
    g_autoptr(GBytes) source = text_to_bytes(text);
    g_autoptr(Attempt) attempt = attempt_new("one", source);
    attempt->verdict = g_strdup("pass");
    attempt->contract_hash = g_strdup("hash");
    attempt->engine = g_strdup("1");
    AttemptGroup group = {g_strdup("edge"), g_strdup("Edge"), 9, 0, 1, 1};
    g_array_append_val(attempt->groups, group);
    g_hash_table_insert(attempt->files, g_strdup("mine.inc"), g_bytes_ref(source));
    return profile_add_attempt(profile, attempt, error);
}

/* Also checks that each attempt is whole. */
static guint count_attempts(const Setup *setup) {
    g_autoptr(Profile) profile = open_profile(setup);
    g_autoptr(GPtrArray) attempts = profile_attempts(profile, NULL, NULL);
    for (guint i = 0; i < attempts->len; i++) {
        const Attempt *attempt = attempts->pdata[i];
        g_assert_true(attempt->groups->len == 1 && g_hash_table_size(attempt->files) == 1);
    }
    return attempts->len;
}

/* A process that adds attempts, and writes a byte to `acknowledge` after each. */
static pid_t start_writer(const Setup *setup, int count, int acknowledge) {
    pid_t child = fork();
    g_assert_cmpint(child, >=, 0);
    if (child)
        return child;
    Profile *profile = profiles_open(setup, "course", NULL);
    while (profile && count-- && add(profile, "rts", NULL) && write(acknowledge, "", 1) == 1)
        continue;
    _exit(0);
}

static guint count_acknowledged(const int ends[2]) {
    close(ends[1]);
    guint count = 0;
    for (char byte; read(ends[0], &byte, 1) == 1;)
        count++;
    close(ends[0]);
    return count;
}

static void test_kill_at_random_moments(void) {
    Setup setup = new_setup();
    g_autoptr(GRand) random = g_rand_new_with_seed(6502);
    guint stored = 0;
    for (int round = 0; round < 40; round++) {
        int ends[2];
        g_assert_no_errno(pipe(ends));
        pid_t writer = start_writer(&setup, G_MAXINT, ends[1]);
        guint first = round % 2 ? read(ends[0], &(char){0}, 1) : 0;
        g_usleep(g_rand_int_range(random, 0, 8000));
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        guint acknowledged = stored + first + count_acknowledged(ends);
        stored = count_attempts(&setup);
        g_assert_true(stored == acknowledged || stored == acknowledged + 1);
    }
    g_assert_cmpuint(stored, >=, 20);
}

static void test_thirty_writers_on_a_new_file(void) {
    Setup setup = new_setup();
    int ends[2];
    g_assert_no_errno(pipe(ends));
    for (int i = 0; i < 30; i++)
        start_writer(&setup, 3, ends[1]);
    g_assert_cmpuint(count_acknowledged(ends), ==, 90);
    while (wait(NULL) > 0)
        continue;
    g_assert_cmpuint(count_attempts(&setup), ==, 90);
}

static void test_full_disk(void) {
    Setup setup = new_setup();
    g_autoptr(Profile) profile = open_profile(&setup);
    g_assert_true(add(profile, "kept", NULL));
    g_autofree char *large = g_strnfill(1 << 20, 'x');
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 19, usual.rlim_max});
    g_autoptr(GError) error = NULL;
    bool added = add(profile, large, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(added);
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_FAILED);
    g_assert_cmpuint(count_attempts(&setup), ==, 1);
    g_assert_true(add(profile, large, NULL));
    g_assert_cmpuint(count_attempts(&setup), ==, 2);
}

static void test_read_only_folder(void) {
    Setup setup = new_setup();
    g_autoptr(Profile) profile = open_profile(&setup);
    g_assert_true(add(profile, "kept", NULL));
    const char *folder = support_path(setup.data_dir, "profiles");
    g_chmod(setup.data_dir, 0555);
    g_chmod(folder, 0555);
    uid_t user = geteuid();
    if (user == 0) /* root may write anywhere */
        g_assert_no_errno(seteuid(65534));
    bool added = add(profile, "refused", NULL);
    guint readable = count_attempts(&setup);
    g_assert_no_errno(seteuid(user));
    g_chmod(setup.data_dir, 0700);
    g_chmod(folder, 0700);
    g_assert_false(added);
    g_assert_cmpuint(readable, ==, 1);
}

static void test_pulled_stick(void) {
    Setup setup = new_setup();
    g_autoptr(Profile) profile = open_profile(&setup);
    g_assert_true(add(profile, "kept", NULL));
    const char *folder = support_path(setup.data_dir, "profiles");
    const char *away = support_path(setup.data_dir, "away");
    g_assert_no_errno(g_rename(folder, away));
    g_assert_false(profile_save_draft(profile, "one", "unsaved", false, NULL));
    g_assert_no_errno(g_rename(away, folder));
    g_assert_true(profile_save_draft(profile, "one", "saved", false, NULL));
    g_assert_cmpuint(count_attempts(&setup), ==, 1);
}

static void test_backups_rotate(void) {
    Setup setup = new_setup();
    g_autoptr(Profile) profile = open_profile(&setup);
    for (int i = 0; i < 12; i++) {
        g_assert_true(add(profile, "rts", NULL));
        g_assert_true(profiles_back_up(&setup, NULL) && profiles_back_up(&setup, NULL));
    }
    const char *folder = support_path(setup.data_dir, "backups/default");
    g_assert_false(g_file_test(support_path(folder, "000002.db"), G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(support_path(folder, "000003.db"), G_FILE_TEST_EXISTS));
    support_write(folder, "000012.db", "The newest backup is damaged too.");
    g_autofree char *copy = profiles_last_good_copy(&setup, NULL);
    g_assert_cmpstr(copy, ==, support_path(folder, "000011.db"));
}

static void test_damage_is_set_aside(void) {
    const char *const damages[] = {"", "Not a database any more, though long enough to be one."};
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        Setup setup = new_setup();
        Profile *profile = open_profile(&setup);
        g_assert_true(add(profile, "kept", NULL) && profiles_back_up(&setup, NULL));
        profile_close(profile);
        assert_contains(CLI("profile", "recover", "--data-dir", setup.data_dir).out, "is sound");
        support_write(setup.data_dir, "profiles/default.db", damages[i]);

        Outcome refused = CLI("progress", "--data-dir", setup.data_dir);
        g_assert_cmpint(refused.status, ==, 2);
        assert_contains(refused.err, "profile recover");
        g_assert_cmpint(CLI("profile", "recover", "--data-dir", setup.data_dir).status, ==, 0);
        g_assert_cmpstr(
            support_read(support_path(setup.data_dir, "profiles/default.db.set-aside-1")), ==,
            damages[i]);
        g_assert_cmpuint(count_attempts(&setup), ==, 1);
    }
}

static void test_merge_loses_neither_side(void) {
    Setup lab = new_setup(), home = new_setup();
    g_autoptr(Profile) at_lab = open_profile(&lab);
    g_autoptr(Profile) at_home = open_profile(&home);
    g_assert_true(add(at_home, "home", NULL) &&
                  profile_save_draft(at_home, "one", "older", false, NULL));
    g_assert_true(add(at_lab, "lab", NULL) &&
                  profile_save_draft(at_lab, "one", "newer", false, NULL));
    g_assert_true(profile_open_solution(at_home, "one", NULL));

    const char *stick = support_path(support_folder(), "mine.db");
    g_assert_cmpint(CLI("profile", "export", "-o", stick, "--data-dir", home.data_dir).status, ==,
                    0);
    assert_contains(CLI("profile", "merge", stick, "--data-dir", lab.data_dir).out,
                    "Attempts added: 1. Drafts added: 1.");
    assert_contains(CLI("profile", "merge", file_of(&home), "--data-dir", lab.data_dir).out,
                    "Attempts added: 0. Drafts added: 0.");
    g_assert_cmpuint(count_attempts(&lab), ==, 2);
    g_autoptr(GPtrArray) drafts = profile_drafts(at_lab, "one", -1, NULL);
    g_assert_cmpstr(((Draft *)drafts->pdata[0])->text, ==, "newer");
    g_assert_cmpstr(((Draft *)drafts->pdata[1])->text, ==, "older");
    g_autoptr(GHashTable) standings = profile_standings(at_lab, NULL);
    g_assert_true(standing_of(standings, "one").solution_opened);

    const char *essay =
        support_write(home.data_dir, "essay.txt", "An essay, which is not a profile.");
    g_assert_cmpint(CLI("profile", "export", "-o", essay, "--data-dir", lab.data_dir).status, ==,
                    2);
    g_assert_cmpint(CLI("profile", "merge", essay, "--data-dir", lab.data_dir).status, ==, 2);
    g_assert_cmpstr(support_read(essay), ==, "An essay, which is not a profile.");
}

static const char *restore(const char *sample, const char *name) {
    const char *path = support_path(support_folder(), name);
    sqlite3 *handle;
    sqlite3_open(path, &handle);
    const char *sql = support_read(support_path(support_source("tests/db/samples"), sample));
    g_assert_cmpint(sqlite3_exec(handle, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(handle);
    return path;
}

static void test_released_class_files_open_whole(void) {
    const char *kept =
        CLI("class", "report", restore("gradebook-1.sql", "a.zpclass"), "--json").out;
    assert_contains(kept, "\"id\":\"007\",\"name\":\"Student One\"");
    assert_contains(kept, "\"adjustment\":-1");
    assert_contains(kept, "No comments");
    assert_contains(kept, "\"Lab\"");

    const char *book = support_path(support_folder(), "new.zpclass");
    g_assert_cmpint(CLI("class", "import", book, restore("hand-in-1.sql", "a.zphandin")).status, ==,
                    0);
    const char *graded = CLI("class", "report", book, "--json").out;
    assert_contains(graded, "\"id\":\"007\",\"name\":\"Student One\"");
    assert_contains(graded, "\"exercise\":\"set-start\",\"verdict\":\"pass\"");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/durability/kill", test_kill_at_random_moments);
    g_test_add_func("/durability/thirty-writers", test_thirty_writers_on_a_new_file);
    g_test_add_func("/durability/full-disk", test_full_disk);
    g_test_add_func("/durability/read-only", test_read_only_folder);
    g_test_add_func("/durability/pulled-stick", test_pulled_stick);
    g_test_add_func("/durability/backups", test_backups_rotate);
    g_test_add_func("/durability/damage", test_damage_is_set_aside);
    g_test_add_func("/durability/merge", test_merge_loses_neither_side);
    g_test_add_func("/durability/released-formats", test_released_class_files_open_whole);
    return g_test_run();
}

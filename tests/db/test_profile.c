#include "db/profile.h"
#include "tests/support/support.h"

#include <sqlite3.h>

static Profile *open_in(const char *folder, const char *course) {
    g_autoptr(GError) error = NULL;
    Profile *profile = profile_open(support_path(folder, "p.db"), course, &error);
    g_assert_no_error(error);
    return profile;
}

static void add(Profile *profile, const char *exercise, const char *verdict, int score) {
    g_autoptr(GBytes) source = g_bytes_new_static("lda #1\0\xFF'); DROP TABLE run;", 27);
    g_autoptr(Attempt) attempt = attempt_new(exercise, source);
    attempt->verdict = g_strdup(verdict);
    attempt->contract_hash = g_strdup("hash");
    attempt->engine = g_strdup("1.0");
    attempt->score = score;
    attempt->max_score = 10;
    AttemptGroup group = {g_strdup("edge"), g_strdup("Edge"), 5000000000, 7, score, 10};
    g_array_append_val(attempt->groups, group);
    g_hash_table_insert(attempt->files, g_strdup("mine.inc"), g_bytes_new(NULL, 0));
    g_assert_true(profile_add_attempt(profile, attempt, NULL));
}

static void test_attempts_come_back_whole(void) {
    const char *folder = support_folder();
    Profile *writer = open_in(folder, "course");
    add(writer, "one", "fail", 3);
    add(writer, "two", "pass", 10);
    profile_close(writer);

    g_autoptr(Profile) profile = open_in(folder, "course");
    g_autoptr(GPtrArray) all = profile_attempts(profile, NULL, NULL);
    g_autoptr(GPtrArray) some = profile_attempts(profile, "one", NULL);
    g_assert_cmpuint(all->len, ==, 2);
    g_assert_cmpstr(((Attempt *)all->pdata[0])->exercise, ==, "two");
    g_assert_cmpuint(some->len, ==, 1);
    const Attempt *attempt = some->pdata[0];
    g_assert_cmpmem(g_bytes_get_data(attempt->source, NULL), g_bytes_get_size(attempt->source),
                    "lda #1\0\xFF'); DROP TABLE run;", 27);
    g_assert_cmpstr(attempt->verdict, ==, "fail");
    g_assert_cmpint(g_array_index(attempt->groups, AttemptGroup, 0).cases, ==, 5000000000);
    g_assert_true(g_hash_table_contains(attempt->files, "mine.inc"));
}

static void test_standing_is_the_best_attempt(void) {
    const char *folder = support_folder();
    g_autoptr(Profile) profile = open_in(folder, "course");
    g_autoptr(Profile) other = open_in(folder, "other-course");
    add(profile, "one", "fail", 3);
    add(profile, "one", "pass", 10);
    add(profile, "one", "error", 0);
    add(other, "two", "pass", 10);
    g_assert_true(profile_open_hint(profile, "two", "edge", 1, NULL));
    g_assert_true(profile_open_hint(profile, "two", "edge", 2, NULL));
    g_assert_true(profile_open_hint(profile, "two", "edge", 2, NULL));
    g_assert_true(profile_open_solution(profile, "two", NULL));

    g_autoptr(GHashTable) standings = profile_standings(profile, NULL);
    Standing one = standing_of(standings, "one"), two = standing_of(standings, "two");
    g_assert_true(one.attempts == 3 && one.passed && one.score == 10 && !one.solution_opened);
    g_assert_true(!two.attempts && !two.passed && two.hints_opened == 2 && two.solution_opened);
    g_assert_cmpint(standing_of(standings, "three").attempts, ==, 0);
    g_autoptr(GHashTable) hints = profile_hints(profile, "two", NULL);
    g_assert_cmpint(GPOINTER_TO_INT(g_hash_table_lookup(hints, "edge")), ==, 2);
}

static void assert_history(Profile *profile, const char *expected) {
    g_autoptr(GPtrArray) drafts = profile_drafts(profile, "one", -1, NULL);
    g_autoptr(GString) history = g_string_new(NULL);
    for (guint i = 0; i < drafts->len; i++)
        g_string_append_printf(history, "%.4s|", ((Draft *)drafts->pdata[i])->text);
    g_assert_cmpstr(history->str, ==, expected);
}

static void test_drafts_keep_what_could_be_missed(void) {
    const char *folder = support_folder();
    g_autoptr(Profile) profile = open_in(folder, "course");
    g_autofree char *long_text = g_strnfill(200, 'x');
    g_assert_true(profile_save_draft(profile, "one", "l", false, NULL));
    g_assert_true(profile_save_draft(profile, "one", "lda", false, NULL));
    assert_history(profile, "lda|");
    g_assert_true(profile_save_draft(profile, "one", "rts", true, NULL));
    g_assert_true(profile_save_draft(profile, "one", long_text, false, NULL));
    assert_history(profile, "xxxx|rts|lda|");
    g_assert_true(profile_save_draft(profile, "one", "", false, NULL));
    assert_history(profile, "|xxxx|rts|lda|");

    g_autoptr(Profile) second_window = open_in(folder, "course");
    g_assert_true(profile_save_draft(second_window, "one", "two", false, NULL));
    g_assert_true(profile_save_draft(profile, "one", "one", false, NULL));
    assert_history(profile, "one|two||xxxx|rts|lda|");
}

static void test_settings(void) {
    g_autoptr(Profile) profile = open_in(support_folder(), "course");
    g_assert_true(profile_set(profile, "place", "here", NULL));
    g_assert_true(profile_set(profile, "place", "there", NULL));
    g_autoptr(GHashTable) settings = profile_settings(profile, NULL);
    g_assert_cmpstr(g_hash_table_lookup(settings, "place"), ==, "there");
}

static void assert_refused_untouched(const char *path, DatabaseError code) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) before = g_file_load_bytes(file, NULL, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(profile_open(path, "course", &error));
    g_assert_error(error, DATABASE_ERROR, (int)code);
    assert_contains(error->message, path);
    g_autoptr(GBytes) after = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_true(g_bytes_equal(before, after));
}

static void run_sql(const char *path, const char *sql) {
    sqlite3 *handle;
    sqlite3_open(path, &handle);
    g_assert_cmpint(sqlite3_exec(handle, sql, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(handle);
}

static void test_other_files_are_left_alone(void) {
    const char *folder = support_folder();
    profile_close(open_in(folder, "course"));
    run_sql(support_path(folder, "p.db"), "PRAGMA user_version = 999");
    assert_refused_untouched(support_path(folder, "p.db"), DATABASE_ERROR_NEWER);
    run_sql(support_path(folder, "other.db"), "CREATE TABLE recipes (name)");
    assert_refused_untouched(support_path(folder, "other.db"), DATABASE_ERROR_FOREIGN);
    assert_refused_untouched(
        support_write(folder, "text.db", "This is only some text, not SQLite."),
        DATABASE_ERROR_DAMAGED);
}

static void test_a_failed_migration_changes_nothing(void) {
    const char *path = support_path(support_folder(), "a.db");
    const char *const scripts[] = {"CREATE TABLE a (x); INSERT INTO a VALUES (7)",
                                   "UPDATE a SET x = x + 1", "UPDATE a SET x = 0; NONSENSE"};
    database_close(database_open(path, &(DatabaseFormat){1, scripts, 1}, NULL));
    g_assert_null(database_open(path, &(DatabaseFormat){1, scripts, 3}, NULL));
    g_autoptr(Database) database = database_open(path, &(DatabaseFormat){1, scripts, 2}, NULL);
    database_begin_read(database);
    g_assert_cmpint(database_integer(database, "SELECT x FROM a", ""), ==, 8);
    g_assert_true(database_commit(database, NULL));
}

static void assert_holds_the_sample(Profile *profile) {
    g_autoptr(GPtrArray) attempts = profile_attempts(profile, "set-start", NULL);
    const Attempt *attempt = attempts->pdata[0];
    g_assert_cmpstr(attempt->verdict, ==, "fail");
    g_assert_cmpuint(attempt->groups->len, ==, 2);
    g_assert_true(g_hash_table_contains(attempt->files, "mine.inc"));
    g_autoptr(GPtrArray) drafts = profile_drafts(profile, "set-start", -1, NULL);
    g_assert_cmpstr(((Draft *)drafts->pdata[0])->text, ==, "lda #12 ; sí");
    g_autoptr(GHashTable) standings = profile_standings(profile, NULL);
    Standing standing = standing_of(standings, "set-start");
    g_assert_true(standing.hints_opened == 1 && standing.solution_opened);
    g_autoptr(GHashTable) settings = profile_settings(profile, NULL);
    g_assert_cmpstr(g_hash_table_lookup(settings, "lesson"), ==, "first-dot");
}

static void test_each_released_format_opens_whole(void) {
    const char *const samples[] = {"tests/db/samples/profile-1.sql"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        const char *folder = support_folder(), *path = support_path(folder, "p.db");
        run_sql(path, support_read(support_source(samples[i])));
        g_autoptr(GBytes) bytes = database_snapshot(path, NULL);
        g_autoptr(Profile) copy = profile_from_bytes(bytes, "copy", "zero-page", NULL);
        g_autoptr(Profile) in_place = open_in(folder, "zero-page");
        assert_holds_the_sample(copy);
        assert_holds_the_sample(in_place);
    }
}

static void test_a_file_from_elsewhere_has_only_our_tables(void) {
    const char *folder = support_folder(), *path = support_path(folder, "p.db");
    profile_close(open_in(folder, "course"));
    run_sql(path,
            "DROP TABLE setting; CREATE VIEW setting AS SELECT 1 AS course, 2 AS key, 3 AS value");
    g_autoptr(GBytes) bytes = database_snapshot(path, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(profile_from_bytes(bytes, "copy", "course", &error));
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_FOREIGN);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/profile/attempts", test_attempts_come_back_whole);
    g_test_add_func("/profile/standing", test_standing_is_the_best_attempt);
    g_test_add_func("/profile/drafts", test_drafts_keep_what_could_be_missed);
    g_test_add_func("/profile/settings", test_settings);
    g_test_add_func("/database/other-files", test_other_files_are_left_alone);
    g_test_add_func("/database/failed-migration", test_a_failed_migration_changes_nothing);
    g_test_add_func("/database/released-formats", test_each_released_format_opens_whole);
    g_test_add_func("/database/from-elsewhere", test_a_file_from_elsewhere_has_only_our_tables);
    return g_test_run();
}

/* The profile's format, its settings, and what the student has opened. */
#include "db/profile_private.h"

static const char *const migrations[] = {
    "CREATE TABLE setting ("
    "  course TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (course, key));"
    "CREATE TABLE draft ("
    "  id INTEGER PRIMARY KEY, course TEXT NOT NULL, exercise TEXT NOT NULL,"
    "  saved_at INTEGER NOT NULL, text TEXT NOT NULL);"
    "CREATE INDEX draft_by_exercise ON draft (course, exercise, saved_at);"
    "CREATE TABLE attempt ("
    "  id INTEGER PRIMARY KEY, course TEXT NOT NULL, exercise TEXT NOT NULL,"
    "  made_at INTEGER NOT NULL, source BLOB NOT NULL);"
    "CREATE INDEX attempt_by_exercise ON attempt (course, exercise, made_at);"
    "CREATE TABLE attempt_file ("
    "  attempt INTEGER NOT NULL REFERENCES attempt, path TEXT NOT NULL, content BLOB NOT NULL,"
    "  PRIMARY KEY (attempt, path));"
    "CREATE TABLE run ("
    "  id INTEGER PRIMARY KEY, attempt INTEGER NOT NULL REFERENCES attempt,"
    "  graded_at INTEGER NOT NULL, contract_hash TEXT NOT NULL, engine TEXT NOT NULL,"
    "  verdict TEXT NOT NULL, score INTEGER NOT NULL, max_score INTEGER NOT NULL);"
    "CREATE INDEX run_by_attempt ON run (attempt);"
    "CREATE TABLE result ("
    "  run INTEGER NOT NULL REFERENCES run, group_id TEXT NOT NULL, title TEXT NOT NULL,"
    "  cases INTEGER NOT NULL, failed INTEGER NOT NULL, score INTEGER NOT NULL,"
    "  max_score INTEGER NOT NULL);"
    "CREATE INDEX result_by_run ON result (run);"
    "CREATE TABLE opened_hint ("
    "  course TEXT NOT NULL, exercise TEXT NOT NULL, group_id TEXT NOT NULL,"
    "  rung INTEGER NOT NULL, opened_at INTEGER NOT NULL,"
    "  PRIMARY KEY (course, exercise, group_id, rung));"
    "CREATE TABLE opened_solution ("
    "  course TEXT NOT NULL, exercise TEXT NOT NULL, opened_at INTEGER NOT NULL,"
    "  PRIMARY KEY (course, exercise));",
};

static const DatabaseFormat format = {
    .application_id = 0x5A505246, /* ZPRF */
    .migrations = migrations,
    .version = G_N_ELEMENTS(migrations),
};

static Profile *profile_new(Database *database, const char *course) {
    if (!database)
        return NULL;
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){database, g_strdup(course)};
    return profile;
}

Profile *profile_open(const char *path, const char *course, GError **error) {
    return profile_new(database_open(path, &format, error), course);
}

Profile *profile_from_bytes(GBytes *bytes, const char *name, const char *course, GError **error) {
    return profile_new(database_from_bytes(bytes, name, &format, error), course);
}

void profile_close(Profile *profile) {
    database_close(profile->database);
    g_free(profile->course);
    g_free(profile);
}

GHashTable *profile_commit_table(Profile *profile, GHashTable *table, GError **error) {
    if (!database_commit(profile->database, error))
        g_clear_pointer(&table, g_hash_table_unref);
    return table;
}

GPtrArray *profile_commit_list(Profile *profile, GPtrArray *list, GError **error) {
    if (!database_commit(profile->database, error))
        g_clear_pointer(&list, g_ptr_array_unref);
    return list;
}

bool profile_set(Profile *profile, const char *key, const char *value, GError **error) {
    database_begin_write(profile->database);
    database_run(profile->database, "REPLACE INTO setting VALUES (?, ?, ?)", "sss", profile->course,
                 key, value);
    return database_commit(profile->database, error);
}

GHashTable *profile_settings(Profile *profile, GError **error) {
    GHashTable *settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    database_begin_read(profile->database);
    Rows *rows = database_query(
        profile->database, "SELECT key, value FROM setting WHERE course = ?", "s", profile->course);
    while (rows_next(rows))
        g_hash_table_insert(settings, rows_text(rows, 0), rows_text(rows, 1));
    rows_free(rows);
    return profile_commit_table(profile, settings, error);
}

bool profile_open_hint(Profile *profile, const char *exercise, const char *group, int rung,
                       GError **error) {
    database_begin_write(profile->database);
    database_run(profile->database, "INSERT OR IGNORE INTO opened_hint VALUES (?, ?, ?, ?, ?)",
                 "sssil", profile->course, exercise, group, rung, g_get_real_time());
    return database_commit(profile->database, error);
}

bool profile_open_solution(Profile *profile, const char *exercise, GError **error) {
    database_begin_write(profile->database);
    database_run(profile->database, "INSERT OR IGNORE INTO opened_solution VALUES (?, ?, ?)", "ssl",
                 profile->course, exercise, g_get_real_time());
    return database_commit(profile->database, error);
}

GHashTable *profile_hints(Profile *profile, const char *exercise, GError **error) {
    GHashTable *hints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    database_begin_read(profile->database);
    Rows *rows = database_query(profile->database,
                                "SELECT group_id, max(rung) FROM opened_hint"
                                " WHERE course = ? AND exercise = ? GROUP BY group_id",
                                "ss", profile->course, exercise);
    while (rows_next(rows))
        g_hash_table_insert(hints, rows_text(rows, 0), GINT_TO_POINTER(rows_integer(rows, 1)));
    rows_free(rows);
    return profile_commit_table(profile, hints, error);
}

GHashTable *profile_standings(Profile *profile, GError **error) {
    GHashTable *standings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    database_begin_read(profile->database);
    Rows *rows = database_query(
        profile->database,
        "SELECT exercise, sum(tried), max(passed), max(score), sum(hint), max(solution) FROM ("
        "  SELECT exercise, 1 AS tried, verdict = 'pass' AS passed, score, 0 AS hint, 0 AS solution"
        "    FROM attempt JOIN run ON run.id = (SELECT max(id) FROM run WHERE attempt = attempt.id)"
        "    WHERE course = ?1"
        "  UNION ALL SELECT exercise, 0, 0, 0, 1, 0 FROM opened_hint WHERE course = ?1"
        "  UNION ALL SELECT exercise, 0, 0, 0, 0, 1 FROM opened_solution WHERE course = ?1"
        ") GROUP BY exercise",
        "s", profile->course);
    while (rows_next(rows)) {
        Standing standing = {rows_integer(rows, 1), rows_integer(rows, 2), rows_integer(rows, 3),
                             rows_integer(rows, 4), rows_integer(rows, 5)};
        g_hash_table_insert(standings, rows_text(rows, 0), g_memdup2(&standing, sizeof standing));
    }
    rows_free(rows);
    return profile_commit_table(profile, standings, error);
}

Standing standing_of(GHashTable *standings, const char *exercise) {
    const Standing *standing = g_hash_table_lookup(standings, exercise);
    return standing ? *standing : (Standing){0};
}

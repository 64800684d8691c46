#include "db/profile_private.h"

static void group_clear(void *data) {
    AttemptGroup *group = data;
    g_free(group->id);
    g_free(group->title);
}

Attempt *attempt_new(const char *exercise, GBytes *source) {
    Attempt *attempt = g_new(Attempt, 1);
    *attempt = (Attempt){
        .exercise = g_strdup(exercise),
        .made_at = g_get_real_time(),
        .source = g_bytes_ref(source),
        .files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .groups = g_array_new(FALSE, FALSE, sizeof(AttemptGroup)),
    };
    g_array_set_clear_func(attempt->groups, group_clear);
    return attempt;
}

void attempt_free(Attempt *attempt) {
    g_free(attempt->exercise);
    g_bytes_unref(attempt->source);
    g_hash_table_unref(attempt->files);
    g_free(attempt->verdict);
    g_free(attempt->contract_hash);
    g_free(attempt->engine);
    g_array_unref(attempt->groups);
    g_free(attempt);
}

void attempt_store_files(const Attempt *attempt, Database *database, const char *insert,
                         int64_t key) {
    GHashTableIter files;
    void *path, *content;
    g_hash_table_iter_init(&files, attempt->files);
    while (g_hash_table_iter_next(&files, &path, &content))
        database_run(database, insert, "lsb", key, path, content);
}

void attempt_load_files(Attempt *attempt, Database *database, const char *select, int64_t key) {
    g_autoptr(Rows) rows = database_query(database, select, "l", key);
    while (rows_next(rows))
        g_hash_table_insert(attempt->files, rows_text(rows, 0), rows_bytes(rows, 1));
}

bool profile_add_attempt(Profile *profile, const Attempt *attempt, GError **error) {
    Database *database = profile->database;
    database_begin_write(database);
    int64_t id =
        database_run(database, "INSERT INTO attempt VALUES (NULL, ?, ?, ?, ?)", "sslb",
                     profile->course, attempt->exercise, attempt->made_at, attempt->source);
    attempt_store_files(attempt, database, "INSERT INTO attempt_file VALUES (?, ?, ?)", id);
    int64_t run =
        database_run(database, "INSERT INTO run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", "llsssii", id,
                     g_get_real_time(), attempt->contract_hash, attempt->engine, attempt->verdict,
                     attempt->score, attempt->max_score);
    for (guint i = 0; i < attempt->groups->len; i++) {
        const AttemptGroup *group = &g_array_index(attempt->groups, AttemptGroup, i);
        database_run(database, "INSERT INTO result VALUES (?, ?, ?, ?, ?, ?, ?)", "lssllii", run,
                     group->id, group->title, group->cases, group->failed, group->score,
                     group->max_score);
    }
    return database_commit(database, error);
}

static void read_groups(Database *database, int64_t run, Attempt *attempt) {
    g_autoptr(Rows) rows = database_query(database,
                                          "SELECT group_id, title, cases, failed, score, max_score"
                                          " FROM result WHERE run = ? ORDER BY rowid",
                                          "l", run);
    while (rows_next(rows)) {
        AttemptGroup group = {rows_text(rows, 0),    rows_text(rows, 1),    rows_integer(rows, 2),
                              rows_integer(rows, 3), rows_integer(rows, 4), rows_integer(rows, 5)};
        g_array_append_val(attempt->groups, group);
    }
}

GPtrArray *profile_attempts(Profile *profile, const char *exercise, GError **error) {
    Database *database = profile->database;
    GPtrArray *attempts = g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free);
    database_begin_read(database);
    Rows *rows = database_query(
        database,
        "SELECT attempt.id, run.id, exercise, source, made_at, verdict, contract_hash, engine,"
        "       score, max_score"
        "  FROM attempt JOIN run ON run.id = (SELECT max(id) FROM run WHERE attempt = attempt.id)"
        "  WHERE course = ?1 AND (?2 IS NULL OR exercise = ?2) ORDER BY made_at DESC",
        "ss", profile->course, exercise);
    while (rows_next(rows)) {
        g_autofree char *id = rows_text(rows, 2);
        g_autoptr(GBytes) source = rows_bytes(rows, 3);
        Attempt *attempt = attempt_new(id, source);
        attempt->made_at = rows_integer(rows, 4);
        attempt->verdict = rows_text(rows, 5);
        attempt->contract_hash = rows_text(rows, 6);
        attempt->engine = rows_text(rows, 7);
        attempt->score = rows_integer(rows, 8);
        attempt->max_score = rows_integer(rows, 9);
        attempt_load_files(attempt, database,
                           "SELECT path, content FROM attempt_file WHERE attempt = ?",
                           rows_integer(rows, 0));
        read_groups(database, rows_integer(rows, 1), attempt);
        g_ptr_array_add(attempts, attempt);
    }
    rows_free(rows);
    return profile_commit_list(profile, attempts, error);
}

#include "db/profile_private.h"

typedef struct {
    Database *to, *from;
} Merge;

/* Copies the rows that `select` gives for `from_key`, and returns how many were new. */
static int copy_rows(Merge merge, const char *select, int64_t from_key, const char *insert,
                     int64_t to_key) {
    int added = 0;
    g_autoptr(Rows) rows = database_query(merge.from, select, from_key ? "l" : "", from_key);
    while (rows_next(rows))
        added += database_copy_row(merge.to, insert, to_key, rows, 0) != 0;
    return added;
}

static void copy_runs(Merge merge, int64_t from_attempt, int64_t to_attempt) {
    g_autoptr(Rows) runs =
        database_query(merge.from,
                       "SELECT id, graded_at, contract_hash, engine, verdict, score, max_score"
                       " FROM run WHERE attempt = ? ORDER BY id",
                       "l", from_attempt);
    while (rows_next(runs)) {
        int64_t run =
            database_copy_row(merge.to, "INSERT INTO run VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                              to_attempt, runs, 1);
        copy_rows(merge,
                  "SELECT group_id, title, cases, failed, score, max_score FROM result"
                  " WHERE run = ? ORDER BY rowid",
                  rows_integer(runs, 0), "INSERT INTO result VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                  run);
    }
}

static int copy_attempts(Merge merge) {
    int added = 0;
    g_autoptr(Rows) attempts =
        database_query(merge.from, "SELECT id, course, exercise, made_at, source FROM attempt", "");
    while (rows_next(attempts)) {
        int64_t from = rows_integer(attempts, 0);
        int64_t to = database_copy_row(
            merge.to,
            "INSERT INTO attempt SELECT NULL, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 FROM attempt"
            " WHERE course = ?2 AND exercise = ?3 AND made_at = ?4 AND source = ?5)",
            0, attempts, 1);
        if (!to)
            continue;
        added++;
        copy_rows(merge, "SELECT path, content FROM attempt_file WHERE attempt = ?", from,
                  "INSERT INTO attempt_file VALUES (?1, ?2, ?3)", to);
        copy_runs(merge, from, to);
    }
    return added;
}

bool profile_merge(Profile *profile, Profile *other, MergeCounts *added, GError **error) {
    Merge merge = {profile->database, other->database};
    database_begin_read(merge.from);
    database_begin_write(merge.to);
    added->attempts = copy_attempts(merge);
    added->drafts = copy_rows(
        merge, "SELECT course, exercise, saved_at, text FROM draft", 0,
        "INSERT INTO draft SELECT NULL, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 FROM draft"
        " WHERE course = ?2 AND exercise = ?3 AND saved_at = ?4 AND text = ?5)",
        0);
    copy_rows(merge, "SELECT * FROM setting", 0,
              "INSERT OR IGNORE INTO setting VALUES (?2, ?3, ?4)", 0);
    copy_rows(merge, "SELECT * FROM opened_hint", 0,
              "INSERT OR IGNORE INTO opened_hint VALUES (?2, ?3, ?4, ?5, ?6)", 0);
    copy_rows(merge, "SELECT * FROM opened_solution", 0,
              "INSERT OR IGNORE INTO opened_solution VALUES (?2, ?3, ?4)", 0);
    bool written = database_commit(merge.to, error);
    return database_commit(merge.from, written ? error : NULL) && written;
}

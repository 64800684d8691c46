/* The gradebook's format, and all that writes to it. */
#include "db/gradebook_private.h"

#include "engine/base/text.h"

#include <fcntl.h>
#include <glib/gstdio.h>

static const char *const migrations[] = {
    "CREATE TABLE course (id TEXT NOT NULL, folder TEXT NOT NULL);"
    "CREATE TABLE roster ("
    "  id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, from_lms INTEGER NOT NULL,"
    "  aliases TEXT NOT NULL, submitted_at INTEGER NOT NULL);"
    "CREATE TABLE file ("
    "  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, path TEXT NOT NULL,"
    "  sender_id TEXT NOT NULL, sender_name TEXT NOT NULL, from_lms INTEGER NOT NULL,"
    "  timing INTEGER NOT NULL, handed_at INTEGER NOT NULL, reason TEXT,"
    "  by_hand INTEGER NOT NULL DEFAULT 0, dismissed INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE work (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, source BLOB NOT NULL);"
    "CREATE TABLE work_file ("
    "  work INTEGER NOT NULL REFERENCES work, path TEXT NOT NULL, content BLOB NOT NULL,"
    "  PRIMARY KEY (work, path));"
    "CREATE TABLE answer ("
    "  file INTEGER NOT NULL REFERENCES file, exercise TEXT NOT NULL,"
    "  work INTEGER NOT NULL REFERENCES work, made_at INTEGER NOT NULL,"
    "  PRIMARY KEY (file, exercise, work));"
    "CREATE TABLE run ("
    "  id INTEGER PRIMARY KEY, exercise TEXT NOT NULL, work INTEGER NOT NULL REFERENCES work,"
    "  graded_at INTEGER NOT NULL, contract_hash TEXT NOT NULL, engine TEXT NOT NULL,"
    "  verdict TEXT NOT NULL, score INTEGER NOT NULL, max_score INTEGER NOT NULL,"
    "  summary TEXT NOT NULL, messages TEXT NOT NULL, line INTEGER NOT NULL);"
    "CREATE INDEX run_by_answer ON run (work, exercise);"
    "CREATE TABLE result ("
    "  run INTEGER NOT NULL REFERENCES run, group_id TEXT NOT NULL, title TEXT NOT NULL,"
    "  passed INTEGER NOT NULL, score INTEGER NOT NULL, max_score INTEGER NOT NULL,"
    "  detail TEXT NOT NULL, mistake TEXT NOT NULL, explanation TEXT NOT NULL);"
    "CREATE INDEX result_by_run ON result (run);"
    "CREATE TABLE assignment ("
    "  name TEXT PRIMARY KEY, due INTEGER NOT NULL, late_percent REAL NOT NULL);"
    "CREATE TABLE part ("
    "  assignment TEXT NOT NULL REFERENCES assignment ON DELETE CASCADE, exercise TEXT NOT NULL,"
    "  weight REAL NOT NULL, PRIMARY KEY (assignment, exercise));"
    "CREATE TABLE remark ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, student TEXT NOT NULL, target TEXT NOT NULL,"
    "  reason TEXT NOT NULL, points REAL NOT NULL, due INTEGER NOT NULL, made_at INTEGER NOT NULL);",
};

static const DatabaseFormat format = {
    .application_id = 0x5A504742, /* ZPGB */
    .migrations = migrations,
    .version = G_N_ELEMENTS(migrations),
};

Gradebook *gradebook_open(const char *path, GError **error) {
    /* SQLite would let everyone read a new file. It reports whatever goes wrong here. */
    int made = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);
    if (made >= 0)
        g_close(made, NULL);
    Gradebook book = {database_open(path, &format, error)};
    return book.database ? g_memdup2(&book, sizeof book) : NULL;
}

void gradebook_close(Gradebook *book) {
    database_close(book->database);
    g_free(book);
}

bool gradebook_set_course(Gradebook *book, const char *id, const char *folder, GError **error) {
    database_begin_write(book->database);
    if (database_integer(book->database, "SELECT id != ? FROM course", "s", id)) {
        database_run(book->database, "DELETE FROM answer WHERE exercise = ''", "");
        database_run(book->database, "DELETE FROM file WHERE id NOT IN (SELECT file FROM answer)",
                     "");
    }
    database_run(book->database, "DELETE FROM course", "");
    database_run(book->database, "INSERT INTO course VALUES (?, ?)", "ss", id, folder);
    return database_commit(book->database, error);
}

bool gradebook_add_roster(Gradebook *book, const GArray *roster, GError **error) {
    database_begin_write(book->database);
    for (guint i = 0; i < roster->len; i++) {
        const RosterRecord *row = &g_array_index(roster, RosterRecord, i);
        database_run(book->database,
                     "INSERT INTO roster VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) DO UPDATE SET"
                     " name = iif(?2 = '', name, ?2), from_lms = from_lms OR ?3,"
                     " aliases = iif(?4 = '', aliases, ?4),"
                     " submitted_at = iif(?5, ?5, submitted_at)",
                     "ssisl", row->person.id, row->person.name, row->person.from_lms, row->aliases,
                     row->submitted_at);
    }
    return database_commit(book->database, error);
}

static void sum_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void sum_bytes(GChecksum *sum, GBytes *bytes) {
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    sum_text(sum, hash);
}

static void sum_work(GChecksum *sum, const Attempt *answer) {
    sum_bytes(sum, answer->source);
    guint count;
    g_autofree void **paths = g_hash_table_get_keys_as_array(answer->files, &count);
    qsort(paths, count, sizeof *paths, text_compare);
    for (guint i = 0; i < count; i++) {
        sum_text(sum, paths[i]);
        sum_bytes(sum, g_hash_table_lookup(answer->files, paths[i]));
    }
}

static int64_t store_work(Database *database, const Attempt *answer) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    sum_work(sum, answer);
    const char *hash = g_checksum_get_string(sum);
    int64_t work = database_integer(database, "SELECT id FROM work WHERE hash = ?", "s", hash);
    if (work)
        return work;
    work =
        database_run(database, "INSERT INTO work VALUES (NULL, ?, ?)", "sb", hash, answer->source);
    attempt_store_files(answer, database, "INSERT INTO work_file VALUES (?, ?, ?)", work);
    return work;
}

/* Source that answers several exercises is summed once, so that naming one gives the same sum. */
static char *delivery_hash(const Delivery *delivery) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    const Sender *sender = &delivery->file.sender;
    sum_text(sum, *sender->id ? sender->id : sender->name);
    sum_text(sum, delivery->name);
    Attempt **answers = (Attempt **)delivery->answers->pdata;
    for (guint i = 0; i < delivery->answers->len; i++)
        if (!i || answers[i]->source != answers[0]->source)
            sum_work(sum, answers[i]);
    return g_strdup(g_checksum_get_string(sum));
}

static bool add_file(Database *database, const Delivery *delivery) {
    const FileRecord *file = &delivery->file;
    g_autofree char *hash = delivery_hash(delivery);
    int64_t number = database_integer(database, "SELECT id FROM file WHERE hash = ?", "s", hash);
    if (!number) {
        number =
            database_run(database, "INSERT INTO file VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
                         "ssssiils", hash, file->path, file->sender.id, file->sender.name,
                         file->sender.from_lms, file->timing, file->handed_at, file->reason);
    } else if (!file->reason &&
               database_integer(database, "SELECT reason NOT NULL FROM file WHERE id = ?", "l",
                                number)) {
        database_run(database, "UPDATE file SET reason = NULL WHERE id = ?", "l", number);
        database_run(database, "DELETE FROM answer WHERE file = ?", "l", number);
    } else {
        /* The LMS takes its flag back when the due date moves. */
        if (file->timing == TIMING_ON_TIME)
            database_run(database, "UPDATE file SET timing = ?1 WHERE id = ?2 AND timing != ?1",
                         "il", file->timing, number);
        return false;
    }
    for (guint i = 0; i < delivery->answers->len; i++) {
        const Attempt *answer = delivery->answers->pdata[i];
        database_run(database, "INSERT OR IGNORE INTO answer VALUES (?, ?, ?, ?)", "lsll", number,
                     answer->exercise, store_work(database, answer), answer->made_at);
    }
    return true;
}

bool gradebook_add_files(Gradebook *book, const GArray *deliveries, int *added, GError **error) {
    database_begin_write(book->database);
    for (guint i = 0; i < deliveries->len; i++)
        *added += add_file(book->database, &g_array_index(deliveries, Delivery, i));
    return database_commit(book->database, error);
}

bool gradebook_correct(Gradebook *book, int64_t file, const Correction *correction,
                       GError **error) {
    Database *database = book->database;
    const Sender *sender = correction->sender;
    database_begin_write(database);
    if (sender)
        database_run(database,
                     "UPDATE file SET sender_id = ?, sender_name = ?, from_lms = ? WHERE id = ?",
                     "ssil", sender->id, sender->name, sender->from_lms, file);
    if (correction->exercise) {
        database_run(database, "UPDATE OR REPLACE answer SET exercise = ? WHERE file = ?", "sl",
                     correction->exercise, file);
        database_run(database, "UPDATE file SET reason = NULL WHERE id = ?", "l", file);
    }
    if (correction->handed_at)
        database_run(database, "UPDATE file SET handed_at = ?, by_hand = 1 WHERE id = ?", "ll",
                     correction->handed_at, file);
    database_run(database, "UPDATE file SET dismissed = ? WHERE id = ?", "il", correction->dismiss,
                 file);
    return database_commit(database, error);
}

bool gradebook_add_runs(Gradebook *book, const GPtrArray *runs, GError **error) {
    Database *database = book->database;
    database_begin_write(database);
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        const AnswerRecord *answer = &run->answer;
        int64_t id =
            database_run(database, "INSERT INTO run VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         "sllsssiissi", answer->exercise, answer->work, g_get_real_time(),
                         answer->contract_hash, ZEROPAGE_VERSION, answer->verdict, answer->score,
                         answer->max_score, run->summary, run->messages, run->line);
        for (guint j = 0; j < run->groups->len; j++) {
            const GroupRecord *group = &g_array_index(run->groups, GroupRecord, j);
            database_run(database, "INSERT INTO result VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         "lssiiisss", id, group->group, group->title, group->passed, group->score,
                         group->max_score, group->detail, group->mistake, group->explanation);
        }
    }
    return database_commit(database, error);
}

bool gradebook_set_assignment(Gradebook *book, const Assignment *assignment, GError **error) {
    Database *database = book->database;
    database_begin_write(database);
    database_run(database, "DELETE FROM assignment WHERE name = ?", "s", assignment->name);
    if (assignment->parts->len)
        database_run(database, "INSERT INTO assignment VALUES (?, ?, ?)", "sld", assignment->name,
                     assignment->due, assignment->late_percent);
    for (guint i = 0; i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        database_run(database, "INSERT OR REPLACE INTO part VALUES (?, ?, ?)", "ssd",
                     assignment->name, part->exercise, part->weight);
    }
    return database_commit(database, error);
}

bool gradebook_add_remark(Gradebook *book, const Remark *remark, GError **error) {
    database_begin_write(book->database);
    database_run(book->database, "INSERT INTO remark VALUES (NULL, ?, ?, ?, ?, ?, ?)", "sssdll",
                 remark->student, remark->target, remark->reason, remark->points, remark->due,
                 g_get_real_time());
    return database_commit(book->database, error);
}

bool gradebook_remove_remark(Gradebook *book, int64_t number, GError **error) {
    database_begin_write(book->database);
    database_run(book->database, "DELETE FROM remark WHERE id = ?", "l", number);
    return database_commit(book->database, error);
}

#include "db/gradebook_private.h"

/* A damaged file may give NULL whatever its schema says. */
static const char *keep(GStringChunk *strings, Rows *rows, int column) {
    g_autofree char *text = rows_text(rows, column);
    return g_string_chunk_insert_const(strings, text ? text : "");
}

bool gradebook_is_unused(Gradebook *book) {
    database_begin_read(book->database);
    bool is_used = database_integer(book->database,
                                    "SELECT 1 FROM answer WHERE exercise != ''"
                                    " UNION SELECT 1 FROM assignment UNION SELECT 1 FROM remark",
                                    "");
    return database_commit(book->database, NULL) && !is_used;
}

bool gradebook_course(Gradebook *book, char **id, char **folder, GError **error) {
    database_begin_read(book->database);
    Rows *rows = database_query(book->database,
                                "SELECT id, folder FROM course WHERE id || folder NOT NULL", "");
    bool known = rows_next(rows);
    *id = known ? rows_text(rows, 0) : NULL;
    *folder = known ? rows_text(rows, 1) : NULL;
    rows_free(rows);
    return database_commit(book->database, error);
}

static Sender read_sender(GStringChunk *strings, Rows *rows) {
    return (Sender){keep(strings, rows, 0), keep(strings, rows, 1), rows_integer(rows, 2)};
}

static void read_roster(Database *database, Records *records) {
    g_autoptr(Rows) rows = database_query(database, "SELECT * FROM roster ORDER BY rowid", "");
    while (rows_next(rows)) {
        RosterRecord row = {read_sender(records->strings, rows), keep(records->strings, rows, 3),
                            rows_integer(rows, 4)};
        g_array_append_val(records->roster, row);
    }
}

static void read_files(Database *database, Records *records) {
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT sender_id, sender_name, from_lms, id, path, timing, handed_at, reason, by_hand,"
        "       dismissed FROM file ORDER BY from_lms DESC, sender_id = '', id",
        "");
    while (rows_next(rows)) {
        FileRecord file = {rows_integer(rows, 3),
                           keep(records->strings, rows, 4),
                           read_sender(records->strings, rows),
                           rows_integer(rows, 5),
                           rows_integer(rows, 6),
                           keep(records->strings, rows, 7),
                           rows_integer(rows, 8),
                           rows_integer(rows, 9)};
        file.reason = *file.reason ? file.reason : NULL;
        g_array_append_val(records->files, file);
    }
}

static void read_answers(Database *database, Records *records) {
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT file, answer.exercise, answer.work, made_at, run.id, ifnull(verdict, 'waiting'),"
        "       ifnull(contract_hash, ''), score, max_score"
        "  FROM answer JOIN file ON file.id = file LEFT JOIN run ON run.id ="
        "       (SELECT max(id) FROM run WHERE work = answer.work AND exercise = answer.exercise)"
        "  ORDER BY made_at, file, answer.rowid",
        "");
    while (rows_next(rows)) {
        AnswerRecord answer = {rows_integer(rows, 0),
                               keep(records->strings, rows, 1),
                               rows_integer(rows, 2),
                               rows_integer(rows, 3),
                               rows_integer(rows, 4),
                               keep(records->strings, rows, 5),
                               keep(records->strings, rows, 6),
                               rows_integer(rows, 7),
                               rows_integer(rows, 8)};
        g_array_append_val(records->answers, answer);
    }
}

static void read_assignments(Database *database, Records *records) {
    g_autoptr(Rows) rows = database_query(database, "SELECT * FROM assignment ORDER BY name", "");
    while (rows_next(rows)) {
        Assignment assignment = {keep(records->strings, rows, 0), rows_integer(rows, 1),
                                 rows_real(rows, 2),
                                 g_array_new(FALSE, FALSE, sizeof(AssignmentPart))};
        g_autoptr(Rows) parts = database_query(
            database, "SELECT exercise, weight FROM part WHERE assignment = ? ORDER BY rowid", "s",
            assignment.name);
        while (rows_next(parts)) {
            AssignmentPart part = {keep(records->strings, parts, 0), rows_real(parts, 1)};
            g_array_append_val(assignment.parts, part);
        }
        g_array_append_val(records->assignments, assignment);
    }
}

static void read_remarks(Database *database, Records *records) {
    g_autoptr(Rows) rows = database_query(database, "SELECT * FROM remark ORDER BY id", "");
    while (rows_next(rows)) {
        Remark remark = {rows_integer(rows, 0),
                         keep(records->strings, rows, 1),
                         keep(records->strings, rows, 2),
                         keep(records->strings, rows, 3),
                         rows_real(rows, 4),
                         rows_integer(rows, 5)};
        g_array_append_val(records->remarks, remark);
    }
}

Records *gradebook_read(Gradebook *book, GError **error) {
    g_autoptr(Records) records = g_new(Records, 1);
    *records = (Records){
        g_array_new(FALSE, FALSE, sizeof(RosterRecord)),
        g_array_new(FALSE, FALSE, sizeof(FileRecord)),
        g_array_new(FALSE, FALSE, sizeof(AnswerRecord)),
        g_array_new(FALSE, FALSE, sizeof(Assignment)),
        g_array_new(FALSE, FALSE, sizeof(Remark)),
        g_string_chunk_new(4096),
    };
    database_begin_read(book->database);
    read_roster(book->database, records);
    read_files(book->database, records);
    read_answers(book->database, records);
    read_assignments(book->database, records);
    read_remarks(book->database, records);
    return database_commit(book->database, error) ? g_steal_pointer(&records) : NULL;
}

void records_free(Records *records) {
    for (guint i = 0; i < records->assignments->len; i++)
        g_array_unref(g_array_index(records->assignments, Assignment, i).parts);
    g_array_unref(records->roster);
    g_array_unref(records->files);
    g_array_unref(records->answers);
    g_array_unref(records->assignments);
    g_array_unref(records->remarks);
    g_string_chunk_free(records->strings);
    g_free(records);
}

Attempt *gradebook_work(Gradebook *book, const AnswerRecord *answer, GError **error) {
    Database *database = book->database;
    database_begin_read(database);
    Rows *rows =
        database_query(database, "SELECT source FROM work WHERE id = ?", "l", answer->work);
    g_autoptr(GBytes) source = rows_next(rows) ? rows_bytes(rows, 0) : g_bytes_new("", 0);
    rows_free(rows);
    g_autoptr(Attempt) work = attempt_new(answer->exercise, source);
    work->made_at = answer->made_at;
    attempt_load_files(work, database, "SELECT path, content FROM work_file WHERE work = ?",
                       answer->work);
    return database_commit(database, error) ? g_steal_pointer(&work) : NULL;
}

Run *run_new(const AnswerRecord *answer) {
    Run run = {*answer,
               "",
               "",
               0,
               g_array_new(FALSE, FALSE, sizeof(GroupRecord)),
               g_string_chunk_new(1024)};
    return g_memdup2(&run, sizeof run);
}

void run_free(Run *run) {
    g_array_unref(run->groups);
    g_string_chunk_free(run->strings);
    g_free(run);
}

static void read_groups(Database *database, Run *run) {
    g_autoptr(Rows) rows = database_query(
        database, "SELECT * FROM result WHERE run = ? ORDER BY rowid", "l", run->answer.run);
    while (rows_next(rows)) {
        GroupRecord group = {keep(run->strings, rows, 1), keep(run->strings, rows, 2),
                             rows_integer(rows, 3),       rows_integer(rows, 4),
                             rows_integer(rows, 5),       keep(run->strings, rows, 6),
                             keep(run->strings, rows, 7), keep(run->strings, rows, 8)};
        g_array_append_val(run->groups, group);
    }
}

Run *gradebook_run(Gradebook *book, const AnswerRecord *answer, GError **error) {
    g_autoptr(Run) run = run_new(answer);
    database_begin_read(book->database);
    Rows *rows = database_query(
        book->database, "SELECT summary, messages, line FROM run WHERE id = ?", "l", answer->run);
    if (rows_next(rows)) {
        run->summary = keep(run->strings, rows, 0);
        run->messages = keep(run->strings, rows, 1);
        run->line = rows_integer(rows, 2);
    }
    rows_free(rows);
    read_groups(book->database, run);
    return database_commit(book->database, error) ? g_steal_pointer(&run) : NULL;
}

#include "db/hand_in.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static const char *const migrations[] = {
    "CREATE TABLE hand_in ("
    "  course TEXT NOT NULL, student_id TEXT NOT NULL, student_name TEXT NOT NULL,"
    "  made_at INTEGER NOT NULL);"
    "CREATE TABLE answer ("
    "  id INTEGER PRIMARY KEY, exercise TEXT NOT NULL, made_at INTEGER NOT NULL,"
    "  source BLOB NOT NULL);"
    "CREATE TABLE answer_file ("
    "  answer INTEGER NOT NULL REFERENCES answer, path TEXT NOT NULL, content BLOB NOT NULL,"
    "  PRIMARY KEY (answer, path));",
};

static const DatabaseFormat format = {
    .application_id = 0x5A50484E, /* ZPHN */
    .migrations = migrations,
    .version = G_N_ELEMENTS(migrations),
};

HandIn *hand_in_new(const char *course, const char *student_id, const char *student_name) {
    HandIn *hand_in = g_new(HandIn, 1);
    *hand_in = (HandIn){g_strdup(course), g_strstrip(g_strdup(student_id)),
                        g_strstrip(g_strdup(student_name)), g_get_real_time(),
                        g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free)};
    return hand_in;
}

void hand_in_free(HandIn *hand_in) {
    g_free(hand_in->course);
    g_free(hand_in->student_id);
    g_free(hand_in->student_name);
    g_ptr_array_unref(hand_in->answers);
    g_free(hand_in);
}

static bool store(const HandIn *hand_in, const char *path, GError **error) {
    g_autoptr(Database) database = database_open(path, &format, error);
    if (!database)
        return false;
    database_begin_write(database);
    database_run(database, "INSERT INTO hand_in VALUES (?, ?, ?, ?)", "sssl", hand_in->course,
                 hand_in->student_id, hand_in->student_name, hand_in->made_at);
    for (guint i = 0; i < hand_in->answers->len; i++) {
        const Attempt *answer = hand_in->answers->pdata[i];
        int64_t id = database_run(database, "INSERT INTO answer VALUES (NULL, ?, ?, ?)", "slb",
                                  answer->exercise, answer->made_at, answer->source);
        attempt_store_files(answer, database, "INSERT INTO answer_file VALUES (?, ?, ?)", id);
    }
    return database_commit(database, error);
}

GBytes *hand_in_to_bytes(const HandIn *hand_in, GError **error) {
    g_autofree char *path = NULL;
    int scratch = g_file_open_tmp("zeropage-XXXXXX", &path, error);
    if (scratch < 0)
        return NULL;
    g_close(scratch, NULL);
    GBytes *bytes = store(hand_in, path, error) ? database_snapshot(path, error) : NULL;
    g_unlink(path);
    return bytes;
}

bool hand_in_has_signature(GBytes *bytes) {
    static const char signature[] = "SQLite format 3";
    return g_bytes_get_size(bytes) >= sizeof signature &&
           memcmp(g_bytes_get_data(bytes, NULL), signature, sizeof signature) == 0;
}

static HandIn *read_cover(Database *database) {
    g_autoptr(Rows) rows = database_query(database, "SELECT * FROM hand_in", "");
    if (!rows_next(rows))
        return NULL;
    g_autofree char *course = rows_text(rows, 0);
    g_autofree char *id = rows_text(rows, 1);
    g_autofree char *name = rows_text(rows, 2);
    HandIn *hand_in = hand_in_new(course, id, name);
    hand_in->made_at = rows_integer(rows, 3);
    return hand_in;
}

static void read_answers(Database *database, HandIn *hand_in) {
    g_autoptr(Rows) rows = database_query(database, "SELECT * FROM answer ORDER BY id", "");
    while (rows_next(rows)) {
        g_autofree char *exercise = rows_text(rows, 1);
        g_autoptr(GBytes) source = rows_bytes(rows, 3);
        Attempt *answer = attempt_new(exercise, source);
        answer->made_at = rows_integer(rows, 2);
        attempt_load_files(answer, database,
                           "SELECT path, content FROM answer_file WHERE answer = ?",
                           rows_integer(rows, 0));
        g_ptr_array_add(hand_in->answers, answer);
    }
}

HandIn *hand_in_from_bytes(GBytes *bytes, const char *name, GError **error) {
    g_autoptr(Database) database = database_from_bytes(bytes, name, &format, error);
    if (!database)
        return NULL;
    database_begin_read(database);
    g_autoptr(HandIn) hand_in = read_cover(database);
    if (hand_in)
        read_answers(database, hand_in);
    if (!database_commit(database, error))
        return NULL;
    if (!hand_in)
        g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED, "%s: %s", name,
                    _("the file is damaged"));
    return g_steal_pointer(&hand_in);
}

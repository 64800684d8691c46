#include "db/database.h"

#include <glib/gi18n-lib.h>
#include <sqlite3.h>

/* Thirty writers take turns well inside this. */
enum { BUSY_MILLISECONDS = 20000 };

struct Database {
    sqlite3 *handle;
    char *path;
    GMutex turn;
    GError *failure;
};

struct Rows {
    Database *database;
    sqlite3_stmt *statement;
};

GQuark database_error_quark(void) {
    return g_quark_from_static_string("zeropage-database-error");
}

static void fail(Database *database, DatabaseError code, const char *cause) {
    if (!database->failure)
        database->failure = g_error_new(DATABASE_ERROR, code, "%s: %s", database->path, cause);
}

static void note(Database *database, int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
    fail(database, damaged ? DATABASE_ERROR_DAMAGED : DATABASE_ERROR_FAILED,
         sqlite3_errmsg(database->handle));
}

static void run_script(Database *database, const char *sql) {
    if (!database->failure)
        note(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL));
}

void database_begin_read(Database *database) {
    g_mutex_lock(&database->turn);
    run_script(database, "BEGIN");
}

/* A plain BEGIN that later writes fails at once when another writer got in first. */
void database_begin_write(Database *database) {
    g_mutex_lock(&database->turn);
    run_script(database, "BEGIN IMMEDIATE");
}

bool database_commit(Database *database, GError **error) {
    run_script(database, "COMMIT");
    GError *failure = g_steal_pointer(&database->failure);
    if (failure) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
        g_propagate_error(error, failure);
    }
    g_mutex_unlock(&database->turn);
    return !failure;
}

static int bind_bytes(sqlite3_stmt *statement, int index, GBytes *bytes) {
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    return sqlite3_bind_blob64(statement, index, size ? data : "", size, SQLITE_TRANSIENT);
}

static Rows *prepare(Database *database, const char *sql, const char *types, va_list values) {
    sqlite3_stmt *statement = NULL;
    if (!database->failure)
        note(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL));
    for (int index = 1; statement && types[index - 1]; index++) {
        int result;
        switch (types[index - 1]) {
        case 's':
            result = sqlite3_bind_text(statement, index, va_arg(values, const char *), -1,
                                       SQLITE_TRANSIENT);
            break;
        case 'b': result = bind_bytes(statement, index, va_arg(values, GBytes *)); break;
        case 'i': result = sqlite3_bind_int(statement, index, va_arg(values, int)); break;
        case 'l': result = sqlite3_bind_int64(statement, index, va_arg(values, int64_t)); break;
        case 'd': result = sqlite3_bind_double(statement, index, va_arg(values, double)); break;
        default: g_assert_not_reached();
        }
        note(database, result);
    }
    Rows *rows = g_new(Rows, 1);
    *rows = (Rows){database, statement};
    return rows;
}

Rows *database_query(Database *database, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Rows *rows = prepare(database, sql, types, values);
    va_end(values);
    return rows;
}

int64_t database_run(Database *database, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Rows) rows = prepare(database, sql, types, values);
    va_end(values);
    while (rows_next(rows))
        continue;
    return sqlite3_last_insert_rowid(database->handle);
}

int64_t database_integer(Database *database, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Rows) rows = prepare(database, sql, types, values);
    va_end(values);
    return rows_next(rows) ? rows_integer(rows, 0) : 0;
}

bool rows_next(Rows *rows) {
    if (rows->database->failure)
        return false;
    int result = sqlite3_step(rows->statement);
    note(rows->database, result);
    return result == SQLITE_ROW;
}

int64_t rows_integer(Rows *rows, int column) {
    return sqlite3_column_int64(rows->statement, column);
}

double rows_real(Rows *rows, int column) {
    return sqlite3_column_double(rows->statement, column);
}

char *rows_text(Rows *rows, int column) {
    return g_strdup((const char *)sqlite3_column_text(rows->statement, column));
}

GBytes *rows_bytes(Rows *rows, int column) {
    const void *data = sqlite3_column_blob(rows->statement, column);
    return g_bytes_new(data, sqlite3_column_bytes(rows->statement, column));
}

void rows_free(Rows *rows) {
    sqlite3_finalize(rows->statement);
    g_free(rows);
}

/* The file's format version, which is 0 for an empty file. Fails the transaction for a file that
 * this program must not touch. */
static int read_version(Database *database, const DatabaseFormat *format) {
    int64_t id = database_integer(database, "PRAGMA application_id", "");
    int64_t version = database_integer(database, "PRAGMA user_version", "");
    bool empty = !id && !version && !database_integer(database, "SELECT 1 FROM sqlite_master", "");
    if (!empty && (id != format->application_id || version < 1))
        fail(database, DATABASE_ERROR_FOREIGN, _("this is another kind of database"));
    else if (version > format->version)
        fail(database, DATABASE_ERROR_NEWER,
             _("a newer version of Zero Page wrote this file; open it with that version"));
    return (int)version;
}

/* The version is read again under the write lock, since another process may have got there first.
 */
static bool migrate(Database *database, const DatabaseFormat *format, GError **error) {
    database_begin_write(database);
    int version = read_version(database, format);
    for (; !database->failure && version < format->version; version++)
        run_script(database, format->migrations[version]);
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             format->application_id, format->version);
    run_script(database, stamp);
    return database_commit(database, error);
}

Database *database_open(const char *path, const DatabaseFormat *format, GError **error) {
    g_autoptr(Database) database = g_new0(Database, 1);
    /* An absolute path is never taken for `:memory:` or a `file:` URI. */
    database->path = g_canonicalize_filename(path, NULL);
    g_mutex_init(&database->turn);
    note(database, sqlite3_open(database->path, &database->handle));
    sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS);
    /* The rollback journal, unlike WAL, works on network homes and leaves one file to copy. */
    run_script(database,
               "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
    database_begin_read(database);
    int version = read_version(database, format);
    if (!database_commit(database, error) ||
        (version < format->version && !migrate(database, format, error)))
        return NULL;
    return g_steal_pointer(&database);
}

void database_close(Database *database) {
    sqlite3_close(database->handle);
    g_mutex_clear(&database->turn);
    g_free(database->path);
    g_free(database);
}

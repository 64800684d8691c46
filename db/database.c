#include "db/database.h"

#include <errno.h>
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

/* SQLite's own words are English, and say "unable to open" whatever the reason. */
static const char *cause_of(Database *database, int result) {
    int code = sqlite3_system_errno(database->handle);
    switch (result) {
    case SQLITE_CORRUPT: return _("the file is damaged");
    case SQLITE_NOTADB: return _("the file is damaged, or is not of this kind");
    case SQLITE_BUSY: return _("another program is keeping the file locked");
    case SQLITE_READONLY: return _("the file or its folder is read-only");
    case SQLITE_FULL: return g_strerror(ENOSPC);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR: return g_strerror(code ? code : EIO);
    default: return sqlite3_errmsg(database->handle);
    }
}

static void note(Database *database, int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return;
    bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
    fail(database, damaged ? DATABASE_ERROR_DAMAGED : DATABASE_ERROR_FAILED,
         cause_of(database, result));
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

int64_t database_copy_row(Database *database, const char *sql, int64_t key, Rows *from, int first) {
    g_autoptr(Rows) rows = database_query(database, sql, "l", key);
    for (int i = first; rows->statement && i < sqlite3_column_count(from->statement); i++)
        note(database, sqlite3_bind_value(rows->statement, i - first + 2,
                                          sqlite3_column_value(from->statement, i)));
    rows_next(rows);
    return sqlite3_changes(database->handle) ? sqlite3_last_insert_rowid(database->handle) : 0;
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
    const char *text = (const char *)sqlite3_column_text(rows->statement, column);
    return text ? g_utf8_make_valid(text, -1) : NULL;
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

static Database *connect_to(const char *file, const char *name, int flags) {
    Database *database = g_new0(Database, 1);
    database->path = g_strdup(name);
    g_mutex_init(&database->turn);
    note(database, sqlite3_open_v2(file, &database->handle, SQLITE_OPEN_READWRITE | flags, NULL));
    sqlite3_busy_timeout(database->handle, BUSY_MILLISECONDS);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    run_script(database, "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
    return database;
}

/* An absolute path is never taken for `:memory:` or a `file:` URI. */
static Database *connect_to_file(const char *path, int flags) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return connect_to(absolute, absolute, flags);
}

Database *database_open(const char *path, const DatabaseFormat *format, GError **error) {
    g_autoptr(Database) database = connect_to_file(path, SQLITE_OPEN_CREATE);
    /* The rollback journal, unlike WAL, works on network homes and leaves one file to copy. With
     * it, only EXTRA keeps the last commit through a power cut. */
    run_script(database, "PRAGMA synchronous = EXTRA");
    database_begin_read(database);
    int version = read_version(database, format);
    if (!database_commit(database, error) ||
        (version < format->version && !migrate(database, format, error)))
        return NULL;
    return g_steal_pointer(&database);
}

static char *query_text(Database *database, const char *sql) {
    g_autoptr(Rows) rows = database_query(database, sql, "");
    return rows_next(rows) ? rows_text(rows, 0) : NULL;
}

static void check_soundness(Database *database) {
    g_autofree char *finding = query_text(database, "PRAGMA integrity_check(1)");
    if (g_strcmp0(finding, "ok") != 0)
        fail(database, DATABASE_ERROR_DAMAGED, _("the file is damaged"));
}

/* A view or a trigger could make any query run for ever, so the schema is compared before one runs.
 */
static void check_schema(Database *database, const DatabaseFormat *format, int version) {
    static const char schema[] =
        "SELECT group_concat(sql, ';') FROM (SELECT sql FROM sqlite_master ORDER BY name)";
    g_autoptr(Database) model = connect_to(":memory:", "", 0);
    for (int i = 0; !database->failure && i < version; i++)
        run_script(model, format->migrations[i]);
    g_autofree char *wanted = query_text(model, schema);
    g_autofree char *actual = query_text(database, schema);
    if (!wanted || g_strcmp0(wanted, actual) != 0)
        fail(database, DATABASE_ERROR_FOREIGN, _("this is another kind of database"));
}

Database *database_from_bytes(GBytes *bytes, const char *name, const DatabaseFormat *format,
                              GError **error) {
    g_autoptr(Database) database = connect_to(":memory:", name, 0);
    sqlite3_int64 size = (sqlite3_int64)g_bytes_get_size(bytes);
    unsigned char *copy = sqlite3_malloc64(size);
    if (copy) {
        memcpy(copy, g_bytes_get_data(bytes, NULL), size);
        note(database,
             sqlite3_deserialize(database->handle, "main", copy, size, size,
                                 SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
    }
    database_begin_read(database);
    check_schema(database, format, read_version(database, format));
    check_soundness(database);
    if (!database_commit(database, error) || !migrate(database, format, error))
        return NULL;
    return g_steal_pointer(&database);
}

GBytes *database_snapshot(const char *path, GError **error) {
    g_autoptr(Database) database = connect_to_file(path, 0);
    database_begin_read(database);
    check_soundness(database);
    sqlite3_int64 size = 0;
    void *data = database->failure ? NULL : sqlite3_serialize(database->handle, "main", &size, 0);
    if (!data)
        fail(database, DATABASE_ERROR_DAMAGED, _("the file is empty"));
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(data, data ? size : 0, sqlite3_free, data);
    return database_commit(database, error) ? g_steal_pointer(&bytes) : NULL;
}

void database_close(Database *database) {
    sqlite3_close(database->handle);
    g_clear_error(&database->failure);
    g_mutex_clear(&database->turn);
    g_free(database->path);
    g_free(database);
}

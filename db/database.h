/* A SQLite file with a format version, and short transactions on it.
 *
 * Within a transaction the first failure sticks: later statements do nothing, and
 * database_commit() rolls back and reports it. So callers write their SQL straight down. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define DATABASE_ERROR database_error_quark()
GQuark database_error_quark(void);
typedef enum {
    DATABASE_ERROR_FAILED,  /* a full disk, a read-only folder, a lock that was never released */
    DATABASE_ERROR_DAMAGED, /* not a SQLite file, or a corrupt one */
    DATABASE_ERROR_FOREIGN, /* another kind of SQLite file */
    DATABASE_ERROR_NEWER,   /* written by a later version; left untouched */
} DatabaseError;

typedef struct {
    int32_t application_id;
    /* Script n takes format n to n + 1, and 0 is an empty file. A released script never changes. */
    const char *const *migrations;
    int version; /* the number of scripts */
} DatabaseFormat;

typedef struct Database Database;

/* Makes the file if it is missing, and brings it to the format's version in one transaction. */
Database *database_open(const char *path, const DatabaseFormat *format, GError **error);

/* A copy in memory of a file from elsewhere, brought to the format's version. It is not trusted: it
 * must be sound, and have the format's tables and nothing else. `name` is for messages. */
Database *database_from_bytes(GBytes *bytes, const char *name, const DatabaseFormat *format,
                              GError **error);

/* The bytes of the file at `path` between two transactions, whoever has it open. A file that fails
 * SQLite's own check is refused as damaged. */
GBytes *database_snapshot(const char *path, GError **error);

void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* One thread at a time is between a begin and its commit; others wait. */
void database_begin_read(Database *database);
void database_begin_write(Database *database);
bool database_commit(Database *database, GError **error);

/* Statements take one letter of `types` for each `?`: `s` a string or NULL, `b` a GBytes, `i` an
 * int, `l` an int64_t, `d` a double. */

/* Runs a statement to its end. Returns the id of the last row inserted. */
int64_t database_run(Database *database, const char *sql, const char *types, ...);

/* Rows *rows = database_query(...); while (rows_next(rows)) ... Free them before the commit. */
typedef struct Rows Rows;
Rows *database_query(Database *database, const char *sql, const char *types, ...);
bool rows_next(Rows *rows);
int64_t rows_integer(Rows *rows, int column);
double rows_real(Rows *rows, int column);
char *rows_text(Rows *rows, int column);    /* a copy, or NULL for SQL's NULL */
GBytes *rows_bytes(Rows *rows, int column); /* a copy */
void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)

/* Runs a statement with the values of the current row of `from`, which may be another database's,
 * from column `first` on; they fill ?2, ?3 and so on, and `key` fills ?1. Returns the id of the row
 * that it inserted, or 0 if it inserted none. */
int64_t database_copy_row(Database *database, const char *sql, int64_t key, Rows *from, int first);

/* The first column of a query's first row, or 0 when there is none. */
int64_t database_integer(Database *database, const char *sql, const char *types, ...);

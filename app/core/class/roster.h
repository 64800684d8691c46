/* A list of students, as an LMS exports it or a person saves it. */
#pragma once

#include "app/core/class/sheet.h"
#include "db/gradebook.h"

typedef enum { ROSTER_PLAIN, ROSTER_CANVAS, ROSTER_MOODLE } RosterKind;

typedef struct {
    char *path;
    RosterKind kind;
    Sheet *sheet;
    int header, points_row; /* rows of the sheet; -1 where Canvas's "Points Possible" is missing */
    GArray *students;       /* RosterRecord */
    GArray *rows;           /* int: the sheet's row for each of them */
    GString *notes;         /* a line for each row that was passed over */
} Roster;

/* The titles of columns that are not called as usual. Each may be NULL. */
typedef struct {
    const char *id, *name;
} RosterColumns;

/* A file that is ambiguous is refused with CLASS_ERROR_WRONG, and its line. */
Roster *roster_read(const char *path, RosterColumns columns, GError **error);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* The column with the first of these titles that a row has, or -1. They are as plain_key gives
 * them, with spaces between. */
int roster_column(const Sheet *sheet, int row, const char *titles);

/* Sets a CLASS_ERROR_WRONG at a row of the sheet, and returns false. */
bool roster_refuse(const Roster *roster, int row, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Names, paths, numbers and times, as instructors write and read them. The caller frees each
 * string. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define CLASS_ERROR class_error_quark()
GQuark class_error_quark(void);
typedef enum {
    CLASS_ERROR_WRONG, /* a file was read, and is wrong or ambiguous */
    CLASS_ERROR_USAGE, /* what was asked for cannot be done */
} ClassError;

/* Sets the error, and returns false. */
bool class_fail(GError **error, ClassError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Only the letters and digits, in lower case and without accents: "Move_Player" is "moveplayer". */
char *plain_key(const char *text);

/* The same for "Thrée, Student" as for "student three". */
char *name_key(const char *name);

/* Whether two names could be one person's: every word of one is in the other, which may run
 * its words together as Canvas does. */
bool names_agree(const char *one, const char *other);

/* A path's last part without its suffix. */
char *file_stem(const char *path);

/* Whether a path ends so, in any letter case. */
bool path_has_suffix(const char *path, const char *suffix);

/* "7.5", whatever the locale, to two decimals at most. */
char *points_text(double points);

/* Reads "7.5", "-2", "10,00" or "1,000.00". `*mark`, which may be NULL, gets the decimal mark if
 * there is one. False for anything else, and for "1,000", which may be one or a thousand. */
bool points_parse(const char *text, double *points, char *mark);

/* "2027-01-05 23:00", in local time. */
char *time_text(int64_t time);

/* Reads that form, or any ISO 8601 time. A date alone is the end of that day. */
bool time_parse(const char *text, int64_t *time, GError **error);

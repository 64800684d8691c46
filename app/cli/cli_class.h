/* What the `class` commands share. The gradebook is always their first operand. */
#pragma once

#include "app/cli/commands.h"
#include "app/core/class/class.h"

#include <stdio.h>

/* Prints the error, and returns the status that it calls for. */
Status cli_class_error(const GError *error);

/* Says why, and returns NULL, when the book cannot be opened. */
Class *cli_open_class(const Invocation *invocation, ClassOptions options);

/* Prints text that may hold what students typed, with no control character but the line end. */
void cli_print_plain(FILE *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints class_warnings on standard error, after the files that have no place if `with_files`. */
void cli_print_class_warnings(const Class *class, bool with_files);

/* Filename arguments pass through GOption as they are, whatever the locale. */
#define CLI_TEXT_OPTION(name, text, what, value)                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME, text, what, value }

#define CLI_COLUMN_OPTIONS(id, name)                                                               \
    CLI_TEXT_OPTION("id-column", id, N_("The title of the column of ids"), N_("TITLE")),           \
        CLI_TEXT_OPTION("name-column", name, N_("The title of the column of names"), N_("TITLE"))

#define CLI_EXERCISES_OPTION(list)                                                                 \
    {                                                                                              \
        "exercise", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, list,                                       \
            N_("An exercise, and the points that it is worth; may be repeated"), N_("ID[=WEIGHT]") \
    }

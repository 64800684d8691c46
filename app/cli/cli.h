/* What the commands share: their options, their messages and their exit status. */
#pragma once

#include "app/core/workspace.h"

#include <json-glib/json-glib.h>

typedef enum {
    STATUS_SUCCESS = 0,
    STATUS_WRONG = 1,   /* the input was read, and is wrong */
    STATUS_TROUBLE = 2, /* bad usage, or a file that cannot be read or written or is past a limit */
} Status;

/* One run of a command. */
typedef struct {
    const char *name, *operands, *summary; /* for its help */
    int argc;
    char **argv; /* argv[0] stands for the command; after cli_parse, the operands follow it */
    Setup setup;
    const char *exercise; /* set by a command that needs only this one of the course */
    Status failure;       /* what to exit with when its options or its course cannot be had */
} Invocation;

typedef struct {
    const char *name; /* one word, or two */
    const char *operands, *summary;
    Status (*run)(Invocation *invocation);
    const char *heading; /* in the help, where it begins a group */
} Command;

/* `argv[0]` is the last word of the command's name. */
Status cli_run(const Command *command, int argc, char **argv);

/* Takes the command's own options, which may be NULL, and the common ones out of argv. Says what is
 * wrong and returns false unless `least` to `most` operands are left. */
bool cli_parse(Invocation *invocation, const GOptionEntry *options, int least, int most);

/* Each prints `zeropage-cli: error: ...` on standard error and returns STATUS_TROUBLE. */
Status cli_trouble(const char *format, ...) G_GNUC_PRINTF(1, 2);
Status cli_error(const GError *error);

void cli_print_diagnostics(const Diagnostics *diagnostics);

/* The status for a list that has an error: trouble for an unreadable file or a limit. */
Status cli_status_of(const Diagnostics *diagnostics);

/* Prints it on standard output, as one line. */
void cli_print_json(JsonObject *object);

#define CLI_OUTPUT_OPTION(path, what, name)                                                        \
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, path, what, name }

/* Whether -o was given; says so if it was not. */
bool cli_has_output(const char *path);

#define CLI_JSON_OPTION(flag)                                                                      \
    { "json", 0, 0, G_OPTION_ARG_NONE, flag, N_("Print one JSON value"), NULL }

/* The course that the options name; or, for the second, the first operand where there is one. On
 * failure they say why, set `failure` and return NULL. */
Course *cli_load_course(Invocation *invocation);
Course *cli_load_course_operand(Invocation *invocation);

/* The profile that the options name. On failure it says why, and how to recover a damaged one. */
Profile *cli_open_profile(const Setup *setup, const char *course);

/* Says so, and returns NULL, when the course has no such exercise. */
const Exercise *cli_find_exercise(const Course *course, const char *id);

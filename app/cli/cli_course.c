/* Opening the course and the profile that a command works on. */
#include "app/cli/cli.h"

#include "app/core/profiles.h"
#include "engine/base/speller.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Course *cli_load_course(Invocation *invocation) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Course *course =
        workspace_load_course_for(&invocation->setup, invocation->exercise, diagnostics);
    cli_print_diagnostics(diagnostics);
    if (!course)
        invocation->failure = cli_status_of(diagnostics);
    return course;
}

Course *cli_load_course_operand(Invocation *invocation) {
    if (invocation->argc > 1) {
        g_free(invocation->setup.course);
        invocation->setup.course = g_strdup(invocation->argv[1]);
    }
    return cli_load_course(invocation);
}

Profile *cli_open_profile(const Setup *setup, const char *course) {
    g_autoptr(GError) error = NULL;
    Profile *profile = profiles_open(setup, course, &error);
    if (!profile)
        cli_error(error);
    if (g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED))
        fputs(
            _("`zeropage-cli profile recover` sets it aside, and brings back the last good copy.\n"),
            stderr);
    return profile;
}

const Exercise *cli_find_exercise(const Course *course, const char *id) {
    const Exercise *exercise = course_exercise(course, id);
    if (exercise)
        return exercise;
    Speller speller = {id};
    for (guint i = 0; i < course->exercises->len; i++)
        speller_offer(&speller, ((const Exercise *)course->exercises->pdata[i])->id);
    if (speller.best)
        cli_trouble(_("the course has no exercise \"%s\"; did you mean %s?"), id, speller.best);
    else if (g_file_test(id, G_FILE_TEST_IS_REGULAR))
        cli_trouble(_("%s is a file, and an exercise's id belongs here"), id);
    else
        cli_trouble(_("the course has no exercise \"%s\"; `zeropage-cli list` shows them all"), id);
    return NULL;
}

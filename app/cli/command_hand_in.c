#include "app/cli/commands.h"
#include "app/core/class/handing_in.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Status command_hand_in(Invocation *invocation) {
    g_autofree char *path = NULL, *id = NULL, *name = NULL;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&path, N_("The file to write, such as lab.zphandin"), N_("FILE")),
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name, N_("Your name; it is remembered"), N_("NAME")},
        {"id", 0, 0, G_OPTION_ARG_FILENAME, &id, N_("Your student id or login; it is remembered"),
         "ID"},
        {0},
    };
    bool parsed = cli_parse(invocation, options, 0, 0) && cli_has_output(path);
    g_autoptr(Course) course = parsed ? cli_load_course(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(Profile) profile = cli_open_profile(&invocation->setup, course->id);
    if (!profile)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    g_autoptr(HandIn) hand_in =
        hand_in_gather(profile, course, &invocation->setup, id, name, &error);
    if (!hand_in || !hand_in_save(hand_in, profile, path, &error))
        return cli_error(error);
    fprintf(stderr, _("Wrote %s. Exercises answered: %u.\n"), path,
            hand_in_exercise_count(hand_in));
    if (!hand_in->answers->len)
        fputs(_("It has no answers: `zeropage-cli check` records one.\n"), stderr);
    if (!*hand_in->student_id && !*hand_in->student_name)
        fputs(_("It has no name in it. Unless you upload it to your LMS, give --name and --id.\n"),
              stderr);
    return STATUS_SUCCESS;
}

#include "app/cli/commands.h"
#include "content/verify.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Status command_verify(Invocation *invocation) {
    g_autofree char *lesson_id = NULL;
    const GOptionEntry options[] = {
        {"lesson", 0, 0, G_OPTION_ARG_STRING, &lesson_id, N_("Check only this lesson"), "ID"},
        {0},
    };
    if (!cli_parse(invocation, options, 0, 1))
        return STATUS_TROUBLE;
    Status status;
    g_autoptr(Course) course = cli_load_course_operand(invocation, &status);
    if (!course)
        return status;
    const Lesson *lesson = course_lesson(course, lesson_id);
    if (lesson_id && !lesson)
        return cli_trouble(_("the course has no lesson \"%s\""), lesson_id);

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    VerifyCounts counts = course_verify(course, lesson, diagnostics);
    cli_print_diagnostics(diagnostics);
    printf(_("Checked lessons: %d, exercises: %d, answers: %d, snippets: %d, pictures: %d, "
             "links: %d, games: %d.\n"),
           counts.lessons, counts.exercises, counts.answers, counts.snippets, counts.pictures,
           counts.links, counts.games);
    bool holds = !diagnostics_first_error(diagnostics);
    puts(holds ? _("The course verifies.") : _("The course does not verify."));
    return holds ? STATUS_SUCCESS : STATUS_WRONG;
}

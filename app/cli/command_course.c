#include "app/cli/commands.h"
#include "app/core/packing.h"
#include "app/core/site.h"
#include "content/translation.h"
#include "content/verify.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Status command_course_verify(Invocation *invocation) {
    g_autofree char *lesson_id = NULL;
    const GOptionEntry options[] = {
        {"lesson", 0, 0, G_OPTION_ARG_STRING, &lesson_id, N_("Check only this lesson"), "ID"},
        {0},
    };
    bool parsed = cli_parse(invocation, options, 0, 1);
    g_autoptr(Course) course = parsed ? cli_load_course_operand(invocation) : NULL;
    if (!course)
        return invocation->failure;
    const Lesson *lesson = course_lesson(course, lesson_id);
    if (lesson_id && !lesson)
        return cli_trouble(_("the course has no lesson \"%s\""), lesson_id);

    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    VerifyCounts counts = course_verify(course, lesson, diagnostics);
    cli_print_diagnostics(diagnostics);
    printf(_("Checked lessons: %d, exercises: %d, answers: %d, snippets: %d, pictures: %d, "
             "links: %d, games: %d, translated messages: %d.\n"),
           counts.lessons, counts.exercises, counts.answers, counts.snippets, counts.pictures,
           counts.links, counts.games, counts.translations);
    bool holds = !diagnostics_first_error(diagnostics);
    puts(holds ? _("The course verifies.") : _("The course does not verify."));
    return holds ? STATUS_SUCCESS : STATUS_WRONG;
}

Status command_course_export(Invocation *invocation) {
    g_autofree char *site = NULL;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&site, N_("The site's folder"), N_("SITE")),
        {0},
    };
    bool parsed = cli_parse(invocation, options, 0, 1) && cli_has_output(site);
    g_autoptr(Course) course = parsed ? cli_load_course_operand(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    if (!site_export(course, site, diagnostics, &error))
        return cli_error(error);
    if (diagnostics_first_error(diagnostics)) {
        cli_print_diagnostics(diagnostics);
        return STATUS_WRONG;
    }
    printf(_("Open %s/index.html in a browser.\n"), site);
    return STATUS_SUCCESS;
}

Status command_course_pack(Invocation *invocation) {
    g_autofree char *path = NULL;
    gboolean graded = FALSE;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&path, N_("The pack, such as lab.zpcourse"), N_("FILE")),
        {"graded", 0, 0, G_OPTION_ARG_NONE, &graded,
         N_("Leave out solutions, and all that shows one"), NULL},
        {0},
    };
    bool parsed = cli_parse(invocation, options, 0, 1) && cli_has_output(path);
    g_autoptr(Course) course = parsed ? cli_load_course_operand(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    bool written = packing_write(&invocation->setup, course, graded, path, diagnostics, &error);
    cli_print_diagnostics(diagnostics);
    if (!written)
        return error ? cli_error(error) : cli_status_of(diagnostics);
    printf(_("Students open it with: zeropage --course %s\n"), path);
    return STATUS_SUCCESS;
}

Status command_course_messages(Invocation *invocation) {
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {CLI_OUTPUT_OPTION(&path, N_("The .pot file"), N_("FILE")), {0}};
    bool parsed = cli_parse(invocation, options, 0, 1) && cli_has_output(path);
    g_autoptr(Course) course = parsed ? cli_load_course_operand(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(GError) error = NULL;
    return translation_write_template(course, path, &error) ? STATUS_SUCCESS : cli_error(error);
}

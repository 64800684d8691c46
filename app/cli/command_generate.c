#include "app/cli/commands.h"
#include "app/core/generation.h"
#include "content/generate/output.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static Status write_course(const Generated *generated, const char *folder, bool force) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GError) error = NULL;
    bool written = generated_write(generated, folder, force, diagnostics, &error);
    cli_print_diagnostics(diagnostics);
    if (error)
        return cli_error(error);
    if (!written)
        return cli_trouble(_("nothing was written; choose another folder, or give --force to set "
                             "your versions aside as NAME.edited"));
    g_autofree char *report = generation_report(generated);
    printf("%s\n", report);
    printf(_("Open it with: zeropage --course %s\n"), folder);
    return STATUS_SUCCESS;
}

Status command_generate(Invocation *invocation) {
    g_autofree char *folder = NULL, *routine = NULL, *seed = NULL;
    g_auto(GStrv) inputs = NULL, outputs = NULL, include_dirs = NULL;
    gboolean force = FALSE;
    const GOptionEntry entries[] = {
        CLI_OUTPUT_OPTION(&folder, N_("The course's folder"), N_("DIR")),
        {"routine", 0, 0, G_OPTION_ARG_STRING, &routine, N_("Teach this routine alone"),
         N_("NAME")},
        {"in", 0, 0, G_OPTION_ARG_STRING_ARRAY, &inputs, N_("An input's range"),
         N_("NAME=LOW..HIGH")},
        {"out", 0, 0, G_OPTION_ARG_STRING_ARRAY, &outputs, N_("An output, and its formula"),
         N_("NAME[=FORMULA]")},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed,
         N_("Make the variant for this text, such as a student's name"), N_("TEXT")},
        {"include-dir", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &include_dirs,
         N_("Look for included files here too"), N_("DIR")},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, N_("Set edited files aside, and write new ones"),
         NULL},
        {0},
    };
    if (!cli_parse(invocation, entries, 1, 1) || !cli_has_output(folder))
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = file_read(invocation->argv[1], &error);
    if (!text)
        return cli_error(error);
    g_autoptr(Files) files = files_new_unconfined();
    g_auto(GStrv) folders = setup_include_folders(&invocation->setup, include_dirs);
    GenerateOptions options = {
        .source = {invocation->argv[1], text},
        .reader = files_reader(files),
        .include_dirs = (const char *const *)folders,
        .routine = routine,
        .inputs = (const char *const *)inputs,
        .outputs = (const char *const *)outputs,
        .seed = seed,
    };
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Generated) generated = generation_run(&options, diagnostics);
    cli_print_diagnostics(diagnostics);
    return generated ? write_course(generated, folder, force) : cli_status_of(diagnostics);
}

#include "app/cli/commands.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

/* By its id or its title. */
static const Game *find_game(const Course *course, const char *name) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < course->games->len; i++) {
        const Game *game = course->games->pdata[i];
        if (g_str_equal(game->id, name) || g_ascii_strcasecmp(game->title, name) == 0)
            return game;
        g_string_append_printf(ids, " %s", game->id);
    }
    cli_trouble(_("the course has no game \"%s\"; its games are:%s"), name, ids->str);
    return NULL;
}

Status command_game(Invocation *invocation) {
    g_autofree char *rom = NULL;
    g_autofree char *sources = NULL;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&rom, N_("Write the ROM"), N_("FILE")),
        {"sources", 0, 0, G_OPTION_ARG_FILENAME, &sources,
         N_("Write the sources, which stock ca65 builds"), N_("DIR")},
        {0},
    };
    if (!cli_parse(invocation, options, 1, 1))
        return STATUS_TROUBLE;
    if (!rom && !sources)
        return cli_trouble(_("say what to write, with -o FILE or --sources DIR"));
    g_autoptr(Course) course = cli_load_course(invocation);
    if (!course)
        return invocation->failure;
    const Game *game = find_game(course, invocation->argv[1]);
    if (!game)
        return STATUS_TROUBLE;

    g_autoptr(GError) error = NULL;
    g_autoptr(Profile) profile = cli_open_profile(&invocation->setup, course->id);
    if (!profile)
        return STATUS_TROUBLE;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(GHashTable) answers = workspace_game_answers(profile, game, diagnostics, &error);
    if (!answers)
        return cli_error(error);
    g_autoptr(Program) program = workspace_build_game(game, answers, NULL, diagnostics);
    cli_print_diagnostics(diagnostics);
    if (!program)
        return cli_status_of(diagnostics);
    if ((rom && !file_write_bytes(rom, program->output, &error)) ||
        (sources && !game_export(game, program, sources, &error)))
        return cli_error(error);
    printf(_("%s: %u of its %u routines are yours.\n"), game->title, g_hash_table_size(answers),
           g_strv_length(game->routines));
    return STATUS_SUCCESS;
}

#include "app/cli/commands.h"
#include "app/core/profiles.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

Status command_profile_list(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 0, 0))
        return STATUS_TROUBLE;
    g_auto(GStrv) names = profiles_list(&invocation->setup);
    for (char **name = names; *name; name++)
        puts(*name);
    return STATUS_SUCCESS;
}

Status command_profile_export(Invocation *invocation) {
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&path, N_("The file to write"), N_("FILE")),
        {0},
    };
    if (!cli_parse(invocation, options, 0, 0) || !cli_has_output(path))
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    return profiles_export(&invocation->setup, path, &error) ? STATUS_SUCCESS : cli_error(error);
}

Status command_profile_merge(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 1, 1))
        return STATUS_TROUBLE;
    g_autoptr(Profile) profile = cli_open_profile(&invocation->setup, "");
    if (!profile)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    MergeCounts added;
    if (!profiles_merge_file(profile, invocation->argv[1], &added, &error))
        return cli_error(error);
    printf(_("Attempts added: %d. Drafts added: %d.\n"), added.attempts, added.drafts);
    return STATUS_SUCCESS;
}

Status command_profile_recover(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 0, 0))
        return STATUS_TROUBLE;
    const Setup *setup = &invocation->setup;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = setup_profile_path(setup, &error);
    g_autoptr(GBytes) sound = path ? database_snapshot(path, &error) : NULL;
    if (sound) {
        printf(_("%s is sound, and was left as it is.\n"), path);
        return STATUS_SUCCESS;
    }
    if (!g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED))
        return cli_error(error);
    g_clear_error(&error);
    g_autoptr(GDateTime) taken = NULL;
    g_autofree char *copy = profiles_last_good_copy(setup, &taken);
    g_autofree char *aside = profiles_recover(setup, copy, &error);
    if (!aside)
        return cli_error(error);
    printf(_("The damaged file is kept as %s.\n"), aside);
    g_autofree char *when = copy ? g_date_time_format(taken, "%F %R") : NULL;
    if (copy)
        printf(_("The profile is now the copy of %s.\n"), when);
    else
        puts(_("There is no good copy, so the profile starts afresh."));
    return STATUS_SUCCESS;
}

#include "app/cli/cli_class.h"
#include "app/core/class/changes.h"
#include "app/core/class/gradescope.h"

#include <glib/gi18n-lib.h>

static GBytes *results_text(const Invocation *invocation, const GArray *parts, GError **error) {
    g_autoptr(JsonObject) results =
        gradescope_results(&invocation->setup, invocation->argv[1], parts, error);
    return results ? json_object_bytes(results) : NULL;
}

/* With a folder as its operand it grades that, and with none it writes the autograder. */
static Status run(Invocation *invocation, int operands) {
    g_auto(GStrv) exercises = NULL;
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {
        CLI_EXERCISES_OPTION(&exercises),
        CLI_OUTPUT_OPTION(&path, N_("The file to write"), N_("FILE")),
        {0},
    };
    bool parsed = cli_parse(invocation, options, operands, operands) && cli_has_output(path);
    g_autoptr(Course) course = parsed ? cli_load_course(invocation) : NULL;
    if (!course)
        return invocation->failure;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) parts = parts_parse(course, (const char **)exercises, &error);
    if (!parts)
        return cli_error(error);
    g_autoptr(GBytes) bytes =
        operands ? results_text(invocation, parts, &error) : gradescope_zip(course, parts, &error);
    if (!bytes || !file_write_bytes(path, bytes, &error))
        return cli_error(error);
    if (!operands)
        printf(_("Upload %s as the autograder. It holds solutions, so keep it from students.\n"),
               path);
    return STATUS_SUCCESS;
}

Status command_class_gradescope(Invocation *invocation) {
    return run(invocation, 0);
}

Status command_class_autograde(Invocation *invocation) {
    return run(invocation, 1);
}

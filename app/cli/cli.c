#include "app/cli/cli.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

Status cli_trouble(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "zeropage-cli: error: %s\n", message);
    return STATUS_TROUBLE;
}

Status cli_error(const GError *error) {
    return cli_trouble("%s", error->message);
}

/* GOption leaves `--` in place when something after it looks like an option. */
static void drop_separator(Invocation *invocation) {
    for (int i = 1; i < invocation->argc; i++)
        if (g_str_equal(invocation->argv[i], "--")) {
            memmove(&invocation->argv[i], &invocation->argv[i + 1],
                    (invocation->argc-- - i) * sizeof(char *));
            return;
        }
}

bool cli_parse(Invocation *invocation, const GOptionEntry *options, int least, int most) {
    g_autofree char *usage = g_strjoin(" ", "zeropage-cli", invocation->name, NULL);
    g_set_prgname(usage);
    g_autoptr(GOptionContext) context = g_option_context_new(invocation->operands);
    g_option_context_set_summary(context, _(invocation->summary));
    if (options)
        g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
    setup_add_options(&invocation->setup, context);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, &invocation->argc, &invocation->argv, &error)) {
        drop_separator(invocation);
        int count = invocation->argc - 1;
        if (count >= least && count <= most)
            return true;
        if (count < least)
            cli_trouble(_("too few arguments"));
        else
            cli_trouble(_("one argument too many: %s"), invocation->argv[most + 1]);
    } else {
        cli_error(error);
    }
    fprintf(stderr, _("Usage: %s %s\nSee `%s --help`.\n"), usage, invocation->operands, usage);
    return false;
}

bool cli_has_output(const char *path) {
    if (!path)
        cli_trouble(_("say where to write, with -o"));
    return path != NULL;
}

void cli_print_diagnostics(const Diagnostics *diagnostics) {
    g_autofree char *text = diagnostics_format(diagnostics);
    fputs(text, stderr);
}

Status cli_status_of(const Diagnostics *diagnostics) {
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (g_str_equal(diagnostic->id, "unreadable") || g_str_equal(diagnostic->id, "limit"))
            return STATUS_TROUBLE;
    }
    return STATUS_WRONG;
}

Status cli_run(const Command *command, int argc, char **argv) {
    Invocation invocation = {command->name, command->operands,        command->summary, argc,
                             argv,          .failure = STATUS_TROUBLE};
    Status status = command->run(&invocation);
    setup_clear(&invocation.setup);
    if (fflush(stdout) != 0)
        return cli_trouble(_("cannot write the output: %s"), g_strerror(errno));
    return status;
}

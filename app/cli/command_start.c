#include "app/cli/commands.h"
#include "content/quiz.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

static bool write_new_file(const char *path, const char *text, GError **error) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GOutputStream) out = G_OUTPUT_STREAM(g_file_create(file, 0, NULL, error));
    return out && g_output_stream_write_all(out, text, strlen(text), NULL, NULL, error) &&
           g_output_stream_close(out, NULL, error);
}

static void append_quoted(GString *words, const char *option, const char *value) {
    g_autofree char *quoted = value ? g_shell_quote(value) : NULL;
    if (quoted)
        g_string_append_printf(words, "%s%s", option, quoted);
}

Status command_start(Invocation *invocation) {
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {
        CLI_OUTPUT_OPTION(&path, N_("The new file"), N_("FILE")),
        {0},
    };
    if (!cli_parse(invocation, options, 1, 1) || !cli_has_output(path))
        return STATUS_TROUBLE;
    invocation->exercise = invocation->argv[1];
    g_autoptr(Course) course = cli_load_course(invocation);
    if (!course)
        return invocation->failure;
    const Exercise *exercise = cli_find_exercise(course, invocation->exercise);
    if (!exercise)
        return STATUS_TROUBLE;

    g_autofree char *text =
        exercise->quiz ? quiz_sheet(exercise->quiz) : g_strdup(exercise->starter);
    g_autoptr(GError) error = NULL;
    if (!write_new_file(path, text, &error))
        return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS)
                   ? cli_trouble(_("%s already exists, and was left as it is"), path)
                   : cli_error(error);
    g_autoptr(GString) words = g_string_new(NULL);
    append_quoted(words, "", path);
    append_quoted(words, " --course ", invocation->setup.course);
    append_quoted(words, " --data-dir ", invocation->setup.data_dir);
    append_quoted(words, " --profile ", invocation->setup.profile);
    printf("%s\n%s\n\n", exercise->title, exercise->task);
    printf(_("Edit %s, then run: zeropage-cli check %s %s\n"), path, exercise->id, words->str);
    return STATUS_SUCCESS;
}

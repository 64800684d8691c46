#include "app/cli/cli_class.h"

#include "app/core/class/report.h"

#include <glib/gi18n-lib.h>

Status cli_class_error(const GError *error) {
    if (!g_error_matches(error, CLASS_ERROR, CLASS_ERROR_WRONG))
        return cli_error(error);
    cli_print_plain(stderr, "%s\n", error->message);
    return STATUS_WRONG;
}

Class *cli_open_class(const Invocation *invocation, ClassOptions options) {
    g_autoptr(GError) error = NULL;
    Class *class = class_open(invocation->argv[1], &invocation->setup, options, &error);
    if (!class)
        cli_error(error);
    return class;
}

void cli_print_plain(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++)
        fputc(g_ascii_iscntrl(*at) && *at != '\n' ? ' ' : *at, out);
}

void cli_print_class_warnings(const Class *class, bool with_files) {
    fflush(stdout);
    for (guint i = 0; with_files && i < class->unplaced->len; i++) {
        const Unplaced *unplaced = &g_array_index(class->unplaced, Unplaced, i);
        cli_print_plain(stderr, _("%s: warning: not placed (file %d): %s\n"), unplaced->file->path,
                        (int)unplaced->file->number, unplaced->reason);
    }
    g_autofree char *warnings = class_warnings(class);
    fputs(warnings, stderr);
    if (class->unplaced->len)
        fputs(with_files ? _("`zeropage-cli class assign` places or dismisses a file.\n")
                         : _("`zeropage-cli class report` lists those files.\n"),
              stderr);
}

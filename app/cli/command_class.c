/* The commands that bring files into a gradebook, and grade them. */
#include "app/cli/cli_class.h"
#include "app/cli/report.h"
#include "app/core/class/changes.h"
#include "app/core/class/grading.h"
#include "app/core/class/import.h"
#include "app/core/class/roster.h"

#include <glib/gi18n-lib.h>
#include <signal.h>

static atomic_bool interrupted;

static void interrupt(int number) {
    interrupted = true;
    signal(number, SIG_DFL);
}

/* Ctrl+C keeps what is graded so far. */
static Status grade(Class *class, bool again) {
    signal(SIGINT, interrupt);
    Meter meter = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(Class) after =
        class_grade(class, again, &(Progress){meter_show, &meter, &interrupted}, &error);
    meter_clear(&meter);
    if (!after)
        return cli_error(error);
    if (again) {
        g_auto(GStrv) moved = class_moved_marks(class, after);
        for (char **line = moved; *line; line++)
            cli_print_plain(stdout, "%s\n", *line);
        printf(_("Marks that moved: %u.\n"), g_strv_length(moved));
    }
    guint answered = 0;
    for (guint i = 0; i < after->students->len; i++)
        answered += g_hash_table_size(((const Student *)after->students->pdata[i])->answers) > 0;
    printf(_("Students with an answer: %u of %u.\n"), answered, after->students->len);
    cli_print_class_warnings(after, !again);
    return interrupted ? cli_trouble(_("stopped; the same command carries on")) : STATUS_SUCCESS;
}

Status command_class_import(Invocation *invocation) {
    g_autofree char *exercise = NULL, *student = NULL;
    const GOptionEntry options[] = {
        CLI_TEXT_OPTION("exercise", &exercise, N_("What every plain source file answers"), "ID"),
        CLI_TEXT_OPTION("student", &student, N_("Whose every file is"), N_("WHO")),
        {0},
    };
    if (!cli_parse(invocation, options, 2, G_MAXINT - 1))
        return STATUS_TROUBLE;
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){.create = true});
    if (!class)
        return STATUS_TROUBLE;
    ImportOptions import = {(const char *const *)invocation->argv + 2, .student = student};
    invocation->argv[invocation->argc] = NULL;
    if (exercise && !(import.exercise = cli_find_exercise(class->course, exercise)))
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    ImportCounts counts;
    if (!class_import(class, &import, &(Progress){0}, &counts, &error))
        return cli_error(error);
    printf(_("Files read: %d. New: %d.\n"), counts.files, counts.added);
    return grade(class, false);
}

Status command_class_regrade(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 1, 1))
        return STATUS_TROUBLE;
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){0});
    return class ? grade(class, true) : STATUS_TROUBLE;
}

Status command_class_roster(Invocation *invocation) {
    g_autofree char *id_column = NULL, *name_column = NULL;
    const GOptionEntry options[] = {CLI_COLUMN_OPTIONS(&id_column, &name_column), {0}};
    if (!cli_parse(invocation, options, 2, 2))
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    g_autoptr(Roster) roster =
        roster_read(invocation->argv[2], (RosterColumns){id_column, name_column}, &error);
    if (!roster)
        return cli_class_error(error);
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){.create = true});
    if (!class)
        return STATUS_TROUBLE;
    if (!class_add_roster(class, roster, &error))
        return cli_class_error(error);
    fputs(roster->notes->str, stderr);
    printf(_("Students read: %u.\n"), roster->students->len);
    return STATUS_SUCCESS;
}

Status command_class_assign(Invocation *invocation) {
    g_autofree char *student = NULL, *exercise = NULL, *handed_at = NULL;
    gboolean dismiss = FALSE;
    const GOptionEntry options[] = {
        CLI_TEXT_OPTION("student", &student, N_("Whose it is"), N_("WHO")),
        CLI_TEXT_OPTION("exercise", &exercise, N_("What it answers"), "ID"),
        CLI_TEXT_OPTION("handed-in", &handed_at, N_("When it was handed in"), N_("TIME")),
        {"dismiss", 0, 0, G_OPTION_ARG_NONE, &dismiss, N_("Stop counting and listing it"), NULL},
        {0},
    };
    if (!cli_parse(invocation, options, 2, 2))
        return STATUS_TROUBLE;
    if (dismiss == (student || exercise || handed_at))
        return cli_trouble(_("give --student, --exercise or --handed-in; or else --dismiss"));
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){0});
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    const FileRecord *file = class_find_file(class, invocation->argv[2], &error);
    if (!file || !(dismiss ? gradebook_correct(class->book, file->number,
                                               &(Correction){.dismiss = true}, &error)
                           : class_assign(class, file, student, exercise, handed_at, &error)))
        return cli_error(error);
    return grade(class, false);
}

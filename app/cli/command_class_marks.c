/* The commands that set assignments, and change marks by hand. */
#include "app/cli/cli_class.h"
#include "app/core/class/changes.h"

#include <glib/gi18n-lib.h>

#define REASON_OPTION(reason)                                                                      \
    CLI_TEXT_OPTION("reason", reason, N_("Why; the student sees it"), N_("TEXT"))

static void print_assignment(const Assignment *assignment) {
    g_autofree char *due = assignment->due ? time_text(assignment->due) : g_strdup("-");
    g_autofree char *percent = points_text(assignment->late_percent);
    cli_print_plain(stdout, _("%s. Due: %s. Percent off for each day late: %s.\n"),
                    assignment->name, due, percent);
    for (guint i = 0; i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        g_autofree char *weight = points_text(part->weight);
        printf("  %s=%s\n", part->exercise, weight);
    }
}

Status command_class_assignment(Invocation *invocation) {
    g_auto(GStrv) exercises = NULL;
    g_autofree char *due = NULL, *late = NULL;
    gboolean remove = FALSE;
    const GOptionEntry options[] = {
        CLI_EXERCISES_OPTION(&exercises),
        CLI_TEXT_OPTION("due", &due, N_("Such as \"2027-01-05 23:00\""), N_("TIME")),
        CLI_TEXT_OPTION("late", &late, N_("Percent off for each day late"), N_("PERCENT")),
        {"remove", 0, 0, G_OPTION_ARG_NONE, &remove, N_("Remove the assignment"), NULL},
        {0},
    };
    if (!cli_parse(invocation, options, 1, 2))
        return STATUS_TROUBLE;
    const char *name = invocation->argc > 2 ? invocation->argv[2] : "";
    bool changes = *name || exercises || due || late || remove;
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){.create = exercises});
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    if (changes &&
        !(remove ? class_remove_assignment(class, name, &error)
                 : class_set_assignment(class, name, (const char **)exercises, due, late, &error)))
        return cli_error(error);
    g_autoptr(Class) after = class_read_again(class, &error);
    for (guint i = 0; after && i < after->records->assignments->len; i++)
        print_assignment(&g_array_index(after->records->assignments, Assignment, i));
    return after ? STATUS_SUCCESS : cli_error(error);
}

/* Prints all that is said of the student, with the numbers that `class withdraw` takes. */
static Status remark(const Invocation *invocation, const char *points, const char *due,
                     const char *reason) {
    const char *who = invocation->argv[2], *target = invocation->argv[3];
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){0});
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    if (!class_add_remark(class, who, target, points, due, reason, &error))
        return cli_error(error);
    g_autoptr(Class) after = class_read_again(class, &error);
    const Student *student = after ? class_student(after, who, &error) : NULL;
    if (!student)
        return cli_error(error);
    for (guint i = 0; i < student->remarks->len; i++) {
        const Remark *said = student->remarks->pdata[i];
        g_autofree char *text = remark_text(said);
        cli_print_plain(stdout, "%d. %s\n", (int)said->number, text);
    }
    Mark mark = class_mark(after, student, target);
    g_autofree char *text = mark_text(&mark);
    cli_print_plain(stdout, "%s, %s: %s\n", student->name, target,
                    mark.exists ? text : _("no answer"));
    return STATUS_SUCCESS;
}

Status command_class_adjust(Invocation *invocation) {
    g_autofree char *points = NULL, *reason = NULL;
    const GOptionEntry options[] = {
        CLI_TEXT_OPTION("points", &points,
                        N_("Points to add, or with a minus to take off; without it, a comment"),
                        "N"),
        REASON_OPTION(&reason),
        {0},
    };
    return cli_parse(invocation, options, 3, 3) ? remark(invocation, points, NULL, reason)
                                                : STATUS_TROUBLE;
}

Status command_class_extend(Invocation *invocation) {
    g_autofree char *due = NULL, *reason = NULL;
    const GOptionEntry options[] = {
        CLI_TEXT_OPTION("due", &due, N_("The student's own due date"), N_("TIME")),
        REASON_OPTION(&reason),
        {0},
    };
    if (!cli_parse(invocation, options, 3, 3))
        return STATUS_TROUBLE;
    return due ? remark(invocation, NULL, due, reason)
               : cli_trouble(_("give the new date, with --due"));
}

Status command_class_withdraw(Invocation *invocation) {
    if (!cli_parse(invocation, NULL, 2, 2))
        return STATUS_TROUBLE;
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){0});
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    gint64 number = 0;
    g_ascii_string_to_signed(invocation->argv[2], 10, 1, G_MAXINT64, &number, NULL);
    for (guint i = 0; i < class->records->remarks->len; i++)
        if (g_array_index(class->records->remarks, Remark, i).number == number)
            return gradebook_remove_remark(class->book, number, &error) ? STATUS_SUCCESS
                                                                        : cli_error(error);
    return cli_trouble(_("no adjustment, comment or extension has the number %s"),
                       invocation->argv[2]);
}

/* The commands that bring marks and findings out of a gradebook. */
#include "app/cli/cli_class.h"
#include "app/core/class/feedback.h"
#include "app/core/class/fill.h"
#include "app/core/class/insight.h"
#include "app/core/class/report.h"

#include <glib/gi18n-lib.h>

static void print_student(const Class *class, const Student *student, const GPtrArray *targets) {
    cli_print_plain(stdout, "%s (%s)\n", student->name, student->id);
    for (guint i = 0; i < targets->len; i++) {
        Mark mark = class_mark(class, student, targets->pdata[i]);
        g_autofree char *text = mark_text(&mark), *late = lateness_text(&mark);
        if (mark.exists)
            cli_print_plain(stdout, "  %-24s %-12s %s\n", (char *)targets->pdata[i], text,
                            late          ? late
                            : mark.answer ? mark.answer->verdict
                                          : "");
    }
    for (guint i = 0; i < student->remarks->len; i++) {
        const Remark *remark = student->remarks->pdata[i];
        g_autofree char *text = remark_text(remark);
        cli_print_plain(stdout, "  %d. %s\n", (int)remark->number, text);
    }
}

Status command_class_report(Invocation *invocation) {
    gboolean json = FALSE, csv = FALSE;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        CLI_JSON_OPTION(&json),
        {"csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_("Print a table for a spreadsheet"), NULL},
        CLI_TEXT_OPTION("html", &folder, N_("Write a feedback page for each student"), N_("DIR")),
        {0},
    };
    if (!cli_parse(invocation, options, 1, 1))
        return STATUS_TROUBLE;
    if (json + csv + !!folder > 1)
        return cli_trouble(_("give only one of --json, --csv and --html"));
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){0});
    if (!class)
        return STATUS_TROUBLE;
    if (json) {
        g_autoptr(JsonObject) object = class_json(class);
        cli_print_json(object);
    } else if (csv) {
        g_autofree char *table = class_csv(class);
        fputs(table, stdout);
    } else if (folder) {
        g_autoptr(GError) error = NULL;
        if (!feedback_write_pages(class, folder, &error))
            return cli_error(error);
        printf(_("Feedback pages in %s: %d.\n"), folder, (int)class->students->len);
    } else {
        g_autoptr(GPtrArray) targets = class_targets(class);
        for (guint i = 0; i < class->students->len; i++)
            print_student(class, class->students->pdata[i], targets);
    }
    cli_print_class_warnings(class, !json && !csv && !folder);
    return STATUS_SUCCESS;
}

Status command_class_fill(Invocation *invocation) {
    g_autofree char *exercise = NULL, *assignment = NULL, *column = NULL, *points = NULL;
    g_autofree char *path = NULL, *id_column = NULL, *name_column = NULL;
    gboolean comments = FALSE;
    const GOptionEntry options[] = {
        CLI_TEXT_OPTION("exercise", &exercise, N_("Fill in this exercise's marks"), "ID"),
        CLI_TEXT_OPTION("assignment", &assignment, N_("Fill in this assignment's marks"),
                        N_("NAME")),
        CLI_TEXT_OPTION("column", &column, N_("The title of the column to fill"), N_("TITLE")),
        CLI_TEXT_OPTION("points", &points, N_("The points possible, in place of the export's"),
                        "N"),
        {"comments", 0, 0, G_OPTION_ARG_NONE, &comments, N_("Also fill Moodle's feedback comments"),
         NULL},
        CLI_COLUMN_OPTIONS(&id_column, &name_column),
        CLI_OUTPUT_OPTION(&path, N_("The file to upload"), N_("OUT.csv")),
        {0},
    };
    if (!cli_parse(invocation, options, 2, 2) || !cli_has_output(path))
        return STATUS_TROUBLE;
    if (!exercise == !assignment)
        return cli_trouble(_("give either --exercise or --assignment"));
    g_autoptr(GError) error = NULL;
    g_autoptr(Roster) export =
        roster_read(invocation->argv[2], (RosterColumns){id_column, name_column}, &error);
    if (!export)
        return cli_class_error(error);
    g_autoptr(Class) class = cli_open_class(invocation, (ClassOptions){.roster = export->students});
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GString) notes = g_string_new(export->notes->str);
    FillOptions fill = {exercise ? exercise : assignment, column, points, comments};
    g_autoptr(GBytes) filled = class_fill(class, export, &fill, notes, &error);
    if (!filled || !class_write_file(class, path, filled, &error))
        return cli_class_error(error);
    cli_print_plain(stderr, "%s", notes->str);
    cli_print_class_warnings(class, true);
    return STATUS_SUCCESS;
}

static void print_stumble(const Stumble *stumble, JsonObject *json) {
    if (!json) {
        printf("%4d / %-4d %s: %s%s\n", stumble->students, stumble->out_of, stumble->exercise,
               stumble->is_mistake ? "* " : "", stumble->title);
        return;
    }
    JsonObject *object = json_append_object(json, "failures");
    json_object_set_string_member(object, "exercise", stumble->exercise);
    json_object_set_string_member(object, stumble->is_mistake ? "mistake" : "group",
                                  stumble->title);
    json_object_set_int_member(object, "students", stumble->students);
    json_object_set_int_member(object, "out_of", stumble->out_of);
}

static void print_likeness(const Likeness *pair, JsonObject *json) {
    if (!json) {
        cli_print_plain(stdout, "%3d%%  %s: %s (%s), %s (%s)\n", pair->percent, pair->exercise,
                        pair->first->name, pair->first->id, pair->second->name, pair->second->id);
        return;
    }
    JsonObject *object = json_append_object(json, "pairs");
    json_object_set_string_member(object, "exercise", pair->exercise);
    json_object_set_string_member(object, "first", pair->first->id);
    json_object_set_string_member(object, "second", pair->second->id);
    json_object_set_int_member(object, "percent", pair->percent);
}

static Status list_findings(Invocation *invocation, bool pairs) {
    gboolean wants_json = FALSE;
    const GOptionEntry options[] = {CLI_JSON_OPTION(&wants_json), {0}};
    g_autoptr(Class) class =
        cli_parse(invocation, options, 1, 1) ? cli_open_class(invocation, (ClassOptions){0}) : NULL;
    if (!class)
        return STATUS_TROUBLE;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) found =
        pairs ? class_likenesses(class, &error) : class_stumbles(class, &error);
    if (!found)
        return cli_error(error);
    g_autoptr(JsonObject) json = wants_json ? json_object_new() : NULL;
    if (json)
        json_object_set_array_member(json, pairs ? "pairs" : "failures", json_array_new());
    for (guint i = 0; i < found->len; i++)
        if (pairs)
            print_likeness(&g_array_index(found, Likeness, i), json);
        else
            print_stumble(&g_array_index(found, Stumble, i), json);
    if (json)
        cli_print_json(json);
    else if (found->len)
        puts(pairs ? likeness_caution()
                   : _("A star marks a named mistake; the rest are groups of cases."));
    else
        puts(pairs ? _("No two answers are unusually alike.") : _("Nobody fails anything."));
    return STATUS_SUCCESS;
}

Status command_class_mistakes(Invocation *invocation) {
    return list_findings(invocation, false);
}

Status command_class_similar(Invocation *invocation) {
    return list_findings(invocation, true);
}

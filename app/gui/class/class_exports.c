/* What comes out of the book. Each asks what it needs, and last where to write. */
#include "app/core/class/changes.h"
#include "app/core/class/feedback.h"
#include "app/core/class/fill.h"
#include "app/core/class/gradescope.h"
#include "app/gui/class/class_private.h"
#include "app/gui/common/jobs.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

/* A task's values are the path to write, and then what was asked. */
typedef struct {
    bool (*work)(Task *task, GError **error);
    GStrv answers;
} Pending;

static void pending_free(void *data) {
    g_strfreev(((Pending *)data)->answers);
    g_free(data);
}

static void write_to(GtkWidget *window, const char *path) {
    const Pending *pending = g_object_get_data(G_OBJECT(window), "pending");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    if (pending->answers)
        g_strv_builder_addv(builder, (const char **)pending->answers);
    g_auto(GStrv) values = g_strv_builder_end(builder);
    class_window_start(ZP_CLASS_WINDOW(window),
                       (Task){pending->work, _("Could Not Export"), .only_reads = true},
                       (const char **)values);
}

/* With no `name` to suggest, it asks for a folder. */
static void ask_where(GtkWidget *window, const char *title, const char *name,
                      bool (*work)(Task *, GError **), const char *const *answers) {
    Pending pending = {work, g_strdupv((char **)answers)};
    g_object_set_data_full(G_OBJECT(window), "pending", g_memdup2(&pending, sizeof pending),
                           pending_free);
    widget_choose_file(window,
                       name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       title, name, write_to);
}

/* Takes over the bytes, which are NULL after a failure. */
static bool save(Task *task, GBytes *made, GError **error) {
    g_autoptr(GBytes) bytes = made;
    g_autofree char *name = g_filename_display_basename(task->values[0]);
    task->news = g_strdup_printf(_("Saved “%s”"), name);
    return bytes && class_write_file(task->class, task->values[0], bytes, error);
}

static bool write_csv(Task *task, GError **error) {
    g_autofree char *text = class_csv(task->class);
    return save(task, text_to_bytes(text), error);
}

static bool write_json(Task *task, GError **error) {
    g_autoptr(JsonObject) object = class_json(task->class);
    return save(task, json_object_bytes(object), error);
}

static bool write_feedback(Task *task, GError **error) {
    task->news = g_strdup_printf(_("Feedback pages written: %d."), (int)task->class->students->len);
    return feedback_write_pages(task->class, task->values[0], error);
}

static GArray *read_parts(const Class *class, const char *text, GError **error) {
    g_auto(GStrv) exercises = parts_split(text);
    return parts_parse(class->course, (const char **)exercises, error);
}

static bool write_autograder(Task *task, GError **error) {
    g_autoptr(GArray) parts = read_parts(task->class, task->values[1], error);
    return save(task, parts ? gradescope_zip(task->class->course, parts, error) : NULL, error);
}

static void on_autograder(GtkWidget *window, GtkWindow *dialog, const char *const *values) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) parts G_GNUC_UNUSED =
        read_parts(ZP_CLASS_WINDOW(window)->class, values[0], &error);
    if (error) {
        form_refuse(dialog, error->message);
        return;
    }
    ask_where(window, _("Save the Autograder"), "autograder.zip", write_autograder, values);
    gtk_window_destroy(dialog);
}

static bool write_filled(Task *task, GError **error) {
    char **value = task->values;
    g_autoptr(Roster) export = roster_read(value[1], (RosterColumns){0}, error);
    g_autoptr(Class) class = export ? class_open(task->path, &task->setup,
                                                 (ClassOptions){.roster = export->students}, error)
                                    : NULL;
    if (!class)
        return false;
    FillOptions options = {value[2], value[3], *value[4] ? value[4] : NULL,
                           g_strcmp0(value[5], _("Fill Them In")) == 0};
    GString *notes = g_string_new(export->notes->str);
    GBytes *filled = class_fill(class, export, &options, notes, error);
    g_autofree char *warnings = class_warnings(class);
    task->details = g_string_free(g_string_append(notes, warnings), FALSE);
    return save(task, filled, error);
}

static void on_fill(GtkWidget *window, GtkWindow *dialog, const char *const *value) {
    if (!*value[1]) {
        form_refuse(dialog, _("Choose the column that gets the marks."));
        return;
    }
    const char *export = g_object_get_data(G_OBJECT(dialog), "export");
    g_autofree char *stem = g_filename_display_basename(export);
    g_autofree char *name = g_strconcat("filled-", stem, NULL);
    ask_where(window, _("Save the File to Upload"), name, write_filled,
              (const char *[]){export, value[0], value[1], value[2], value[3], NULL});
    gtk_window_destroy(dialog);
}

typedef struct {
    char *path;
    Roster *export;
    GError *error;
} Reading;

static void reading_work(void *data) {
    Reading *reading = data;
    reading->export = roster_read(reading->path, (RosterColumns){0}, &reading->error);
}

static void reading_free(void *data) {
    Reading *reading = data;
    g_free(reading->path);
    g_clear_pointer(&reading->export, roster_free);
    g_clear_error(&reading->error);
    g_free(reading);
}

static void ask_fill(void *window, void *data) {
    ZpClassWindow *self = window;
    const Reading *reading = data;
    const Roster *export = reading->export;
    if (!export) {
        widget_alert(window, _("Could Not Read the Export"), reading->error->message);
        return;
    }
    g_auto(GStrv) columns = fill_columns(export);
    g_autoptr(GPtrArray) targets = class_targets(self->class);
    g_ptr_array_add(targets, NULL);
    /* Only an assignment's mark has the late penalty in it. */
    const char *target =
        self->class->records->assignments->len == 1 ? targets->pdata[0] : self->target;
    const char *column = target ? fill_guess_column(export, target) : NULL;
    GtkWindow *dialog = form_present(
        window, &(Form){_("Fill the Export"),
                        _("Only the grade cells change. A student with no answer keeps theirs."),
                        _("_Fill…"),
                        on_fill,
                        {{_("Marks of"), NULL, target, (const char **)targets->pdata},
                         {_("Into the column"), NULL, column ? column : "", (const char **)columns},
                         {_("Points possible"), _("as in the export")},
                         {export->kind == ROSTER_MOODLE ? _("Feedback comments") : NULL, NULL, NULL,
                          (const char *[]){_("Leave Them"), _("Fill Them In"), NULL}}}});
    g_object_set_data_full(G_OBJECT(dialog), "export", g_strdup(reading->path), g_free);
}

static void read_export(GtkWidget *window, const char *path) {
    static const JobKind kind = {reading_work, ask_fill, reading_free};
    job_start(LANE_DISK, &kind, window, g_memdup2(&(Reading){g_strdup(path)}, sizeof(Reading)));
}

static void on_action(GtkWidget *window, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    g_autofree char *parts = class_window_parts_text(ZP_CLASS_WINDOW(window));
    if (g_str_equal(action, "class.fill"))
        widget_choose_file(window, GTK_FILE_CHOOSER_ACTION_OPEN,
                           _("Open Your Canvas or Moodle Export"), NULL, read_export);
    else if (g_str_equal(action, "class.feedback"))
        ask_where(window, _("Choose a Folder for the Feedback Pages"), NULL, write_feedback, NULL);
    else if (g_str_equal(action, "class.csv"))
        ask_where(window, _("Save the Marks"), "marks.csv", write_csv, NULL);
    else if (g_str_equal(action, "class.json"))
        ask_where(window, _("Save the Marks"), "marks.json", write_json, NULL);
    else
        form_present(window, &(Form){_("Gradescope Autograder"),
                                     _("The zip holds solutions, so keep it from students."),
                                     _("_Save…"),
                                     on_autograder,
                                     {{_("Exercises, each with the points that it is worth"),
                                       _("first-id=40 second-id=60"), parts}}});
}

void class_exports_install(GtkWidgetClass *class) {
    const char *names[] = {"class.fill", "class.feedback", "class.csv", "class.json",
                           "class.gradescope"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gtk_widget_class_install_action(class, names[i], NULL, on_action);
}

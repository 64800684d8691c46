/* What goes into the book: files, rosters, assignments and remarks. */
#include "app/core/class/changes.h"
#include "app/core/class/grading.h"
#include "app/core/class/import.h"
#include "app/core/class/report.h"
#include "app/core/class/roster.h"
#include "app/gui/class/class_private.h"

#include <glib/gi18n-lib.h>

enum { MOST_OFFERED = 6 };

static void start_form(GtkWidget *window, GtkWindow *dialog, const char *const *values,
                       bool (*work)(Task *, GError **)) {
    const int64_t *file = g_object_get_data(G_OBJECT(dialog), "file");
    class_window_start(ZP_CLASS_WINDOW(window),
                       (Task){work, .number = file ? *file : 0, .form = dialog}, values);
}

bool task_open(Task *task, GError **error) {
    Class *class = class_open(task->path, &task->setup, (ClassOptions){.create = true}, error);
    if (class) {
        g_clear_pointer(&task->class, class_unref);
        task->class = class;
    }
    return class;
}

static bool grade_waiting(Task *task, GError **error) {
    g_autoptr(Class) graded = class_grade(task->class, false, &task->progress, error);
    return graded;
}

static bool add_roster(Task *task, const char *path, GError **error) {
    g_autoptr(Roster) roster = roster_read(path, (RosterColumns){0}, error);
    if (!roster)
        return false;
    g_free(task->news);
    g_free(task->details);
    task->news = g_strdup_printf(_("Students read: %u."), roster->students->len);
    task->details = g_strdup(roster->notes->str);
    return class_add_roster(task->class, roster, error);
}

static bool read_roster(Task *task, GError **error) {
    return add_roster(task, task->values[0], error);
}

static void import_roster(GtkWidget *window, const char *path) {
    class_window_start(ZP_CLASS_WINDOW(window), (Task){read_roster, _("Could Not Read the Roster")},
                       (const char *[]){path, NULL});
}

bool task_import(Task *task, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (char **path = task->values; *path; path++)
        if (!path_has_suffix(*path, ".csv"))
            g_ptr_array_add(paths, *path);
        else if (!add_roster(task, *path, error))
            return false;
    if (!paths->len)
        return true;
    g_ptr_array_add(paths, NULL);
    ImportCounts counts;
    if (!class_import(task->class, &(ImportOptions){(const char **)paths->pdata}, &task->progress,
                      &counts, error) ||
        !grade_waiting(task, error))
        return false;
    g_free(task->news);
    task->news = task->cancel
                     ? g_strdup(_("Stopped. Import again to carry on."))
                     : g_strdup_printf(_("Files read: %d. New: %d."), counts.files, counts.added);
    return true;
}

static void import_path(GtkWidget *window, const char *path) {
    class_window_start(ZP_CLASS_WINDOW(window), (Task){task_import, _("Could Not Import")},
                       (const char *[]){path, NULL});
}

static bool regrade(Task *task, GError **error) {
    g_autoptr(Class) after =
        task_open(task, error) ? class_grade(task->class, true, &task->progress, error) : NULL;
    if (!after)
        return false;
    g_auto(GStrv) moved = class_moved_marks(task->class, after);
    task->news = g_strdup_printf(task->cancel ? _("Stopped. Marks that moved so far: %u.")
                                              : _("Marks that moved: %u."),
                                 g_strv_length(moved));
    task->details = g_strjoinv("\n", moved);
    return true;
}

static bool set_assignment(Task *task, GError **error) {
    char **value = task->values;
    g_auto(GStrv) exercises = parts_split(value[1]);
    if (!*value[1] && class_assignment(task->class, value[0]))
        return class_remove_assignment(task->class, value[0], error);
    return class_set_assignment(task->class, value[0], (const char **)exercises, value[2], value[3],
                                error);
}

static void on_assignment(GtkWidget *window, GtkWindow *dialog, const char *const *values) {
    start_form(window, dialog, values, set_assignment);
}

static bool is_assigned(const Class *class, const char *exercise) {
    for (guint i = 0; i < class->records->assignments->len; i++)
        if (parts_have(g_array_index(class->records->assignments, Assignment, i).parts, exercise))
            return true;
    return false;
}

static void append_part(GString *text, const char *exercise, double weight) {
    g_autofree char *points = points_text(weight);
    g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", exercise, points);
}

char *class_window_parts_text(const ZpClassWindow *self) {
    const Class *class = self->class;
    const Assignment *assignment = self->target ? class_assignment(class, self->target) : NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; assignment && i < assignment->parts->len; i++) {
        const AssignmentPart *part = &g_array_index(assignment->parts, AssignmentPart, i);
        append_part(text, part->exercise, part->weight);
    }
    int count = 0;
    for (guint i = 0; !assignment && i < class->exercises->len; i++) {
        const Exercise *exercise = course_exercise(class->course, class->exercises->pdata[i]);
        if (exercise && !is_assigned(class, exercise->id)) {
            append_part(text, exercise->id, exercise->max_score);
            count++;
        }
    }
    if (!assignment && self->target && (!count || count > MOST_OFFERED))
        g_string_assign(text, self->target);
    return g_string_free(text, FALSE);
}

/* It edits the assignment that is on show beside the table, or else makes a new one. */
static void ask_assignment(ZpClassWindow *self) {
    const Assignment *old = self->target ? class_assignment(self->class, self->target) : NULL;
    g_autofree char *parts = class_window_parts_text(self);
    g_autofree char *due = old && old->due ? time_text(old->due) : NULL;
    g_autofree char *late = old ? points_text(old->late_percent) : NULL;
    form_present(
        GTK_WIDGET(self),
        &(Form){
            _("Assignment"),
            _("It replaces an assignment of the same name. With no exercises, that one is removed."),
            _("_Save"),
            on_assignment,
            {{_("Name"), _("Lab 3"), old ? old->name : NULL},
             {_("Exercises, each with the points that it is worth"), _("first-id=40 second-id=60"),
              parts},
             {_("Due, in this computer’s time zone"), "2027-01-05 23:00", due},
             {_("Percent off for each day late"), "10", late}}});
}

static bool add_remark(Task *task, GError **error) {
    char **value = task->values;
    return class_add_remark(task->class, value[4], value[0], value[2], value[3], value[1], error);
}

static void on_remark(GtkWidget *window, GtkWindow *dialog, const char *const *value) {
    const char *student = ZP_CLASS_WINDOW(window)->student_id;
    start_form(window, dialog,
               (const char *[]){value[0], value[1], value[2], value[3], student, NULL}, add_remark);
}

static void ask_remark(ZpClassWindow *self) {
    g_autoptr(GPtrArray) targets = class_targets(self->class);
    g_ptr_array_add(targets, NULL);
    g_autofree char *body =
        g_strdup_printf(_("For %s. With only a reason, it is a comment."), self->student->name);
    form_present(GTK_WIDGET(self), &(Form){_("Adjust, Extend or Comment"),
                                           body,
                                           _("_Save"),
                                           on_remark,
                                           {{_("Exercise or assignment"), NULL, self->target,
                                             (const char **)targets->pdata},
                                            {_("Reason, which the student sees")},
                                            {_("Points to add, or to take off"), "-1.5"},
                                            {_("Extension until"), "2027-01-12 23:00"}}});
}

static bool assign(Task *task, GError **error) {
    const FileRecord *file = g_hash_table_lookup(task->class->files, &task->number);
    return class_assign(task->class, file, task->values[0], task->values[1], task->values[2],
                        error) &&
           grade_waiting(task, error);
}

static void on_assign(GtkWidget *window, GtkWindow *dialog, const char *const *values) {
    start_form(window, dialog, values, assign);
}

static void ask_assign(ZpClassWindow *self, int64_t number) {
    const FileRecord *file = g_hash_table_lookup(self->class->files, &number);
    const char *sender = *file->sender.id ? file->sender.id : file->sender.name;
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *body =
        g_strdup_printf(_("For %s. What you leave empty stays as it is."), name);
    GtkWindow *dialog = form_present(
        GTK_WIDGET(self),
        &(Form){_("Assign by Hand"),
                body,
                _("_Assign"),
                on_assign,
                {{_("Student’s id, login or name"), sender},
                 {_("Exercise’s id"), NULL,
                  file->reason && self->target && !class_assignment(self->class, self->target)
                      ? self->target
                      : NULL},
                 {_("Handed in at"), "2027-01-05 21:30"}}});
    g_object_set_data_full(G_OBJECT(dialog), "file", g_memdup2(&number, sizeof number), g_free);
}

static bool dismiss(Task *task, GError **error) {
    return gradebook_correct(task->class->book, task->number, &(Correction){.dismiss = true},
                             error);
}

static bool restore(Task *task, GError **error) {
    return gradebook_correct(task->class->book, task->number, &(Correction){0}, error) &&
           grade_waiting(task, error);
}

static bool withdraw(Task *task, GError **error) {
    return gradebook_remove_remark(task->class->book, task->number, error);
}

static void choose_file(ZpClassWindow *self) {
    widget_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_OPEN,
                       _("Import a Download or a File"), NULL, import_path);
}

static void choose_folder(ZpClassWindow *self) {
    widget_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Import a Folder"), NULL, import_path);
}

static void choose_roster(ZpClassWindow *self) {
    widget_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_OPEN,
                       _("Import a Roster or an LMS Export"), NULL, import_roster);
}

static void start_regrade(ZpClassWindow *self) {
    class_window_start(self, (Task){regrade, _("Could Not Regrade")}, NULL);
}

static void ask_reassign(ZpClassWindow *self) {
    ask_assign(self, student_pane_answer(self)->file);
}

static void focus_search(ZpClassWindow *self) {
    adw_view_stack_set_visible_child_name(self->pages, "marks");
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void cancel(ZpClassWindow *self) {
    self->task->cancel = true;
}

/* Each has one of the three. The last two take the number of a file or a remark. */
static const struct {
    const char *name;
    void (*run)(ZpClassWindow *self);
    void (*ask)(ZpClassWindow *self, int64_t number);
    bool (*work)(Task *task, GError **error);
} actions[] = {
    {"class.import", choose_file},        {"class.import-folder", choose_folder},
    {"class.roster", choose_roster},      {"class.regrade", start_regrade},
    {"class.assignment", ask_assignment}, {"class.remark", ask_remark},
    {"class.reassign", ask_reassign},     {"class.debug", student_pane_debug},
    {"class.search", focus_search},       {"class.cancel", cancel},
    {"class.assign", .ask = ask_assign},  {"class.dismiss", .work = dismiss},
    {"class.restore", .work = restore},   {"class.withdraw", .work = withdraw},
};

static void on_action(GtkWidget *widget, const char *name, GVariant *parameter) {
    ZpClassWindow *self = ZP_CLASS_WINDOW(widget);
    int64_t number = parameter ? g_variant_get_int64(parameter) : 0;
    size_t i = 0;
    while (!g_str_equal(actions[i].name, name))
        i++;
    if (actions[i].run)
        actions[i].run(self);
    else if (actions[i].ask)
        actions[i].ask(self, number);
    else
        class_window_start(self, (Task){actions[i].work, _("Could Not Save"), .number = number},
                           NULL);
}

void class_actions_install(GtkWidgetClass *class) {
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_class_install_action(class, actions[i].name, actions[i].run ? NULL : "x",
                                        on_action);
}

void class_actions_enable(ZpClassWindow *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    bool idle = self->class && !self->task && !adw_bin_get_child(self->tool);
    GType owner;
    const char *name, *property;
    const GVariantType *parameter;
    for (guint i = 0; gtk_widget_class_query_action(GTK_WIDGET_GET_CLASS(self), i, &owner, &name,
                                                    &parameter, &property);
         i++)
        if (owner == zp_class_window_get_type())
            gtk_widget_action_set_enabled(widget, name, idle);
    const AnswerRecord *answer = idle ? student_pane_answer(self) : NULL;
    const Exercise *exercise =
        answer ? course_exercise(self->class->course, answer->exercise) : NULL;
    gtk_widget_action_set_enabled(widget, "class.search", !adw_bin_get_child(self->tool));
    gtk_widget_action_set_enabled(widget, "class.cancel", self->task != NULL);
    gtk_widget_action_set_enabled(widget, "class.remark", idle && self->student && self->target);
    gtk_widget_action_set_enabled(widget, "class.reassign", answer != NULL);
    gtk_widget_action_set_enabled(widget, "class.debug", exercise && exercise_is_code(exercise));
}

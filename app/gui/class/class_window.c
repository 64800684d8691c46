/* The window itself, and the running of its tasks. */
#include "app/core/class/report.h"
#include "app/gui/class/class_private.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "db/hand_in.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

G_DEFINE_FINAL_TYPE(ZpClassWindow, zp_class_window, ADW_TYPE_APPLICATION_WINDOW)

enum { TICK_MILLISECONDS = 150 };

void drop_down_fill(GtkDropDown *choice, const GPtrArray *strings, guint selected) {
    g_autoptr(GtkStringList) list = gtk_string_list_new(NULL);
    for (guint i = 0; i < strings->len; i++)
        gtk_string_list_append(list, strings->pdata[i]);
    gtk_drop_down_set_model(choice, G_LIST_MODEL(list));
    gtk_drop_down_set_selected(choice, selected);
    gtk_widget_set_visible(GTK_WIDGET(choice), strings->len);
}

static void show_class(ZpClassWindow *self, Class *class) {
    g_autoptr(Class) earlier G_GNUC_UNUSED = self->class;
    self->class = class_ref(class);
    self->looked_at = NULL;
    g_autofree char *warnings = g_strchomp(class_warnings(class));
    label_show(self->warnings, g_strdelimit(warnings, "\n", ' '));
    marks_table_show(self);
    findings_show(self);
}

static void note_progress(void *task, double fraction) {
    ((Task *)task)->permille = (int)(fraction * 1000);
}

static gboolean show_progress(void *data) {
    ZpClassWindow *self = data;
    gtk_widget_show(self->busy);
    if (self->task->permille)
        gtk_progress_bar_set_fraction(self->progress, self->task->permille / 1000.0);
    else
        gtk_progress_bar_pulse(self->progress);
    return G_SOURCE_CONTINUE;
}

/* Work that fails part way may still have changed the book. */
static void task_work(void *data) {
    Task *task = data;
    task->work(task, &task->error);
    if (task->only_reads)
        return;
    g_autoptr(Class) before = task->class;
    task->class = before ? class_read_again(before, task->error ? NULL : &task->error) : NULL;
}

static void task_done(void *owner, void *data) {
    ZpClassWindow *self = owner;
    Task *task = data;
    GtkWidget *widget = owner;
    if (self->task != task)
        return;
    self->task = NULL;
    g_clear_handle_id(&self->ticker, g_source_remove);
    gtk_widget_hide(self->busy);
    if (task->class && !task->only_reads)
        show_class(self, task->class);
    class_actions_enable(self);
    if (task->form && !task->error)
        gtk_window_destroy(task->form);
    if (task->error && task->form)
        form_refuse(task->form, task->error->message);
    else if (task->error && !self->class)
        g_signal_connect_object(
            widget_ask(widget, task->failure, task->error->message, _("_Close")), "response",
            G_CALLBACK(gtk_window_destroy), self, G_CONNECT_SWAPPED);
    else if (task->error)
        widget_alert(widget, task->failure, task->error->message);
    else if (task->details && *task->details)
        details_present(widget, task->news, task->details);
    else if (task->news)
        widget_toast(widget, "%s", task->news);
}

static void task_free(void *data) {
    Task *task = data;
    g_strfreev(task->values);
    g_clear_object(&task->form);
    setup_clear(&task->setup);
    g_free(task->path);
    g_clear_pointer(&task->class, class_unref);
    g_free(task->news);
    g_free(task->details);
    g_clear_error(&task->error);
    g_free(task);
}

void class_window_start(ZpClassWindow *self, Task given, const char *const *values) {
    static const JobKind kind = {task_work, task_done, task_free};
    if (self->task)
        return;
    Task *task = self->task = g_memdup2(&given, sizeof given);
    task->values = g_strdupv((char **)values);
    task->form = task->form ? g_object_ref(task->form) : NULL;
    task->setup = setup_copy(&self->setup);
    task->path = g_strdup(self->path);
    task->class = self->class ? class_ref(self->class) : NULL;
    task->progress = (Progress){note_progress, task, &task->cancel};
    self->ticker = g_timeout_add(TICK_MILLISECONDS, show_progress, self);
    class_actions_enable(self);
    job_start(LANE_ENGINE, &kind, self, task);
}

bool zp_class_window_opens(const char *path) {
    return path_has_suffix(path, GRADEBOOK_SUFFIX) || path_has_suffix(path, HAND_IN_SUFFIX);
}

static bool open_and_import(Task *task, GError **error) {
    return task_open(task, error) && (!task->values[0] || task_import(task, error));
}

void zp_class_window_present(const Setup *setup, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf(_("Class: %s"), name);
    ZpClassWindow *self = g_object_new(zp_class_window_get_type(), "application",
                                       g_application_get_default(), "title", title, NULL);
    self->setup = setup_copy(setup);
    int scratch = path_has_suffix(path, HAND_IN_SUFFIX)
                      ? g_file_open_tmp("zeropage-XXXXXX", &self->path, NULL)
                      : -1;
    self->is_scratch = scratch >= 0 && g_close(scratch, NULL);
    if (!self->path)
        self->path = g_strdup(path);
    gtk_window_present(GTK_WINDOW(self));
    class_window_start(self, (Task){open_and_import, _("The Class Cannot Be Opened")},
                       (const char *[]){self->is_scratch ? path : NULL, NULL});
}

static gboolean on_drop(ZpClassWindow *self, const GValue *value) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
        if (g_file_peek_path(file->data))
            g_strv_builder_add(builder, g_file_peek_path(file->data));
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (!self->class || self->task)
        return FALSE;
    class_window_start(self, (Task){task_import, _("Could Not Import")}, (const char **)paths);
    return TRUE;
}

static void on_show_tool(ZpClassWindow *self, GtkWidget *tool) {
    gtk_stack_set_visible_child_name(self->stage, tool ? "tool" : "class");
    adw_bin_set_child(self->tool, tool);
    class_actions_enable(self);
}

/* A job may keep the window alive after it has closed, and then finds nothing to show. */
static void zp_class_window_unrealize(GtkWidget *widget) {
    ZpClassWindow *self = ZP_CLASS_WINDOW(widget);
    if (self->task)
        self->task->cancel = true;
    self->task = NULL;
    self->looked_at = NULL;
    self->showings++;
    self->filling = true;
    g_clear_handle_id(&self->ticker, g_source_remove);
    if (self->is_scratch)
        g_unlink(self->path);
    GTK_WIDGET_CLASS(zp_class_window_parent_class)->unrealize(widget);
}

static void zp_class_window_finalize(GObject *object) {
    ZpClassWindow *self = ZP_CLASS_WINDOW(object);
    setup_clear(&self->setup);
    g_free(self->path);
    g_free(self->student_id);
    g_free(self->target);
    g_clear_pointer(&self->column_sets, g_ptr_array_unref);
    g_clear_pointer(&self->pairs, g_array_unref);
    g_clear_pointer(&self->class, class_unref);
    G_OBJECT_CLASS(zp_class_window_parent_class)->finalize(object);
}

static void zp_class_window_class_init(ZpClassWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_class_window_finalize;
    widget->unrealize = zp_class_window_unrealize;
    signal_new(class, "show-tool", GTK_TYPE_WIDGET);
    g_type_ensure(ZP_TYPE_EDITOR);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/class/class_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, stage);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, tool);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, pages);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, unplaced_page);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, busy);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, progress);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, warnings);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, marks);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, table);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, search);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, column_choice);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, pane);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, student_name);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, mark);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, outcome);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, target_choice);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, attempt_choice);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, remarks);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, editor);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, stumbles);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, likenesses);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, unplaced);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, dismissed);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, stumbles_note);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, likenesses_note);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, first_source);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, second_source);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, first_name);
    gtk_widget_class_bind_template_child(widget, ZpClassWindow, second_name);
    class_actions_install(widget);
    class_exports_install(widget);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_i, GDK_CONTROL_MASK, "class.import", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_e, GDK_CONTROL_MASK, "class.fill", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_r, GDK_CONTROL_MASK, "class.regrade", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_d, GDK_CONTROL_MASK, "class.debug", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_k, GDK_CONTROL_MASK, "class.search", NULL);
}

static void zp_class_window_init(ZpClassWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "show-tool", G_CALLBACK(on_show_tool), NULL);
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    signal_follow(drop, "drop", on_drop, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
    ZpEditor *editors[] = {self->editor, self->first_source, self->second_source};
    const char *names[] = {_("Student’s code"), _("First student’s code"),
                           _("Second student’s code")};
    for (size_t i = 0; i < G_N_ELEMENTS(editors); i++) {
        g_object_set(zp_editor_get_view(editors[i]), "editable", FALSE, "accepts-tab", FALSE, NULL);
        widget_set_name(GTK_WIDGET(zp_editor_get_view(editors[i])), names[i]);
    }
    marks_table_init(self);
    student_pane_init(self);
    findings_init(self);
}

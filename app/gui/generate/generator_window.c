#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/generate/generator_private.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_PATH "sample.s"

enum { PAUSE_MILLISECONDS = 350, PROBLEMS_HEIGHT = 150 };

G_DEFINE_FINAL_TYPE(ZpGeneratorWindow, zp_generator_window, ADW_TYPE_APPLICATION_WINDOW)

static void attempt_clear(void *data) {
    Attempt *attempt = data;
    g_free(attempt->path);
    g_free(attempt->routine);
    g_free(attempt->seed);
    g_strfreev(attempt->ranges);
    g_bytes_unref(attempt->text);
    g_ptr_array_unref(attempt->diagnostics);
    g_clear_pointer(&attempt->program, program_unref);
    g_clear_pointer(&attempt->generated, generated_free);
    g_clear_pointer(&attempt->previews, g_ptr_array_unref);
}

void attempt_unref(Attempt *attempt) {
    g_atomic_rc_box_release_full(attempt, attempt_clear);
}

static void attempt_work(void *data) {
    Attempt *attempt = data;
    g_autoptr(Files) files = files_new_unconfined();
    GenerateOptions options = {
        .source = {attempt->path, attempt->text},
        .reader = files_reader(files),
        .routine = *attempt->routine ? attempt->routine : NULL,
        .inputs = (const char *const *)attempt->ranges,
        .seed = attempt->seed,
        .cancel = &attempt->cancel,
    };
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    attempt->program =
        asm_build(&(AsmOptions){(AsmSource[]){options.source, {0}}, options.reader}, ignored);
    attempt->generated = generation_run(&options, attempt->diagnostics);
    if (attempt->generated)
        attempt->previews = generation_preview(attempt->generated);
}

static void show_status(ZpGeneratorWindow *self, const char *text, bool busy, bool ready) {
    gtk_label_set_text(self->status, text);
    gtk_spinner_set_spinning(self->spinner, busy);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "generator.create", ready);
}

static void attempt_done(void *owner, void *data) {
    ZpGeneratorWindow *self = owner;
    Attempt *attempt = data;
    if (attempt != self->latest)
        return;
    zp_editor_set_program(self->editor, attempt->program);
    zp_editor_set_diagnostics(self->editor, attempt->diagnostics);
    zp_diagnostic_list_show(self->problems, attempt->diagnostics, attempt->path);
    /* GTK would leave room for the messages as if none of them wrapped. */
    gtk_widget_set_size_request(
        gtk_widget_get_ancestor(GTK_WIDGET(self->problems), GTK_TYPE_SCROLLED_WINDOW), -1,
        attempt->diagnostics->len ? PROBLEMS_HEIGHT : -1);
    gtk_widget_set_opacity(GTK_WIDGET(self->preview), attempt->generated ? 1 : 0.5);
    if (!attempt->generated) {
        show_status(self, _("This source makes no lesson yet. The preview is out of date."), false,
                    false);
        return;
    }
    guint count = attempt->previews->len;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u lesson is ready.", "%u lessons are ready.", count), count);
    show_status(self, text, false, true);
    zp_preview_show(self->preview, g_steal_pointer(&attempt->previews));
}

static char *entry_text(GtkEditable *entry) {
    return g_strstrip(g_strdup(gtk_editable_get_text(entry)));
}

static gboolean start_attempt(void *data) {
    static const JobKind kind = {attempt_work, attempt_done, (GDestroyNotify)attempt_unref};
    ZpGeneratorWindow *self = data;
    g_autofree char *text = zp_editor_dup_text(self->editor), *ranges = entry_text(self->ranges);
    Attempt *attempt = self->latest = g_atomic_rc_box_new0(Attempt);
    attempt->path = g_strdup(zp_editor_get_path(self->editor));
    attempt->routine = entry_text(self->routine);
    attempt->seed = entry_text(self->seed);
    attempt->ranges = g_regex_split_simple("[\\s,;]+(?=\\w+\\s*=)", ranges, 0, 0);
    attempt->text = text_to_bytes(text);
    attempt->diagnostics = diagnostics_new();
    job_start(LANE_ENGINE, &kind, self, g_atomic_rc_box_acquire(attempt));
    self->pause = 0;
    return G_SOURCE_REMOVE;
}

static void stop_attempt(ZpGeneratorWindow *self) {
    g_clear_handle_id(&self->pause, g_source_remove);
    if (self->latest)
        atomic_store(&self->latest->cancel, true);
    g_clear_pointer(&self->latest, attempt_unref);
}

static void on_changed(ZpGeneratorWindow *self) {
    stop_attempt(self);
    show_status(self, _("Running the routine…"), true, false);
    self->pause = g_timeout_add(PAUSE_MILLISECONDS, start_attempt, self);
}

static void show_heading(ZpGeneratorWindow *self) {
    g_autofree char *name = g_filename_display_basename(self->path ? self->path : SAMPLE_PATH);
    g_autofree char *edited = g_strdup_printf(_("%s, not saved"), name);
    adw_window_title_set_subtitle(self->heading, self->modified ? edited : name);
}

static void on_edited(ZpGeneratorWindow *self) {
    self->modified = true;
    show_heading(self);
    on_changed(self);
}

void generator_set_stored(ZpGeneratorWindow *self, const char *path, GBytes *text) {
    g_autofree char *stored = text_from_bytes(text);
    g_autofree char *shown = zp_editor_dup_text(self->editor);
    g_free(self->path);
    self->path = g_strdup(path);
    g_clear_pointer(&self->stored, g_bytes_unref);
    self->stored = g_bytes_ref(text);
    self->modified = !g_str_equal(shown, stored);
    show_heading(self);
    /* Its includes are now looked for in another folder. */
    if (path && g_strcmp0(path, zp_editor_get_path(self->editor)) != 0) {
        zp_editor_load(self->editor, path, shown);
        on_changed(self);
    }
}

void generator_load(ZpGeneratorWindow *self, const char *path, GBytes *text) {
    g_autofree char *source = text_from_bytes(text);
    zp_editor_load(self->editor, path ? path : SAMPLE_PATH, source);
    gtk_editable_set_text(self->routine, "");
    gtk_editable_set_text(self->ranges, "");
    generator_set_stored(self, path, text);
    on_changed(self);
}

static void on_line_activated(ZpGeneratorWindow *self, const char *file, int line) {
    if (g_strcmp0(file, zp_editor_get_path(self->editor)) == 0)
        zp_editor_go_to(self->editor, line, 0);
}

void zp_generator_window_present(GtkApplication *application, const Setup *setup) {
    ZpGeneratorWindow *self =
        g_object_new(zp_generator_window_get_type(), "application", application, NULL);
    self->setup = setup_copy(setup);
    g_autoptr(GBytes) sample =
        g_resources_lookup_data(RESOURCE_PATH "/generate/" SAMPLE_PATH, 0, NULL);
    generator_load(self, NULL, sample);
    zp_editor_go_to(self->editor, 1, 1);
    gtk_window_present(GTK_WINDOW(self));
}

static void zp_generator_window_dispose(GObject *object) {
    ZpGeneratorWindow *self = ZP_GENERATOR_WINDOW(object);
    stop_attempt(self);
    G_OBJECT_CLASS(zp_generator_window_parent_class)->dispose(object);
}

static void zp_generator_window_finalize(GObject *object) {
    ZpGeneratorWindow *self = ZP_GENERATOR_WINDOW(object);
    setup_clear(&self->setup);
    g_free(self->path);
    g_bytes_unref(self->stored);
    G_OBJECT_CLASS(zp_generator_window_parent_class)->finalize(object);
}

static void zp_generator_window_class_init(ZpGeneratorWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_generator_window_dispose;
    G_OBJECT_CLASS(class)->finalize = zp_generator_window_finalize;
    g_type_ensure(ZP_TYPE_EDITOR);
    g_type_ensure(ZP_TYPE_DIAGNOSTIC_LIST);
    g_type_ensure(ZP_TYPE_PREVIEW);
    gtk_widget_class_set_template_from_resource(widget,
                                                RESOURCE_PATH "/generate/generator_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, heading);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, editor);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, routine);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, ranges);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, seed);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, problems);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, status);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, spinner);
    gtk_widget_class_bind_template_child(widget, ZpGeneratorWindow, preview);
    generator_install_file_actions(widget);
}

static void zp_generator_window_init(ZpGeneratorWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_set_name(GTK_WIDGET(zp_editor_get_view(self->editor)), _("Source"));
    signal_follow(self->editor, "edited", on_edited, self);
    signal_follow(self->routine, "changed", on_changed, self);
    signal_follow(self->ranges, "changed", on_changed, self);
    signal_follow(self->seed, "changed", on_changed, self);
    signal_follow(self->problems, "line-activated", on_line_activated, self);
    g_signal_connect(self, "close-request", G_CALLBACK(generator_confirm_close), NULL);
}

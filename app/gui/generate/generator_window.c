#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/generate/generator_private.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_PATH "sample.s"
#define STALE_OPACITY 0.5

enum { PAUSE_MILLISECONDS = 350, PROBLEMS_HEIGHT = 150 };

G_DEFINE_FINAL_TYPE(ZpGeneratorWindow, zp_generator_window, ADW_TYPE_APPLICATION_WINDOW)

static void generating_clear(void *data) {
    Generating *generating = data;
    g_free(generating->path);
    g_free(generating->routine);
    g_free(generating->seed);
    g_strfreev(generating->ranges);
    g_bytes_unref(generating->text);
    g_ptr_array_unref(generating->diagnostics);
    g_clear_pointer(&generating->program, program_unref);
    g_clear_pointer(&generating->generated, generated_free);
    g_clear_pointer(&generating->previews, g_ptr_array_unref);
}

void generating_unref(Generating *generating) {
    g_atomic_rc_box_release_full(generating, generating_clear);
}

static void generating_work(void *data) {
    Generating *generating = data;
    g_autoptr(Files) files = files_new_unconfined();
    g_auto(GStrv) folders = setup_include_folders(&(Setup){0}, NULL);
    GenerateOptions options = {
        .source = {generating->path, generating->text},
        .reader = files_reader(files),
        .include_dirs = (const char *const *)folders,
        .routine = *generating->routine ? generating->routine : NULL,
        .inputs = (const char *const *)generating->ranges,
        .seed = generating->seed,
        .cancel = &generating->cancel,
    };
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    generating->program =
        asm_build(&(AsmOptions){(AsmSource[]){options.source, {0}}, options.reader,
                                .include_dirs = options.include_dirs},
                  ignored);
    generating->generated = generation_run(&options, generating->diagnostics);
    if (generating->generated)
        generating->previews = generation_preview(generating->generated);
}

static void show_status(ZpGeneratorWindow *self, const char *text, bool busy, bool ready) {
    gtk_label_set_text(self->status, text);
    /* Unless the view is laid out with the labels, GTK 4.8 can lose all later layout here. */
    gtk_widget_queue_resize(GTK_WIDGET(zp_editor_get_view(self->editor)));
    gtk_spinner_set_spinning(self->spinner, busy);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "generator.create", ready);
}

static void generating_done(void *owner, void *data) {
    ZpGeneratorWindow *self = owner;
    Generating *generating = data;
    if (generating != self->latest)
        return;
    zp_editor_set_program(self->editor, generating->program);
    zp_editor_set_diagnostics(self->editor, generating->diagnostics);
    zp_diagnostic_list_show(self->problems, generating->diagnostics, generating->path);
    /* GTK would leave room for the messages as if none of them wrapped. */
    gtk_widget_set_size_request(
        gtk_widget_get_ancestor(GTK_WIDGET(self->problems), GTK_TYPE_SCROLLED_WINDOW), -1,
        generating->diagnostics->len ? PROBLEMS_HEIGHT : -1);
    gtk_widget_set_opacity(GTK_WIDGET(self->preview), generating->generated ? 1 : STALE_OPACITY);
    if (!generating->generated) {
        show_status(self, _("This source makes no lesson yet. The preview is out of date."), false,
                    false);
        return;
    }
    guint count = generating->previews->len;
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u lesson is ready.", "%u lessons are ready.", count), count);
    show_status(self, text, false, true);
    zp_preview_show(self->preview, g_steal_pointer(&generating->previews));
}

static char *entry_text(GtkEditable *entry) {
    return g_strstrip(g_strdup(gtk_editable_get_text(entry)));
}

static gboolean start_generating(void *data) {
    static const JobKind kind = {generating_work, generating_done,
                                 (GDestroyNotify)generating_unref};
    ZpGeneratorWindow *self = data;
    g_autofree char *text = zp_editor_dup_text(self->editor), *ranges = entry_text(self->ranges);
    Generating *generating = self->latest = g_atomic_rc_box_new0(Generating);
    generating->path = g_strdup(zp_editor_get_path(self->editor));
    generating->routine = entry_text(self->routine);
    generating->seed = entry_text(self->seed);
    generating->ranges = g_regex_split_simple("[\\s,;]+(?=\\w+\\s*=)", ranges, 0, 0);
    generating->text = text_to_bytes(text);
    generating->diagnostics = diagnostics_new();
    job_start(LANE_ENGINE, &kind, self, g_atomic_rc_box_acquire(generating));
    self->pause = 0;
    return G_SOURCE_REMOVE;
}

static void stop_generating(ZpGeneratorWindow *self) {
    g_clear_handle_id(&self->pause, g_source_remove);
    if (self->latest)
        atomic_store(&self->latest->cancel, true);
    g_clear_pointer(&self->latest, generating_unref);
}

static void on_changed(ZpGeneratorWindow *self) {
    stop_generating(self);
    show_status(self, _("Running the routine…"), true, false);
    self->pause = g_timeout_add(PAUSE_MILLISECONDS, start_generating, self);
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
    gtk_widget_set_opacity(GTK_WIDGET(self->preview), STALE_OPACITY);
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
    stop_generating(self);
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

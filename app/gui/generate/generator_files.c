/* Opening and saving the source, and writing the course, all off the UI thread. */
#include "app/core/class/words.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/generate/generator_private.h"
#include "app/gui/shell/desktop.h"
#include "content/generate/output.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    char *path;
    GBytes *text;
    GBytes *expected; /* what the file must still hold for it to be replaced, or NULL */
    Generating *generating;
    bool replace, done;
    Diagnostics *diagnostics;
    GError *error;
} Errand;

static Errand *errand_new(const char *path) {
    Errand *errand = g_new0(Errand, 1);
    errand->path = g_strdup(path);
    errand->diagnostics = diagnostics_new();
    return errand;
}

static void errand_free(void *data) {
    Errand *errand = data;
    g_free(errand->path);
    g_bytes_unref(errand->text);
    g_bytes_unref(errand->expected);
    g_clear_pointer(&errand->generating, generating_unref);
    g_ptr_array_unref(errand->diagnostics);
    g_clear_error(&errand->error);
    g_free(errand);
}

static void read_work(void *data) {
    Errand *errand = data;
    errand->text = file_read(errand->path, &errand->error);
}

static void read_done(void *self, void *data) {
    Errand *errand = data;
    if (errand->text)
        generator_load(self, errand->path, errand->text);
    else
        widget_alert(self, _("Could Not Open the Source"), errand->error->message);
}

static void open_source(GtkWidget *self, const char *path) {
    static const JobKind kind = {read_work, read_done, errand_free};
    job_start(LANE_DISK, &kind, self, errand_new(path));
}

static void choose_source(GtkWidget *self) {
    widget_choose_file(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open Source"), NULL, open_source);
}

static void save_as(GtkWidget *widget, const char *path);

static void choose_name(GtkWidget *widget) {
    g_autofree char *name =
        g_path_get_basename(zp_editor_get_path(ZP_GENERATOR_WINDOW(widget)->editor));
    widget_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Source"), name, save_as);
}

static void save_work(void *data) {
    Errand *errand = data;
    g_autoptr(GBytes) present = errand->expected ? file_read(errand->path, NULL) : NULL;
    if (!present || g_bytes_equal(present, errand->expected))
        errand->done = file_write_bytes(errand->path, errand->text, &errand->error);
}

static void save_done(void *self, void *data) {
    Errand *errand = data;
    if (errand->done) {
        generator_set_stored(self, errand->path, errand->text);
    } else if (errand->error) {
        widget_alert(self, _("Could Not Save"), errand->error->message);
    } else {
        AdwMessageDialog *dialog =
            widget_ask(self, _("The File Has Changed"),
                       _("Another program has changed it since it was opened here."), _("_Cancel"));
        adw_message_dialog_add_response(dialog, "save", _("_Save As…"));
        signal_follow(dialog, "response::save", choose_name, self);
    }
}

static void save(ZpGeneratorWindow *self, const char *path, GBytes *expected) {
    static const JobKind kind = {save_work, save_done, errand_free};
    g_autofree char *text = zp_editor_dup_text(self->editor);
    Errand *errand = errand_new(path);
    errand->text = text_to_bytes(text);
    errand->expected = expected ? g_bytes_ref(expected) : NULL;
    job_start(LANE_DISK, &kind, self, errand);
}

static void save_as(GtkWidget *widget, const char *path) {
    save(ZP_GENERATOR_WINDOW(widget), path, NULL);
}

static void save_source(GtkWidget *widget) {
    ZpGeneratorWindow *self = ZP_GENERATOR_WINDOW(widget);
    if (self->path)
        save(self, self->path, self->stored);
    else
        choose_name(widget);
}

static bool confirm_discard(ZpGeneratorWindow *self, GCallback discard) {
    if (!self->modified)
        return false;
    AdwMessageDialog *dialog =
        widget_ask(GTK_WIDGET(self), _("Discard Your Edits?"),
                   _("The source has edits that are not saved."), _("_Cancel"));
    adw_message_dialog_add_responses(dialog, "discard", _("_Discard"), "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    signal_follow(dialog, "response::discard", discard, self);
    signal_follow(dialog, "response::save", save_source, self);
    return true;
}

gboolean generator_confirm_close(ZpGeneratorWindow *self) {
    return confirm_discard(self, G_CALLBACK(gtk_window_destroy));
}

static void write_course(ZpGeneratorWindow *self, bool replace);

static void replace_edits(ZpGeneratorWindow *self) {
    write_course(self, true);
}

static bool holds_other_things(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autofree char *outline = g_build_filename(folder, "course.ini", NULL);
    return listing && g_dir_read_name(listing) && !g_file_test(outline, G_FILE_TEST_EXISTS);
}

/* A pack takes all that is in a course's folder, so the course gets one of its own. */
static void write_work(void *data) {
    Errand *errand = data;
    if (holds_other_things(errand->path)) {
        g_autofree char *parent = errand->path, *name = file_stem(errand->generating->path);
        errand->path = g_strconcat(parent, "/", name, "-course", NULL);
    }
    errand->done = generated_write(errand->generating->generated, errand->path, errand->replace,
                                   errand->diagnostics, &errand->error);
}

static void write_done(void *self, void *data) {
    Errand *errand = data;
    Setup *setup = &ZP_GENERATOR_WINDOW(self)->setup;
    g_free(setup->course);
    setup->course = g_strdup(errand->path);
    zp_diagnostic_list_show(ZP_GENERATOR_WINDOW(self)->problems, errand->diagnostics, NULL);
    if (errand->error) {
        widget_alert(self, _("Could Not Write the Course"), errand->error->message);
    } else if (errand->done) {
        g_autofree char *name = g_filename_display_basename(errand->path);
        AdwToast *toast = widget_toast(self, _("The course is in “%s”"), name);
        g_object_set(toast, "button-label", _("Open Course"), "action-name", "generator.launch",
                     "timeout", 0, NULL);
    } else {
        AdwMessageDialog *dialog = widget_ask(
            self, _("This Folder Has Files of Yours"),
            _("Nothing was written. To go on, your versions can be set aside, with “.edited” added to their names."),
            _("_Cancel"));
        adw_message_dialog_add_response(dialog, "replace", _("_Set Aside"));
        signal_follow(dialog, "response::replace", replace_edits, self);
    }
}

static void write_course(ZpGeneratorWindow *self, bool replace) {
    static const JobKind kind = {write_work, write_done, errand_free};
    if (!self->latest || !self->latest->generated)
        return;
    Errand *errand = errand_new(self->setup.course);
    errand->generating = g_atomic_rc_box_acquire(self->latest);
    errand->replace = replace;
    job_start(LANE_DISK, &kind, self, errand);
}

static void create_in(GtkWidget *widget, const char *folder) {
    ZpGeneratorWindow *self = ZP_GENERATOR_WINDOW(widget);
    g_free(self->setup.course);
    self->setup.course = g_strdup(folder);
    write_course(self, false);
}

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *target) {
    ZpGeneratorWindow *self = ZP_GENERATOR_WINDOW(widget);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(name, "generator.open") && !confirm_discard(self, G_CALLBACK(choose_source)))
        choose_source(widget);
    else if (g_str_equal(name, "generator.save"))
        save_source(widget);
    else if (g_str_equal(name, "generator.create"))
        widget_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                           _("Folder for the Course"), NULL, create_in);
    else if (g_str_equal(name, "generator.launch") && !desktop_launch(&self->setup, &error))
        widget_alert(widget, _("Could Not Open the Course"), error->message);
}

void generator_install_file_actions(GtkWidgetClass *class) {
    static const char *const names[] = {"generator.open", "generator.save", "generator.create",
                                        "generator.launch"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gtk_widget_class_install_action(class, names[i], NULL, on_action);
    gtk_widget_class_add_binding_action(class, GDK_KEY_o, GDK_CONTROL_MASK, "generator.open", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_s, GDK_CONTROL_MASK, "generator.save", NULL);
}

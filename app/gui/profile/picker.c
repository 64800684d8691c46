#include "app/gui/profile/picker.h"

#include "app/core/profiles.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

struct _ZpPicker {
    AdwApplicationWindow parent_instance;
    GtkListBox *list;
    GtkEditable *new_name;
    GtkLabel *folder;
    Setup setup;
    GStrv names;
};

G_DEFINE_FINAL_TYPE(ZpPicker, zp_picker, ADW_TYPE_APPLICATION_WINDOW)

static guint chosen_signal;

static void choose(ZpPicker *self, char *name) {
    Setup chosen = self->setup;
    chosen.profile = name;
    g_signal_emit(self, chosen_signal, 0, &chosen);
}

static void on_row_activated(ZpPicker *self, GtkListBoxRow *row) {
    choose(self, self->names[gtk_list_box_row_get_index(row)]);
}

/* "ana" is Ana again, not somebody new. */
static void on_new_name(ZpPicker *self) {
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->new_name)));
    g_autofree char *folded = g_utf8_casefold(name, -1);
    for (char **known = self->names; known && *known; known++) {
        g_autofree char *shown = g_filename_display_name(*known);
        g_autofree char *other = g_utf8_casefold(shown, -1);
        if (g_str_equal(folded, other)) {
            choose(self, *known);
            return;
        }
    }
    if (*name)
        choose(self, name);
}

/* A whole class does not fit on show, so typing narrows the list. */
static gboolean is_like_typed(GtkListBoxRow *row, void *data) {
    ZpPicker *self = data;
    g_autofree char *name = g_filename_display_name(self->names[gtk_list_box_row_get_index(row)]);
    return g_str_match_string(gtk_editable_get_text(self->new_name), name, TRUE);
}

static GtkWidget *row_new(const char *name) {
    g_autofree char *shown = g_filename_display_name(name);
    GtkBox *content = g_object_new(GTK_TYPE_BOX, "spacing", 12, NULL);
    gtk_box_append(content, adw_avatar_new(32, shown, TRUE));
    gtk_box_append(content, paragraph_new(shown, NULL));
    gtk_box_append(content, gtk_image_new_from_icon_name("go-next-symbolic"));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    g_autofree char *label = g_strdup_printf(_("Work as %s"), shown);
    widget_set_name(row, label);
    return row;
}

typedef struct {
    Setup setup;
    GStrv names;
} Listing;

static void listing_work(void *data) {
    Listing *listing = data;
    listing->names = profiles_list(&listing->setup);
}

static void listing_done(void *owner, void *data) {
    ZpPicker *self = owner;
    Listing *listing = data;
    list_box_clear(self->list);
    setup_clear(&self->setup);
    self->setup = setup_copy(&listing->setup);
    g_strfreev(self->names);
    self->names = g_steal_pointer(&listing->names);

    g_autofree char *folder = setup_data_folder(&self->setup);
    g_autofree char *shown = g_filename_display_name(folder);
    gtk_label_set_text(self->folder, shown);
    for (char **name = self->names; *name; name++)
        gtk_list_box_append(self->list, row_new(*name));
    gtk_widget_set_visible(GTK_WIDGET(self->list), *self->names != NULL);
    gtk_widget_grab_focus(*self->names ? GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, 0))
                                       : GTK_WIDGET(self->new_name));
}

static void listing_free(void *data) {
    setup_clear(&((Listing *)data)->setup);
    g_strfreev(((Listing *)data)->names);
    g_free(data);
}

static void list(ZpPicker *self, const Setup *setup) {
    static const JobKind kind = {listing_work, listing_done, listing_free};
    job_start(LANE_DISK, &kind, self, g_memdup2(&(Listing){setup_copy(setup)}, sizeof(Listing)));
}

static void use_folder(GtkWidget *widget, const char *folder) {
    Setup setup = ZP_PICKER(widget)->setup;
    setup.data_dir = (char *)folder;
    list(ZP_PICKER(widget), &setup);
}

static void on_folder_clicked(ZpPicker *self) {
    widget_choose_file(GTK_WIDGET(self), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                       _("Keep Work in This Folder"), NULL, use_folder);
}

ZpPicker *zp_picker_present(GtkApplication *application, GtkWindow *parent, const Setup *setup) {
    ZpPicker *self = g_object_new(zp_picker_get_type(), "application", application, "transient-for",
                                  parent, "modal", parent != NULL, NULL);
    self->setup = setup_copy(setup);
    list(self, setup);
    gtk_window_present(GTK_WINDOW(self));
    return self;
}

static void zp_picker_finalize(GObject *object) {
    setup_clear(&ZP_PICKER(object)->setup);
    g_strfreev(ZP_PICKER(object)->names);
    G_OBJECT_CLASS(zp_picker_parent_class)->finalize(object);
}

static void zp_picker_class_init(ZpPickerClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_picker_finalize;
    chosen_signal = signal_new(class, "chosen", G_TYPE_POINTER);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/profile/picker.ui");
    gtk_widget_class_bind_template_child(widget, ZpPicker, list);
    gtk_widget_class_bind_template_child(widget, ZpPicker, new_name);
    gtk_widget_class_bind_template_child(widget, ZpPicker, folder);
    gtk_widget_class_bind_template_callback(widget, on_row_activated);
    gtk_widget_class_bind_template_callback(widget, on_new_name);
    gtk_widget_class_bind_template_callback(widget, on_folder_clicked);
}

static void zp_picker_init(ZpPicker *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_filter_func(self->list, is_like_typed, self, NULL);
    signal_follow(self->new_name, "changed", gtk_list_box_invalidate_filter, self->list);
}

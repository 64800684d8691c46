#include "app/gui/play/keys_dialog.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/widgets.h"
#include "app/gui/play/keymap.h"

#include <glib/gi18n-lib.h>

struct _ZpKeysDialog {
    AdwWindow parent_instance;
    GtkGrid *grid;
    GtkButton *buttons[PLAYER_COUNT][BUTTON_COUNT];
    GtkButton *waiting; /* for its new key */
};

G_DEFINE_FINAL_TYPE(ZpKeysDialog, zp_keys_dialog, ADW_TYPE_WINDOW)

static void refresh(ZpKeysDialog *self) {
    for (int player = 0; player < PLAYER_COUNT; player++)
        for (int button = 0; button < BUTTON_COUNT; button++) {
            GtkButton *cell = self->buttons[player][button];
            bool waiting = cell == self->waiting;
            g_autofree char *key =
                waiting ? g_strdup(_("Press a key")) : keymap_label(player, button);
            /* Translators: a player's number, a button and its key. */
            g_autofree char *name = g_strdup_printf(_("Player %d, %s: %s"), player + 1,
                                                    keymap_button_name(button), key);
            gtk_label_set_text(GTK_LABEL(gtk_button_get_child(cell)), key);
            widget_set_name(GTK_WIDGET(cell), name);
            widget_choose_style(GTK_WIDGET(cell), (const char *[]){"suggested-action", NULL},
                                waiting ? "suggested-action" : NULL);
        }
}

static void announce_change(ZpKeysDialog *self) {
    self->waiting = NULL;
    refresh(self);
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "keys-changed",
                                   NULL);
}

static void on_cell_clicked(ZpKeysDialog *self, GtkButton *cell) {
    self->waiting = cell;
    refresh(self);
}

static gboolean on_key(ZpKeysDialog *self, guint key, guint keycode,
                       G_GNUC_UNUSED GdkModifierType state, GtkEventControllerKey *controller) {
    if (!self->waiting) {
        if (key == GDK_KEY_Escape)
            gtk_window_close(GTK_WINDOW(self));
        return key == GDK_KEY_Escape;
    }
    /* Escape and Tab have to go on leading out of the game. */
    bool usable = key != GDK_KEY_Escape && key != GDK_KEY_Tab;
    for (int player = 0; player < PLAYER_COUNT; player++)
        for (int button = 0; button < BUTTON_COUNT; button++)
            if (usable && self->buttons[player][button] == self->waiting)
                keymap_set(player, button, keymap_plain_key(controller, keycode));
    announce_change(self);
    return TRUE;
}

static void on_reset(ZpKeysDialog *self) {
    keymap_load(NULL);
    announce_change(self);
}

void zp_keys_dialog_present(GtkWindow *parent) {
    gtk_window_present(g_object_new(zp_keys_dialog_get_type(), "transient-for", parent, NULL));
}

static void zp_keys_dialog_class_init(ZpKeysDialogClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/play/keys_dialog.ui");
    gtk_widget_class_bind_template_child(widget, ZpKeysDialog, grid);
    gtk_widget_class_bind_template_callback(widget, on_key);
    gtk_widget_class_bind_template_callback(widget, on_reset);
}

static void add_heading(ZpKeysDialog *self, const char *text, int column, int row) {
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), column == 0 ? 1 : 0.5f);
    gtk_widget_add_css_class(label, "heading");
    gtk_grid_attach(self->grid, label, column, row, 1, 1);
}

static void zp_keys_dialog_init(ZpKeysDialog *self) {
    static const int order[BUTTON_COUNT] = {BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT,  BUTTON_RIGHT,
                                            BUTTON_A,  BUTTON_B,    BUTTON_START, BUTTON_SELECT};
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int row = 0; row < BUTTON_COUNT; row++)
        add_heading(self, keymap_button_name(order[row]), 0, row + 1);
    for (int player = 0; player < PLAYER_COUNT; player++) {
        g_autofree char *title = g_strdup_printf(_("Player %d"), player + 1);
        add_heading(self, title, player + 1, 0);
        for (int row = 0; row < BUTTON_COUNT; row++) {
            GtkWidget *cell = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(NULL), "hexpand",
                                           TRUE, "width-request", 116, NULL);
            g_signal_connect_swapped(cell, "clicked", G_CALLBACK(on_cell_clicked), self);
            gtk_grid_attach(self->grid, cell, player + 1, row + 1, 1, 1);
            self->buttons[player][order[row]] = GTK_BUTTON(cell);
        }
    }
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->buttons[0][BUTTON_UP]));
    refresh(self);
}

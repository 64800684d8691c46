#include "app/gui/exercise/exercise_tabs.h"

#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

static GtkWidget *add_tab(GtkBox *tabs, guint number) {
    g_autofree char *label = g_strdup_printf("%u", number);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(content), gtk_image_new());
    gtk_box_append(GTK_BOX(content), gtk_label_new(label));
    GtkWidget *tab = g_object_new(GTK_TYPE_BUTTON, "child", content, "css-classes",
                                  (const char *[]){"flat", "small", NULL}, NULL);
    gtk_box_append(tabs, tab);
    return tab;
}

static void show_tab(GtkWidget *tab, ZpSession *session, const Exercise *exercise, guint number) {
    Status status = status_of_exercise(session, exercise);
    status_show(GTK_IMAGE(gtk_widget_get_first_child(gtk_widget_get_first_child(tab))), status);
    /* Translators: an exercise's number, its title, and a word such as "Passed". */
    g_autofree char *name =
        g_strdup_printf(_("Exercise %u: %s. %s"), number, exercise->title, status_name(status));
    widget_set_name(tab, name);
    widget_set_tip(tab, exercise->title);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(tab), "s", exercise->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tab), "win.exercise");
    gtk_widget_show(tab);
}

/* The buttons are used again, so that one that has the focus keeps it. */
void exercise_tabs_fill(GtkBox *tabs, ZpSession *session, const Exercise *current) {
    const GPtrArray *exercises = current->lesson->exercises;
    GtkWidget *tab = gtk_widget_get_first_child(GTK_WIDGET(tabs));
    for (guint i = 0; exercises->len > 1 && i < exercises->len; i++) {
        tab = tab ? tab : add_tab(tabs, i + 1);
        show_tab(tab, session, exercises->pdata[i], i + 1);
        widget_set_style(tab, "current", exercises->pdata[i] == current);
        tab = gtk_widget_get_next_sibling(tab);
    }
    for (; tab; tab = gtk_widget_get_next_sibling(tab))
        gtk_widget_hide(tab);
}

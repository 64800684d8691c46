#include "app/gui/exercise/exercise_tabs.h"

#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

static GtkWidget *tab_new(ZpSession *session, const Exercise *exercise, guint number) {
    Status status = status_of_exercise(session, exercise);
    g_autofree char *label = g_strdup_printf("%u", number);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(content), status_image_new(status));
    gtk_box_append(GTK_BOX(content), gtk_label_new(label));

    GtkWidget *tab =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text", exercise->title,
                     "css-classes", (const char *[]){"flat", "small", NULL}, NULL);
    /* Translators: an exercise's number, its title, and a word such as "Passed". */
    g_autofree char *name =
        g_strdup_printf(_("Exercise %u: %s. %s"), number, exercise->title, status_name(status));
    widget_set_name(tab, name);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(tab), "s", exercise->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tab), "win.exercise");
    return tab;
}

void exercise_tabs_fill(GtkBox *tabs, ZpSession *session, const Exercise *current) {
    const GPtrArray *exercises = current->lesson->exercises;
    box_clear(tabs);
    for (guint i = 0; exercises->len > 1 && i < exercises->len; i++) {
        GtkWidget *tab = tab_new(session, exercises->pdata[i], i + 1);
        if (exercises->pdata[i] == current)
            gtk_widget_add_css_class(tab, "current");
        gtk_box_append(tabs, tab);
    }
}

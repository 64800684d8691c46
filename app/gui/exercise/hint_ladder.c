#include "app/gui/exercise/hint_ladder.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/column.h"
#include "app/gui/common/markup.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

struct _ZpHintLadder {
    GtkBox parent_instance;
    GtkBox *rungs;
    GtkWidget *button;
    AdwButtonContent *button_content;
    const HintBook *book;
    const GroupResult *group;
};

G_DEFINE_FINAL_TYPE(ZpHintLadder, zp_hint_ladder, GTK_TYPE_BOX)

static int count_all(ZpHintLadder *self) {
    return self->group && !self->group->passed ? (int)self->group->hints->len : 0;
}

static int count_open(ZpHintLadder *self) {
    if (!self->group)
        return 0;
    int opened = GPOINTER_TO_INT(g_hash_table_lookup(self->book->opened, self->group->id));
    return MIN(opened, count_all(self));
}

static GtkWidget *rung_new(const char *hint) {
    GtkWidget *rung = g_object_new(GTK_TYPE_BOX, "spacing", 9, "focusable", TRUE, NULL);
    GtkWidget *words = markup_paragraph_new(hint, NULL);
    gtk_widget_add_css_class(rung, "hint");
    widget_set_name(rung, gtk_label_get_text(GTK_LABEL(words)));
    gtk_box_append(GTK_BOX(rung),
                   g_object_new(GTK_TYPE_IMAGE, "icon-name", "zp-hint-symbolic", "valign",
                                GTK_ALIGN_START, "margin-top", 2, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(rung), zp_column_new(words));
    return rung;
}

void zp_hint_ladder_show(ZpHintLadder *self, const HintBook *book, const GroupResult *group) {
    self->book = book;
    self->group = group;
    int all = count_all(self), open = count_open(self);
    box_clear(self->rungs);
    for (int i = 0; group && i < open; i++)
        gtk_box_append(self->rungs, rung_new(group->hints->pdata[i]));

    g_autofree char *label = g_strdup_printf(_("Hint %d of %d"), open + 1, all);
    adw_button_content_set_label(self->button_content, all == 1 ? _("Hint") : label);

    gtk_widget_set_visible(self->button, open < all);
    gtk_widget_set_visible(GTK_WIDGET(self->rungs), open > 0);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           open > 0 ||
                               (all > 0 && gtk_widget_is_ancestor(self->button, GTK_WIDGET(self))));
}

void zp_hint_ladder_lend_button(ZpHintLadder *self, GtkBox *row) {
    gtk_box_remove(GTK_BOX(self), self->button);
    gtk_box_prepend(row, self->button);
}

bool zp_hint_ladder_open_next(ZpHintLadder *self) {
    int rung = count_open(self) + 1;
    if (rung > count_all(self))
        return false;
    g_hash_table_insert(self->book->opened, g_strdup(self->group->id), GINT_TO_POINTER(rung));
    zp_session_open_hint(self->book->session, self->book->exercise, self->group->id, rung);
    zp_hint_ladder_show(self, self->book, self->group);
    widget_reveal(GTK_WIDGET(self));
    return true;
}

/* The focus goes to the new hint, which a screen reader then reads out. */
static void on_clicked(ZpHintLadder *self) {
    if (zp_hint_ladder_open_next(self))
        gtk_widget_grab_focus(gtk_widget_get_last_child(GTK_WIDGET(self->rungs)));
}

static void zp_hint_ladder_class_init(ZpHintLadderClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/exercise/hint_ladder.ui");
    gtk_widget_class_bind_template_child(widget, ZpHintLadder, rungs);
    gtk_widget_class_bind_template_child(widget, ZpHintLadder, button);
    gtk_widget_class_bind_template_child(widget, ZpHintLadder, button_content);
    gtk_widget_class_bind_template_callback(widget, on_clicked);
}

static void zp_hint_ladder_init(ZpHintLadder *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

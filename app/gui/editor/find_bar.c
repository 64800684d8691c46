#include "app/gui/editor/find_bar.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"

#include <glib/gi18n-lib.h>

struct _ZpFindBar {
    AdwBin parent_instance;
    GtkEditable *wanted, *replacement;
    GtkLabel *count;
    GtkWidget *replace_row;
    GtkTextView *view;
    GtkSourceSearchContext *search;
};

G_DEFINE_FINAL_TYPE(ZpFindBar, zp_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *buffer_of(ZpFindBar *self) {
    return gtk_text_view_get_buffer(self->view);
}

static void show_count(ZpFindBar *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
    int count = gtk_source_search_context_get_occurrences_count(self->search);
    int place = gtk_source_search_context_get_occurrence_position(self->search, &start, &end);
    g_autofree char *text =
        place > 0
            ? g_strdup_printf(_("%d of %d"), place, count)
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%d match", "%d matches", count), count);
    bool known = count >= 0 && *gtk_editable_get_text(self->wanted);
    gtk_label_set_text(self->count, known ? text : "");
}

typedef enum { SEEK_HERE, SEEK_NEXT, SEEK_PREVIOUS } Seek;

static void seek(ZpFindBar *self, Seek way) {
    GtkTextIter start, end, from;
    gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
    from = way == SEEK_NEXT ? end : start;
    if (way == SEEK_PREVIOUS
            ? gtk_source_search_context_backward(self->search, &from, &start, &end, NULL)
            : gtk_source_search_context_forward(self->search, &from, &start, &end, NULL)) {
        gtk_text_buffer_select_range(buffer_of(self), &start, &end);
        gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(buffer_of(self)), 0.2,
                                     FALSE, 0, 0);
    }
    show_count(self);
}

static void look_for(ZpFindBar *self, const char *text) {
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(self->search),
                                               text);
}

static void on_wanted_changed(ZpFindBar *self) {
    look_for(self, gtk_editable_get_text(self->wanted));
    seek(self, SEEK_HERE);
}

static void find_next(ZpFindBar *self) {
    seek(self, SEEK_NEXT);
}

static void find_previous(ZpFindBar *self) {
    seek(self, SEEK_PREVIOUS);
}

static void replace_one(ZpFindBar *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end);
    gtk_source_search_context_replace(self->search, &start, &end,
                                      gtk_editable_get_text(self->replacement), -1, NULL);
    seek(self, SEEK_NEXT);
}

static void replace_all(ZpFindBar *self) {
    gtk_source_search_context_replace_all(self->search, gtk_editable_get_text(self->replacement),
                                          -1, NULL);
}

static void close_bar(ZpFindBar *self) {
    look_for(self, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
    gtk_widget_hide(GTK_WIDGET(self));
}

static gboolean on_escape(GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                          G_GNUC_UNUSED void *data) {
    close_bar(ZP_FIND_BAR(widget));
    return TRUE;
}

void zp_find_bar_attach(ZpFindBar *self, GtkSourceView *view) {
    self->view = GTK_TEXT_VIEW(view);
    self->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(buffer_of(self)), NULL);
    gtk_source_search_settings_set_wrap_around(gtk_source_search_context_get_settings(self->search),
                                               TRUE);
    signal_follow(self->search, "notify::occurrences-count", show_count, self);
}

void zp_find_bar_open(ZpFindBar *self, bool replacing) {
    GtkTextIter start, end;
    if (gtk_text_buffer_get_selection_bounds(buffer_of(self), &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
        gtk_editable_set_text(self->wanted, selected);
    }
    look_for(self, gtk_editable_get_text(self->wanted));
    gtk_widget_set_visible(self->replace_row, replacing && gtk_text_view_get_editable(self->view));
    gtk_widget_show(GTK_WIDGET(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->wanted));
    gtk_editable_select_region(self->wanted, 0, -1);
}

static void zp_find_bar_dispose(GObject *object) {
    g_clear_object(&ZP_FIND_BAR(object)->search);
    G_OBJECT_CLASS(zp_find_bar_parent_class)->dispose(object);
}

static void zp_find_bar_class_init(ZpFindBarClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_find_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/editor/find_bar.ui");
    gtk_widget_class_bind_template_child(widget, ZpFindBar, wanted);
    gtk_widget_class_bind_template_child(widget, ZpFindBar, replacement);
    gtk_widget_class_bind_template_child(widget, ZpFindBar, count);
    gtk_widget_class_bind_template_child(widget, ZpFindBar, replace_row);
    gtk_widget_class_bind_template_callback(widget, on_wanted_changed);
    gtk_widget_class_bind_template_callback(widget, find_next);
    gtk_widget_class_bind_template_callback(widget, find_previous);
    gtk_widget_class_bind_template_callback(widget, replace_one);
    gtk_widget_class_bind_template_callback(widget, replace_all);
    gtk_widget_class_bind_template_callback(widget, close_bar);
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, on_escape, NULL);
}

static void zp_find_bar_init(ZpFindBar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

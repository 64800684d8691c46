#include "app/gui/lesson/inset.h"

enum { LEAST_WIDTH = 280, FOCUS_MARGIN = 24, LINGER_MILLISECONDS = 100 };

struct _ZpInset {
    GtkWidget parent_instance;
    GtkWidget *child;
    GtkTextChildAnchor *anchor;
    int indent, width, height;
    guint remeasuring;
};

G_DEFINE_FINAL_TYPE(ZpInset, zp_inset, GTK_TYPE_WIDGET)

static void fit(ZpInset *self, GtkTextView *view) {
    int text = gtk_widget_get_width(GTK_WIDGET(view)) - gtk_text_view_get_left_margin(view) -
               gtk_text_view_get_right_margin(view);
    int width = MAX(text - self->indent - 1, LEAST_WIDTH);
    if (width != self->width)
        gtk_widget_queue_resize(GTK_WIDGET(self));
    self->width = width;
}

void zp_inset_fit_all(GtkTextView *view) {
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(view)); child;
         child = gtk_widget_get_next_sibling(child))
        if (ZP_IS_INSET(child))
            fit(ZP_INSET(child), view);
}

static void on_focus_enter(ZpInset *self) {
    GtkTextView *view = GTK_TEXT_VIEW(gtk_widget_get_parent(GTK_WIDGET(self)));
    GtkTextIter place;
    GdkRectangle area, seen;
    gtk_text_buffer_get_iter_at_child_anchor(gtk_text_view_get_buffer(view), &place, self->anchor);
    gtk_text_view_get_line_yrange(view, &place, &area.y, &area.height);
    gtk_text_view_get_visible_rect(view, &seen);
    if (area.y + area.height < seen.y + FOCUS_MARGIN ||
        area.y > seen.y + seen.height - FOCUS_MARGIN)
        gtk_text_view_scroll_to_iter(view, &place, 0, TRUE, 0, 0.5);
}

void zp_inset_insert(GtkTextView *view, GtkTextIter *place, GtkWidget *child, int indent) {
    ZpInset *self = g_object_new(zp_inset_get_type(), NULL);
    self->child = child;
    self->indent = indent;
    self->anchor = gtk_text_buffer_create_child_anchor(gtk_text_view_get_buffer(view), place);
    gtk_widget_set_parent(child, GTK_WIDGET(self));
    fit(self, view);
    gtk_text_view_add_child_at_anchor(view, GTK_WIDGET(self), self->anchor);
    /* Measured now, the cost falls on the caller's slice of time, and not all on the next frame. */
    gtk_widget_get_preferred_size(GTK_WIDGET(self), NULL, &(GtkRequisition){0});
}

/* GTK 4.8 can draw a line at its child's new height while it still places the next line by the old
 * one. Applying a tag that affects size makes it lay the line out again. */
static gboolean remeasure_line(void *data) {
    ZpInset *self = data;
    GtkTextBuffer *text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(gtk_widget_get_parent(data)));
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(text), "inset");
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_child_anchor(text, &start, self->anchor);
    end = start;
    gtk_text_iter_forward_char(&end);
    gtk_text_buffer_apply_tag(
        text, tag ? tag : gtk_text_buffer_create_tag(text, "inset", "rise", 0, NULL), &start, &end);
    self->remeasuring = 0;
    return G_SOURCE_REMOVE;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size,
                    int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline) {
    ZpInset *self = ZP_INSET(widget);
    int least;
    gtk_widget_measure(self->child, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
    *natural = MAX(self->width, least);
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        gtk_widget_measure(self->child, orientation, *natural, NULL, natural, NULL, NULL);
        if (self->height && self->height != *natural && !self->remeasuring)
            self->remeasuring = g_idle_add_full(G_PRIORITY_HIGH, remeasure_line, self, NULL);
        self->height = *natural;
    }
    *minimum = *natural;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    gtk_widget_allocate(ZP_INSET(widget)->child, width, height, baseline, NULL);
}

static gboolean let_go(void *child) {
    g_object_unref(child);
    return G_SOURCE_REMOVE;
}

/* Taking an editor apart is slow, so it waits until the page that replaces this one is drawn. */
static void zp_inset_dispose(GObject *object) {
    ZpInset *self = ZP_INSET(object);
    g_clear_handle_id(&self->remeasuring, g_source_remove);
    if (self->child)
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, LINGER_MILLISECONDS, let_go,
                           g_object_ref(self->child), NULL);
    g_clear_pointer(&self->child, gtk_widget_unparent);
    G_OBJECT_CLASS(zp_inset_parent_class)->dispose(object);
}

static void zp_inset_class_init(ZpInsetClass *class) {
    G_OBJECT_CLASS(class)->dispose = zp_inset_dispose;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

/* The text view round it would take the click too, and with it the focus. */
static gboolean keep_click(G_GNUC_UNUSED GtkEventController *controller, GdkEvent *event) {
    return gdk_event_get_event_type(event) == GDK_BUTTON_PRESS;
}

static void zp_inset_init(ZpInset *self) {
    GtkEventController *clicks = gtk_event_controller_legacy_new();
    g_signal_connect(clicks, "event", G_CALLBACK(keep_click), NULL);
    gtk_widget_add_controller(GTK_WIDGET(self), clicks);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_focus_enter), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "default");
}

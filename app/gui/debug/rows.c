#include "app/gui/debug/rows.h"

#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"

#include <glib/gi18n-lib.h>

/* A long table gets its widgets over several frames. */
enum { MOST_MADE = 20 };

struct Rows {
    GtkWidget *box;
    GtkListBox *list;
    const RowsColumn *columns;
    int count, lacking; /* in this filling: the rows, and those that had no widget */
};

static GtkWidget *line_new(const RowsColumn *columns, bool heading) {
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    for (const RowsColumn *column = columns; column->title; column++) {
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", heading && *column->title ? _(column->title) : "",
                         "xalign", column->right ? 1.0 : 0.0, "hexpand", !column->width,
                         "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
        gtk_widget_set_size_request(label, column->width * 8, -1);
        if (column->style && !heading)
            gtk_widget_add_css_class(label, column->style);
        gtk_box_append(line, label);
    }
    return GTK_WIDGET(line);
}

static void on_activated(G_GNUC_UNUSED GtkListBox *list, GtkWidget *row) {
    const char *action = g_object_get_data(G_OBJECT(row), "action");
    GVariant *target = g_object_get_data(G_OBJECT(row), "target");
    /* The action may fill the table again, which replaces the row's target. */
    g_autoptr(GVariant) held = target ? g_variant_ref(target) : NULL;
    gtk_widget_activate_action_variant(row, action, held);
}

Rows *rows_new(const char *accessible_name, const RowsColumn *columns, const char *empty) {
    Rows *rows = g_new(Rows, 1);
    *rows =
        (Rows){gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), GTK_LIST_BOX(gtk_list_box_new()), columns};
    g_object_set_data_full(G_OBJECT(rows->box), "rows", rows, g_free);
    gtk_widget_add_css_class(rows->box, "debug-rows");
    gtk_list_box_set_selection_mode(rows->list, GTK_SELECTION_NONE);
    g_signal_connect(rows->list, "row-activated", G_CALLBACK(on_activated), NULL);
    widget_set_name(GTK_WIDGET(rows->list), accessible_name);
    GtkWidget *placeholder = paragraph_new(empty, "secondary");
    gtk_widget_add_css_class(placeholder, "placeholder");
    gtk_widget_set_valign(placeholder, GTK_ALIGN_START);
    gtk_list_box_set_placeholder(rows->list, placeholder);

    GtkWidget *heading = line_new(columns, true);
    gtk_widget_add_css_class(heading, "column-titles");
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", rows->list, "scroll-to-focus", TRUE, NULL);
    gtk_box_append(GTK_BOX(rows->box), heading);
    gtk_box_append(GTK_BOX(rows->box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    return rows;
}

GtkWidget *rows_widget(Rows *rows) {
    return rows->box;
}

void rows_set_fills(Rows *rows, bool fills) {
    g_object_set(gtk_widget_get_last_child(rows->box), "vexpand", fills, "vscrollbar-policy",
                 fills ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER, NULL);
}

void rows_add(Rows *rows, const Row *row) {
    GtkListBoxRow *widget = gtk_list_box_get_row_at_index(rows->list, rows->count++);
    g_autoptr(GVariant) target = row->target ? g_variant_ref_sink(row->target) : NULL;
    if (!widget && ++rows->lacking > MOST_MADE)
        return;
    if (!widget) {
        widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line_new(rows->columns, false), NULL);
        gtk_list_box_append(rows->list, GTK_WIDGET(widget));
    }
    g_autoptr(GString) name = g_string_new(NULL);
    GtkWidget *label = gtk_widget_get_first_child(gtk_list_box_row_get_child(widget));
    for (int i = 0; label; i++, label = gtk_widget_get_next_sibling(label)) {
        const char *text = row->cells[i] ? row->cells[i] : "", *title = rows->columns[i].title;
        if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
            gtk_label_set_text(GTK_LABEL(label), text);
        if (*text && *title)
            g_string_append_printf(name, "%s%s: %s", name->len ? ", " : "", _(title), text);
    }
    widget_set_name(GTK_WIDGET(widget), name->str);
    widget_set_style(GTK_WIDGET(widget), "changed", row->marked);
    widget_set_tip(GTK_WIDGET(widget), row->tooltip);
    gtk_list_box_row_set_activatable(widget, row->action != NULL);
    g_object_set_data(G_OBJECT(widget), "action", (void *)row->action);
    g_object_set_data_full(G_OBJECT(widget), "target", g_steal_pointer(&target),
                           (GDestroyNotify)g_variant_unref);
    gtk_widget_show(GTK_WIDGET(widget));
}

void rows_finish(Rows *rows) {
    gtk_widget_set_visible(gtk_widget_get_first_child(rows->box), rows->count > 0);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(rows->list, rows->count++));)
        gtk_widget_hide(GTK_WIDGET(row));
    if (rows->lacking > MOST_MADE)
        widget_after_layout(rows->box, view_refresh);
    rows->count = rows->lacking = 0;
}

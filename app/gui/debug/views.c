#include "app/gui/debug/views.h"

const TraceRow *view_last_row(const Debugger *debugger) {
    size_t count;
    const TraceRow *rows = debugger_trace(debugger, &count);
    return count ? &rows[count - 1] : NULL;
}

GVariant *view_line_target(const ProgramRange *range) {
    return range ? g_variant_new("(si)", range->call_site.file, range->call_site.line) : NULL;
}

GtkWidget *view_column_new(GtkWidget *first, ...) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    gtk_widget_add_css_class(column, "debug-view");
    va_list children;
    va_start(children, first);
    for (GtkWidget *child = first; child; child = va_arg(children, GtkWidget *))
        gtk_box_append(GTK_BOX(column), child);
    va_end(children);
    return column;
}

void view_refresh(GtkWidget *widget) {
    gtk_widget_activate_action(widget, "debug.refresh", NULL);
}

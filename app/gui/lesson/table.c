#include "app/gui/lesson/table.h"

#include "app/gui/common/markup.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

/* A cell this short reads better whole than broken over lines. */
enum { UNBROKEN_LENGTH = 14 };

GtkWidget *table_new(const GPtrArray *rows) {
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "overflow", GTK_OVERFLOW_HIDDEN,
                                   "accessible-role", GTK_ACCESSIBLE_ROLE_TABLE, NULL);
    widget_set_name(grid, _("Table"));
    gtk_widget_add_css_class(grid, "lesson-table");
    for (guint row = 0; rows && row < rows->len; row++) {
        char **cells = rows->pdata[row];
        for (int column = 0; cells[column]; column++) {
            GtkWidget *cell = markup_paragraph_new(cells[column], row == 0       ? "head"
                                                                  : row % 2 == 0 ? "even"
                                                                                 : NULL);
            GtkLabel *label = GTK_LABEL(cell);
            gtk_label_set_yalign(label, 0);
            if (g_utf8_strlen(gtk_label_get_text(label), -1) <= UNBROKEN_LENGTH)
                g_object_set(label, "wrap", FALSE, "width-chars", -1, NULL);
            gtk_grid_attach(GTK_GRID(grid), cell, column, (int)row, 1, 1);
        }
    }
    return grid;
}

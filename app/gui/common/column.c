#include "app/gui/common/column.h"

struct _ZpColumn {
    AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE(ZpColumn, zp_column, ADW_TYPE_BIN)

static GtkSizeRequestMode request_mode(G_GNUC_UNUSED GtkWidget *widget) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, G_GNUC_UNUSED int *minimum_baseline,
                    G_GNUC_UNUSED int *natural_baseline) {
    gtk_widget_measure(adw_bin_get_child(ADW_BIN(widget)), orientation,
                       orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural,
                       NULL, NULL);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
    gtk_widget_allocate(adw_bin_get_child(ADW_BIN(widget)), width, height, baseline, NULL);
}

GtkWidget *zp_column_new(GtkWidget *child) {
    return g_object_new(ZP_TYPE_COLUMN, "child", child, NULL);
}

static void zp_column_class_init(G_GNUC_UNUSED ZpColumnClass *class) {
}

static void zp_column_init(ZpColumn *self) {
    gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                  gtk_custom_layout_new(request_mode, measure, allocate));
}

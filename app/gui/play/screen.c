#include "app/gui/play/screen.h"

#include "engine/nes/nes.h"

#include <math.h>

struct _ZpScreen {
    GtkWidget parent_instance;
    uint32_t *pixels;
};

G_DEFINE_FINAL_TYPE(ZpScreen, zp_screen, GTK_TYPE_WIDGET)

enum { ROW_BYTES = NES_WIDTH * sizeof(uint32_t), PICTURE_BYTES = NES_HEIGHT * ROW_BYTES };

void zp_screen_show(ZpScreen *self, const uint32_t *pixels) {
    if (pixels && memcmp(self->pixels, pixels, PICTURE_BYTES) == 0)
        return;
    if (pixels)
        memcpy(self->pixels, pixels, PICTURE_BYTES);
    else
        memset(self->pixels, 0, PICTURE_BYTES);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* GTK 4.8 can only blur a texture as it scales it, so this goes through cairo. */
static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    double width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    int density = gtk_widget_get_scale_factor(widget);
    double fit = MIN(width / NES_WIDTH, height / NES_HEIGHT) * density;
    double scale = (fit >= 2 ? floor(fit) : fit) / density;
    graphene_rect_t area = GRAPHENE_RECT_INIT(floor((width - NES_WIDTH * scale) / 2),
                                              floor((height - NES_HEIGHT * scale) / 2),
                                              floor(NES_WIDTH * scale), floor(NES_HEIGHT * scale));

    cairo_surface_t *picture = cairo_image_surface_create_for_data(
        (uint8_t *)ZP_SCREEN(widget)->pixels, CAIRO_FORMAT_RGB24, NES_WIDTH, NES_HEIGHT, ROW_BYTES);
    cairo_t *canvas = gtk_snapshot_append_cairo(snapshot, &area);
    cairo_translate(canvas, area.origin.x, area.origin.y);
    cairo_scale(canvas, scale, scale);
    cairo_set_source_surface(canvas, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(canvas), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(canvas), CAIRO_EXTEND_PAD);
    cairo_paint(canvas);
    cairo_destroy(canvas);
    cairo_surface_destroy(picture);
}

static void measure(G_GNUC_UNUSED GtkWidget *widget, GtkOrientation orientation,
                    G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline) {
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? NES_WIDTH : NES_HEIGHT;
}

static void zp_screen_finalize(GObject *object) {
    g_free(ZP_SCREEN(object)->pixels);
    G_OBJECT_CLASS(zp_screen_parent_class)->finalize(object);
}

static void zp_screen_class_init(ZpScreenClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_screen_finalize;
    widget->snapshot = snapshot;
    widget->measure = measure;
    gtk_widget_class_set_css_name(widget, "screen");
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_IMG);
}

static void zp_screen_init(ZpScreen *self) {
    self->pixels = g_malloc0(PICTURE_BYTES);
}

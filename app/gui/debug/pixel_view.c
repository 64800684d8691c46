#include "app/gui/debug/pixel_view.h"

#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"

#include <math.h>

struct _ZpPixelView {
    GtkWidget parent_instance;
    PixelLayout layout;
    uint32_t *pixels;
    Cell cell;   /* under the pointer, or else the chosen one */
    Cell chosen; /* by a click, a key or the owner */
    double pointer_x, pointer_y;
};

G_DEFINE_FINAL_TYPE(ZpPixelView, zp_pixel_view, GTK_TYPE_WIDGET)

enum { LEAST_CURSOR = 9, LONG_STRIDE = 8 };

static guint changed_signal, activated_signal;

static graphene_rect_t picture_area(ZpPixelView *self) {
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    if (self->layout.stretches)
        return GRAPHENE_RECT_INIT(0, 0, width, height);
    double fit = MIN(width / self->layout.width, height / self->layout.height);
    double scale = fit >= 2 ? floor(fit) : fit;
    double across = floor(self->layout.width * scale), down = floor(self->layout.height * scale);
    return GRAPHENE_RECT_INIT(floor((width - across) / 2), floor((height - down) / 2), across,
                              down);
}

void canvas_stroke_outlined(cairo_t *canvas, double red, double green, double blue) {
    cairo_set_source_rgba(canvas, 0, 0, 0, 0.8);
    cairo_set_line_width(canvas, 3.5);
    cairo_stroke_preserve(canvas);
    cairo_set_source_rgb(canvas, red, green, blue);
    cairo_set_line_width(canvas, 1.5);
    cairo_stroke(canvas);
}

static void draw_cursor(ZpPixelView *self, cairo_t *canvas, double scale_x, double scale_y) {
    double width = self->layout.cell_width * scale_x, height = self->layout.cell_height * scale_y;
    double across = MAX(width, LEAST_CURSOR), down = MAX(height, LEAST_CURSOR);
    cairo_rectangle(canvas, (self->cell.column + 0.5) * width - across / 2,
                    (self->cell.row + 0.5) * height - down / 2, across, down);
    canvas_stroke_outlined(canvas, 1, 1, 1);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    ZpPixelView *self = ZP_PIXEL_VIEW(widget);
    const PixelLayout *layout = &self->layout;
    graphene_rect_t area = picture_area(self);
    if (area.size.width < 1 || area.size.height < 1)
        return;
    double scale_x = area.size.width / layout->width, scale_y = area.size.height / layout->height;
    cairo_surface_t *picture =
        cairo_image_surface_create_for_data((uint8_t *)self->pixels, CAIRO_FORMAT_RGB24,
                                            layout->width, layout->height, layout->width * 4);
    cairo_t *canvas = gtk_snapshot_append_cairo(snapshot, &area);
    cairo_translate(canvas, area.origin.x, area.origin.y);
    cairo_save(canvas);
    cairo_scale(canvas, scale_x, scale_y);
    cairo_set_source_surface(canvas, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(canvas),
                             scale_x < 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(canvas), CAIRO_EXTEND_PAD);
    cairo_paint(canvas);
    cairo_restore(canvas);
    if (layout->overlay)
        layout->overlay(layout->data, canvas, scale_x, scale_y);
    if (layout->cell_width)
        draw_cursor(self, canvas, scale_x, scale_y);
    cairo_destroy(canvas);
    cairo_surface_destroy(picture);
}

uint32_t *zp_pixel_view_edit(ZpPixelView *self) {
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return self->pixels;
}

Cell zp_pixel_view_get_cell(ZpPixelView *self) {
    return self->cell;
}

static void show_cell(ZpPixelView *self, Cell cell) {
    const PixelLayout *layout = &self->layout;
    self->cell.column = CLAMP(cell.column, 0, layout->width / layout->cell_width - 1);
    self->cell.row = CLAMP(cell.row, 0, layout->height / layout->cell_height - 1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
}

void zp_pixel_view_set_cell(ZpPixelView *self, Cell cell) {
    show_cell(self, cell);
    self->chosen = self->cell;
}

double zp_pixel_view_get_density(ZpPixelView *self) {
    return self->layout.width / MAX(picture_area(self).size.width, 1.0) / self->layout.cell_width;
}

static void point_at(ZpPixelView *self, double x, double y) {
    graphene_rect_t area = picture_area(self);
    const PixelLayout *layout = &self->layout;
    if (!layout->cell_width || area.size.width < 1 || area.size.height < 1)
        return;
    double column = (x - area.origin.x) / area.size.width * layout->width / layout->cell_width;
    double row = (y - area.origin.y) / area.size.height * layout->height / layout->cell_height;
    show_cell(self, (Cell){(int)floor(column), (int)floor(row)});
}

static void on_enter(ZpPixelView *self, double x, double y) {
    self->pointer_x = x;
    self->pointer_y = y;
}

/* A pointer that only lies there is also reported, whenever the layout changes. */
static void on_motion(ZpPixelView *self, double x, double y) {
    if (x != self->pointer_x || y != self->pointer_y)
        point_at(self, x, y);
    on_enter(self, x, y);
}

static void on_leave(ZpPixelView *self) {
    if (self->layout.cell_width && gtk_widget_get_mapped(GTK_WIDGET(self)))
        show_cell(self, self->chosen);
}

static void on_pressed(ZpPixelView *self, G_GNUC_UNUSED int presses, double x, double y) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
    point_at(self, x, y);
    self->chosen = self->cell;
    g_signal_emit(self, activated_signal, 0, TRUE);
}

static gboolean on_key(ZpPixelView *self, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers) {
    int stride = modifiers & GDK_SHIFT_MASK ? LONG_STRIDE : 1;
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    bool activates = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space;
    if (!self->layout.cell_width || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (activates)
        g_signal_emit(self, activated_signal, 0, FALSE);
    else if (across || down)
        zp_pixel_view_set_cell(
            self, (Cell){self->cell.column + across * stride, self->cell.row + down * stride});
    return activates || across || down;
}

void zp_pixel_view_set_layout(ZpPixelView *self, PixelLayout layout) {
    self->layout = layout;
    self->cell = self->chosen = (Cell){0};
    g_free(self->pixels);
    self->pixels = g_new0(uint32_t, layout.width * layout.height);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

ZpPixelView *zp_pixel_view_new(const char *accessible_name, PixelLayout layout) {
    ZpPixelView *self = g_object_new(zp_pixel_view_get_type(), "focusable", TRUE, NULL);
    widget_set_name(GTK_WIDGET(self), accessible_name);
    zp_pixel_view_set_layout(self, layout);
    return self;
}

static void zp_pixel_view_finalize(GObject *object) {
    g_free(ZP_PIXEL_VIEW(object)->pixels);
    G_OBJECT_CLASS(zp_pixel_view_parent_class)->finalize(object);
}

static void zp_pixel_view_class_init(ZpPixelViewClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_pixel_view_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "pixels");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    changed_signal = signal_new(class, "cell-changed");
    activated_signal = signal_new(class, "cell-activated", G_TYPE_BOOLEAN);
}

static void listen(ZpPixelView *self, void *controller, const char *signal, GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void zp_pixel_view_init(ZpPixelView *self) {
    GtkEventController *pointer = gtk_event_controller_motion_new();
    g_signal_connect_swapped(pointer, "enter", G_CALLBACK(on_enter), self);
    g_signal_connect_swapped(pointer, "leave", G_CALLBACK(on_leave), self);
    listen(self, pointer, "motion", G_CALLBACK(on_motion));
    listen(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
}

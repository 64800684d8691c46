/* A small picture, scaled to fit with crisp pixels. Where it has cells, a click or the arrow keys
 * choose one, and the pointer shows another for as long as it is there.
 *
 * Signals: "cell-changed"; "cell-activated" (gboolean by_pointer), for a click or Enter. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdint.h>

G_DECLARE_FINAL_TYPE(ZpPixelView, zp_pixel_view, ZP, PIXEL_VIEW, GtkWidget)

typedef struct {
    int width, height;
    int cell_width, cell_height; /* in pixels; 0 for a picture with no cells */
    bool stretches;              /* it fills the widget, whatever its shape */
    /* May be NULL. Draws over the picture, in the widget's units from the picture's corner. */
    void (*overlay)(void *data, cairo_t *canvas, double scale_x, double scale_y);
    void *data;
} PixelLayout;

ZpPixelView *zp_pixel_view_new(const char *accessible_name, PixelLayout layout);

/* Starts afresh, with black pixels. */
void zp_pixel_view_set_layout(ZpPixelView *self, PixelLayout layout);

/* Rows of 0xFFRRGGBB to fill in. They are drawn once the caller is back in the main loop. */
uint32_t *zp_pixel_view_edit(ZpPixelView *self);

typedef struct {
    int column, row;
} Cell;

Cell zp_pixel_view_get_cell(ZpPixelView *self);
void zp_pixel_view_set_cell(ZpPixelView *self, Cell cell);

/* How many cells one unit of the widget's width is. */
double zp_pixel_view_get_density(ZpPixelView *self);

/* Strokes the canvas's path so that it shows on any colour. */
void canvas_stroke_outlined(cairo_t *canvas, double red, double green, double blue);

/* How code and prose look in every window: the ca65 colours, light or dark, and the zoom. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define RESOURCE_PATH "/org/zeropage/ZeroPage"

enum { ZOOM_LEAST = 70, ZOOM_NORMAL = 100, ZOOM_MOST = 250, ZOOM_STEP = 10 };

/* Call once, when the display is open. */
void appearance_init(void);

/* Gives `buffer` the ca65 language, and colours that follow light and dark for as long as it
 * lives. */
void appearance_colour_source(GtkSourceBuffer *buffer);

/* The text size, in percent, of each widget with the style class "zoomable". It is clamped. */
void appearance_set_zoom(int percent);
int appearance_get_zoom(void);

/* One step "in" or "out", or "reset". Returns the new size. */
int appearance_step_zoom(const char *way);

/* "light", "dark" or "system". */
void appearance_set_style(const char *style);

/* A colour that the style sheet names, such as "accent_color", as it now applies to `widget`. */
GdkRGBA appearance_colour(GtkWidget *widget, const char *name);

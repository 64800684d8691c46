/* The console's picture, with square, crisp pixels. */
#pragma once

#include <gtk/gtk.h>
#include <stdint.h>

#define ZP_TYPE_SCREEN (zp_screen_get_type())
G_DECLARE_FINAL_TYPE(ZpScreen, zp_screen, ZP, SCREEN, GtkWidget)

/* Copies 240 rows of 256 pixels, as nes_rgb gives them. NULL makes the picture black. The widget
 * asks for 256 x 240, and fills what it is given with the largest whole multiple; only below
 * double size does it take a fraction. */
void zp_screen_show(ZpScreen *self, const uint32_t *pixels);

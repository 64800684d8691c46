/* Holds wrapping text. A viewport, a paned and a horizontal box each ask how wide a child must be
 * to fit their height, which GTK answers by laying all the text out at a dozen widths. This does
 * not pass the question on. */
#pragma once

#include <adwaita.h>

#define ZP_TYPE_COLUMN (zp_column_get_type())
G_DECLARE_FINAL_TYPE(ZpColumn, zp_column, ZP, COLUMN, AdwBin)

GtkWidget *zp_column_new(GtkWidget *child);

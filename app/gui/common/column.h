/* Goes between a viewport and wrapping text. A viewport asks how wide its child must be to fit its
 * height, which GTK answers by laying all the text out at a dozen widths. This does not ask. */
#pragma once

#include <adwaita.h>

#define ZP_TYPE_COLUMN (zp_column_get_type())
G_DECLARE_FINAL_TYPE(ZpColumn, zp_column, ZP, COLUMN, AdwBin)

/* A generated course before it is written: each lesson, its exercises, its diagram and its proof.
 */
#pragma once

#include "app/core/generation.h"

#include <gtk/gtk.h>

#define ZP_TYPE_PREVIEW (zp_preview_get_type())
G_DECLARE_FINAL_TYPE(ZpPreview, zp_preview, ZP, PREVIEW, GtkBox)

/* Takes over `lessons`, from generation_preview(). Each page stays where it was scrolled to. */
void zp_preview_show(ZpPreview *self, GPtrArray *lessons);

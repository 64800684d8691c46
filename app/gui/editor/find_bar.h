/* Find and replace in a source view. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>
#include <stdbool.h>

#define ZP_TYPE_FIND_BAR (zp_find_bar_get_type())
G_DECLARE_FINAL_TYPE(ZpFindBar, zp_find_bar, ZP, FIND_BAR, AdwBin)

/* Call once. The view must outlive the bar. */
void zp_find_bar_attach(ZpFindBar *self, GtkSourceView *view);

/* Shows the bar and takes the focus, starting from the selected text. Escape hides it. */
void zp_find_bar_open(ZpFindBar *self, bool replacing);

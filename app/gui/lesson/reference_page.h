/* The 6502 and NES reference, as an index and a page for each entry. */
#pragma once

#include <gtk/gtk.h>

#define ZP_TYPE_REFERENCE_PAGE (zp_reference_page_get_type())
G_DECLARE_FINAL_TYPE(ZpReferencePage, zp_reference_page, ZP, REFERENCE_PAGE, GtkBox)

/* Shows the entry of that name, or the index if there is none. */
void zp_reference_page_show(ZpReferencePage *self, const char *name);

/* Search over the lessons and the reference, in the sidebar.
 *
 * Signals: "found" (const SearchHit *), when one is chosen; "stopped". */
#pragma once

#include "content/search.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ZpSearchPanel, zp_search_panel, ZP, SEARCH_PANEL, GtkBox)

ZpSearchPanel *zp_search_panel_new(const Course *course);

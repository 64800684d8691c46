/* Errors and warnings, each with its fix and a way to its line.
 *
 * Signal: "line-activated" (const char *file, int line). */
#pragma once

#include "engine/base/diagnostic.h"

#include <gtk/gtk.h>

#define ZP_TYPE_DIAGNOSTIC_LIST (zp_diagnostic_list_get_type())
G_DECLARE_FINAL_TYPE(ZpDiagnosticList, zp_diagnostic_list, ZP, DIAGNOSTIC_LIST, GtkBox)

/* Shows the first few, and hides itself when there are none. Places in the file `home`, which may
 * be NULL, are given without its name. */
void zp_diagnostic_list_show(ZpDiagnosticList *self, const Diagnostics *list, const char *home);

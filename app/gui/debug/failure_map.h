/* A picture of a routine's inputs, with the failing cases marked.
 *
 * Signal: "case-activated" (const Case *), for a click or Enter. */
#pragma once

#include "engine/check/verdict.h"

#include <gtk/gtk.h>

#define ZP_TYPE_FAILURE_MAP (zp_failure_map_get_type())
G_DECLARE_FINAL_TYPE(ZpFailureMap, zp_failure_map, ZP, FAILURE_MAP, GtkBox)

/* Adds the axes' ranges and a legend, for where there is room. Call it before the first show. */
void zp_failure_map_make_large(ZpFailureMap *self);

/* Takes a reference to the verdict, and hides itself when that is NULL or has no map. The cursor
 * starts at `which`, or at the verdict's counterexample where that is NULL. */
void zp_failure_map_show(ZpFailureMap *self, Verdict *verdict, const Case *which);

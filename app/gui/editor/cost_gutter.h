/* The gutter column that gives each line's bytes and cycles. */
#pragma once

#include "engine/asm/program.h"

#include <gtksourceview/gtksource.h>

G_DECLARE_FINAL_TYPE(ZpCostGutter, zp_cost_gutter, ZP, COST_GUTTER, GtkSourceGutterRendererText)

/* Adds one to the view, which owns it. */
ZpCostGutter *zp_cost_gutter_attach(GtkSourceView *view);

/* Shows the costs that `program` has in the file `path`, for as long as no line is added or
 * removed. NULL shows none. */
void zp_cost_gutter_set_program(ZpCostGutter *self, const Program *program, const char *path);

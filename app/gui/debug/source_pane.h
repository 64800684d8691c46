/* The code that a debugger is in: any of its program's files, or a disassembly where there is no
 * source. It keeps the breakpoints, by file and line, from one debugger to the next. */
#pragma once

#include "engine/debug/debugger.h"

#include <gtk/gtk.h>

#define ZP_TYPE_SOURCE_PANE (zp_source_pane_get_type())
G_DECLARE_FINAL_TYPE(ZpSourcePane, zp_source_pane, ZP, SOURCE_PANE, GtkBox)

/* The debugger must last until the next call, and may be NULL. The line of `failure`, which may be
 * NULL, is underlined with its reason. */
void zp_source_pane_open(ZpSourcePane *self, Debugger *debugger, const Counterexample *failure);

/* Call once, before the first open. The file `home`, which may be NULL, is listed first. It takes a
 * reference to `breakpoints`, a table from a path to a GArray of lines, and keeps that up to date.
 */
void zp_source_pane_set_up(ZpSourcePane *self, const char *home, GHashTable *breakpoints);

/* Shows the line that runs next, or at the end the one that ran last. */
void zp_source_pane_follow(ZpSourcePane *self);

/* Takes the arrow away, for as long as the program runs. */
void zp_source_pane_hide_arrow(ZpSourcePane *self);

/* Puts the cursor on a line of one of the program's files. */
void zp_source_pane_show_line(ZpSourcePane *self, const char *file, int line);

/* Where the cursor is. The file, which is the pane's, is NULL in a disassembly. */
Span zp_source_pane_get_cursor(ZpSourcePane *self);

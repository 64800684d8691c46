/* The views of a debugger, of which the workbench shows one at a time.
 *
 * A view asks for things through the workbench's actions:
 *     debug.refresh                show this view again
 *     debug.seek (t)               go to a moment
 *     debug.show-line ((si))       show a file's line
 *     debug.toggle-watchpoint (s)
 *     debug.seek-misuse (u)
 *     debug.hold (u)               hold these buttons on the first pad
 *     debug.take-pad               give the keyboard to the game */
#pragma once

#include "app/gui/debug/rows.h"
#include "engine/debug/debugger.h"

#include <gtk/gtk.h>

typedef struct {
    const char *name;
    const char *title; /* untranslated */
    bool needs_console;
    bool follows_play; /* it is cheap enough to show again as a game runs */
    size_t state_size;
    /* `state` starts as zeros, and lasts as long as the widget. */
    GtkWidget *(*create)(void *state);
    void (*show)(void *state, Debugger *debugger);
} DebugView;

extern const DebugView variables_view, stack_view, trace_view, memory_view, watch_view, timing_view,
    screen_view, sprites_view, background_view, tiles_view, findings_view;

/* What the views share. */

/* The row that has just run, or NULL. */
const TraceRow *view_last_row(const Debugger *debugger);

/* A target for debug.show-line, or NULL for no source. */
GVariant *view_line_target(const ProgramRange *range);

/* The latest instructions, as a table. */
Rows *view_trace_new(void);
void view_trace_show(Rows *table, const Debugger *debugger);

/* A vertical box of these, which end with NULL, with the margins of a view. */
GtkWidget *view_column_new(GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;

/* A handler, for g_signal_connect, that has the view shown again. */
void view_refresh(GtkWidget *widget);

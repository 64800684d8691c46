/* The debugger's page. Each call here puts it over the lesson and the editor, in the window of the
 * widget that asks; Escape goes back. Breakpoints are kept from one visit to the next, for as
 * long as the title is the same. */
#pragma once

#include "content/exercise.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *widget;
    const char *title;
    /* Called as edit(widget, const char *file, int line), once the workbench has closed, when the
     * student asks to edit a line. */
    GCallback edit;
    const char *home;  /* the student's own file among many, or NULL */
    GHashTable *files; /* what a handed-in answer includes, as an Attempt has it; or NULL */
} DebugOrigin;

/* Takes over the debugger. */
void workbench_open(const DebugOrigin *origin, Debugger *debugger);

/* Opens an answer to a code exercise at `which`, or else at `failure`, or else at its first case or
 * scenario. `verdict`, `which` and `failure` may each be NULL. An answer that cannot be run gets a
 * toast. */
void workbench_open_answer(const DebugOrigin *origin, const Exercise *exercise, const char *answer,
                           Verdict *verdict, const Case *which, const Counterexample *failure);

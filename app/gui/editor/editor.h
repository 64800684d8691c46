/* A ca65 editor: colours, underlined mistakes, bytes and cycles, help, completion, find and
 * replace, and the marks of a debugger. It knows nothing of exercises, and assembles nothing: its
 * owner hands it what a build of its text gave. Lines count from 1.
 *
 * With the property "inline" it is as tall as its text, to sit in a page that scrolls; it then has
 * only line numbers in its gutter, its help is a tooltip, and Tab moves the focus.
 *
 * Signals: "edited", when the text changes other than by zp_editor_load; "breakpoints-changed";
 * "line-activated" (const char *file, int line), for a definition in another file, which with no
 * handler opens in a window to be read. */
#pragma once

#include "engine/asm/program.h"

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define ZP_TYPE_EDITOR (zp_editor_get_type())
G_DECLARE_FINAL_TYPE(ZpEditor, zp_editor, ZP, EDITOR, GtkBox)

/* Starts afresh on a file, with no undo history and no marks. `path` is its name in the spans of
 * diagnostics and programs. */
void zp_editor_load(ZpEditor *self, const char *path, const char *text);

/* Replaces all the text, as one edit that can be undone. */
void zp_editor_replace(ZpEditor *self, const char *text);

/* The same, but it touches only what differs, and leaves the focus and the scroll alone. */
void zp_editor_patch(ZpEditor *self, const char *text);

/* The caller frees it. */
char *zp_editor_dup_text(ZpEditor *self);
const char *zp_editor_get_path(ZpEditor *self);

/* For gtk_text_view_set_editable and the like. Its accessible name starts as "Code". */
GtkSourceView *zp_editor_get_view(ZpEditor *self);

/* Underlines those of `diagnostics` that lie in this file, in place of the last. May be NULL. */
void zp_editor_set_diagnostics(ZpEditor *self, const Diagnostics *diagnostics);

/* Takes a reference to a build of the present text, for costs and symbols. With NULL, for text that
 * does not build, the last program's symbols stay in use. */
void zp_editor_set_program(ZpEditor *self, Program *program);

/* Both put the cursor there and scroll to it, and the second takes the focus. Column 0 is the
 * line's first word. */
void zp_editor_set_cursor(ZpEditor *self, int line, int column);
void zp_editor_go_to(ZpEditor *self, int line, int column);

/* Marks the line that runs next and scrolls to it; 0 for none. */
void zp_editor_set_current_line(ZpEditor *self, int line);

/* Once allowed, a click in the gutter or F9 toggles a breakpoint. They move with their lines. */
void zp_editor_allow_breakpoints(ZpEditor *self);
void zp_editor_set_breakpoint(ZpEditor *self, int line, bool set); /* emits no signal */
GArray *zp_editor_dup_breakpoints(ZpEditor *self);                 /* int, in rising order */

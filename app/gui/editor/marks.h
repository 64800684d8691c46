/* What an editor draws over its text: underlined mistakes, breakpoints and the current line. Lines
 * and columns count from 1. */
#pragma once

#include "engine/base/diagnostic.h"

#include <gtksourceview/gtksource.h>

#define MARK_BREAKPOINT "breakpoint"
#define MARK_CURRENT "current"

/* Call once for each view, before the rest. */
void marks_attach(GtkSourceView *view);

/* The nearest place that exists. Column 0 is the line's first word. */
GtkTextIter marks_place(GtkTextBuffer *buffer, int line, int column);

/* The buffer owns the result. */
GtkTextMark *marks_add(GtkTextBuffer *buffer, const char *kind, int line);

/* Returns whether the line had one. */
bool marks_remove(GtkTextBuffer *buffer, const char *kind, int line);

/* A NULL `kind` clears every kind. */
void marks_clear(GtkTextBuffer *buffer, const char *kind);

/* The marked lines, as int. The caller unrefs them. */
GArray *marks_lines(GtkTextBuffer *buffer, const char *kind);

/* Shows the errors and warnings that lie in `path`, in place of the last. */
void marks_show_diagnostics(GtkTextBuffer *buffer, const char *path, const Diagnostics *list);

/* What is wrong on the line of `place`, as Pango markup, or NULL. The caller frees it. */
char *marks_describe(const GtkTextIter *place);

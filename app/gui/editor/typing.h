/* Conveniences of typing assembly. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Makes a new line keep the indentation above it, and start indented after a label. */
void typing_attach(GtkSourceView *view);

/* Turns the selected lines into comments, or back if they all are. */
void typing_toggle_comment(GtkSourceView *view);

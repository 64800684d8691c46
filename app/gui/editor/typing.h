/* Conveniences of typing assembly. */
#pragma once

#include <gtksourceview/gtksource.h>

/* Makes Return line the next statement up with the last, move an instruction that was typed at the
 * margin into line, and move an indented label to the margin. */
void typing_attach(GtkSourceView *view);

/* Turns the selected lines into comments, or back if they all are. */
void typing_toggle_comment(GtkSourceView *view);

/* Short Markdown in a label: a task, a hint, a table's cell. */
#pragma once

#include <gtk/gtk.h>

/* Pango markup, which the caller frees. Whatever `markdown` holds, its text stays text. */
char *markup_from_markdown(const char *markdown);

/* As paragraph_new, from Markdown. */
GtkWidget *markup_paragraph_new(const char *markdown, const char *style);

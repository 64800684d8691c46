/* Short Markdown in a label: a task, a hint, a table's cell. */
#pragma once

#include <gtk/gtk.h>

/* Pango markup, which the caller frees. Whatever `markdown` holds, its text stays text. */
char *markup_from_markdown(const char *markdown);

/* The same for a message, in which only `backticks` mean anything. */
char *markup_from_message(const char *message);

/* As label_show, from such a message. Returns the label. */
GtkWidget *markup_show_message(GtkWidget *label, const char *message);

/* As paragraph_new, from Markdown. */
GtkWidget *markup_paragraph_new(const char *markdown, const char *style);

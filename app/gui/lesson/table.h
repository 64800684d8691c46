/* A lesson's table. */
#pragma once

#include <gtk/gtk.h>

/* `rows` is as markdown_table gives them. */
GtkWidget *table_new(const GPtrArray *rows);

/* A lesson's pictures, which are read or made off the UI thread. */
#pragma once

#include "app/gui/lesson/page.h"

#include <gtk/gtk.h>

/* Shows its alt text until the picture comes, and if it cannot. `lesson` may be NULL. */
GtkWidget *figure_new_for_image(const Lesson *lesson, cmark_node *node);

/* A screen block of `page`, with a button that plays it. */
GtkWidget *figure_new_for_screen(Page *page, const Block *block);

/* A few lines in a lesson that the student changes and runs. */
#pragma once

#include "content/course.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ZpSnippetCard, zp_snippet_card, ZP, SNIPPET_CARD, GtkBox)

GtkWidget *zp_snippet_card_new(const Course *course, const char *source);

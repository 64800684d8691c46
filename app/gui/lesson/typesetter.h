/* Sets Markdown into a text view, one block at a time, and draws the panels behind code and notes.
 */
#pragma once

#include "app/gui/common/session.h"
#include "app/gui/lesson/page.h"

#include <gtk/gtk.h>

typedef struct Typesetter Typesetter;

/* It must not outlive the view. */
Typesetter *typesetter_new(GtkTextView *view);
void typesetter_free(Typesetter *setter);

/* Each adds to the end of the text. `node` is a child of the page's root. */
void typesetter_add_block(Typesetter *setter, ZpSession *session, Page *page, cmark_node *node);
void typesetter_add_kicker(Typesetter *setter, const char *text);
void typesetter_add_widget(Typesetter *setter, GtkWidget *widget);

void typesetter_clear(Typesetter *setter);

/* Where the link at `place` leads, or NULL. */
const char *typesetter_link_at(Typesetter *setter, const GtkTextIter *place);

/* Call it when the theme has changed. */
void typesetter_recolour(Typesetter *setter);

/* Draws in buffer coordinates, for GtkTextView's layer below the text. */
void typesetter_draw_panels(Typesetter *setter, GtkSnapshot *snapshot);

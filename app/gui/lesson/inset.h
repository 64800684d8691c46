/* Holds a widget in a text view, as wide as the text. Left alone, it would get its least width. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ZpInset, zp_inset, ZP, INSET, GtkWidget)

/* Puts `child` at `place`, which then lies after it. `indent` is how much narrower than the view's
 * text it is. The view scrolls to it when it takes the focus. */
void zp_inset_insert(GtkTextView *view, GtkTextIter *place, GtkWidget *child, int indent);

/* Fits a view's insets to its present width. */
void zp_inset_fit_all(GtkTextView *view);

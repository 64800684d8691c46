/* Small things that many views need. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

/* A label that wraps and starts at the left. `style` is a style class, or NULL. */
GtkWidget *paragraph_new(const char *text, const char *style);

/* Sets a label's text, and hides the label when that is NULL or empty. */
void label_show(GtkLabel *label, const char *text);

void box_clear(GtkBox *box);
void list_box_clear(GtkListBox *list);

/* Gives `widget` the style class `chosen`, which may be NULL, and none of the others in `choices`,
 * which ends with NULL. */
void widget_choose_style(GtkWidget *widget, const char *const *choices, const char *chosen);

void widget_set_style(GtkWidget *widget, const char *style, bool set);

/* A tooltip, which may be NULL, for widgets that are many or often change. GTK's own call waits for
 * the X server to say where the pointer is. */
void widget_set_tip(GtkWidget *widget, const char *text);

void widget_set_name(GtkWidget *widget, const char *accessible_name);

/* Calls `act` once `widget` has been laid out and drawn as it now is, unless it is gone by then. */
void widget_after_layout(GtkWidget *widget, void (*act)(GtkWidget *widget));

/* Once `widget` is laid out, scrolls the GtkScrolledWindow round it to show it, or at least its
 * end. */
void widget_reveal(GtkWidget *widget);

/* Scrolls to `mark`: to `align` of the way down the view, or with a negative one only as far as it
 * takes. Unlike GTK's own call, this is right for a view that is not laid out yet. */
void text_view_scroll(GtkTextView *view, GtkTextMark *mark, double align);

/* Shows a toast in the nearest AdwToastOverlay round `widget`, or in an AdwApplicationWindow's
 * content. The text is never markup. The overlay owns the result, which may be given a button. */
AdwToast *widget_toast(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A dialog for a failure that needs more room, or more attention, than a toast has. `widget`
 * may be NULL. */
void widget_alert(GtkWidget *widget, const char *heading, const char *body);

/* Presents a dialog whose first response, "close", has the label `cancel`. The caller adds more. */
AdwMessageDialog *widget_ask(GtkWidget *widget, const char *heading, const char *body,
                             const char *cancel);

/* Asks for a file or folder, and calls back with its path unless the person cancels or the widget
 * is gone. `name` is the name to suggest for saving, or NULL. */
typedef void (*FileChosen)(GtkWidget *widget, const char *path);
void widget_choose_file(GtkWidget *widget, GtkFileChooserAction action, const char *title,
                        const char *name, FileChosen chosen);

/* Asks where to save `bytes`, writes them off the UI thread, and says how that went. */
void widget_save_bytes(GtkWidget *widget, const char *title, const char *name, GBytes *bytes);

/* Dialogs: one that asks for a few lines of text or choices, and one that lists results. */
#pragma once

#include <adwaita.h>

enum { FORM_MOST_FIELDS = 5 };

typedef struct {
    const char *label, *example;
    const char *value;          /* to start with, even if it is no choice; may be NULL */
    const char *const *choices; /* NULL for free text */
} Field;

/* `values` has a string for each field. `dialog` is hidden by then: present it again with
 * form_refuse, or destroy it. */
typedef void (*FormAccepted)(GtkWidget *owner, GtkWindow *dialog, const char *const *values);

typedef struct {
    const char *heading, *body, *accept;
    FormAccepted accepted;
    Field fields[FORM_MOST_FIELDS + 1];
} Form;

/* Nothing in `form` is kept. */
GtkWindow *form_present(GtkWidget *owner, const Form *form);

/* Shows the dialog again as it was filled in, with what is wrong. */
void form_refuse(GtkWindow *dialog, const char *cause);

/* A dialog for lines that may be many, and so scroll. It trims `details`. */
void details_present(GtkWidget *widget, const char *heading, char *details);

/* Names it for a screen reader, and the button inside it, which takes the focus. */
void drop_down_set_name(GtkDropDown *choice, const char *name);

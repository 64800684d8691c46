/* A table that is filled again at every step, and so keeps its widgets. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef struct {
    const char *title; /* untranslated; NULL ends the list */
    int width;         /* in characters; 0 to share the room that is left */
    bool right;
    const char *style;
} RowsColumn;

typedef struct Rows Rows;

/* `columns` must last. `empty` is what it says when it has no rows. The widget owns the table. */
Rows *rows_new(const char *accessible_name, const RowsColumn *columns, const char *empty);
GtkWidget *rows_widget(Rows *rows);

/* Whether it takes all the height that there is and scrolls, as at first, or just its rows'. */
void rows_set_fills(Rows *rows, bool fills);

typedef struct {
    const char *cells[6];
    bool marked;        /* it has just changed, or is the present one */
    const char *action; /* what activating the row does, or NULL */
    GVariant *target;   /* floating */
    const char *tooltip;
} Row;

/* Add each row, and then finish: the rows from before that are left over go. */
void rows_add(Rows *rows, const Row *row);
void rows_finish(Rows *rows);

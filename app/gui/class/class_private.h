/* What the parts of the Class window share. */
#pragma once

#include "app/core/class/class.h"
#include "app/gui/class/class_window.h"
#include "app/gui/class/form.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/editor.h"

typedef struct Task Task;

struct _ZpClassWindow {
    AdwApplicationWindow parent_instance;
    Setup setup;
    char *path;
    bool is_scratch; /* the book is deleted with the window */
    Class *class;    /* NULL until it is open */
    Task *task;      /* the one that is running, or NULL */
    guint ticker;

    GtkStack *stage;
    AdwBin *tool;
    AdwViewStack *pages;
    AdwViewStackPage *unplaced_page;
    GtkWidget *busy;
    GtkProgressBar *progress;
    GtkLabel *warnings;

    /* The table. */
    GtkStack *marks;
    GtkColumnView *table;
    GtkSearchEntry *search;
    GtkDropDown *column_choice;
    GPtrArray *column_sets; /* arrays of the targets that each choice shows */
    GListStore *rows;
    GtkSingleSelection *selection;
    GtkFilter *filter;

    /* The student. */
    GtkWidget *pane;
    GtkLabel *student_name, *mark, *outcome;
    GtkDropDown *target_choice, *attempt_choice;
    GtkBox *remarks;
    ZpEditor *editor;
    const Student *student; /* in `class`, or NULL */
    char *student_id, *target;
    const GPtrArray *attempts;
    bool filling; /* the choices are being rebuilt, not made */
    guint showings;

    /* The other pages. */
    GtkListBox *stumbles, *likenesses, *unplaced, *dismissed;
    GtkLabel *stumbles_note, *likenesses_note;
    ZpEditor *first_source, *second_source;
    GtkLabel *first_name, *second_name;
    GArray *pairs;          /* Likeness */
    const Class *looked_at; /* the reading that those pages show */
};

/* Work on the book, off the UI thread. One runs at a time, and the window then shows the book. */
struct Task {
    /* Given by the caller: */
    bool (*work)(Task *task, GError **error);
    const char *failure; /* the heading of the alert */
    GStrv values;
    int64_t number;
    GtkWindow *form; /* that is shown again on a failure; may be NULL */
    bool only_reads;
    /* For `work`: */
    Setup setup;
    char *path;
    Class *class; /* which it may replace */
    Progress progress;
    char *news;    /* for a toast */
    char *details; /* which make the news the heading of a dialog */

    atomic_bool cancel;
    atomic_int permille;
    GError *error;
};

/* Copies `values`, which may be NULL. */
void class_window_start(ZpClassWindow *self, Task given, const char *const *values);

/* Loads the course again, as the instructor may have edited it. */
bool task_open(Task *task, GError **error);
/* Imports the paths in `values`, and grades them. A CSV file is a roster. */
bool task_import(Task *task, GError **error);

/* The assignment on show; or else the exercises that are in none, if they are few; or else the one
 * on show. It is as "ID=WEIGHT ID=WEIGHT", and the caller frees it. */
char *class_window_parts_text(const ZpClassWindow *self);

void class_actions_install(GtkWidgetClass *class);
void class_actions_enable(ZpClassWindow *self);
void class_exports_install(GtkWidgetClass *class);

/* Each shows `class` in its part of the window. */
void marks_table_init(ZpClassWindow *self);
void marks_table_show(ZpClassWindow *self);
void student_pane_init(ZpClassWindow *self);
void findings_init(ZpClassWindow *self);
void findings_show(ZpClassWindow *self);

/* `student` may be NULL. A NULL `target` keeps the one on show where the student has it. */
void student_pane_show(ZpClassWindow *self, const Student *student, const char *target);
void student_pane_debug(ZpClassWindow *self);

/* The attempt on show, or NULL. */
const AnswerRecord *student_pane_answer(const ZpClassWindow *self);

/* A drop-down's choices, from an array of strings. */
void drop_down_fill(GtkDropDown *choice, const GPtrArray *strings, guint selected);

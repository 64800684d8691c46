/* Students by exercises. A row is a GObject that carries its Student. */
#include "app/core/class/report.h"
#include "app/gui/class/class_private.h"

#include <glib/gi18n-lib.h>

/* GTK makes a widget for every column of some 200 rows, seen or not. */
enum { MOST_COLUMNS = 8, CELL_PADDING = 12 };

/* The name and id columns go by names that no exercise can have. */
static const char name_column[] = " name", id_column[] = " id";

static const Student *student_of(const void *row) {
    return g_object_get_data((GObject *)row, "student");
}

static Mark mark_of(const void *row, const char *target) {
    return class_mark(g_object_get_data((GObject *)row, "class"), student_of(row), target);
}

static const char *words_of(const void *row, const char *column) {
    return g_str_equal(column, name_column) ? student_of(row)->name : student_of(row)->id;
}

/* A row keeps the key that it was first sorted by. */
static const char *sort_key(const void *row, const char *column) {
    char *key = g_object_get_data((GObject *)row, column);
    if (!key)
        g_object_set_data_full((GObject *)row, column,
                               key = g_utf8_collate_key_for_filename(words_of(row, column), -1),
                               g_free);
    return key;
}

static int compare_rows(const void *first, const void *second, void *data) {
    const char *column = data;
    if (*column == ' ')
        return gtk_ordering_from_cmpfunc(strcmp(sort_key(first, column), sort_key(second, column)));
    Mark left = mark_of(first, column), right = mark_of(second, column);
    double difference =
        left.exists == right.exists ? left.score - right.score : left.exists - right.exists;
    return (difference > 0) - (difference < 0);
}

static gboolean is_sought(void *row, void *data) {
    const char *sought = gtk_editable_get_text(GTK_EDITABLE(((ZpClassWindow *)data)->search));
    return !*sought || g_str_match_string(sought, student_of(row)->name, TRUE) ||
           g_str_match_string(sought, student_of(row)->id, TRUE);
}

static void on_pressed(ZpClassWindow *self, G_GNUC_UNUSED int presses, double x, double y) {
    GObject *cell = G_OBJECT(gtk_widget_pick(GTK_WIDGET(self->table), x, y, GTK_PICK_DEFAULT));
    const char *column = cell ? g_object_get_data(cell, "column") : NULL;
    if (column && *column != ' ')
        student_pane_show(self, g_object_get_data(cell, "student"), column);
}

static void on_setup(char *column, GtkListItem *item) {
    GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "min-chars", 0, NULL);
    g_object_set_data(G_OBJECT(cell), "column", column);
    gtk_list_item_set_child(item, cell);
}

static char *cell_text(const Mark *mark) {
    g_autofree char *text = mark->exists ? mark_text(mark) : g_strdup("–");
    return g_strdup_printf(mark->days_late ? _("%s%s late") : "%s%s", text,
                           mark->adjustment != 0 ? "*" : "");
}

static void on_bind(const char *column, GtkListItem *item) {
    GtkWidget *cell = gtk_list_item_get_child(item);
    GObject *row = gtk_list_item_get_item(item);
    Mark mark = *column == ' ' ? (Mark){0} : mark_of(row, column);
    g_autofree char *text = *column == ' ' ? g_strdup(words_of(row, column)) : cell_text(&mark);
    gtk_inscription_set_text(GTK_INSCRIPTION(cell), text);
    /* A screen reader asks the widget that GTK puts round ours. */
    widget_set_name(gtk_widget_get_parent(cell), text);
    g_object_set_data(G_OBJECT(cell), "student", (void *)student_of(row));
    widget_choose_style(cell, (const char *[]){"success", "error", NULL},
                        !mark.exists                   ? NULL
                        : mark.score >= mark.max_score ? "success"
                        : mark.score > 0               ? NULL
                                                       : "error");
}

/* With a fixed width, GTK measures no cell. It has room for the title and the arrow that sorts. */
static int text_width(ZpClassWindow *self, int letters, const char *title) {
    g_autofree char *digits = g_strnfill(MAX(letters, g_utf8_strlen(title, -1) + 1), '0');
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), digits);
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width + CELL_PADDING;
}

static void add_column(ZpClassWindow *self, const char *title, const char *name) {
    char *column = (char *)g_intern_string(name);
    bool is_name = g_str_equal(name, name_column);
    bool has_lateness = self->class && class_assignment(self->class, name);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), column);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), column);
    g_autoptr(GtkColumnViewColumn) made = gtk_column_view_column_new(title, factory);
    g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(compare_rows, column, NULL));
    g_object_set(made, "sorter", sorter, "resizable", TRUE, "expand", is_name, "fixed-width",
                 text_width(self,
                            is_name        ? 20
                            : has_lateness ? 15
                                           : 8,
                            title),
                 NULL);
    gtk_column_view_append_column(self->table, made);
}

/* Columns that are already right stay, and so does their sorting. */
static void show_columns(ZpClassWindow *self) {
    guint chosen = gtk_drop_down_get_selected(self->column_choice);
    if (self->filling || chosen >= self->column_sets->len)
        return;
    const GPtrArray *targets = self->column_sets->pdata[chosen];
    GListModel *columns = gtk_column_view_get_columns(self->table);
    guint kept = 0;
    for (GtkColumnViewColumn *column; (column = g_list_model_get_item(columns, 2 + kept));
         g_object_unref(column))
        if (kept < targets->len &&
            g_str_equal(gtk_column_view_column_get_title(column), targets->pdata[kept]))
            kept++;
        else
            gtk_column_view_remove_column(self->table, column);
    for (; kept < targets->len; kept++)
        add_column(self, targets->pdata[kept], targets->pdata[kept]);
}

static GPtrArray *add_set(ZpClassWindow *self, GPtrArray *titles, char *title) {
    g_ptr_array_add(titles, title);
    g_ptr_array_add(self->column_sets, g_ptr_array_new());
    return self->column_sets->pdata[self->column_sets->len - 1];
}

/* Everything in pages; and each assignment with its exercises. */
static void offer_column_sets(ZpClassWindow *self) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) targets = class_targets(self->class);
    g_ptr_array_set_size(self->column_sets, 0);
    for (guint first = 0; first < MAX(targets->len, 1); first += MOST_COLUMNS) {
        guint end = MIN(first + MOST_COLUMNS, targets->len);
        GPtrArray *set = add_set(self, titles,
                                 targets->len <= MOST_COLUMNS
                                     ? g_strdup(_("All Marks"))
                                     : g_strdup_printf(_("%s to %s"), (char *)targets->pdata[first],
                                                       (char *)targets->pdata[end - 1]));
        for (guint i = first; i < end; i++)
            g_ptr_array_add(set, targets->pdata[i]);
    }
    for (guint i = 0; i < self->class->records->assignments->len; i++) {
        const Assignment *assignment =
            &g_array_index(self->class->records->assignments, Assignment, i);
        GPtrArray *set = add_set(self, titles, g_strdup(assignment->name));
        g_ptr_array_add(set, (char *)assignment->name);
        for (guint j = 0; j < assignment->parts->len; j++)
            g_ptr_array_add(set,
                            (char *)g_array_index(assignment->parts, AssignmentPart, j).exercise);
    }
    guint chosen = gtk_drop_down_get_selected(self->column_choice);
    drop_down_fill(self->column_choice, titles, chosen < titles->len ? chosen : 0);
    gtk_widget_set_visible(GTK_WIDGET(self->column_choice), titles->len > 1);
}

static void on_selected(ZpClassWindow *self) {
    GObject *row = gtk_single_selection_get_selected_item(self->selection);
    if (!self->filling)
        student_pane_show(self, row ? student_of(row) : NULL, NULL);
}

static void scroll_to(ZpClassWindow *self, guint row) {
    gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->table)),
                               "list.scroll-to-item", "u", row);
}

/* GTK would follow whichever row was at the top. */
static void on_sorted(ZpClassWindow *self) {
    scroll_to(self, 0);
}

void marks_table_show(ZpClassWindow *self) {
    Class *class = self->class;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < class->students->len; i++) {
        GObject *row = g_object_new(G_TYPE_OBJECT, NULL);
        g_object_set_data(row, "student", class->students->pdata[i]);
        g_object_set_data_full(row, "class", class_ref(class), (GDestroyNotify)class_unref);
        g_ptr_array_add(rows, row);
    }
    self->filling = true;
    g_list_store_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)),
                        rows->pdata, rows->len);
    offer_column_sets(self);
    for (guint i = 0;
         self->student_id && i < g_list_model_get_n_items(G_LIST_MODEL(self->selection)); i++) {
        g_autoptr(GObject) row = g_list_model_get_item(G_LIST_MODEL(self->selection), i);
        if (g_str_equal(student_of(row)->id, self->student_id)) {
            gtk_single_selection_set_selected(self->selection, i);
            scroll_to(self, i);
        }
    }
    self->filling = false;
    show_columns(self);
    gtk_stack_set_visible_child_name(self->marks, rows->len ? "table" : "empty");
    on_selected(self);
}

static void on_search(ZpClassWindow *self) {
    gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

void marks_table_init(ZpClassWindow *self) {
    drop_down_set_name(self->column_choice, _("Columns"));
    widget_set_name(gtk_widget_get_last_child(GTK_WIDGET(self->search)), _("Clear the Search"));
    self->column_sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    self->rows = g_list_store_new(G_TYPE_OBJECT);
    self->filter = GTK_FILTER(gtk_custom_filter_new(is_sought, self, NULL));
    GtkFilterListModel *found = gtk_filter_list_model_new(G_LIST_MODEL(self->rows), self->filter);
    GtkSortListModel *sorted = gtk_sort_list_model_new(
        G_LIST_MODEL(found), g_object_ref(gtk_column_view_get_sorter(self->table)));
    g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(sorted));
    self->selection = selection;
    gtk_column_view_set_model(self->table, GTK_SELECTION_MODEL(selection));
    add_column(self, _("Student"), name_column);
    add_column(self, _("ID"), id_column);
    signal_follow(selection, "notify::selected-item", on_selected, self);
    signal_follow(gtk_column_view_get_sorter(self->table), "changed", on_sorted, self);
    GtkEventController *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    signal_follow(click, "pressed", on_pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self->table), click);
    signal_follow(self->search, "search-changed", on_search, self);
    signal_follow(self->column_choice, "notify::selected", show_columns, self);
}

#include "app/gui/project/file_list.h"

#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "content/files.h"

#include <glib/gi18n-lib.h>

enum { ROWS_AT_ONCE = 12, MOST_ROWS = 500 };

struct _ZpFileList {
    AdwBin parent_instance;
    GtkListBox *list;
    GPtrArray *paths;
    GHashTable *rows; /* path -> GtkListBoxRow */
    char *folder, *selected;
    guint stamp, filler;
};

G_DEFINE_FINAL_TYPE(ZpFileList, zp_file_list, ADW_TYPE_BIN)

static guint chosen_signal;

static GtkWidget *label_new(const char *text, const char *style) {
    g_autofree char *shown = g_filename_display_name(text);
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                     PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 10, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static void select_row(ZpFileList *self, GtkListBoxRow *row) {
    gtk_list_box_select_row(self->list, row);
    if (row)
        widget_reveal(GTK_WIDGET(row));
}

static void add_row(ZpFileList *self, guint index) {
    const char *path = self->paths->pdata[index];
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *before = g_path_get_dirname(index ? self->paths->pdata[index - 1] : "");
    GtkWidget *label = label_new(name, "name");
    GtkWidget *dot = g_object_new(GTK_TYPE_LABEL, "label", "•", "visible", FALSE, "tooltip-text",
                                  _("Unsaved changes"), NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), dot);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    widget_set_name(row, gtk_label_get_text(GTK_LABEL(label)));
    if (!g_str_equal(folder, before)) {
        g_autofree char *inside = path_within(self->folder, folder);
        g_object_set_data_full(G_OBJECT(row), "heading", g_strdup(inside ? inside : _("Project")),
                               g_free);
    }
    g_hash_table_insert(self->rows, (char *)path, row);
    gtk_list_box_append(self->list, row);
    if (g_strcmp0(path, self->selected) == 0)
        select_row(self, GTK_LIST_BOX_ROW(row));
}

static void give_header(GtkListBoxRow *row, G_GNUC_UNUSED GtkListBoxRow *before,
                        G_GNUC_UNUSED void *data) {
    const char *heading = g_object_get_data(G_OBJECT(row), "heading");
    if (heading && !gtk_list_box_row_get_header(row))
        gtk_list_box_row_set_header(row, label_new(heading, "part"));
}

static gboolean fill(void *data) {
    ZpFileList *self = data;
    guint count = MIN(self->paths->len, MOST_ROWS);
    for (int i = 0; i < ROWS_AT_ONCE && g_hash_table_size(self->rows) < count; i++)
        add_row(self, g_hash_table_size(self->rows));
    if (g_hash_table_size(self->rows) == count)
        self->filler = 0;
    return self->filler != 0;
}

/* How many folders `path` has in common with `first`; more when it is in the very same one. */
static int nearness(const char *path, const char *first) {
    int shared = 0;
    for (; *path && *path == *first; path++, first++)
        shared += *path == '/' ? 2 : 0;
    return shared + (!strchr(path, '/') && !strchr(first, '/'));
}

static int compare_nearness(const void *a, const void *b, void *first) {
    return nearness(*(char *const *)b, first) - nearness(*(char *const *)a, first);
}

void zp_file_list_set_paths(ZpFileList *self, const Project *project, GPtrArray *paths) {
    guint stamp = 0;
    for (guint i = 0; i < paths->len; i++)
        stamp = stamp * 31 + g_str_hash(paths->pdata[i]);
    if (stamp == self->stamp)
        return;
    self->stamp = stamp;
    g_hash_table_remove_all(self->rows);
    list_box_clear(self->list);
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    self->paths = g_ptr_array_ref(paths);
    g_ptr_array_sort_with_data(paths, compare_nearness,
                               project->first ? project->first : project->folder);
    g_free(self->folder);
    self->folder = g_strdup(project->folder);
    if (!self->filler)
        self->filler = g_idle_add(fill, self);
}

void zp_file_list_select(ZpFileList *self, const char *path) {
    g_free(self->selected);
    self->selected = g_strdup(path);
    select_row(self, g_hash_table_lookup(self->rows, path));
}

void zp_file_list_set_edited(ZpFileList *self, const char *path, bool edited) {
    GtkListBoxRow *row = g_hash_table_lookup(self->rows, path);
    if (row)
        gtk_widget_set_visible(gtk_widget_get_last_child(gtk_list_box_row_get_child(row)), edited);
}

static void on_activated(ZpFileList *self, GtkListBoxRow *row) {
    g_signal_emit(self, chosen_signal, 0, self->paths->pdata[gtk_list_box_row_get_index(row)]);
}

static gboolean zp_file_list_grab_focus(GtkWidget *widget) {
    GtkListBox *list = ZP_FILE_LIST(widget)->list;
    GtkListBoxRow *row = gtk_list_box_get_selected_row(list);
    row = row ? row : gtk_list_box_get_row_at_index(list, 0);
    return row && gtk_widget_grab_focus(GTK_WIDGET(row));
}

static void zp_file_list_finalize(GObject *object) {
    ZpFileList *self = ZP_FILE_LIST(object);
    g_clear_handle_id(&self->filler, g_source_remove);
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    g_hash_table_unref(self->rows);
    g_free(self->folder);
    g_free(self->selected);
    G_OBJECT_CLASS(zp_file_list_parent_class)->finalize(object);
}

static void zp_file_list_class_init(ZpFileListClass *class) {
    G_OBJECT_CLASS(class)->finalize = zp_file_list_finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = zp_file_list_grab_focus;
    chosen_signal = signal_new(class, "file-chosen", G_TYPE_STRING);
}

static void zp_file_list_init(ZpFileList *self) {
    self->rows = g_hash_table_new(g_str_hash, g_str_equal);
    self->list = GTK_LIST_BOX(gtk_list_box_new());
    gtk_widget_add_css_class(GTK_WIDGET(self->list), "navigation-sidebar");
    widget_set_name(GTK_WIDGET(self->list), _("Files"));
    gtk_list_box_set_header_func(self->list, give_header, NULL, NULL);
    signal_follow(self->list, "row-activated", on_activated, self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                  "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

#include "app/gui/shell/search_panel.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"

#include <glib/gi18n-lib.h>

enum { MOST_HITS = 20 };

struct _ZpSearchPanel {
    GtkBox parent_instance;
    GtkEditable *entry;
    GtkListBox *list;
    GtkLabel *placeholder;
    Search *search; /* NULL until the lessons have been read */
    GPtrArray *hits;
};

G_DEFINE_FINAL_TYPE(ZpSearchPanel, zp_search_panel, GTK_TYPE_BOX)

static guint found_signal, stopped_signal;

static GtkWidget *line_new(const char *text, const char *style, int lines) {
    GtkWidget *label = paragraph_new(text, style);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", lines, "wrap", lines > 1,
                 "max-width-chars", 1, NULL);
    return label;
}

static GtkWidget *row_new(const SearchHit *hit) {
    g_autofree char *place = hit->lesson ? g_strdup_printf(_("Lesson %d"), hit->lesson->number)
                                         : g_strdup(_("Reference"));
    GtkBox *words = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(words, line_new(place, "kicker", 1));
    gtk_box_append(words, line_new(hit->title, "heading", 1));
    /* Where the heading itself matches, it is the excerpt too. */
    const char *more = hit->excerpt;
    if (hit->lesson && g_str_equal(more, hit->title))
        more = hit->lesson->title;
    if (!g_str_equal(more, hit->title))
        gtk_box_append(words, line_new(more, "secondary", 3));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", words, NULL);
    g_autofree char *name = g_strdup_printf("%s: %s", place, hit->title);
    widget_set_name(row, name);
    return row;
}

static void search(ZpSearchPanel *self) {
    const char *query = gtk_editable_get_text(self->entry);
    if (!self->search)
        return;
    list_box_clear(self->list);
    g_clear_pointer(&self->hits, g_ptr_array_unref);
    self->hits = search_find(self->search, query, MOST_HITS);
    for (guint i = 0; i < self->hits->len; i++)
        gtk_list_box_append(self->list, row_new(self->hits->pdata[i]));
    gtk_label_set_text(self->placeholder,
                       *query ? _("Nothing has all of those words.")
                              : _("Look for an idea, an instruction or a register."));
}

static void on_row_activated(ZpSearchPanel *self, GtkListBoxRow *row) {
    g_signal_emit(self, found_signal, 0, self->hits->pdata[gtk_list_box_row_get_index(row)]);
}

static void open_first(ZpSearchPanel *self) {
    search(self);
    if (self->hits && self->hits->len > 0)
        on_row_activated(self, gtk_list_box_get_row_at_index(self->list, 0));
}

static void on_stop(ZpSearchPanel *self) {
    g_signal_emit(self, stopped_signal, 0);
}

typedef struct {
    const Course *course;
    Search *search;
} Indexing;

static void indexing_work(void *data) {
    Indexing *indexing = data;
    indexing->search = search_new(indexing->course);
}

static void indexing_done(void *owner, void *data) {
    ZP_SEARCH_PANEL(owner)->search = g_steal_pointer(&((Indexing *)data)->search);
    search(owner);
}

static void indexing_free(void *data) {
    g_clear_pointer(&((Indexing *)data)->search, search_free);
    g_free(data);
}

ZpSearchPanel *zp_search_panel_new(const Course *course) {
    static const JobKind kind = {indexing_work, indexing_done, indexing_free};
    ZpSearchPanel *self = g_object_new(zp_search_panel_get_type(), NULL);
    job_start(LANE_ENGINE, &kind, self, g_memdup2(&(Indexing){course}, sizeof(Indexing)));
    return self;
}

static gboolean zp_search_panel_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(ZP_SEARCH_PANEL(widget)->entry));
}

static void zp_search_panel_finalize(GObject *object) {
    ZpSearchPanel *self = ZP_SEARCH_PANEL(object);
    g_clear_pointer(&self->hits, g_ptr_array_unref);
    g_clear_pointer(&self->search, search_free);
    G_OBJECT_CLASS(zp_search_panel_parent_class)->finalize(object);
}

static void zp_search_panel_class_init(ZpSearchPanelClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_search_panel_finalize;
    widget->grab_focus = zp_search_panel_grab_focus;
    found_signal = signal_new(class, "found", G_TYPE_POINTER);
    stopped_signal = signal_new(class, "stopped");
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/shell/search_panel.ui");
    gtk_widget_class_bind_template_child(widget, ZpSearchPanel, entry);
    gtk_widget_class_bind_template_child(widget, ZpSearchPanel, list);
    gtk_widget_class_bind_template_child(widget, ZpSearchPanel, placeholder);
    gtk_widget_class_bind_template_callback(widget, search);
    gtk_widget_class_bind_template_callback(widget, open_first);
    gtk_widget_class_bind_template_callback(widget, on_row_activated);
    gtk_widget_class_bind_template_callback(widget, on_stop);
}

static void zp_search_panel_init(ZpSearchPanel *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

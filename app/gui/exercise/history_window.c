#include "app/gui/exercise/history_window.h"

#include "app/core/line_diff.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/status.h"
#include "app/gui/common/widgets.h"
#include "engine/base/text.h"

#include <glib/gi18n-lib.h>

enum { MOST_DRAFTS = 50, ROWS_AT_ONCE = 15 };

struct _ZpHistoryWindow {
    AdwWindow parent_instance;
    AdwWindowTitle *title;
    GtkStack *pages;
    GtkListBox *list;
    GtkTextView *changes;
    GtkLabel *legend;
    GtkWidget *restore;
    char *present;
    GPtrArray *versions;
    guint listed;
};

G_DEFINE_FINAL_TYPE(ZpHistoryWindow, zp_history_window, ADW_TYPE_WINDOW)

static guint restore_signal;

typedef struct {
    int64_t time;
    char *text, *title;
    Status status;
} Version;

static void version_free(void *data) {
    Version *version = data;
    g_free(version->text);
    g_free(version->title);
    g_free(version);
}

static int newest_first(const void *one, const void *other) {
    int64_t first = (*(Version *const *)one)->time, second = (*(Version *const *)other)->time;
    return (first < second) - (first > second);
}

static gboolean has_text(const void *version, const void *text) {
    return g_str_equal(((const Version *)version)->text, text);
}

static Version version_of_attempt(const Attempt *attempt, guint number) {
    return (Version){
        attempt->made_at, text_from_bytes(attempt->source),
        g_strdup_printf(_("Attempt %u: %d of %d"), number, attempt->score, attempt->max_score),
        g_str_equal(attempt->verdict, "pass")   ? STATUS_PASSED
        : g_str_equal(attempt->verdict, "fail") ? STATUS_FAILED
                                                : STATUS_ERROR};
}

static void *versions_read(Profile *profile, const void *subject) {
    const Exercise *exercise = subject;
    GPtrArray *versions = g_ptr_array_new_with_free_func(version_free);
    g_autoptr(GPtrArray) attempts = profile ? profile_attempts(profile, exercise->id, NULL) : NULL;
    g_autoptr(GPtrArray) drafts =
        profile ? profile_drafts(profile, exercise->id, MOST_DRAFTS, NULL) : NULL;
    for (guint i = 0; attempts && i < attempts->len; i++) {
        Version version = version_of_attempt(attempts->pdata[i], attempts->len - i);
        g_ptr_array_add(versions, g_memdup2(&version, sizeof version));
    }
    for (guint i = 0; drafts && i < drafts->len; i++) {
        const Draft *draft = drafts->pdata[i];
        if (g_ptr_array_find_with_equal_func(versions, draft->text, has_text, NULL))
            continue;
        Version version = {draft->saved_at, g_strdup(draft->text), g_strdup(_("Draft")),
                           STATUS_TODO};
        g_ptr_array_add(versions, g_memdup2(&version, sizeof version));
    }
    g_ptr_array_sort(versions, newest_first);
    return versions;
}

static GtkWidget *row_new(const Version *version) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(version->time / G_USEC_PER_SEC);
    /* Translators: a date and time, as g_date_time_format takes them. */
    g_autofree char *when = time ? g_date_time_format(time, _("%-d %b %Y, %H:%M")) : NULL;
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", version->title,
                                  "subtitle", when ? when : "", NULL);
    adw_action_row_add_prefix(ADW_ACTION_ROW(row),
                              version->status == STATUS_TODO
                                  ? gtk_image_new_from_icon_name("document-edit-symbolic")
                                  : status_image_new(version->status));
    return row;
}

/* A long history gets its rows over several frames. */
static void add_rows(GtkWidget *widget) {
    ZpHistoryWindow *self = ZP_HISTORY_WINDOW(widget);
    for (int i = 0; i < ROWS_AT_ONCE && self->listed < self->versions->len; i++)
        gtk_list_box_append(self->list, row_new(self->versions->pdata[self->listed++]));
    if (self->listed < self->versions->len)
        widget_after_layout(widget, add_rows);
}

static void versions_done(void *owner, G_GNUC_UNUSED const void *subject, void *result) {
    ZpHistoryWindow *self = owner;
    self->versions = g_ptr_array_ref(result);
    add_rows(GTK_WIDGET(self));
    guint first = 0; /* that differs from the present text */
    while (first < self->listed && has_text(self->versions->pdata[first], self->present))
        first++;
    GtkListBoxRow *row =
        gtk_list_box_get_row_at_index(self->list, first < self->listed ? (int)first : 0);
    gtk_stack_set_visible_child_name(self->pages, row ? "versions" : "empty");
    if (row) {
        gtk_list_box_select_row(self->list, row);
        gtk_widget_grab_focus(GTK_WIDGET(row));
    }
}

static const Version *selected(ZpHistoryWindow *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    return row ? self->versions->pdata[gtk_list_box_row_get_index(row)] : NULL;
}

static void tint_changes(ZpHistoryWindow *self) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->changes);
    GtkTextIter line, next;
    bool first = true;
    for (gtk_text_buffer_get_start_iter(buffer, &line); !gtk_text_iter_is_end(&line); line = next) {
        const char mark[] = {(char)gtk_text_iter_get_char(&line), 0};
        next = line;
        gtk_text_iter_forward_line(&next);
        if (*mark != '+' && *mark != '-')
            continue;
        /* A tag on the newline too could be drawn on a later line by GTK 4.8. */
        GtkTextIter end = line;
        gtk_text_iter_forward_to_line_end(&end);
        gtk_text_buffer_apply_tag_by_name(buffer, mark, &line, &end);
        if (first)
            gtk_text_buffer_place_cursor(buffer, &line);
        first = false;
    }
    if (!first)
        text_view_scroll(self->changes, gtk_text_buffer_get_insert(buffer), 0.3);
}

static void on_row_selected(ZpHistoryWindow *self, GtkListBoxRow *row) {
    if (!row)
        return;
    bool same = has_text(selected(self), self->present);
    g_autofree char *diff = line_diff(self->present, selected(self)->text);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->changes), diff, -1);
    tint_changes(self);
    gtk_label_set_text(self->legend,
                       same ? _("This is the same as what is in the editor.")
                            : _("Restoring this brings back the + lines and removes the − lines."));
    gtk_widget_set_sensitive(self->restore, !same);
}

static void on_restore(ZpHistoryWindow *self) {
    g_signal_emit(self, restore_signal, 0, selected(self)->text);
    gtk_window_close(GTK_WINDOW(self));
}

ZpHistoryWindow *zp_history_window_present(GtkWindow *parent, ZpSession *session,
                                           const Exercise *exercise, const char *present) {
    static const SessionQuery query = {versions_read, versions_done,
                                       (GDestroyNotify)g_ptr_array_unref};
    ZpHistoryWindow *self =
        g_object_new(zp_history_window_get_type(), "transient-for", parent, NULL);
    self->present = g_strdup(present);
    adw_window_title_set_subtitle(self->title, exercise->title);
    zp_session_query(session, &query, self, exercise);
    gtk_window_present(GTK_WINDOW(self));
    return self;
}

static void zp_history_window_finalize(GObject *object) {
    ZpHistoryWindow *self = ZP_HISTORY_WINDOW(object);
    g_free(self->present);
    g_clear_pointer(&self->versions, g_ptr_array_unref);
    G_OBJECT_CLASS(zp_history_window_parent_class)->finalize(object);
}

static void zp_history_window_class_init(ZpHistoryWindowClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = zp_history_window_finalize;
    restore_signal = signal_new(class, "restore", G_TYPE_STRING);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget,
                                                RESOURCE_PATH "/exercise/history_window.ui");
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, title);
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, pages);
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, list);
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, changes);
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, legend);
    gtk_widget_class_bind_template_child(widget, ZpHistoryWindow, restore);
    gtk_widget_class_bind_template_callback(widget, on_row_selected);
    gtk_widget_class_bind_template_callback(widget, on_restore);
}

static void zp_history_window_init(ZpHistoryWindow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->changes);
    appearance_colour_source(GTK_SOURCE_BUFFER(buffer));
    gtk_text_buffer_create_tag(buffer, "+", "paragraph-background-rgba",
                               &(GdkRGBA){0.18f, 0.76f, 0.49f, 0.2f}, NULL);
    gtk_text_buffer_create_tag(buffer, "-", "paragraph-background-rgba",
                               &(GdkRGBA){0.93f, 0.2f, 0.23f, 0.16f}, NULL);
}

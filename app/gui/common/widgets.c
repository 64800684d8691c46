#include "app/gui/common/widgets.h"

#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "content/files.h"

#include <glib/gi18n-lib.h>

/* With no least width, GTK would find one by breaking the text after every letter, which is slow.
 */
GtkWidget *paragraph_new(const char *text, const char *style) {
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "width-chars", 12, "xalign", 0.0, "hexpand", TRUE, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void label_show(GtkLabel *label, const char *text) {
    gtk_label_set_text(label, text ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

void box_clear(GtkBox *box) {
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

void list_box_clear(GtkListBox *list) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void widget_choose_style(GtkWidget *widget, const char *const *choices, const char *chosen) {
    for (; *choices; choices++)
        if (g_strcmp0(*choices, chosen) != 0)
            gtk_widget_remove_css_class(widget, *choices);
    if (chosen)
        gtk_widget_add_css_class(widget, chosen);
}

void widget_set_style(GtkWidget *widget, const char *style, bool set) {
    (set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

static gboolean on_query_tooltip(GObject *widget, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                                 G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip) {
    const char *text = g_object_get_data(widget, "tip");
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

void widget_set_tip(GtkWidget *widget, const char *text) {
    if (!gtk_widget_get_has_tooltip(widget))
        g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_object_set_data_full(G_OBJECT(widget), "tip", g_strdup(text), g_free);
}

void widget_set_name(GtkWidget *widget, const char *accessible_name) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   accessible_name, -1);
}

typedef struct {
    void (*act)(GtkWidget *widget);
    int ticks;
} Errand;

/* A tick comes before its frame's layout, so this acts on the second. */
static gboolean on_tick(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, void *data) {
    Errand *errand = data;
    if (errand->ticks++ == 0)
        return G_SOURCE_CONTINUE;
    errand->act(widget);
    return G_SOURCE_REMOVE;
}

void widget_after_layout(GtkWidget *widget, void (*act)(GtkWidget *widget)) {
    gtk_widget_add_tick_callback(widget, on_tick, g_memdup2(&(Errand){act}, sizeof(Errand)),
                                 g_free);
}

static void reveal(GtkWidget *widget) {
    enum { MARGIN = 12 };
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t area;
    if (!scroller || !gtk_widget_compute_bounds(widget, scroller, &area))
        return;
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    double top = gtk_adjustment_get_value(scroll) + area.origin.y;
    double bottom = top + area.size.height + MARGIN;
    gtk_adjustment_clamp_page(
        scroll, MAX(top - MARGIN, bottom - gtk_adjustment_get_page_size(scroll)), bottom);
}

void widget_reveal(GtkWidget *widget) {
    widget_after_layout(widget, reveal);
}

typedef struct {
    GtkTextView *view;
    GtkTextMark *goal; /* a copy, since the caller's mark may move or go */
    double align;
    guint idle;
} Scroll;

static void scroll_free(void *data) {
    g_clear_handle_id(&((Scroll *)data)->idle, g_source_remove);
    g_free(data);
}

static gboolean scroll_now(void *data) {
    Scroll *scroll = data;
    bool aligned = scroll->align >= 0;
    gtk_text_view_scroll_to_mark(scroll->view, scroll->goal, aligned ? 0 : 0.15, aligned, 0,
                                 MAX(scroll->align, 0));
    scroll->idle = 0;
    return G_SOURCE_REMOVE;
}

/* Lines get their heights in idle time, and a scroll before then falls short. */
static void scroll_twice(GtkWidget *view) {
    Scroll *scroll = g_object_get_data(G_OBJECT(view), "scroll");
    g_clear_handle_id(&scroll->idle, g_source_remove);
    scroll_now(scroll);
    if (scroll->align >= 0)
        scroll->idle = g_idle_add(scroll_now, scroll);
}

void text_view_scroll(GtkTextView *view, GtkTextMark *mark, double align) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer, &place, mark);
    Scroll scroll = {view, gtk_text_buffer_get_mark(buffer, "scroll-goal"), align};
    if (scroll.goal)
        gtk_text_buffer_move_mark(buffer, scroll.goal, &place);
    else
        scroll.goal = gtk_text_buffer_create_mark(buffer, "scroll-goal", &place, TRUE);
    g_object_set_data_full(G_OBJECT(view), "scroll", g_memdup2(&scroll, sizeof scroll),
                           scroll_free);
    widget_after_layout(GTK_WIDGET(view), scroll_twice);
}

static void forget_toast(GObject *overlay, AdwToast *toast) {
    g_object_replace_data(overlay, "toast", toast, NULL, NULL, NULL);
}

/* A toast's timer starts when it is added, and only adding it again makes that start anew. */
static void restart_toast(AdwToastOverlay *overlay, G_GNUC_UNUSED GParamSpec *property,
                          AdwToast *toast) {
    adw_toast_overlay_add_toast(overlay, g_object_ref(toast));
}

AdwToast *widget_toast(GtkWidget *widget, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *markup = g_markup_escape_text(text, -1);

    if (ADW_IS_APPLICATION_WINDOW(widget))
        widget = adw_application_window_get_content(ADW_APPLICATION_WINDOW(widget));
    GtkWidget *overlay = gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY);
    g_assert(overlay);
    /* One that waited behind this would come back stale, and with no name on its close button. */
    AdwToast *last = g_object_get_data(G_OBJECT(overlay), "toast");
    if (last && !adw_toast_get_button_label(last) && adw_toast_get_timeout(last))
        adw_toast_dismiss(last);
    AdwToast *toast = adw_toast_new(markup);
    g_object_set_data(G_OBJECT(overlay), "toast", toast);
    signal_follow(toast, "dismissed", forget_toast, overlay);
    signal_follow(toast, "notify::timeout", restart_toast, overlay);
    adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), toast);
    /* libadwaita 1.2 gives a toast's close button no name. */
    widget_set_name(gtk_widget_get_last_child(gtk_widget_get_last_child(overlay)), _("Close"));
    return toast;
}

AdwMessageDialog *widget_ask(GtkWidget *widget, const char *heading, const char *body,
                             const char *cancel) {
    GtkWindow *parent = widget ? GTK_WINDOW(gtk_widget_get_root(widget)) : NULL;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, heading, body));
    adw_message_dialog_add_response(dialog, "close", cancel);
    gtk_window_set_title(GTK_WINDOW(dialog), heading);
    gtk_window_present(GTK_WINDOW(dialog));
    return dialog;
}

void widget_alert(GtkWidget *widget, const char *heading, const char *body) {
    widget_ask(widget, heading, body, _("_Close"));
}

static void on_response(GtkNativeDialog *dialog, int response, GtkWidget *widget) {
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog));
    FileChosen chosen = (FileChosen)g_object_get_data(G_OBJECT(dialog), "chosen");
    if (response == GTK_RESPONSE_ACCEPT && file && g_file_peek_path(file))
        chosen(widget, g_file_peek_path(file));
    g_object_set_data(G_OBJECT(widget), "chooser", NULL);
}

void widget_choose_file(GtkWidget *widget, GtkFileChooserAction action, const char *title,
                        const char *name, FileChosen chosen) {
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(widget)), action, NULL, NULL);
    if (name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    g_object_set_data(G_OBJECT(dialog), "chosen", (void *)chosen);
    g_object_set_data_full(G_OBJECT(widget), "chooser", dialog, g_object_unref);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), widget, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

typedef struct {
    char *path;
    GBytes *bytes;
    GError *error;
} Saving;

static void save(void *data) {
    Saving *saving = data;
    file_write_bytes(saving->path, saving->bytes, &saving->error);
}

static void report_saving(void *widget, void *data) {
    Saving *saving = data;
    g_autofree char *name = g_filename_display_basename(saving->path);
    if (!gtk_widget_get_root(widget))
        return;
    if (saving->error)
        widget_alert(widget, _("Could Not Save"), saving->error->message);
    else
        widget_toast(widget, _("Saved “%s”"), name);
}

static void saving_free(void *data) {
    Saving *saving = data;
    g_free(saving->path);
    g_bytes_unref(saving->bytes);
    g_clear_error(&saving->error);
    g_free(saving);
}

static void save_to(GtkWidget *widget, const char *path) {
    static const JobKind kind = {save, report_saving, saving_free};
    Saving *saving = g_new0(Saving, 1);
    saving->path = g_strdup(path);
    saving->bytes = g_object_steal_data(G_OBJECT(widget), "bytes-to-save");
    job_start(LANE_DISK, &kind, widget, saving);
}

void widget_save_bytes(GtkWidget *widget, const char *title, const char *name, GBytes *bytes) {
    g_object_set_data_full(G_OBJECT(widget), "bytes-to-save", g_bytes_ref(bytes),
                           (GDestroyNotify)g_bytes_unref);
    widget_choose_file(widget, GTK_FILE_CHOOSER_ACTION_SAVE, title, name, save_to);
}

#include "app/gui/lesson/document_view.h"

#include "app/gui/common/column.h"
#include "app/gui/common/jobs.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/lesson/inset.h"
#include "app/gui/lesson/typesetter.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* A long lesson is set in slices, between which the window draws and takes input. */
enum { SLICE_MICROSECONDS = 3000, FRAME_MILLISECONDS = 20, MARGIN = 24 };

typedef struct {
    int line, offset;
} BlockStart;

struct _ZpDocumentView {
    GtkTextView parent_instance;
    Typesetter *setter;
    ZpSession *session;
    const Lesson *lesson; /* the one last asked for */
    Page *page;
    cmark_node *unset; /* the first block that is not yet in the text */
    GArray *starts;    /* BlockStart */
    int wanted_line;   /* to scroll to, once it is set; 0 for none */
    int fitted_width;
    guint setting, fitting;
};

G_DEFINE_FINAL_TYPE(ZpDocumentView, zp_document_view, GTK_TYPE_TEXT_VIEW)

static GtkTextBuffer *text_of(ZpDocumentView *self) {
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
}

static void scroll_to_wanted_line(ZpDocumentView *self) {
    int offset = 0;
    for (guint i = 1; i < self->starts->len; i++)
        if (g_array_index(self->starts, BlockStart, i).line <= self->wanted_line)
            offset = g_array_index(self->starts, BlockStart, i).offset;
    self->wanted_line = 0;
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_offset(text_of(self), &place, offset);
    gtk_text_buffer_place_cursor(text_of(self), &place);
    if (offset > 0)
        text_view_scroll(GTK_TEXT_VIEW(self), gtk_text_buffer_get_insert(text_of(self)), 0.02);
    else
        gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)), 0);
}

int zp_document_view_get_line(ZpDocumentView *self) {
    GdkRectangle seen;
    GtkTextIter top;
    int line = 0;
    if (self->wanted_line)
        return self->wanted_line;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(self), &seen);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(self), &top, seen.y + MARGIN / 2, NULL);
    for (guint i = 0; i < self->starts->len; i++)
        if (g_array_index(self->starts, BlockStart, i).offset <= gtk_text_iter_get_offset(&top))
            line = g_array_index(self->starts, BlockStart, i).line;
    return line;
}

static GtkWidget *next_lesson_button_new(const Lesson *next) {
    GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", _("Next Lesson"), "xalign", 0.0,
                                      "css-classes", (const char *[]){"kicker", NULL}, NULL);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(words), caption);
    gtk_box_append(GTK_BOX(words), paragraph_new(next->title, "heading"));
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(row), zp_column_new(words));
    gtk_box_append(GTK_BOX(row), gtk_image_new_from_icon_name("go-next-symbolic"));

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", row, "action-name",
                                     "win.next-lesson", "margin-top", 12, NULL);
    g_autofree char *name = g_strdup_printf(_("Next lesson: %s"), next->title);
    widget_set_name(button, name);
    gtk_widget_add_css_class(button, "lesson-card");
    return button;
}

static gboolean set_slice(void *data) {
    ZpDocumentView *self = data;
    const Lesson *lesson = self->page->lesson;
    for (gint64 end = g_get_monotonic_time() + SLICE_MICROSECONDS;
         self->unset && g_get_monotonic_time() < end; self->unset = cmark_node_next(self->unset)) {
        BlockStart start = {cmark_node_get_start_line(self->unset),
                            gtk_text_buffer_get_char_count(text_of(self))};
        /* What stands in for HTML has no line, and for a comment it has no words. */
        if (start.line)
            g_array_append_val(self->starts, start);
        else if (g_strcmp0(cmark_node_get_literal(cmark_node_first_child(self->unset)), "") == 0)
            continue;
        typesetter_add_block(self->setter, self->session, self->page, self->unset);
    }
    if (self->unset)
        return G_SOURCE_CONTINUE;

    if (lesson && lesson->number < (int)lesson->course->lessons->len)
        typesetter_add_widget(
            self->setter, next_lesson_button_new(lesson->course->lessons->pdata[lesson->number]));
    if (self->wanted_line)
        scroll_to_wanted_line(self);
    self->setting = 0;
    return G_SOURCE_REMOVE;
}

/* The first slice gets its frame before the rest is set. */
static gboolean set_the_rest(void *data) {
    ZP_DOCUMENT_VIEW(data)->setting = g_idle_add(set_slice, data);
    return G_SOURCE_REMOVE;
}

static void add_kicker(ZpDocumentView *self, const Lesson *lesson) {
    /* Translators: the last is the title of a part of the course. */
    g_autofree char *kicker =
        *lesson->part ? g_strdup_printf(_("Lesson %d · %s"), lesson->number, lesson->part)
                      : g_strdup_printf(_("Lesson %d"), lesson->number);
    typesetter_add_kicker(self->setter, kicker);
}

/* Takes over the reference to `page`. */
static void show_page(ZpDocumentView *self, Page *page) {
    g_clear_handle_id(&self->setting, g_source_remove);
    typesetter_clear(self->setter);
    g_array_set_size(self->starts, 0);
    g_clear_pointer(&self->page, page_unref);
    self->page = page;
    self->unset = cmark_node_first_child(page->root);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)), 0);
    if (page->lesson)
        add_kicker(self, page->lesson);
    /* Or the caret would stay at the end of the text, and run on as that grows. */
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(text_of(self), &start);
    gtk_text_buffer_place_cursor(text_of(self), &start);
    if (set_slice(self))
        self->setting = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS,
                                           set_the_rest, self, NULL);
}

typedef struct {
    const Lesson *lesson;
    Page *page;
} Opening;

static void opening_work(void *data) {
    Opening *opening = data;
    opening->page = page_new_for_lesson(opening->lesson);
}

static void opening_done(void *owner, void *data) {
    ZpDocumentView *self = owner;
    Opening *opening = data;
    if (opening->lesson == self->lesson)
        show_page(self, page_ref(opening->page));
}

static void opening_free(void *data) {
    page_unref(((Opening *)data)->page);
    g_free(data);
}

void zp_document_view_show_lesson(ZpDocumentView *self, ZpSession *session, const Lesson *lesson,
                                  int line) {
    static const JobKind kind = {opening_work, opening_done, opening_free};
    bool shown = lesson == self->lesson && self->page && self->page->lesson == lesson;
    self->session = session;
    self->lesson = lesson;
    self->wanted_line = line;
    if (!shown)
        job_start(LANE_ENGINE, &kind, self, g_memdup2(&(Opening){lesson}, sizeof(Opening)));
    else if (!self->setting)
        scroll_to_wanted_line(self);
}

void zp_document_view_read_on(ZpDocumentView *self, const Exercise *exercise) {
    for (guint i = 0; self->page && i < self->page->blocks->len; i++) {
        const Block *block = self->page->blocks->pdata[i];
        if (block->exercise == exercise)
            zp_document_view_show_lesson(self, self->session, self->lesson, block->span.line);
    }
}

void zp_document_view_show_text(ZpDocumentView *self, const char *markdown) {
    self->lesson = NULL;
    self->wanted_line = 0;
    show_page(self, page_new(markdown));
}

void zp_document_view_revise_text(ZpDocumentView *self, const char *markdown) {
    self->lesson = NULL;
    self->wanted_line = zp_document_view_get_line(self);
    show_page(self, page_new(markdown));
}

static void follow(ZpDocumentView *self, const char *url) {
    GtkWidget *widget = GTK_WIDGET(self);
    g_autofree char *target = NULL;
    LinkKind kind = self->lesson ? lesson_follow(self->lesson, url, &target) : LINK_BROKEN;
    if (g_str_has_prefix(url, REFERENCE_LINK)) {
        gtk_widget_activate_action(widget, "win.reference", "s", url + strlen(REFERENCE_LINK));
    } else if (kind == LINK_LESSON) {
        gtk_widget_activate_action(widget, "win.lesson", "s", target);
    } else if (kind == LINK_BROKEN) {
        widget_toast(widget, _("The link to “%s” leads nowhere"), url);
    } else {
        g_autoptr(GFile) file = kind == LINK_FILE ? g_file_new_for_path(target) : NULL;
        g_autofree char *uri = file ? g_file_get_uri(file) : g_strdup(target);
        gtk_show_uri(GTK_WINDOW(gtk_widget_get_root(widget)), uri, GDK_CURRENT_TIME);
    }
}

static const char *link_under(ZpDocumentView *self, double x, double y) {
    GtkTextIter place;
    int text_x, text_y;
    gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, x, y,
                                          &text_x, &text_y);
    return gtk_text_view_get_iter_at_location(GTK_TEXT_VIEW(self), &place, text_x, text_y)
               ? typesetter_link_at(self->setter, &place)
               : NULL;
}

static void on_released(ZpDocumentView *self, G_GNUC_UNUSED int presses, double x, double y) {
    const char *url = link_under(self, x, y);
    if (url && !gtk_text_buffer_get_has_selection(text_of(self)))
        follow(self, url);
}

static void on_motion(ZpDocumentView *self, double x, double y) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), link_under(self, x, y) ? "pointer" : "text");
}

/* F7 shows the caret, as in a browser. */
static gboolean follow_at_caret(GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                                G_GNUC_UNUSED void *data) {
    ZpDocumentView *self = ZP_DOCUMENT_VIEW(widget);
    GtkTextIter caret;
    gtk_text_buffer_get_iter_at_mark(text_of(self), &caret,
                                     gtk_text_buffer_get_insert(text_of(self)));
    const char *url = gtk_widget_is_focus(widget) ? typesetter_link_at(self->setter, &caret) : NULL;
    if (url)
        follow(self, url);
    return url != NULL;
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot) {
    if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
        typesetter_draw_panels(ZP_DOCUMENT_VIEW(view)->setter, snapshot);
}

/* The insets follow the view's width, so they must not hold it open. */
static void measure(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GtkOrientation orientation,
                    G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline) {
    *minimum = *natural = 0;
}

static gboolean fit_insets(void *data) {
    ZP_DOCUMENT_VIEW(data)->fitting = 0;
    zp_inset_fit_all(data);
    return G_SOURCE_REMOVE;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    ZpDocumentView *self = ZP_DOCUMENT_VIEW(widget);
    GTK_WIDGET_CLASS(zp_document_view_parent_class)->size_allocate(widget, width, height, baseline);
    if (width != self->fitted_width && !self->fitting)
        self->fitting = g_idle_add_full(G_PRIORITY_HIGH, fit_insets, self, NULL);
    self->fitted_width = width;
}

static void on_theme_changed(ZpDocumentView *self) {
    typesetter_recolour(self->setter);
}

static void zp_document_view_dispose(GObject *object) {
    ZpDocumentView *self = ZP_DOCUMENT_VIEW(object);
    g_clear_handle_id(&self->setting, g_source_remove);
    g_clear_handle_id(&self->fitting, g_source_remove);
    g_clear_pointer(&self->setter, typesetter_free);
    g_clear_pointer(&self->page, page_unref);
    g_clear_pointer(&self->starts, g_array_unref);
    G_OBJECT_CLASS(zp_document_view_parent_class)->dispose(object);
}

static void zp_document_view_class_init(ZpDocumentViewClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_document_view_dispose;
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = snapshot_layer;
    widget->measure = measure;
    widget->size_allocate = size_allocate;
    gtk_widget_class_add_binding(widget, GDK_KEY_Return, 0, follow_at_caret, NULL);
}

static void zp_document_view_init(ZpDocumentView *self) {
    PangoTabArray *tabs = pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, 18);
    g_object_set(self, "editable", FALSE, "cursor-visible", FALSE, "accepts-tab", FALSE, "tabs",
                 tabs, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", MARGIN, "right-margin",
                 MARGIN, "top-margin", MARGIN, NULL);
    pango_tab_array_free(tabs);
    gtk_widget_add_css_class(GTK_WIDGET(self), "zoomable");
    self->starts = g_array_new(FALSE, FALSE, sizeof(BlockStart));
    self->setter = typesetter_new(GTK_TEXT_VIEW(self));
    signal_follow(adw_style_manager_get_default(), "notify::dark", on_theme_changed, self);

    GtkGesture *click = gtk_gesture_click_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_TARGET);
    signal_follow(click, "released", on_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
    GtkEventController *motion = gtk_event_controller_motion_new();
    signal_follow(motion, "motion", on_motion, self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}

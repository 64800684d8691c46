#include "app/gui/editor/editor.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/editor/assistant.h"
#include "app/gui/editor/cost_gutter.h"
#include "app/gui/editor/find_bar.h"
#include "app/gui/editor/marks.h"
#include "app/gui/editor/source_window.h"
#include "app/gui/editor/typing.h"

#include <glib/gi18n-lib.h>

enum { SHORT_TEXT_LINES = 150 };

struct _ZpEditor {
    GtkBox parent_instance;
    GtkSourceView *view;
    ZpFindBar *find_bar; /* NULL until it is wanted: a lesson has many editors */
    GtkPopover *help;    /* the same */
    ZpCostGutter *costs; /* NULL in an inline editor */
    ZpAssistant *assistant;
    GtkTextBuffer *buffer;
    char *path;
    guint preparing;
    bool is_inline, loading, has_breakpoints;
};

G_DEFINE_FINAL_TYPE(ZpEditor, zp_editor, GTK_TYPE_BOX)

static guint edited_signal, breakpoints_signal, line_signal;

static GtkTextIter cursor_of(ZpEditor *self) {
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    return cursor;
}

static GtkTextMark *place_cursor(ZpEditor *self, int line, int column) {
    GtkTextIter place = marks_place(self->buffer, line, column);
    gtk_text_buffer_place_cursor(self->buffer, &place);
    return gtk_text_buffer_get_insert(self->buffer);
}

static void use_program(ZpEditor *self, Program *program) {
    if (self->costs)
        zp_cost_gutter_set_program(self->costs, program, self->path);
    zp_assistant_set_program(self->assistant, program, self->path);
}

void zp_editor_load(ZpEditor *self, const char *path, const char *text) {
    char *copy = g_strdup(path);
    g_free(self->path);
    self->path = copy;
    marks_clear(self->buffer, NULL);
    use_program(self, NULL);

    self->loading = true;
    gtk_text_buffer_begin_irreversible_action(self->buffer);
    gtk_text_buffer_set_text(self->buffer, text, -1);
    gtk_text_buffer_end_irreversible_action(self->buffer);
    self->loading = false;

    place_cursor(self, 1, 1);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), 0);
    /* The view would ask for this while it is laid out, and GTK 4.8 can then leave it blank. */
    gtk_widget_queue_resize(GTK_WIDGET(self->view));
}

void zp_editor_replace(ZpEditor *self, const char *text) {
    GtkTextIter start, end = cursor_of(self);
    int line = gtk_text_iter_get_line(&end) + 1;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    marks_clear(self->buffer, NULL);
    gtk_text_buffer_begin_user_action(self->buffer);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, text, -1);
    gtk_text_buffer_end_user_action(self->buffer);
    zp_editor_go_to(self, line, 0);
}

void zp_editor_patch(ZpEditor *self, const char *text) {
    g_autofree char *old = zp_editor_dup_text(self);
    size_t head = 0, old_end = strlen(old), new_end = strlen(text);
    for (size_t i = 0; old[i] && old[i] == text[i]; i++)
        head = old[i] == '\n' ? i + 1 : head;
    for (size_t i = old_end, j = new_end; i > head && j > head && old[i - 1] == text[j - 1];
         i--, j--)
        if (old[i - 1] == '\n') {
            old_end = i - 1;
            new_end = j - 1;
        }
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(self->buffer, &start, (int)g_utf8_strlen(old, (gssize)head));
    gtk_text_buffer_get_iter_at_offset(self->buffer, &end,
                                       (int)g_utf8_strlen(old, (gssize)old_end));
    gtk_text_buffer_begin_user_action(self->buffer);
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, text + head, (int)(new_end - head));
    gtk_text_buffer_end_user_action(self->buffer);
}

char *zp_editor_dup_text(ZpEditor *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    return gtk_text_buffer_get_text(self->buffer, &start, &end, TRUE);
}

const char *zp_editor_get_path(ZpEditor *self) {
    return self->path;
}

GtkSourceView *zp_editor_get_view(ZpEditor *self) {
    return self->view;
}

void zp_editor_set_diagnostics(ZpEditor *self, const Diagnostics *diagnostics) {
    marks_show_diagnostics(self->buffer, self->path, diagnostics);
}

void zp_editor_set_program(ZpEditor *self, Program *program) {
    if (program)
        use_program(self, program);
}

void zp_editor_set_cursor(ZpEditor *self, int line, int column) {
    text_view_scroll(GTK_TEXT_VIEW(self->view), place_cursor(self, line, column), 0.45);
}

void zp_editor_go_to(ZpEditor *self, int line, int column) {
    text_view_scroll(GTK_TEXT_VIEW(self->view), place_cursor(self, line, column), -1);
    gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

void zp_editor_set_current_line(ZpEditor *self, int line) {
    marks_clear(self->buffer, MARK_CURRENT);
    if (line > 0)
        text_view_scroll(GTK_TEXT_VIEW(self->view), marks_add(self->buffer, MARK_CURRENT, line),
                         -1);
}

void zp_editor_allow_breakpoints(ZpEditor *self) {
    self->has_breakpoints = true;
}

void zp_editor_set_breakpoint(ZpEditor *self, int line, bool set) {
    marks_remove(self->buffer, MARK_BREAKPOINT, line);
    if (set)
        marks_add(self->buffer, MARK_BREAKPOINT, line);
}

GArray *zp_editor_dup_breakpoints(ZpEditor *self) {
    return marks_lines(self->buffer, MARK_BREAKPOINT);
}

static void toggle_breakpoint(ZpEditor *self, const GtkTextIter *place) {
    int line = gtk_text_iter_get_line(place) + 1;
    if (!self->has_breakpoints)
        return;
    if (!marks_remove(self->buffer, MARK_BREAKPOINT, line))
        marks_add(self->buffer, MARK_BREAKPOINT, line);
    g_signal_emit(self, breakpoints_signal, 0);
}

static void on_help_closed(ZpEditor *self) {
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
}

/* The hover help for a place, without the pointer. */
static void explain(ZpEditor *self, const GtkTextIter *place) {
    GtkWidget *help = zp_assistant_help_new(self->assistant, place);
    if (!help)
        help = gtk_label_new(_("Put the cursor on an instruction, a name or a number."));
    gtk_widget_set_focusable(help, TRUE);
    if (!self->help) {
        self->help = g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, NULL);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->help));
        signal_follow(self->help, "closed", on_help_closed, self);
    }
    GdkRectangle area;
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    gtk_text_view_get_iter_location(view, place, &area);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, area.x, area.y, &area.x,
                                          &area.y);
    area.y += gtk_widget_get_height(GTK_WIDGET(self)) - gtk_widget_get_height(GTK_WIDGET(view));
    g_object_set(self->help, "child", help, "pointing-to", &area, NULL);
    gtk_popover_popup(self->help);
}

static void go_to_definition(ZpEditor *self, const GtkTextIter *place) {
    const ProgramSymbol *symbol = zp_assistant_symbol_at(self->assistant, place);
    if (symbol && g_strcmp0(symbol->span.file, self->path) == 0)
        zp_editor_go_to(self, symbol->span.line, symbol->span.column);
    else if (symbol && symbol->span.file &&
             g_signal_has_handler_pending(self, line_signal, 0, FALSE))
        g_signal_emit(self, line_signal, 0, symbol->span.file, symbol->span.line);
    else if (symbol && symbol->span.file)
        zp_source_window_present(GTK_WIDGET(self), zp_assistant_get_program(self->assistant),
                                 symbol->span.file, symbol->span.line);
    else if (!self->is_inline)
        explain(self, place);
}

static void on_click_released(ZpEditor *self, G_GNUC_UNUSED int presses, double x, double y,
                              GtkEventController *click) {
    GtkTextView *view = GTK_TEXT_VIEW(self->view);
    GtkTextIter place;
    int text_x, text_y;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, x, y, &text_x, &text_y);
    if (gtk_event_controller_get_current_event_state(click) & GDK_CONTROL_MASK &&
        gtk_text_view_get_iter_at_location(view, &place, text_x, text_y))
        go_to_definition(self, &place);
}

static void open_find_bar(ZpEditor *self, bool replacing) {
    if (!self->find_bar) {
        self->find_bar = g_object_new(ZP_TYPE_FIND_BAR, NULL);
        zp_find_bar_attach(self->find_bar, self->view);
        gtk_box_prepend(GTK_BOX(self), GTK_WIDGET(self->find_bar));
    }
    zp_find_bar_open(self->find_bar, replacing);
}

/* Left alone, the view colours changed text and finds its height only as it draws: too late for
 * its scroll bar, which misses a frame with a warning. A long text is left to be coloured then. */
static gboolean prepare_frame(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                              G_GNUC_UNUSED void *data) {
    ZpEditor *self = ZP_EDITOR(widget);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    if (gtk_text_iter_get_line(&end) < SHORT_TEXT_LINES)
        gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(self->buffer), &start, &end);
    gtk_widget_queue_allocate(GTK_WIDGET(self->view));
    self->preparing = 0;
    return G_SOURCE_REMOVE;
}

static void on_changed(ZpEditor *self) {
    if (!self->preparing)
        self->preparing = gtk_widget_add_tick_callback(GTK_WIDGET(self), prepare_frame, NULL, NULL);
    if (!self->loading)
        g_signal_emit(self, edited_signal, 0);
}

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *parameter) {
    ZpEditor *self = ZP_EDITOR(widget);
    GtkTextIter cursor = cursor_of(self);
    if (g_str_equal(name, "editor.toggle-breakpoint"))
        toggle_breakpoint(self, &cursor);
    else if (g_str_equal(name, "editor.go-to-definition"))
        go_to_definition(self, &cursor);
    else if (g_str_equal(name, "editor.explain"))
        explain(self, &cursor);
    else if (g_str_equal(name, "editor.toggle-comment"))
        typing_toggle_comment(self->view);
    else
        open_find_bar(self, g_str_equal(name, "editor.replace"));
}

static gboolean zp_editor_grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(GTK_WIDGET(ZP_EDITOR(widget)->view));
}

static void zp_editor_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                   G_GNUC_UNUSED GParamSpec *property) {
    ZP_EDITOR(object)->is_inline = g_value_get_boolean(value);
}

static void zp_editor_constructed(GObject *object) {
    ZpEditor *self = ZP_EDITOR(object);
    G_OBJECT_CLASS(zp_editor_parent_class)->constructed(object);
    /* GTK 4.8 sizes a text view's children off the screen, and their popovers come out crushed. */
    self->assistant = zp_assistant_new(self->view, !self->is_inline);
    if (self->is_inline) {
        gtk_widget_action_set_enabled(GTK_WIDGET(self), "editor.explain", FALSE);
        g_object_set(gtk_widget_get_parent(GTK_WIDGET(self->view)), "vexpand", FALSE,
                     "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy",
                     GTK_POLICY_NEVER, NULL);
        gtk_text_view_set_accepts_tab(GTK_TEXT_VIEW(self->view), FALSE);
        return;
    }
    g_object_set(self->view, "highlight-current-line", TRUE, "show-line-marks", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "zoomable");
    self->costs = zp_cost_gutter_attach(self->view);
}

/* In GtkSourceView 5.6 a gutter's columns hold on to the view, and so do the lines that it last
 * drew, so that the view would never be freed. Drawing with no columns lets go of the lines. */
static void empty_gutter(GtkSourceView *view) {
    GtkWidget *gutter = GTK_WIDGET(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT));
    for (GtkWidget *column; (column = gtk_widget_get_first_child(gutter));)
        gtk_source_gutter_remove(GTK_SOURCE_GUTTER(gutter), GTK_SOURCE_GUTTER_RENDERER(column));
    g_autoptr(GtkSnapshot) nowhere = gtk_snapshot_new();
    GTK_WIDGET_GET_CLASS(gutter)->snapshot(gutter, nowhere);
}

static void zp_editor_dispose(GObject *object) {
    g_clear_pointer(&ZP_EDITOR(object)->view, empty_gutter);
    G_OBJECT_CLASS(zp_editor_parent_class)->dispose(object);
}

static void zp_editor_finalize(GObject *object) {
    ZpEditor *self = ZP_EDITOR(object);
    g_free(self->path);
    g_object_unref(self->assistant);
    G_OBJECT_CLASS(zp_editor_parent_class)->finalize(object);
}

static void install_actions(GtkWidgetClass *widget) {
    static const struct {
        const char *name;
        guint key;
        GdkModifierType modifiers;
    } actions[] = {
        {"editor.find", GDK_KEY_f, GDK_CONTROL_MASK},
        {"editor.replace", GDK_KEY_h, GDK_CONTROL_MASK},
        {"editor.explain", GDK_KEY_i, GDK_CONTROL_MASK},
        {"editor.toggle-comment", GDK_KEY_slash, GDK_CONTROL_MASK},
        {"editor.go-to-definition", GDK_KEY_F12, 0},
        {"editor.toggle-breakpoint", GDK_KEY_F9, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        gtk_widget_class_install_action(widget, actions[i].name, NULL, on_action);
        gtk_widget_class_add_binding_action(widget, actions[i].key, actions[i].modifiers,
                                            actions[i].name, NULL);
    }
}

static void zp_editor_class_init(ZpEditorClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->set_property = zp_editor_set_property;
    G_OBJECT_CLASS(class)->constructed = zp_editor_constructed;
    G_OBJECT_CLASS(class)->dispose = zp_editor_dispose;
    G_OBJECT_CLASS(class)->finalize = zp_editor_finalize;
    g_object_class_install_property(
        G_OBJECT_CLASS(class), 1,
        g_param_spec_boolean("inline", NULL, NULL, FALSE,
                             G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
    widget->grab_focus = zp_editor_grab_focus;
    edited_signal = signal_new(class, "edited");
    line_signal = signal_new(class, "line-activated", G_TYPE_STRING, G_TYPE_INT);
    breakpoints_signal = signal_new(class, "breakpoints-changed");
    install_actions(widget);

    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/editor/editor.ui");
    gtk_widget_class_bind_template_child(widget, ZpEditor, view);
    gtk_widget_class_bind_template_callback(widget, toggle_breakpoint);
    gtk_widget_class_bind_template_callback(widget, on_click_released);
}

/* GtkSourceView 5.6 notes which line of the gutter is under the pointer, and logs a critical when
 * that line is out of sight, as after a drag or a shrinking. No column here lights up for it. */
static void ignore_gutter_motion(GtkSourceView *view) {
    GtkWidget *gutter = GTK_WIDGET(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT));
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(gutter);
    for (guint i = g_list_model_get_n_items(controllers); i-- > 0;) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_MOTION(controller))
            gtk_widget_remove_controller(gutter, controller);
    }
}

static void zp_editor_init(ZpEditor *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->view));

    appearance_colour_source(GTK_SOURCE_BUFFER(self->buffer));
    gtk_source_buffer_set_highlight_matching_brackets(GTK_SOURCE_BUFFER(self->buffer), FALSE);
    signal_follow(self->buffer, "changed", on_changed, self);
    marks_attach(self->view);
    typing_attach(self->view);
    ignore_gutter_motion(self->view);
}

#include "app/gui/common/appearance.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"
#include "app/gui/debug/workbench_private.h"
#include "app/gui/shell/window.h"
#include "engine/debug/effect.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(ZpWorkbench, zp_workbench, GTK_TYPE_BOX)

enum { FRAME_CYCLES = 29781, LONGEST_INSTRUCTION = 8 };

static char *describe_stop(const ZpWorkbench *self) {
    if (self->stop == STOP_WATCHPOINT && debugger_stopped_by(self->debugger))
        return g_strdup_printf(_("Stopped by the watchpoint “%s”."),
                               debugger_stopped_by(self->debugger));
    if (self->stop == STOP_BREAKPOINT)
        return g_strdup(_("Stopped at a breakpoint."));
    return debugger_at_end(self->debugger) ? g_strdup(_("This is the end.")) : NULL;
}

static char *describe_row(const TraceRow *row, const Program *program) {
    g_autofree char *code = trace_row_text(row, program);
    g_autofree char *escaped = g_markup_printf_escaped("<tt>%s</tt>", code);
    if (!row->range || row->kind != NES_STEP_INSTRUCTION)
        return g_strdup_printf(_("<b>Just ran</b>  %s"), escaped);
    if (!trace_is_in_macro(row->range))
        return g_strdup_printf(_("<b>Line %d just ran</b>  %s"), row->range->span.line, escaped);
    return g_strdup_printf(_("<b>The macro on line %d just ran</b>  %s"),
                           row->range->call_site.line, escaped);
}

static void show_effect(ZpWorkbench *self) {
    const TraceRow *row = view_last_row(self->debugger);
    const Program *program = debugger_program(self->debugger);
    if (self->running) {
        gtk_label_set_markup(self->ran, _("<b>Running</b>"));
        gtk_label_set_text(self->effect,
                           _("It stops at a breakpoint or a watchpoint, or when you pause it."));
    } else if (!row) {
        gtk_label_set_markup(self->ran, _("<b>At the start</b>"));
        gtk_label_set_text(self->effect,
                           _("The arrow marks the line that runs next. Press Step to run it."));
    } else if (row->before.pc == STAGE_IDLE && row->kind == NES_STEP_INSTRUCTION) {
        gtk_label_set_markup(self->ran, _("<b>Waiting</b>"));
        gtk_label_set_text(self->effect,
                           _("The scenario lets time pass, with none of your code running."));
    } else {
        g_autofree char *ran = describe_row(row, program);
        g_autofree char *words = effect_words(row, program);
        g_autofree char *stop = describe_stop(self);
        g_autofree char *text = g_strjoin(" ", words, stop, NULL);
        gtk_label_set_markup(self->ran, ran);
        gtk_label_set_text(self->effect, text);
    }
}

void workbench_show_clock(ZpWorkbench *self) {
    const Timeline *timeline = debugger_timeline(self->debugger);
    uint64_t start = timeline_start(timeline), now = debugger_moment(self->debugger);
    int length = MAX(timeline_end(timeline), now) - start;
    NesTime time = nes_time(debugger_probe(self->debugger)->nes);
    bool frames = debugger_is_live(self->debugger) || length > FRAME_CYCLES;
    g_autofree char *text =
        frames ? g_strdup_printf(_("Frame %u, scanline %d"), time.frame, time.scanline)
               : g_strdup_printf(_("Cycle %d of %d"), (int)(now - start), length);
    gtk_label_set_text(self->clock, text);
    int step = frames ? FRAME_CYCLES : LONGEST_INSTRUCTION;
    gtk_adjustment_configure(gtk_range_get_adjustment(self->scrubber), (double)now, (double)start,
                             (double)start + MAX(length, 1), step, 10 * step, 0);
}

void workbench_refresh(ZpWorkbench *self) {
    const char *run = self->running ? _("Pause") : _("Run");
    adw_button_content_set_label(self->run_content, run);
    adw_button_content_set_icon_name(self->run_content, self->running
                                                            ? "media-playback-pause-symbolic"
                                                            : "media-playback-start-symbolic");
    widget_set_style(GTK_WIDGET(self->registers), "stale", self->running);
    if (self->running)
        zp_source_pane_hide_arrow(self->source);
    else
        zp_source_pane_follow(self->source);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "debug.edit",
                                  debugger_program(self->debugger) != NULL);
    zp_registers_show(self->registers, self->debugger);
    show_effect(self);
    workbench_show_clock(self);
    workbench_show_view(self);
}

static void set_debugger(ZpWorkbench *self, Debugger *debugger, Counterexample *failure) {
    workbench_halt(self);
    g_autoptr(Debugger) old = self->debugger;
    g_autoptr(Counterexample) old_failure G_GNUC_UNUSED = self->failure;
    self->debugger = debugger;
    self->failure = failure;
    self->stop = STOP_ARRIVED;
    zp_source_pane_open(self->source, debugger, failure);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    for (size_t i = 0; old && debugger && debugger_watchpoint(old, i); i++)
        debugger_add_watchpoint(debugger, debugger_watchpoint(old, i), ignored);
}

/* Any window but the main one makes room through its signal "show-tool". */
static void show_tool(GtkRoot *window, GtkWidget *tool) {
    if (ZP_IS_WINDOW(window))
        zp_window_show_tool(ZP_WINDOW(window), tool);
    else
        g_signal_emit_by_name(window, "show-tool", tool);
}

void workbench_begin(ZpWorkbench *self, Debugger *debugger, Counterexample *failure) {
    GtkRoot *window = gtk_widget_get_root(self->origin);
    bool arriving = !gtk_widget_get_parent(GTK_WIDGET(self));
    set_debugger(self, debugger, failure);
    gtk_widget_set_visible(self->frame_buttons, debugger_has_console(debugger));
    gtk_widget_set_visible(self->reset_button, debugger_is_live(debugger));
    gtk_widget_set_visible(GTK_WIDGET(self->monitor_place), debugger_has_console(debugger));
    if (arriving) {
        g_set_weak_pointer(&self->earlier_focus, gtk_window_get_focus(GTK_WINDOW(window)));
        show_tool(window, GTK_WIDGET(self));
        gtk_widget_grab_focus(GTK_WIDGET(self->source));
    }
    workbench_offer_views(self, arriving);
    workbench_refresh(self);
}

static void leave(ZpWorkbench *self) {
    show_tool(gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    if (self->earlier_focus)
        gtk_widget_grab_focus(self->earlier_focus);
}

/* A window keeps the breakpoints of what it last debugged. */
static GHashTable *breakpoints_for(GObject *window, const char *title) {
    if (g_strcmp0(title, g_object_get_data(window, "debugged")) != 0) {
        g_object_set_data_full(window, "debugged", g_strdup(title), g_free);
        g_object_set_data_full(
            window, "breakpoints",
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
            (GDestroyNotify)g_hash_table_unref);
    }
    return g_object_get_data(window, "breakpoints");
}

/* In GTK 4.8 a widget that is put back in a window finds its buttons cut off from its actions, so
 * each visit gets a new workbench. */
ZpWorkbench *workbench_for(const DebugOrigin *origin) {
    GObject *window = G_OBJECT(gtk_widget_get_root(origin->widget));
    ZpWorkbench *last = g_object_get_data(window, "workbench");
    if (last && gtk_widget_get_parent(GTK_WIDGET(last)))
        leave(last);
    ZpWorkbench *self = g_object_ref_sink(g_object_new(zp_workbench_get_type(), NULL));
    g_object_set_data_full(window, "workbench", self, g_object_unref);
    self->edit = (LineEditor)origin->edit;
    g_set_weak_pointer(&self->origin, origin->widget);
    gtk_label_set_text(self->subject, origin->title);
    zp_source_pane_set_up(self->source, origin->home, breakpoints_for(window, origin->title));
    return self;
}

static gboolean begin_opened(void *data) {
    ZpWorkbench *self = data;
    self->mover = 0;
    if (self->origin && gtk_widget_get_root(self->origin))
        workbench_begin(self, g_steal_pointer(&self->opened), NULL);
    return G_SOURCE_REMOVE;
}

/* Making the page and filling it are each long enough for one pass of the main loop. */
void workbench_open(const DebugOrigin *origin, Debugger *debugger) {
    ZpWorkbench *self = workbench_for(origin);
    self->opened = debugger;
    self->mover = g_idle_add_full(G_PRIORITY_DEFAULT, begin_opened, self, NULL);
}

static void on_close(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    GObject *window = G_OBJECT(gtk_widget_get_root(widget));
    g_autoptr(ZpWorkbench) self = g_object_steal_data(window, "workbench");
    g_assert(self == ZP_WORKBENCH(widget));
    Span cursor = zp_source_pane_get_cursor(self->source);
    g_autofree char *file = g_str_equal(action, "debug.edit") ? g_strdup(cursor.file) : NULL;
    leave(self);
    if (file && self->origin)
        self->edit(self->origin, file, cursor.line);
}

static void on_show_line(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *place) {
    const char *file;
    int line;
    g_variant_get(place, "(&si)", &file, &line);
    zp_source_pane_show_line(ZP_WORKBENCH(widget)->source, file, line);
}

static void on_toggle_watchpoint(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                                 GVariant *target) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    const char *text = g_variant_get_string(target, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    if (debugger_has_watchpoint(self->debugger, text))
        debugger_remove_watchpoint(self->debugger, text);
    else if (!debugger_add_watchpoint(self->debugger, text, diagnostics))
        widget_toast(widget, _("Cannot watch that: %s"),
                     diagnostics_first_error(diagnostics)->message);
    self->stop = STOP_ARRIVED;
    workbench_show_view(self);
}

static void on_view_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    if (g_str_equal(action, "debug.turn-view"))
        workbench_turn_view(ZP_WORKBENCH(widget), g_variant_get_int32(parameter));
    else
        workbench_show_view(ZP_WORKBENCH(widget));
}

static gboolean on_scrubbed(ZpWorkbench *self, G_GNUC_UNUSED GtkScrollType type, double moment) {
    workbench_seek(self, (uint64_t)MAX(moment, 0));
    return TRUE;
}

/* F10 is Step Over here, as in other debuggers, so it must not open the window's menu. */
static void zp_workbench_root(GtkWidget *widget) {
    GTK_WIDGET_CLASS(zp_workbench_parent_class)->root(widget);
    gtk_window_set_handle_menubar_accel(GTK_WINDOW(gtk_widget_get_root(widget)), FALSE);
}

static void zp_workbench_unroot(GtkWidget *widget) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    if (!gtk_widget_in_destruction(GTK_WIDGET(gtk_widget_get_root(widget))))
        gtk_window_set_handle_menubar_accel(GTK_WINDOW(gtk_widget_get_root(widget)), TRUE);
    set_debugger(self, NULL, NULL);
    workbench_forget_answer(self);
    GTK_WIDGET_CLASS(zp_workbench_parent_class)->unroot(widget);
}

static void zp_workbench_dispose(GObject *object) {
    ZpWorkbench *self = ZP_WORKBENCH(object);
    workbench_forget_answer(self);
    g_clear_handle_id(&self->mover, g_source_remove);
    g_clear_pointer(&self->opened, debugger_free);
    g_clear_pointer(&self->player, player_free);
    g_clear_weak_pointer(&self->origin);
    g_clear_weak_pointer(&self->earlier_focus);
    G_OBJECT_CLASS(zp_workbench_parent_class)->dispose(object);
}

static void bind_template(GtkWidgetClass *widget) {
    g_type_ensure(ZP_TYPE_SOURCE_PANE);
    g_type_ensure(ZP_TYPE_REGISTERS);
    g_type_ensure(ZP_TYPE_FAILURE_MAP);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/debug/workbench.ui");
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, frame_buttons);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, reset_button);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, case_box);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, case_error);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, outcome);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, blame_button);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, run_content);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, case_entry);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, scenarios_button);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, subject);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, reason);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, explanation);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, ran);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, effect);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, clock);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, outcome_icon);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, scrubber);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, views);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, view_list);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, monitor_place);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, source);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, registers);
    gtk_widget_class_bind_template_child(widget, ZpWorkbench, map);
    gtk_widget_class_bind_template_callback(widget, on_scrubbed);
}

static void zp_workbench_class_init(ZpWorkbenchClass *class) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = zp_workbench_dispose;
    widget->root = zp_workbench_root;
    widget->unroot = zp_workbench_unroot;
    gtk_widget_class_install_action(widget, "debug.close", NULL, on_close);
    gtk_widget_class_install_action(widget, "debug.edit", NULL, on_close);
    gtk_widget_class_install_action(widget, "debug.show-line", "(si)", on_show_line);
    gtk_widget_class_install_action(widget, "debug.toggle-watchpoint", "s", on_toggle_watchpoint);
    gtk_widget_class_install_action(widget, "debug.refresh", NULL, on_view_action);
    gtk_widget_class_install_action(widget, "debug.turn-view", "i", on_view_action);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "debug.close", NULL);
    workbench_install_moves(widget);
    workbench_install_answer(widget);
    bind_template(widget);
}

static void zp_workbench_init(ZpWorkbench *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    workbench_init_views(self);
    workbench_init_moves(self);
    workbench_init_answer(self);
}

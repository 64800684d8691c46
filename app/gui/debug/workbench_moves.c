/* Stepping, running and rewinding. */
#include "app/gui/common/widgets.h"
#include "app/gui/debug/views.h"
#include "app/gui/debug/workbench_private.h"

#include <glib/gi18n-lib.h>

void workbench_halt(ZpWorkbench *self) {
    g_clear_handle_id(&self->mover, g_source_remove);
    player_set_running(self->player, false);
    self->running = false;
}

static void arrive(ZpWorkbench *self, Stop stop) {
    workbench_halt(self);
    debugger_pause(self->debugger);
    self->stop = stop;
    workbench_refresh(self);
}

void workbench_seek(ZpWorkbench *self, uint64_t moment) {
    debugger_seek(self->debugger, moment);
    arrive(self, STOP_ARRIVED);
}

static gboolean move_on(void *data) {
    ZpWorkbench *self = data;
    Stop stop = debugger_advance(self->debugger);
    if (stop)
        arrive(self, stop);
    else
        workbench_show_clock(self);
    return G_SOURCE_CONTINUE;
}

static const Nes *play_frame(void *data, const uint8_t pads[PLAYER_COUNT]) {
    ZpWorkbench *self = data;
    debugger_set_pads(self->debugger, (uint8_t[]){pads[0] | self->held, pads[1], pads[2], pads[3]});
    Stop stop = debugger_advance(self->debugger);
    if (stop)
        arrive(self, stop);
    return debugger_probe(self->debugger)->nes;
}

static void show_frame(void *data) {
    ZpWorkbench *self = data;
    if (self->running)
        workbench_show_play(self);
}

static void start(ZpWorkbench *self, Move move) {
    bool plays = move == MOVE_RUN && debugger_is_live(self->debugger);
    workbench_halt(self);
    debugger_begin(self->debugger, move);
    /* Within a frame, stepping must not let go of a button that the code is about to read. */
    if (move == MOVE_FRAME || (move < MOVE_BACK && self->held))
        debugger_set_pads(self->debugger, (uint8_t[NES_PADS]){self->held});
    Stop stop = STOP_NONE;
    /* Most moves are over within two parts, and then nothing need flicker. */
    for (int part = 0; part < 2 && !plays && !stop; part++)
        stop = debugger_advance(self->debugger);
    if (stop) {
        arrive(self, stop);
        return;
    }
    self->running = true;
    workbench_refresh(self);
    if (plays)
        gtk_widget_grab_focus(GTK_WIDGET(self->monitor));
    else
        self->mover = g_idle_add(move_on, self);
    player_set_running(self->player, plays);
}

static const struct {
    const char *action, *keys;
    Move move;
} moves[] = {
    {"debug.step", "F11", MOVE_IN},
    {"debug.over", "F10", MOVE_OVER},
    {"debug.out", "<Shift>F11", MOVE_OUT},
    {"debug.frame", "F6", MOVE_FRAME},
    {"debug.run", "F8", MOVE_RUN},
    {"debug.back", "F7", MOVE_BACK},
    {"debug.back-frame", "<Shift>F6", MOVE_BACK_FRAME},
    {"debug.back-run", "<Shift>F8", MOVE_BACK_RUN},
};

static void on_move(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    size_t i = 0;
    while (!g_str_equal(moves[i].action, action))
        i++;
    if (self->running && moves[i].move == MOVE_RUN)
        arrive(self, STOP_ARRIVED);
    else
        start(self, moves[i].move);
}

static void on_seek(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *moment) {
    workbench_seek(ZP_WORKBENCH(widget), g_variant_get_uint64(moment));
}

static void show_line_that_ran(ZpWorkbench *self) {
    const TraceRow *row = view_last_row(self->debugger);
    arrive(self, STOP_ARRIVED);
    if (row && row->range)
        zp_source_pane_show_line(self->source, row->range->call_site.file,
                                 row->range->call_site.line);
}

static void on_seek_blame(GtkWidget *widget, G_GNUC_UNUSED const char *action,
                          G_GNUC_UNUSED GVariant *parameter) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    const Counterexample *failure = self->failure;
    if (!failure || !failure->file)
        return;
    debugger_seek_line(self->debugger, failure->file, failure->line);
    arrive(self, STOP_ARRIVED);
    zp_source_pane_show_line(self->source, failure->file, failure->line);
}

static void on_seek_misuse(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *index) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    if (debugger_seek_misuse(self->debugger, g_variant_get_uint32(index)))
        show_line_that_ran(self);
    else
        widget_toast(widget, _("That was too long ago to go back to"));
}

static void on_console_action(GtkWidget *widget, const char *action, GVariant *parameter) {
    ZpWorkbench *self = ZP_WORKBENCH(widget);
    if (g_str_equal(action, "debug.hold")) {
        self->held = g_variant_get_uint32(parameter);
    } else if (g_str_equal(action, "debug.take-pad")) {
        gtk_widget_grab_focus(GTK_WIDGET(self->monitor));
    } else if (debugger_is_live(self->debugger)) {
        debugger_press_reset(self->debugger);
        arrive(self, STOP_ARRIVED);
    }
}

void workbench_install_moves(GtkWidgetClass *class) {
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        gtk_widget_class_install_action(class, moves[i].action, NULL, on_move);
    gtk_widget_class_install_action(class, "debug.seek", "t", on_seek);
    gtk_widget_class_install_action(class, "debug.seek-blame", NULL, on_seek_blame);
    gtk_widget_class_install_action(class, "debug.seek-misuse", "u", on_seek_misuse);
    gtk_widget_class_install_action(class, "debug.hold", "u", on_console_action);
    gtk_widget_class_install_action(class, "debug.take-pad", NULL, on_console_action);
    gtk_widget_class_install_action(class, "debug.reset", NULL, on_console_action);
}

static GtkShortcut *add_key(GtkEventController *keys, const char *trigger, const char *action) {
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(trigger), gtk_named_action_new(action));
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys), shortcut);
    return shortcut;
}

/* The keys are taken before the text view and the panes, which have uses of their own for some. */
void workbench_init_moves(ZpWorkbench *self) {
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_GLOBAL);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        add_key(keys, moves[i].keys, moves[i].action);
    add_key(keys, "<Control>e", "debug.edit");
    add_key(keys, "<Control>g", "debug.seek-blame");
    add_key(keys, "<Control>r", "debug.reset");
    add_key(keys, "<Control>t", "debug.type-case");
    gtk_shortcut_set_arguments(add_key(keys, "<Control>Page_Down", "debug.turn-view"),
                               g_variant_new_int32(1));
    gtk_shortcut_set_arguments(add_key(keys, "<Control>Page_Up", "debug.turn-view"),
                               g_variant_new_int32(-1));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    self->player =
        player_new(GTK_WIDGET(self->monitor), (PlayerHooks){play_frame, show_frame, self});
}

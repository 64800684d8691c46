#include "app/gui/play/play_view.h"

#include "app/core/battery.h"
#include "app/core/live_edit.h"
#include "app/gui/common/appearance.h"
#include "app/gui/common/diagnostic_list.h"
#include "app/gui/common/signals.h"
#include "app/gui/common/widgets.h"
#include "app/gui/debug/workbench.h"
#include "app/gui/play/player.h"
#include "app/gui/play/screen.h"
#include "engine/check/misuse_report.h"
#include "engine/debug/cartridge_report.h"

#include <glib/gi18n-lib.h>

struct _ZpPlayView {
    GtkBox parent_instance;
    GtkBox *toolbar_start, *toolbar_end;
    AdwWindowTitle *title;
    GtkToggleButton *pause;
    GMenu *menu;
    GtkMenuButton *menu_button;
    GtkStack *pages;
    ZpScreen *screen;
    GtkEventControllerFocus *focus;
    GtkLabel *notice, *controls, *keys;
    GtkWidget *findings_area;
    ZpDiagnosticList *findings, *refusal;

    Player *player;
    Nes *nes;
    Timeline *past; /* for the debugger to go back into */
    Program *program;
    GBytes *rom;                    /* NULL when nothing is playing */
    Diagnostics *warnings, *doubts; /* about the cartridge itself: its owner's, the console's */
    char *home;
    bool four_score, muted;
    size_t findings_seen, findings_stale; /* the stale ones are of code that was since edited */
};

G_DEFINE_FINAL_TYPE(ZpPlayView, zp_play_view, GTK_TYPE_BOX)

enum { PROPERTY_MUTED = 1 };
static guint line_signal;

/* There is one speaker and one set of gamepads, so a game in another window gives way. */
static void pause_the_other(ZpPlayView *self) {
    static ZpPlayView *playing;
    if (playing && playing != self && gtk_widget_get_mapped(GTK_WIDGET(playing)))
        gtk_toggle_button_set_active(playing->pause, TRUE);
    g_set_weak_pointer(&playing, self);
}

static void refresh(ZpPlayView *self) {
    GtkWidget *widget = GTK_WIDGET(self);
    bool paused = gtk_toggle_button_get_active(self->pause);
    if (!self->player)
        return;
    bool runs = self->rom && !paused && gtk_widget_get_mapped(widget);
    if (runs)
        pause_the_other(self);
    player_set_running(self->player, runs);
    label_show(self->notice, paused ? _("Paused")
                             : gtk_event_controller_focus_is_focus(self->focus)
                                 ? NULL
                                 : _("Click the picture to play"));
    gtk_widget_set_sensitive(GTK_WIDGET(self->pause), self->rom != NULL);
    gtk_widget_action_set_enabled(widget, "play.debug", self->rom != NULL);
    gtk_widget_action_set_enabled(widget, "play.restart", self->rom != NULL);
    gtk_widget_action_set_enabled(widget, "play.save-rom", self->rom != NULL);
}

static const Nes *run_frame(void *data, const uint8_t pads[PLAYER_COUNT]) {
    ZpPlayView *self = data;
    timeline_set_pads(self->past, self->nes, pads);
    nes_run_frame(self->nes);
    timeline_follow(self->past, self->nes);
    return self->nes;
}

static void show_findings(ZpPlayView *self) {
    const NesMisuse *misuses = nes_misuses(self->nes, &self->findings_seen);
    g_autoptr(Diagnostics) findings = diagnostics_new();
    diagnostics_append(findings, self->warnings);
    diagnostics_append(findings, self->doubts);
    for (size_t i = self->findings_stale; i < self->findings_seen; i++)
        misuse_report(&misuses[i], self->program, findings);
    zp_diagnostic_list_show(self->findings, findings, self->home);
    gtk_widget_set_visible(self->findings_area, findings->len > 0);
}

static void show_frame(void *data) {
    ZpPlayView *self = data;
    size_t count;
    zp_screen_show(self->screen, nes_rgb(self->nes));
    nes_misuses(self->nes, &count);
    if (count != self->findings_seen)
        show_findings(self);
}

static void append_key(GString *markup, int player, int button) {
    g_autofree char *key = keymap_label(player, button);
    g_autofree char *cap = g_markup_printf_escaped(
        "<span bgcolor='gray' bgalpha='22%%' weight='bold'> %s </span> ", key);
    g_string_append(markup, cap);
}

static void append_button(GString *markup, int player, int button, const char *meaning) {
    g_autofree char *words = g_markup_escape_text(meaning, -1);
    append_key(markup, player, button);
    g_string_append_printf(markup, " %s    ", words);
}

static void show_keys(ZpPlayView *self) {
    g_autoptr(GString) markup = g_string_new(NULL);
    for (int direction = BUTTON_UP; direction > BUTTON_RIGHT; direction--)
        append_key(markup, 0, direction);
    append_button(markup, 0, BUTTON_RIGHT, _("D-pad"));
    for (int button = BUTTON_A; button >= BUTTON_START; button--)
        if (button != BUTTON_SELECT)
            append_button(markup, 0, button, keymap_button_name(button));
    for (int player = 1; self->four_score && player < PLAYER_COUNT; player++) {
        g_autofree char *meaning = g_strdup_printf(_("Player %d’s A"), player + 1);
        g_string_append(markup, player == 1 ? "\n" : "");
        append_button(markup, player, BUTTON_A, meaning);
    }
    gtk_label_set_markup(self->keys, markup->str);
}

static void hold(ZpPlayView *self, Program *program, GBytes *rom) {
    g_autoptr(Program) old_program G_GNUC_UNUSED = self->program;
    g_autoptr(GBytes) old_rom G_GNUC_UNUSED = self->rom;
    self->program = program ? program_ref(program) : NULL;
    self->rom = program ? g_bytes_ref(program->output) : rom ? g_bytes_ref(rom) : NULL;
}

static void refuse(ZpPlayView *self, const Diagnostics *diagnostics) {
    hold(self, NULL, NULL);
    zp_diagnostic_list_show(self->refusal, diagnostics, self->home);
    gtk_stack_set_visible_child_name(self->pages, "refusal");
    refresh(self);
}

static void power_on(ZpPlayView *self, GBytes *battery) {
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(self->rom, &size);
    NesCartridgeInfo info;
    nes_set_options(self->nes, (NesOptions){.watch = self->program != NULL});
    NesLoadResult result = nes_load(self->nes, bytes, size, &info);
    g_ptr_array_set_size(self->doubts, 0);
    cartridge_report(NULL, size, result, &info, self->doubts);
    if (result != NES_LOAD_OK) {
        refuse(self, self->doubts);
        return;
    }
    if (!self->program)
        nes_power_on(self->nes,
                     (NesPower){.warm = cartridge_start_warm(NULL, self->rom, self->doubts)});
    battery_fill(self->nes, battery);
    nes_set_four_score(self->nes, self->four_score || info.four_score);
    timeline_restart(self->past, self->nes);
    self->findings_stale = 0;
    show_findings(self);
    gtk_stack_set_visible_child_name(self->pages, "game");
    refresh(self);
}

static void restart(ZpPlayView *self) {
    g_autoptr(GBytes) battery = battery_copy(self->nes);
    power_on(self, battery);
}

static void describe(ZpPlayView *self, const Cartridge *cartridge) {
    g_free(self->home);
    self->home = g_strdup(cartridge->home);
    self->four_score = cartridge->four_score;
    g_ptr_array_set_size(self->warnings, 0);
    if (cartridge->warnings)
        diagnostics_append(self->warnings, cartridge->warnings);
    adw_window_title_set_title(self->title, cartridge->title);
    adw_window_title_set_subtitle(self->title, cartridge->subtitle ? cartridge->subtitle : "");
    label_show(self->controls, cartridge->controls);
    show_keys(self);
}

void zp_play_view_refuse(ZpPlayView *self, const Cartridge *cartridge,
                         const Diagnostics *diagnostics) {
    describe(self, cartridge);
    refuse(self, diagnostics);
}

void zp_play_view_start(ZpPlayView *self, const Cartridge *cartridge) {
    describe(self, cartridge);
    hold(self, cartridge->program, cartridge->rom);
    zp_screen_show(self->screen, NULL);
    gtk_toggle_button_set_active(self->pause, FALSE);
    power_on(self, cartridge->battery);
}

void zp_play_view_update(ZpPlayView *self, Program *program) {
    bool same = self->rom && g_bytes_equal(self->rom, program->output);
    bool goes_on = same || (self->program && live_edit(self->nes, self->program, program));
    hold(self, program, NULL);
    if (!goes_on) {
        restart(self);
        return;
    }
    if (!same) {
        self->findings_stale = self->findings_seen;
        timeline_restart(self->past, self->nes);
    }
    show_findings(self);
}

Nes *zp_play_view_get_nes(ZpPlayView *self) {
    return self->rom ? self->nes : NULL;
}

Program *zp_play_view_get_program(ZpPlayView *self) {
    return self->program;
}

void zp_play_view_set_bare(ZpPlayView *self, bool bare) {
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->title)), !bare);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->keys)), !bare);
}

void zp_play_view_pack(ZpPlayView *self, GtkWidget *widget, GtkPackType end) {
    gtk_box_prepend(end == GTK_PACK_START ? self->toolbar_start : self->toolbar_end, widget);
}

void zp_play_view_add_menu(ZpPlayView *self, GMenuModel *section) {
    g_menu_append_section(self->menu, NULL, section);
}

static void on_restart(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                       G_GNUC_UNUSED GVariant *parameter) {
    gtk_toggle_button_set_active(ZP_PLAY_VIEW(widget)->pause, FALSE);
    restart(ZP_PLAY_VIEW(widget));
    gtk_widget_grab_focus(widget);
}

static void on_save_rom(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                        G_GNUC_UNUSED GVariant *parameter) {
    ZpPlayView *self = ZP_PLAY_VIEW(widget);
    g_autofree char *file = g_strconcat(adw_window_title_get_title(self->title), ".nes", NULL);
    widget_save_bytes(widget, _("Save ROM"), file, self->rom);
}

static gboolean on_pause_key(GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                             G_GNUC_UNUSED void *data) {
    GtkToggleButton *pause = ZP_PLAY_VIEW(widget)->pause;
    gtk_toggle_button_set_active(pause, !gtk_toggle_button_get_active(pause));
    return TRUE;
}

static void on_screen_clicked(ZpPlayView *self) {
    gtk_toggle_button_set_active(self->pause, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

/* The keys go back to the game, and not to the menu's button. */
static void on_menu_closed(ZpPlayView *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_line_activated(ZpPlayView *self, const char *file, int line) {
    g_signal_emit(self, line_signal, 0, file, line);
}

static void on_debug(GtkWidget *widget, G_GNUC_UNUSED const char *name,
                     G_GNUC_UNUSED GVariant *parameter) {
    ZpPlayView *self = ZP_PLAY_VIEW(widget);
    workbench_open(&(DebugOrigin){widget, adw_window_title_get_title(self->title),
                                  G_CALLBACK(on_line_activated), self->home},
                   debugger_new_console(self->rom, self->program, self->nes, self->past));
}

static gboolean zp_play_view_grab_focus(GtkWidget *widget) {
    ZpPlayView *self = ZP_PLAY_VIEW(widget);
    return self->rom ? gtk_widget_grab_focus(GTK_WIDGET(self->screen))
                     : gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
}

static void zp_play_view_get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                                      G_GNUC_UNUSED GParamSpec *property) {
    g_value_set_boolean(value, ZP_PLAY_VIEW(object)->muted);
}

static void zp_play_view_set_property(GObject *object, G_GNUC_UNUSED guint id, const GValue *value,
                                      G_GNUC_UNUSED GParamSpec *property) {
    ZpPlayView *self = ZP_PLAY_VIEW(object);
    self->muted = g_value_get_boolean(value);
    player_set_muted(self->player, self->muted);
}

static void zp_play_view_dispose(GObject *object) {
    ZpPlayView *self = ZP_PLAY_VIEW(object);
    g_clear_pointer(&self->player, player_free);
    g_clear_pointer(&self->nes, nes_free);
    g_clear_pointer(&self->home, g_free);
    g_clear_pointer(&self->warnings, g_ptr_array_unref);
    g_clear_pointer(&self->doubts, g_ptr_array_unref);
    g_clear_pointer(&self->past, timeline_free);
    hold(self, NULL, NULL);
    G_OBJECT_CLASS(zp_play_view_parent_class)->dispose(object);
}

static void bind_template(GtkWidgetClass *widget) {
    g_type_ensure(ZP_TYPE_SCREEN);
    g_type_ensure(ZP_TYPE_DIAGNOSTIC_LIST);
    gtk_widget_class_set_template_from_resource(widget, RESOURCE_PATH "/play/play_view.ui");
    gtk_widget_class_bind_template_child(widget, ZpPlayView, toolbar_start);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, toolbar_end);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, title);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, pause);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, menu);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, menu_button);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, pages);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, screen);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, focus);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, notice);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, controls);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, keys);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, findings_area);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, findings);
    gtk_widget_class_bind_template_child(widget, ZpPlayView, refusal);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, on_screen_clicked);
    gtk_widget_class_bind_template_callback(widget, on_line_activated);
}

static void zp_play_view_class_init(ZpPlayViewClass *class) {
    GObjectClass *object = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    object->dispose = zp_play_view_dispose;
    object->get_property = zp_play_view_get_property;
    object->set_property = zp_play_view_set_property;
    widget->grab_focus = zp_play_view_grab_focus;
    g_object_class_install_property(
        object, PROPERTY_MUTED,
        g_param_spec_boolean("muted", NULL, NULL, FALSE, G_PARAM_READWRITE));
    line_signal = signal_new(class, "line-activated", G_TYPE_STRING, G_TYPE_INT);

    gtk_widget_class_install_property_action(widget, "play.mute", "muted");
    gtk_widget_class_install_action(widget, "play.debug", NULL, on_debug);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F8, 0, "play.debug", NULL);
    gtk_widget_class_install_action(widget, "play.restart", NULL, on_restart);
    gtk_widget_class_install_action(widget, "play.save-rom", NULL, on_save_rom);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_m, GDK_CONTROL_MASK, "play.mute", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_r, GDK_CONTROL_MASK, "play.restart", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_s, GDK_CONTROL_MASK, "play.save-rom", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "win.leave-game", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F11, 0, "win.fullscreen", NULL);
    gtk_widget_class_add_binding(widget, GDK_KEY_p, GDK_CONTROL_MASK, on_pause_key, NULL);
    bind_template(widget);
}

static void zp_play_view_init(ZpPlayView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->nes = nes_new();
    self->warnings = diagnostics_new();
    self->doubts = diagnostics_new();
    self->past = timeline_new();
    self->player = player_new(GTK_WIDGET(self->screen), (PlayerHooks){run_frame, show_frame, self});
    signal_follow(
        g_action_map_lookup_action(G_ACTION_MAP(g_application_get_default()), "keys-changed"),
        "activate", show_keys, self);
    signal_follow(gtk_menu_button_get_popover(self->menu_button), "closed", on_menu_closed, self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(refresh), NULL);
}

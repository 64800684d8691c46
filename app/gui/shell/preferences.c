#include "app/gui/shell/preferences.h"

#include "app/gui/common/appearance.h"
#include "app/gui/common/signals.h"
#include "app/gui/play/keymap.h"

enum { DEFAULT_WIDTH = 1366, DEFAULT_HEIGHT = 860 };

static void on_zoom(G_GNUC_UNUSED GSimpleAction *action, GVariant *way, void *session) {
    zp_session_set_number(session, "zoom", appearance_step_zoom(g_variant_get_string(way, NULL)));
}

static void on_style(GSimpleAction *action, GVariant *state, void *session) {
    const char *style = g_variant_get_string(state, NULL);
    g_simple_action_set_state(action, state);
    zp_session_set(session, "style", style);
    appearance_set_style(style);
}

static void toggle_fullscreen(GtkWindow *window) {
    g_object_set(window, "fullscreened", !gtk_window_is_fullscreen(window), NULL);
}

static void on_keys_changed(ZpSession *session) {
    g_autofree char *keys = keymap_save();
    zp_session_set(session, "keys", keys);
}

/* A profile may have last been used on a larger screen. */
static void restore_size(GtkWindow *window, ZpSession *session) {
    GListModel *monitors = gdk_display_get_monitors(gtk_widget_get_display(GTK_WIDGET(window)));
    g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, 0);
    GdkRectangle screen = {.width = G_MAXINT, .height = G_MAXINT};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    int width = zp_session_get_number(session, "width", DEFAULT_WIDTH);
    int height = zp_session_get_number(session, "height", DEFAULT_HEIGHT);
    gtk_window_set_default_size(window, MIN(width, screen.width), MIN(height, screen.height));
    if (zp_session_get_number(session, "maximized", screen.width <= DEFAULT_WIDTH))
        gtk_window_maximize(window);
}

void preferences_attach(GtkApplicationWindow *window, ZpSession *session) {
    static const GActionEntry actions[] = {{"zoom", on_zoom, "s"},
                                           {"style", NULL, "s", "'system'", on_style}};
    g_autoptr(GSimpleAction) fullscreen = g_simple_action_new("fullscreen", NULL);
    signal_follow(fullscreen, "activate", toggle_fullscreen, window);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(fullscreen));
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), session);
    g_action_group_change_action_state(
        G_ACTION_GROUP(window), "style",
        g_variant_new_string(zp_session_get(session, "style", "system")));
    appearance_set_zoom(zp_session_get_number(session, "zoom", ZOOM_NORMAL));
    keymap_load(zp_session_get(session, "keys", NULL));
    signal_follow(
        g_action_map_lookup_action(G_ACTION_MAP(g_application_get_default()), "keys-changed"),
        "activate", on_keys_changed, session);
    restore_size(GTK_WINDOW(window), session);
}

void preferences_keep_size(GtkWindow *window, ZpSession *session) {
    int width, height;
    gtk_window_get_default_size(window, &width, &height);
    zp_session_set_number(session, "width", width);
    zp_session_set_number(session, "height", height);
    zp_session_set_number(session, "maximized", gtk_window_is_maximized(window));
}

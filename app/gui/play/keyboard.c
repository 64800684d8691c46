#include "app/gui/play/keyboard.h"

struct Keyboard {
    /* By key code, because a key may be released under another name than it was pressed. */
    guint held_by[PLAYER_COUNT][BUTTON_COUNT];
    uint8_t tapped[PLAYER_COUNT];
};

static gboolean on_pressed(GtkEventControllerKey *controller, guint key, guint keycode,
                           GdkModifierType state, Keyboard *keyboard) {
    int player, button;
    if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (!keymap_find(keymap_plain_key(controller, keycode), &player, &button) &&
        !keymap_find(gdk_keyval_to_lower(key), &player, &button))
        return FALSE;
    if (!keyboard->held_by[player][button])
        keyboard->tapped[player] |= 1 << button;
    keyboard->held_by[player][button] = keycode;
    return TRUE;
}

static void on_released(G_GNUC_UNUSED GtkEventControllerKey *controller, G_GNUC_UNUSED guint key,
                        guint keycode, G_GNUC_UNUSED GdkModifierType state, Keyboard *keyboard) {
    for (int player = 0; player < PLAYER_COUNT; player++)
        for (int button = 0; button < BUTTON_COUNT; button++)
            if (keyboard->held_by[player][button] == keycode)
                keyboard->held_by[player][button] = 0;
}

/* No release comes for a key that is down when the focus goes. */
static void on_leave(Keyboard *keyboard) {
    *keyboard = (Keyboard){0};
}

Keyboard *keyboard_attach(GtkWidget *widget) {
    Keyboard *keyboard = g_new0(Keyboard, 1);
    g_object_set_data_full(G_OBJECT(widget), "keyboard", keyboard, g_free);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_pressed), keyboard);
    g_signal_connect(keys, "key-released", G_CALLBACK(on_released), keyboard);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), keyboard);
    gtk_widget_add_controller(widget, focus);
    return keyboard;
}

void keyboard_read(Keyboard *keyboard, uint8_t pads[PLAYER_COUNT]) {
    for (int player = 0; player < PLAYER_COUNT; player++) {
        pads[player] |= keyboard->tapped[player];
        keyboard->tapped[player] = 0;
        for (int button = 0; button < BUTTON_COUNT; button++)
            if (keyboard->held_by[player][button])
                pads[player] |= 1 << button;
    }
}

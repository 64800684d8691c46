#include "app/gui/play/keymap.h"

#include <glib/gi18n-lib.h>

/* For each player: Right, Left, Down, Up, Start, Select, B, A. */
static const char default_keys[] = "Right Left Down Up Return Shift_R z x "
                                   "d a s w e q f g "
                                   "l j k i u y o p "
                                   "4 3 2 1 6 5 9 0";

enum { KEY_COUNT = PLAYER_COUNT * BUTTON_COUNT };

static guint keys[KEY_COUNT];

const char *keymap_button_name(int button) {
    static const char *const names[BUTTON_COUNT] = {
        NC_("button", "Right"), NC_("button", "Left"),   NC_("button", "Down"), NC_("button", "Up"),
        NC_("button", "Start"), NC_("button", "Select"), NC_("button", "B"),    NC_("button", "A"),
    };
    return g_dpgettext2(GETTEXT_PACKAGE, "button", names[button]);
}

guint keymap_get(int player, int button) {
    return keys[player * BUTTON_COUNT + button];
}

void keymap_set(int player, int button, guint key) {
    for (int i = 0; i < KEY_COUNT; i++)
        if (keys[i] == key)
            keys[i] = 0;
    keys[player * BUTTON_COUNT + button] = key;
}

char *keymap_label(int player, int button) {
    switch (keymap_get(player, button)) {
    case 0: return g_strdup(C_("key", "None"));
    case GDK_KEY_Left: return g_strdup("←");
    case GDK_KEY_Up: return g_strdup("↑");
    case GDK_KEY_Right: return g_strdup("→");
    case GDK_KEY_Down: return g_strdup("↓");
    case GDK_KEY_Return: return g_strdup(C_("key", "Enter"));
    case GDK_KEY_Shift_L: return g_strdup(C_("key", "Left Shift"));
    case GDK_KEY_Shift_R: return g_strdup(C_("key", "Right Shift"));
    default: return gtk_accelerator_get_label(keymap_get(player, button), 0);
    }
}

guint keymap_plain_key(GtkEventControllerKey *controller, guint keycode) {
    GtkWidget *widget = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(controller));
    guint key = 0;
    gdk_display_translate_key(gtk_widget_get_display(widget), keycode, 0,
                              (int)gtk_event_controller_key_get_group(controller), &key, NULL, NULL,
                              NULL);
    return key;
}

bool keymap_find(guint key, int *player, int *button) {
    for (int i = 0; key && i < KEY_COUNT; i++)
        if (keys[i] == key) {
            *player = i / BUTTON_COUNT;
            *button = i % BUTTON_COUNT;
            return true;
        }
    return false;
}

char *keymap_save(void) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < KEY_COUNT; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "",
                               keys[i] ? gdk_keyval_name(keys[i]) : "-");
    return g_string_free(text, FALSE);
}

void keymap_load(const char *text) {
    g_auto(GStrv) names = g_strsplit(text ? text : "", " ", -1);
    if (g_strv_length(names) != KEY_COUNT) {
        g_strfreev(names);
        names = g_strsplit(default_keys, " ", -1);
    }
    for (int i = 0; i < KEY_COUNT; i++) {
        guint key = gdk_keyval_from_name(names[i]);
        keys[i] = key == GDK_KEY_VoidSymbol ? 0 : key;
    }
}

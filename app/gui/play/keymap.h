/* Which key is which button, for four players on one keyboard. There is one map for the program. */
#pragma once

#include "app/gui/play/devices.h"

#include <gtk/gtk.h>

/* A button is its bit number in a pad's byte. */
enum {
    BUTTON_RIGHT,
    BUTTON_LEFT,
    BUTTON_DOWN,
    BUTTON_UP,
    BUTTON_START,
    BUTTON_SELECT,
    BUTTON_B,
    BUTTON_A,
    BUTTON_COUNT,
};

/* The button's name, translated. */
const char *keymap_button_name(int button);

/* A GDK key value, or 0 for none. */
guint keymap_get(int player, int button);

/* Whatever had that key before loses it. */
void keymap_set(int player, int button, guint key);

/* The key as it is printed on the keyboard. The caller frees it. */
char *keymap_label(int player, int button);

/* The key of an event without Shift or Caps Lock, so that they do not change what it does. */
guint keymap_plain_key(GtkEventControllerKey *controller, guint keycode);

/* Returns whether `key` is anyone's. */
bool keymap_find(guint key, int *player, int *button);

/* The map as text, which the caller frees; and back. Text that is NULL or not a map gives the
 * default keys. */
char *keymap_save(void);
void keymap_load(const char *text);

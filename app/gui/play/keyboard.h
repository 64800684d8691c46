/* The pads that a widget's key presses make, by the keymap. */
#pragma once

#include "app/gui/play/keymap.h"

typedef struct Keyboard Keyboard;

/* Listens while `widget` has the focus. The widget owns the result. */
Keyboard *keyboard_attach(GtkWidget *widget);

/* Adds the buttons held to `pads`. A tap that began and ended since the last call counts once. */
void keyboard_read(Keyboard *keyboard, uint8_t pads[PLAYER_COUNT]);

/* Runs a console in real time, with sound, the keyboard and gamepads. It has no widgets, and works
 * on the UI thread: a frame takes well under a millisecond. */
#pragma once

#include "app/gui/play/keyboard.h"
#include "engine/nes/nes.h"

typedef struct {
    /* Runs one frame with these pads held, and returns the console, for its sound. */
    const Nes *(*run_frame)(void *data, const uint8_t pads[PLAYER_COUNT]);
    void (*show)(void *data); /* after one frame, or several that were due together */
    void *data;
} PlayerHooks;

typedef struct Player Player;

/* Takes keys while `widget` has the focus. It starts stopped. Free it before the widget. */
Player *player_new(GtkWidget *widget, PlayerHooks hooks);
void player_free(Player *player);

/* The hooks may call this. */
void player_set_running(Player *player, bool running);
void player_set_muted(Player *player, bool muted);

/* Sound and gamepads, through SDL. With neither present everything here does nothing, quietly.
 * For the UI thread only. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PLAYER_COUNT = 4 };

/* Starts looking for devices on a thread, since a sound server may be slow to answer. Only the
 * first call does anything. */
void devices_open(int sample_rate);
bool devices_are_open(void);
void devices_close(void);

/* Queues mono samples. */
void devices_play(const int16_t *samples, size_t count);

/* Drops the sound that is queued. */
void devices_hush(void);

/* What to multiply a frame's time by, so that the sound queue neither runs dry nor lags. It stays
 * within a percent of 1, and is 1 with no sound device. */
double devices_pace(void);

/* Adds the buttons held on each gamepad to `pads`, and returns how many gamepads there are. A
 * gamepad keeps its player until it is unplugged. */
int devices_read_gamepads(uint8_t pads[PLAYER_COUNT]);

/* Nestopia, through its libretro core and with no window: a second opinion, and a peer to time.
 * The core has global state, so there is one at a time. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Whether Debian's libretro-nestopia is installed. */
bool nestopia_available(void);

/* Powers on with RAM cleared. `colour_numbers` is for nestopia_pixel; without it, the frames are
 * ordinary RGB. */
void nestopia_start(GBytes *rom, bool four_score, bool colour_numbers);
void nestopia_stop(void);

/* The pads' bits are those of nes_set_pad. */
void nestopia_run_frame(const uint8_t pads[4]);

const uint8_t *nestopia_ram(void);

/* A colour number of the last frame. */
uint8_t nestopia_pixel(int x, int y);

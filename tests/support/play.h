/* The bundled games, played by a script. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The ROM of a game with the course's own answers. */
GBytes *play_build_game(const char *course_folder, const char *id);

/* The four pads in that frame: Start now and then, and other buttons at random. */
void play_pads(int frame, uint8_t pads[4]);

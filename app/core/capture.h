/* The console's picture and sound as files. */
#pragma once

#include "engine/nes/nes.h"

#include <glib.h>

/* Writes NES_WIDTH by NES_HEIGHT pixels, as nes_rgb gives them. */
gboolean capture_write_png(const char *path, const uint32_t *rgb, GError **error);

/* A mono WAV file in memory, which grows by a frame's samples at a time. */
GByteArray *capture_sound_new(void);
void capture_sound_add(GByteArray *sound, const Nes *nes);
gboolean capture_write_wav(const char *path, GByteArray *sound, int sample_rate, GError **error);

/* Battery saves: a cartridge's RAM as a plain .sav file, the same as other emulators keep. These
 * functions do nothing for a cartridge with no battery. */
#pragma once

#include "engine/nes/nes.h"

#include <glib.h>

/* The ROM's path, with .sav for its extension. The caller frees it. */
char *battery_path(const char *rom_path);

/* Fills the RAM from the file, if there is one. A file of another size is refused, and must then
 * not be saved over. */
gboolean battery_load(Nes *nes, const char *path, GError **error);

/* What the RAM holds now; NULL with no battery. */
GBytes *battery_copy(Nes *nes);

/* Fills the RAM from such a copy, unless that is NULL or of another size. */
void battery_fill(Nes *nes, GBytes *copy);

/* Replaces the file whole or not at all. */
gboolean battery_save(Nes *nes, const char *path, GError **error);

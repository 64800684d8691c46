/* The words for a ROM file that the console refuses, or runs with a doubt. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/nes/nes.h"

/* Takes what nes_load said of a file of `size` bytes. Adds an error for a refusal, a warning for a
 * PAL ROM, and otherwise nothing. `path` may be NULL. */
void cartridge_report(const char *path, size_t size, NesLoadResult result,
                      const NesCartridgeInfo *info, Diagnostics *diagnostics);

/* The value of NesPower.warm for a ROM that comes with no source to mend: true, with a warning, for
 * one that would otherwise hang. */
bool cartridge_start_warm(const char *path, GBytes *rom, Diagnostics *diagnostics);

/* The misuse watch: it notices what would go wrong on a real console. The rest of the console
 * reports to it only while NesOptions.watch is on. */
#pragma once

#include "engine/nes/console.h"

/* These two are called with the watch off as well. */
void misuse_power_on(Nes *nes);
void misuse_reset(Nes *nes);

/* The watch has missed part of the run, and must give it the benefit of the doubt. */
void misuse_start_late(Nes *nes);

/* After a step of the exact CPU. The fast one leaves to it all that could matter here. */
void misuse_step(Nes *nes, const NesStep *step, uint8_t s_before);

/* Before each takes effect. */
void misuse_ppu_access(Nes *nes, uint16_t address, bool write, uint8_t value);
void misuse_oam_dma(Nes *nes, uint8_t page);
void misuse_rom_write(Nes *nes, uint16_t address);

/* From the PPU, with rendering on. */
void misuse_picture_begins(Nes *nes);
void misuse_crowded_line(Nes *nes);

void misuse_frame_ends(Nes *nes);

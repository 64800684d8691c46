/* Everything that changes as a console runs, with no pointers, so that a snapshot is an
 * assignment. The fields are the console's own: look at them through nes.h. */
#pragma once

#include "engine/nes/cartridge.h"
#include "engine/nes/facts.h"

enum { NES_RAM_SIZE = 0x800, NES_PADS = 4 };

typedef struct {
    uint8_t ram[NES_RAM_SIZE];
} NesState;

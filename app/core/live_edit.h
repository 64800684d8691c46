/* Putting an edited program into a console that is running the old one. */
#pragma once

#include "engine/asm/program.h"
#include "engine/nes/nes.h"

/* Swaps the cartridge between two frames, and moves what points into the ROM along with it: the
 * program counter, return addresses, and two-byte variables that point at data. Returns false, and
 * changes nothing, when only a restart will do: the variables have moved, or the console is in the
 * middle of the code that changed. */
bool live_edit(Nes *nes, const Program *running, const Program *edited);

/* The CPU in two forms, both made from engine/cpu/instructions.h. */
#pragma once

#include "engine/nes/console.h"

/* Runs one step with every bus access, DMA and interrupt poll in its cycle. `step` may be NULL. */
void cpu_step(Nes *nes, NesStep *step);

/* Runs until just short of the next event, or of an instruction that needs cpu_step, which may be
 * the first. */
void cpu_hurry(Nes *nes);

/* The cycles that follow power-on or reset. */
enum { CPU_RESET_CYCLES = 7 };
void cpu_reset(Nes *nes);

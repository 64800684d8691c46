/* A console set up to run a Program's routines one at a time, with no reset code or vectors. */
#pragma once

#include "engine/asm/program.h"
#include "engine/nes/nes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nes, nes_free)

enum {
    STAGE_IDLE = 0x7FF8, /* a loop in the cartridge's RAM, where the CPU waits between calls */
    STAGE_STACK = 0xFD,
};

/* Loads the program's ROM and tiles as NROM, and runs to the start of a vertical blank after the
 * PPU's warm-up. Rendering, NMI and sound are off, and the CPU is at STAGE_IDLE. The options of
 * `nes` stay. */
void stage_load(Nes *nes, const Program *program, NesPower power);

/* Enters a routine as a JSR would, or a handler as an NMI would, from where the CPU now is. */
void stage_call(Nes *nes, uint16_t address);
void stage_interrupt(Nes *nes, uint16_t address);

/* Writes to a hardware register with a real STA, and leaves the CPU's registers as they were. */
void stage_write(Nes *nes, uint16_t address, uint8_t value);

/* The source of the byte that the CPU now sees at `address`, or NULL. `program` may be NULL. */
const ProgramRange *stage_range_at(const Nes *nes, const Program *program, uint16_t address);

/* Tells a loop that only waits, such as for the next NMI, from one that works. Zero it to start. */
typedef struct {
    NesRegisters top; /* as the last backward jump left them */
    uint16_t bottom;  /* that jump's address */
    bool waiting;
} WaitLoop;

/* Takes note of an instruction at `pc` that left these registers. A loop waits once it comes round
 * with every register as it was. Returns whether the instruction ended a turn. */
static inline bool wait_loop_follow(WaitLoop *loop, uint16_t pc, NesRegisters after) {
    if (after.pc <= pc && pc - after.pc < 32) {
        const NesRegisters *top = &loop->top;
        loop->waiting = top->pc == after.pc && top->a == after.a && top->x == after.x &&
                        top->y == after.y && top->s == after.s;
        loop->top = after;
        loop->bottom = pc;
        return true;
    }
    if (after.pc < loop->top.pc || after.pc > loop->bottom)
        *loop = (WaitLoop){0};
    return false;
}

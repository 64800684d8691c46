/* Consoles for tests: running a small program, or driven from outside one access at a time. */
#pragma once

#include "engine/asm/asm.h"
#include "engine/base/text.h"
#include "engine/nes/nes.h"
#include "tests/support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Nes, nes_free)

/* Tile 0 is blank, and tile 1 is solid in colour 1. */
#define RIG_FRAME                                                                                                  \
    ".macro put address, value\n lda #value\n sta address\n.endmacro\n"                                            \
    ".macro vblank\n.local wait\nwait: bit $2002\n bpl wait\n.endmacro\n"                                          \
    ".macro burn turns\n.local again\n ldy #turns\n ldx #0\nagain: dex\n bne again\n dey\n bne again\n.endmacro\n" \
    ".macro warm_up\n ldx #$FF\n txs\n bit $2002\n vblank\n vblank\n.endmacro\n"                                   \
    ".segment \"HEADER\"\n.byte \"NES\", $1A, 2, 1, 1, 0\n"                                                        \
    ".segment \"VECTORS\"\n.addr nmi, reset, nmi\n"                                                                \
    ".segment \"CHARS\"\n.res 16, 0\n.res 8, $FF\n.res 8, 0\n.code\n"

/* `reset` runs on into an endless loop, and `nmi` into an RTI. A `burn` turn is 1,284 cycles. */
static inline Program *rig_assemble(const char *reset, const char *nmi) {
    g_autofree char *source =
        g_strdup_printf(RIG_FRAME "reset:\n%s\nforever: jmp forever\nnmi:\n%s\nrti\n", reset, nmi);
    g_autoptr(GBytes) text = text_to_bytes(source);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Program *program = asm_build(
        &(AsmOptions){.sources = (AsmSource[]){{"rig.s", text}, {0}}, .cpu = "6502X"}, diagnostics);
    if (!program)
        g_error("%s", diagnostics_format(diagnostics));
    return program;
}

static inline Nes *rig_load(GBytes *rom, NesOptions options) {
    Nes *nes = nes_new();
    nes_set_options(nes, options);
    g_assert_cmpint(nes_load(nes, g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), NULL), ==,
                    NES_LOAD_OK);
    return nes;
}

static inline Nes *rig_new(const char *reset, const char *nmi) {
    g_autoptr(Program) program = rig_assemble(reset, nmi);
    return rig_load(program->output, (NesOptions){0});
}

static inline void rig_run(Nes *nes, int frames) {
    for (int frame = 0; frame < frames; frame++)
        nes_run_frame(nes);
}

/* Runs one instruction with an absolute operand from $0700, and returns A. The CPU then idles. */
static inline uint8_t rig_execute(Nes *nes, uint8_t opcode, uint16_t address, uint8_t a) {
    const uint8_t code[] = {opcode, address & 0xFF, address >> 8, 0x4C, 0x03, 0x07};
    for (size_t i = 0; i < sizeof code; i++)
        nes_poke(nes, 0x0700 + i, code[i]);
    nes_set_registers(nes, (NesRegisters){.pc = 0x0700, .a = a, .s = 0xFF, .p = 0x04});
    nes_step(nes, NULL);
    return nes_registers(nes).a;
}

static inline void rig_write(Nes *nes, uint16_t address, uint8_t value) {
    rig_execute(nes, 0x8D, address, value);
}

static inline uint8_t rig_read(Nes *nes, uint16_t address) {
    return rig_execute(nes, 0xAD, address, 0);
}

/* A console whose PPU has warmed up, with all memory clear and the CPU idle, as vblank begins. */
static inline Nes *rig_idle(void) {
    Nes *nes = rig_new("", "");
    nes_power_on(nes, (NesPower){.filled = true});
    rig_run(nes, 2);
    return nes;
}

static inline void rig_step_to(Nes *nes, int scanline) {
    while (nes_time(nes).scanline != scanline)
        nes_step(nes, NULL);
}

/* The picture processor: its timeline (ppu.c), sprites (ppu_sprites.c) and registers
 * (ppu_registers.c). */
#pragma once

#include <string.h>

#include "engine/nes/console.h"

enum {
    DOTS_PER_CYCLE = 3,
    DOTS_PER_LINE = 341,
    LINES_PER_FRAME = 262,
    VBLANK_LINE = 241,
    PRE_RENDER_LINE = 261,
    SPRITE_SEARCH_DOT = 65,
    SPRITE_FETCH_DOT = 257,
    PREFETCH_DOT = 321,
    PATTERN_DELAY = 4, /* from the start of a tile's eight dots to its first pattern fetch */
    PALETTE_START = 0x3F00,
};

enum {
    CONTROL_NAMETABLE = 0x03,
    CONTROL_STEP_DOWN = 0x04,
    CONTROL_SPRITE_TABLE = 0x08,
    CONTROL_BACKGROUND_TABLE = 0x10,
    CONTROL_TALL_SPRITES = 0x20,
    CONTROL_NMI = 0x80,

    MASK_GREY = 0x01,
    MASK_BACKGROUND_LEFT = 0x02,
    MASK_SPRITES_LEFT = 0x04,
    MASK_BACKGROUND = 0x08,
    MASK_SPRITES = 0x10,
    MASK_EMPHASIS = 0xE0,

    STATUS_OVERFLOW = 0x20,
    STATUS_HIT = 0x40,
    STATUS_VBLANK = 0x80,
};

/* The fields of `v` and `t`. */
enum {
    V_COARSE_X = 0x001F,
    V_COARSE_Y = 0x03E0,
    V_NAMETABLE_X = 0x0400,
    V_NAMETABLE_Y = 0x0800,
    V_FINE_Y = 0x7000,
    V_NAMETABLE = V_NAMETABLE_X | V_NAMETABLE_Y,
    V_HORIZONTAL = V_COARSE_X | V_NAMETABLE_X,
};

/* A pixel of NesPpuState.sprites is 0, or a palette address from $10 up with these. */
enum { SPRITE_PRESENT = 0x10, SPRITE_BEHIND = 0x20, SPRITE_ZERO = 0x40 };

#define EACH_BYTE 0x0101010101010101u
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "eight pixels are kept in one integer");

/* Bit 7 in the first byte, and so on to bit 0 in the last. */
extern const uint64_t spread_bits[256];

static inline bool ppu_is_enabled(const NesPpuState *ppu) {
    return ppu->mask & (MASK_BACKGROUND | MASK_SPRITES);
}

/* Whether the PPU is using VRAM and OAM itself. */
static inline bool ppu_is_rendering(const NesPpuState *ppu) {
    return ppu_is_enabled(ppu) && (ppu->line < NES_HEIGHT || ppu->line == PRE_RENDER_LINE);
}

/* Whether writes to a register are ignored until the first vblank has ended. */
static inline bool ppu_needs_warm_up(uint16_t address) {
    return address <= PPUMASK || address == PPUSCROLL || address == PPUADDR;
}

static inline int ppu_sprite_height(const NesPpuState *ppu) {
    return ppu->control & CONTROL_TALL_SPRITES ? 16 : 8;
}

static inline uint8_t ppu_colour_bits(const NesPpuState *ppu) {
    return ppu->mask & MASK_GREY ? 0x30 : 0x3F;
}

static inline uint8_t ppu_colour(const NesPpuState *ppu, int entry) {
    return ppu->palette[entry] & ppu_colour_bits(ppu);
}

/* Below the palette. */
static inline uint8_t *ppu_memory(const Nes *nes, unsigned address) {
    return &nes->ppu_pages[address >> PPU_PAGE_BITS][address % PPU_PAGE_SIZE];
}

void ppu_reset(Nes *nes);

/* Runs until `clock` dots have passed since power-on. */
void ppu_run(Nes *nes, uint64_t clock);

/* Runs up to the CPU's access, which falls after two of its cycle's three dots, for a change that
 * is about to be made. */
static inline void ppu_catch_up(Nes *nes) {
    ppu_run(nes, nes->state.cpu.cycle * DOTS_PER_CYCLE - 1);
    nes->steady_until = 0;
}

/* The next cycle at whose end vblank might have begun or ended, or the mapper raised an IRQ. */
uint64_t ppu_next_event(const Nes *nes);

/* The first cycle in which a read of $2002 might see a change. */
uint64_t ppu_next_status_change(Nes *nes);

/* Moves `v` as the end of a tile does, and as the end of a line does. */
uint16_t ppu_next_column(uint16_t v);
uint16_t ppu_next_row(uint16_t v);

void ppu_flip_a12(Nes *nes, int dot);

/* Puts an address on the PPU's bus at a dot of this line, for a mapper that counts A12's rises. */
static inline void ppu_drive_address(Nes *nes, unsigned address, int dot) {
    if (nes->watches_a12 && (address >> 12 & 1) != nes->state.ppu.a12)
        ppu_flip_a12(nes, dot);
}

/* `address` is PPUCTRL to PPUDATA. */
uint8_t ppu_read_register(Nes *nes, uint16_t address);
void ppu_write_register(Nes *nes, uint16_t address, uint8_t value);
uint8_t ppu_peek_register(const Nes *nes, uint16_t address);

/* Does what `count` writes to $2004, two cycles apart, would do; false if the PPU is rendering. */
bool ppu_copy_to_oam(Nes *nes, const uint8_t *bytes, int count);

/* Each does its share of dots `from` up to `to` of a rendered line. */
void sprites_search(Nes *nes, int from, int to);
void sprites_fetch(Nes *nes, int from, int to);

/* Whether a sprite with this Y is found on this line, to be drawn on the next. */
static inline bool sprite_in_range(const NesPpuState *ppu, uint8_t y) {
    return (unsigned)(ppu->line - y) < (unsigned)ppu_sprite_height(ppu);
}

/* The address of the low pattern byte that this line fetches for a sprite's four bytes. */
unsigned sprite_pattern_address(const NesPpuState *ppu, const uint8_t *sprite);

/* What $2004 reads while the PPU is rendering. */
uint8_t sprites_bus_value(const NesPpuState *ppu);

/* The first line from `line` on whose search might lead to a status flag, or NES_HEIGHT. */
int sprites_next_flag_line(Nes *nes, int line);

/* The inside of a console, for this folder alone.
 *
 * The CPU leads, and the PPU and the APU lag behind it. Each catches up when the CPU touches it,
 * and at its next event: the earliest cycle at which it might interrupt or halt the CPU. An event
 * may come too early, but never too late. */
#pragma once

#include "engine/nes/nes.h"
#include "engine/nes/picture.h"
#include "engine/nes/synth.h"

#define NEVER UINT64_MAX
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

enum { CPU_PAGE_BITS = 11, CPU_PAGE_SIZE = 1 << CPU_PAGE_BITS, CPU_PAGES = 32 };
enum { PPU_PAGE_BITS = 10, PPU_PAGE_SIZE = 1 << PPU_PAGE_BITS, PPU_PAGES = 16 };
enum { IRQ_FRAME = 1, IRQ_DMC = 2, IRQ_MAPPER = 4 };

enum {
    PPUCTRL = 0x2000,
    PPUMASK,
    PPUSTATUS,
    OAMADDR,
    OAMDATA,
    PPUSCROLL,
    PPUADDR,
    PPUDATA,
    APU_REGISTERS = 0x4000,
    OAMDMA = 0x4014,
    APU_STATUS,
    JOY1,
    JOY2,
    PRG_RAM_START = 0x6000,
    PRG_ROM_START = 0x8000,
};

/* For each scanline, the sprites whose Y puts them in range. */
typedef struct {
    bool valid;
    uint64_t members[256 + 16];
    uint8_t counts[256 + 16];
} SpriteIndex;

typedef struct Mapper Mapper;

/* All but `state` and the cartridge is output, or can be worked out from those two. */
struct Nes {
    /* NULL where there are registers, nothing at all, or for writes ROM. */
    uint8_t *read_pages[CPU_PAGES], *write_pages[CPU_PAGES];
    uint8_t *ppu_pages[PPU_PAGES];
    NesMirroring mirroring;

    uint64_t next_event, ppu_event, apu_event;
    uint64_t next_poll; /* of the interrupt lines, which is no later than the next event */

    /* Before this cycle, reading $2002 changes nothing and gives `steady_status`. */
    uint64_t steady_until;
    uint8_t steady_status;

    uint16_t instruction_pc; /* for the watch to blame */
    bool watches_a12;
    NesOptions options;
    NesState state;

    NesCartridgeInfo cartridge;
    const Mapper *mapper;
    uint8_t *file;
    uint8_t *prg, *chr; /* within `file`, unless `chr` is the CHR RAM */

    SpriteIndex sprite_index;
    Synth synth;
    Picture picture;
};

static inline void schedule_ppu_event(Nes *nes) {
    nes->next_poll = nes->next_event = nes->ppu_event = 0;
}

static inline void schedule_apu_event(Nes *nes) {
    nes->next_poll = nes->next_event = nes->apu_event = 0;
}

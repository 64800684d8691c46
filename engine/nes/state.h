/* Everything that changes as a console runs, with no pointers, so that a snapshot is an
 * assignment. The fields are the console's own: look at them through nes.h. */
#pragma once

#include "engine/nes/cartridge.h"
#include "engine/nes/facts.h"

enum { NES_RAM_SIZE = 0x800, NES_PADS = 4 };

typedef struct {
    uint64_t cycle; /* cycles begun */
    uint16_t pc;
    uint8_t a, x, y, s, p;
    uint8_t bus; /* the last value on the data bus, which an unmapped read returns */
    uint8_t irq; /* IRQ_ bits: who holds the line */
    bool nmi_line, nmi_pending, irq_pending; /* as of the end of the last cycle */
    bool interrupt_due;                      /* as of the cycle before that */
    bool jammed;
} NesCpuState;

typedef struct {
    bool halt; /* the CPU's next read is to be stopped */
    bool oam, dmc;
    bool dmc_dummy; /* the DMC has yet to spend its idle cycle */
    uint8_t oam_page;
} NesDmaState;

/* The sprites that a scanline finds for the next one. */
typedef struct {
    uint8_t oam[32];
    uint8_t count;
    uint8_t first_address;
    bool done, has_zero;
    uint16_t overflow_dot; /* 0 for none */
} NesSpriteSearch;

typedef struct {
    uint64_t clock; /* dots run */
    int line, dot;  /* the next to run */
    uint8_t control, mask, status, oam_address;
    uint16_t v, t; /* the VRAM address, and the one that reloads it: yyy NN YYYYY XXXXX */
    uint8_t fine_x;
    bool second_write;
    uint16_t frame_t;
    uint8_t frame_fine_x;
    uint8_t read_buffer;
    uint64_t data_read_cycle;
    uint8_t latch, latch_refreshed; /* the PPU's own open bus, and its bits driven of late */
    bool starts_warm, warm, odd_frame, frame_done, vblank_suppressed;
    bool a12;
    uint64_t a12_fell;

    uint8_t tile, tile_palette, tile_low, tile_high; /* the fetch under way */
    NesSpriteSearch search;
    bool has_sprites, has_zero; /* in `sprites` */
    uint8_t zero_x;

    /* The line's pixels as palette addresses, in place of the shift registers. Both have room for
     * a vector that starts at the last pixel. */
    uint8_t background[256 + 32], sprites[256 + 16];

    uint8_t palette[32], oam[256], vram[0x1000];
} NesPpuState;

typedef struct {
    bool enabled, halted;
    uint8_t count;
    bool next_halted; /* a write takes effect one cycle late */
    uint8_t reload;
} NesLengthCounter;

typedef struct {
    bool restart;
    uint8_t divider, level;
} NesEnvelope;

/* What pulse, triangle and noise have in common. The rest is in their registers. */
typedef struct {
    uint64_t next; /* the cycle of the timer's next tick */
    uint16_t period;
    uint16_t phase; /* for noise, the shift register */
    NesLengthCounter length;
    NesEnvelope envelope;
    bool reload;     /* the sweep's divider, or the triangle's linear counter, is to start again */
    uint8_t counter; /* that divider or counter */
} NesVoice;

typedef struct {
    uint64_t next;
    uint64_t start_cycle, stop_cycle; /* when a write to $4015 will act; 0 for never */
    uint16_t address, bytes_left;
    uint8_t level, shift, bits_left, buffer;
    bool buffer_full, playing;
} NesDmcState;

typedef struct {
    uint64_t cycle, pulses_cycle,
        others_cycle; /* how far the frame counter and the waves have run */
    uint8_t registers[0x18];
    NesVoice voices[4];
    NesDmcState dmc;
    uint64_t sequence_began, restart_cycle; /* the frame counter; 0 for no restart */
    uint64_t clocked_cycle;
    uint64_t flag_until; /* $4015 shows the frame flag before this cycle, IRQ or not */
    uint8_t step;
    bool five_steps;
} NesApuState;

typedef struct {
    uint8_t buttons[NES_PADS];
    bool four_score, strobe;
    uint32_t shift[2];
    uint64_t strobe_cycle, read_cycle[2];
    uint8_t last_bit[2];
} NesPadState;

typedef struct {
    uint8_t shift, bits, control, chr[2], prg;
    uint64_t write_cycle;
} NesMmc1;

typedef struct {
    uint8_t select, banks[8], mirroring, ram_control, irq_period, irq_counter;
    bool irq_reload, irq_enabled;
} NesMmc3;

typedef union {
    uint8_t latch;
    NesMmc1 mmc1;
    NesMmc3 mmc3;
} NesMapperState;

typedef struct {
    uint32_t count;
    uint64_t vblank_began;
    NesFrameFacts facts, last_facts;
} NesFrameState;

enum { NES_NESTED_NMIS = 4 };

typedef struct {
    uint8_t unset[NES_RAM_SIZE]; /* the bits that nothing has written */
    uint8_t stack_top;

    int nmi_depth;
    uint8_t nmi_s[NES_NESTED_NMIS];
    uint32_t nmi_frame; /* when the outermost handler was entered */
    uint16_t nmi_handler;

    NesPlace address_place, oam_place; /* the last writes to $2006 and to OAM */
    bool scroll_lost, nametable_lost;  /* $2006 has served $2007 since $2005, and since $2000 */
    bool address_written;              /* since $2005 was */
    bool pictured, scrolled, saw_sprite_flag; /* in this frame */
    bool pictured_before, oam_written, sprites_unset;
    uint16_t sprites_unset_address;

    size_t count;
    NesMisuse found[NES_MISUSE_KINDS * NES_MISUSES_OF_A_KIND];
} NesWatchState;

typedef struct {
    NesCpuState cpu;
    NesDmaState dma;
    NesPadState pads;
    NesMapperState mapper;
    NesFrameState frame;
    NesApuState apu;
    uint8_t ram[NES_RAM_SIZE];
    NesPpuState ppu;
    NesWatchState watch;
    uint8_t prg_ram[NES_MAX_CARTRIDGE_RAM], chr_ram[NES_MAX_CARTRIDGE_RAM];
} NesState;

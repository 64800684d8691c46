/* An NTSC NES. It reads no file and no clock, so the same cartridge, power-on RAM and pads always
 * give the same run. One thread at a time may use a console; consoles share nothing.
 *
 *     Nes *nes = nes_new();
 *     if (nes_load(nes, bytes, size, NULL) == NES_LOAD_OK) {
 *         nes_set_pad(nes, 0, NES_BUTTON_RIGHT);
 *         nes_run_frame(nes);
 *         show(nes_rgb(nes));
 *     }
 *     nes_free(nes);
 *
 * Everything but nes_load, nes_free and the options needs a loaded cartridge. Pointers that the
 * console returns are its own, and see its later changes. */
#pragma once

#include "engine/nes/cartridge.h"
#include "engine/nes/state.h"

enum {
    NES_WIDTH = 256,
    NES_HEIGHT = 240,
    NES_CPU_HZ = 1789773,
    NES_VBLANK_CYCLES = 2273,
    NES_DEFAULT_SAMPLE_RATE = 48000,
    NES_MAX_SAMPLE_RATE = 192000,
};
#define NES_FRAMES_PER_SECOND 60.0988

/* The bits of a pad, as a program that shifts eight reads leftwards sees them. */
enum {
    NES_BUTTON_A = 0x80,
    NES_BUTTON_B = 0x40,
    NES_BUTTON_SELECT = 0x20,
    NES_BUTTON_START = 0x10,
    NES_BUTTON_UP = 0x08,
    NES_BUTTON_DOWN = 0x04,
    NES_BUTTON_LEFT = 0x02,
    NES_BUTTON_RIGHT = 0x01,
};

/* The name of bit 0 to 7; and the button with a name in any letter case, or 0. These names are
 * typed in scripts and contracts, so they are never translated. */
const char *nes_button_name(int bit);
uint8_t nes_button_named(const char *name);

typedef struct Nes Nes;

/* Aborts when memory runs out. nes_free accepts NULL. */
Nes *nes_new(void);
void nes_free(Nes *nes);

/* None of these changes what the program sees. All zero is the default. */
typedef struct {
    bool no_picture; /* leaves nes_pixels and nes_rgb as they are */
    bool no_sound;   /* makes no samples */
    bool watch;      /* the misuse watch; turn it on before power-on, so that it sees all writes */
    bool no_shortcuts; /* steps every cycle and every dot: the reference that tests compare with */
    int sample_rate;   /* 0 for the default; may be nudged between frames to follow a sound card */
} NesOptions;

void nes_set_options(Nes *nes, NesOptions options);
NesOptions nes_options(const Nes *nes);

/* Cartridges and power */

/* Copies an iNES or NES 2.0 file and powers on with seed 0. A refusal leaves the console as it
 * was. `info`, which may be NULL, gets as much as the header told, refused or not. */
NesLoadResult nes_load(Nes *nes, const uint8_t *bytes, size_t size, NesCartridgeInfo *info);

/* Replaces the ROM under the running program, keeping all state. Returns false, and changes
 * nothing, unless the file loads and has the same mapper and sizes. */
bool nes_swap_cartridge(Nes *nes, const uint8_t *bytes, size_t size);

const NesCartridgeInfo *nes_cartridge(const Nes *nes);

/* What RAM, VRAM and OAM hold at power-on: junk made from `seed`, or `fill` in every byte. */
typedef struct {
    uint32_t seed;
    bool filled;
    uint8_t fill;
    bool warm; /* the PPU needs no warm-up, as on a Famicom */
} NesPower;

/* Both stop before the first instruction. Battery RAM and the Four Score outlast a power-on. */
void nes_power_on(Nes *nes, NesPower power);
void nes_reset(Nes *nes);

/* Whether a ROM hangs for want of a write that the PPU ignored while it warmed up, and runs when
 * started warm. Some were only ever tried on emulators. It runs the ROM for a moment, on a console
 * of its own. */
bool nes_needs_warm_start(const uint8_t *bytes, size_t size);

/* The RAM that the cartridge's battery keeps, to read or fill; NULL when there is none. */
uint8_t *nes_battery_ram(Nes *nes, size_t *size);

/* Running */

/* Runs to the first gap between instructions after the next vblank begins: the picture is
 * complete, and the NMI handler has not started. A jammed console still makes frames. */
void nes_run_frame(Nes *nes);

typedef enum {
    NES_ACCESS_FETCH, /* a byte of the instruction */
    NES_ACCESS_READ,
    NES_ACCESS_WRITE,
    NES_ACCESS_DUMMY_READ,
    NES_ACCESS_DUMMY_WRITE,
} NesAccessKind;

typedef struct {
    NesAccessKind kind;
    uint16_t address;
    uint8_t value;
    uint8_t before; /* for a write, what nes_peek gave before it */
} NesAccess;

typedef enum { NES_STEP_INSTRUCTION, NES_STEP_NMI, NES_STEP_IRQ, NES_STEP_JAMMED } NesStepKind;

typedef struct {
    NesStepKind kind;
    uint16_t pc;      /* before the step */
    uint8_t opcode;   /* of an instruction */
    int cycles;       /* with any DMA that held the step up: OAM DMA delays the step after $4014 */
    bool frame_ended; /* nes_run_frame would have stopped here */
    int access_count;
    NesAccess accesses[8]; /* one a cycle, in order, without DMA's */
} NesStep;

/* Runs one instruction, or the entry to one interrupt handler, or one cycle of a jammed CPU.
 * Steps and frames mix freely, and give the same run. `step` may be NULL. */
void nes_step(Nes *nes, NesStep *step);

/* Takes as many steps as it can at full speed, which may be none. It stops short of any interrupt
 * and of the frame's end; under the watch, also of any access to a register but a read of $2002
 * that gives what the last one did. Returns their cycles. */
int nes_hurry(Nes *nes);

/* What the next nes_step will be. */
NesStepKind nes_next_step(const Nes *nes);

/* `pad` is 0 to 3. Pads 2 and 3 are heard only through the Four Score. */
void nes_set_pad(Nes *nes, int pad, uint8_t buttons);
uint8_t nes_pad(const Nes *nes, int pad);
void nes_set_four_score(Nes *nes, bool plugged_in);

/* Snapshots: `NesState saved = *nes_state(nes);`. One is about 72 KB, and holds the pads and the
 * watch's findings but no picture, sound or options. It fits any console with the same cartridge
 * in this build of the program; it is not a file format. */
const NesState *nes_state(const Nes *nes);
void nes_restore(Nes *nes, const NesState *state);

/* Picture and sound */

/* NES_HEIGHT rows of NES_WIDTH: colour numbers $00 to $3F; and 0xFFRRGGBB with emphasis applied.
 * In mid-frame, what lies past the beam is the frame before. */
const uint8_t *nes_pixels(const Nes *nes);
const uint32_t *nes_rgb(const Nes *nes);

/* Colour number $00 to $3F as 0xFFRRGGBB. */
uint32_t nes_colour(uint8_t colour);

/* The mono samples of the frame that ended last. */
const int16_t *nes_samples(const Nes *nes, size_t *count);

/* Looking inside. Nothing here has a side effect beyond the one that it names. */

/* `p` has bit 5 set and bit 4 clear. */
typedef struct {
    uint16_t pc;
    uint8_t a, x, y, s, p;
} NesRegisters;

/* Setting them also frees a jammed CPU. */
NesRegisters nes_registers(const Nes *nes);
void nes_set_registers(Nes *nes, NesRegisters registers);

/* CPU memory. A poke changes RAM or the console's copy of the ROM, and ignores registers. */
uint8_t nes_peek(const Nes *nes, uint16_t address);
void nes_poke(Nes *nes, uint16_t address, uint8_t value);

/* PPU memory, $0000 to $3FFF: patterns, nametables and palette, as now banked and mirrored. */
uint8_t nes_peek_ppu(const Nes *nes, uint16_t address);
void nes_poke_ppu(Nes *nes, uint16_t address, uint8_t value);

const uint8_t *nes_ram(const Nes *nes);     /* 2048 bytes */
const uint8_t *nes_oam(const Nes *nes);     /* 256 bytes */
const uint8_t *nes_palette(const Nes *nes); /* 32 bytes */
void nes_poke_oam(Nes *nes, uint8_t address, uint8_t value);

/* Where in the .nes file the byte at a CPU address now comes from, or -1 if it is not ROM. */
int32_t nes_file_offset(const Nes *nes, uint16_t address);

typedef struct {
    uint32_t frame;    /* frames ended since power-on */
    uint64_t cycle;    /* CPU cycles since power-on */
    int scanline, dot; /* 0 to 239 are drawn, vblank is 241 to 260, 261 prepares; 0 to 340 */
} NesTime;

NesTime nes_time(const Nes *nes);

typedef struct {
    uint8_t control, mask, status, oam_address; /* $2000 to $2003 */
    uint16_t address;                           /* where $2007 points */
    bool second_write;                          /* the toggle of $2005 and $2006 */
    int scroll_x, scroll_y; /* as now set, over the four nametables: 0 to 511, 0 to 479 */
    int frame_scroll_x, frame_scroll_y; /* as they were when the latest picture began */
    NesMirroring mirroring;
} NesVideo;

NesVideo nes_video(const Nes *nes);

enum { NES_PULSE_1, NES_PULSE_2, NES_TRIANGLE, NES_NOISE, NES_DMC, NES_CHANNELS };

typedef struct {
    bool enabled;  /* in $4015 */
    bool sounding; /* nothing silences it now */
    int volume;    /* 0 to 15; the DMC's level, 0 to 127 */
    int period;    /* the 11-bit timer value; for noise and the DMC, CPU cycles */
    int length;    /* the length counter; the DMC's bytes left */
} NesChannel;

typedef struct {
    uint8_t registers[0x18]; /* the last value written to each of $4000 to $4017 */
    NesChannel channels[NES_CHANNELS];
} NesSound;

NesSound nes_sound(const Nes *nes);

/* About the frame that ended last, from one vblank's start to the next. See facts.h. */
const NesFrameFacts *nes_frame_facts(const Nes *nes);

/* What the watch has found since power-on, oldest first; the list only grows. See facts.h. */
const NesMisuse *nes_misuses(const Nes *nes, size_t *count);
